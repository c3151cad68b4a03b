"""Relays that leave a connection open, and spoil only what it carries."""

import select
import struct

from relay import Relay

DATA, RST_STREAM, GOAWAY = 0, 3, 7
END_STREAM, CANCEL = 1, 8


def frame(kind, flags, stream, payload=b""):
    return len(payload).to_bytes(3) + struct.pack(">BBI", kind, flags, stream) + payload


class Silent(Relay):
    def break_off(self, source, sink):
        """Waits until the client gives up, even if the server does so first."""
        waiting = select.poll()
        waiting.register(sink, select.POLLRDHUP)
        waiting.poll()


class FrameRelay(Relay):
    """Passes whole HTTP/2 frames, and then ends the open stream with `last_frame`."""

    def pass_answers(self, source, sink, size):
        frames, sent = source.makefile("rb", buffering=1 << 16), 0
        while len(head := frames.read(9)) == 9:
            sink.sendall(head + frames.read(length := int.from_bytes(head[:3])))
            if head[3] == DATA and (sent := sent + length) >= size:
                self.stream = int.from_bytes(head[5:])
                return True
        return False

    def break_off(self, source, sink):
        # The connection has lost frames, so the client is told to make another for its next call.
        leave = frame(GOAWAY, 0, 0, struct.pack(">II", self.stream, 0))
        sink.sendall(self.last_frame() + leave)
        Silent.break_off(self, source, sink)


class NoTrailers(FrameRelay):
    def last_frame(self):
        return frame(DATA, END_STREAM, self.stream)


class Cancelling(FrameRelay):
    def last_frame(self):
        return frame(RST_STREAM, 0, self.stream, struct.pack(">I", CANCEL))


# The faults that leave the server running.
RELAYS = {
    "cut": Relay,
    "go silent": Silent,
    "end the stream": NoTrailers,
    "cancel the stream": Cancelling,
}
