"""How a channel is set up."""

from collections.abc import Sequence
from typing import Any

import grpc

ChannelOptions = Sequence[tuple[str, Any]]

_DEFAULTS = {
    # One ladder is never split, and can pass the usual 4 MiB.
    "grpc.max_receive_message_length": -1,
    # The channel's own back-off must not outlast the retries.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    # A blocking stream is read by the thread that wants it, with no hand-over for each message.
    "SingleThreadedUnaryStream": 1,
}


def open_channel(
    api: Any, address: str, tls: bool | grpc.ChannelCredentials, options: ChannelOptions
) -> Any:
    """`api` is `grpc` or `grpc.aio`."""
    options = list((_DEFAULTS | dict(options)).items())
    if not tls:
        return api.insecure_channel(address, options)
    credentials = grpc.ssl_channel_credentials() if tls is True else tls
    return api.secure_channel(address, credentials, options)


def authorization(token: str | None) -> tuple[tuple[str, str], ...]:
    return (("authorization", f"Bearer {token}"),) if token else ()
