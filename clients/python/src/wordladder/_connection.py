"""A channel, and what its calls have in common."""

from collections.abc import Sequence
from typing import Any

import grpc

from ._errors import ConnectionWarning, WordLadderError, warn
from ._local import LocalServer

ChannelOptions = Sequence[tuple[str, Any]]

_DEFAULTS = {
    # A ladder is never split across messages, so one may pass gRPC's default of 4 MiB.
    "grpc.max_receive_message_length": -1,
    # gRPC's own wait between reconnections must be short, or the retries would run out first.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    # A connection that goes silent during a call is given up.
    "grpc.keepalive_time_ms": 30_000,
    "grpc.keepalive_timeout_ms": 20_000,
    "grpc.http2.ping_timeout_ms": 20_000,
    "grpc.http2.max_pings_without_data": 0,
    "grpc.lb_policy_name": "round_robin",
    # Left to grow, the flow-control window would hold hundreds of MiB for a slow reader.
    "grpc.http2.bdp_probe": 0,
    "grpc.http2.lookahead_bytes": 4 << 20,
    # A blocking stream is read by the thread that wants it, with no hand-over for each message.
    "SingleThreadedUnaryStream": 1,
}


class Connection:
    """`api` is the module that makes the channel: `grpc` or `grpc.aio`."""

    def __init__(
        self,
        api: Any,
        address: str,
        tls: bool | grpc.ChannelCredentials,
        token: str | None,
        options: ChannelOptions,
    ) -> None:
        options = list((_DEFAULTS | dict(options)).items())
        if tls:
            credentials = grpc.ssl_channel_credentials() if tls is True else tls
            self.channel: Any = api.secure_channel(address, credentials, options)
        else:
            self.channel = api.insecure_channel(address, options)
        self.address = address
        self.metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self.has_answered = False
        self.is_closed = False
        self.server: LocalServer | None = None
        """The server of `Client.local`. Held here, it lasts while any answer is still read."""

    def close(self) -> Any:
        self.is_closed = True
        closing = self.channel.close()
        if self.server:
            self.server.stop()
        return closing

    def warn_if_never_reached(self, error: WordLadderError) -> None:
        if error.code == grpc.StatusCode.UNAVAILABLE and not (self.has_answered or error.reason):
            advice = "start `word-ladder serve` there, or use Client.local()"
            warn(ConnectionWarning(f"no answer from {self.address}, trying again; {advice}"))
