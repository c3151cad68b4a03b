"""A TCP relay on loopback that breaks a connection at a chosen byte."""

import contextlib
import socket
import threading


def connect(address):
    host, port = address.split(":")
    return socket.create_connection((host, int(port)))


class Relay(contextlib.AbstractContextManager):
    """Forwards to `target`, or hangs up if that is None or gone.

    `times` times, after `size` bytes of answers, it calls `on_limit` and cuts the connection.
    """

    def __init__(
        self,
        target,
        size=0,
        times=0,
        on_limit=lambda: None,
        on_connect=lambda: None,
        listen=("127.0.0.1", 0),
    ):
        self.target, self.size, self.cuts_left, self.on_limit = target, size, times, on_limit
        self.on_connect, self.has_refused, self.answered = on_connect, threading.Event(), 0
        self.listener = socket.create_server(listen)
        self.address = f"{listen[0]}:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                if not (server := self.connect_to_target()):
                    client.close()
                    self.has_refused.set()
                    continue
                self.on_connect()
                for ends in [(client, server, False), (server, client, True)]:
                    threading.Thread(target=self.copy, args=ends, daemon=True).start()

    def connect_to_target(self):
        with contextlib.suppress(ConnectionError):
            return (target := self.target) and connect(target)

    def pass_answers(self, source, sink, size):
        """True if it stopped at `size` bytes."""
        while size and (data := source.recv(min(size, 1 << 16))):
            self.answered += len(data)
            sink.sendall(data)
            size -= len(data)
        return not size

    def break_off(self, source, sink):
        """The connection is cut when this returns."""

    def copy(self, source, sink, is_answer):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if not is_answer:
                while data := source.recv(1 << 16):
                    sink.sendall(data)
            elif self.pass_answers(source, sink, self.size if self.cuts_left > 0 else float("inf")):
                self.cuts_left -= 1
                self.on_limit()
                self.break_off(source, sink)
        for end in [sink, source]:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
