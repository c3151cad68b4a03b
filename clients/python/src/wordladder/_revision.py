"""Refuses what a server is too old for, which it would otherwise ignore."""

from collections.abc import Iterator
from typing import Any

import grpc

from ._errors import Headers, WordLadderError
from .v1 import word_ladder_pb2 as pb


def _fields_in_use(message: Any, prefix: str = "") -> Iterator[tuple[str, int]]:
    """Each field that is set, with the revision that the contract gives for it."""
    for field, value in message.ListFields():
        options = field.GetOptions().Extensions
        if field.message_type:
            yield from _fields_in_use(value, f"{prefix}{field.name}.")
        elif not options[pb.may_be_ignored]:
            yield prefix + field.name, options[pb.since]


def check_revision(request: Any, headers: Headers) -> None:
    revision, kind = int(headers.get("wordladder-revision", 1)), request.DESCRIPTOR
    call = kind.name.removesuffix("Request"), kind.GetOptions().Extensions[pb.call_since]
    for part, needed in [call, *_fields_in_use(request)]:
        if needed > revision:
            message = f"{part} needs a server of revision {needed}"
            message += f", and this one has revision {revision}"
            code = grpc.StatusCode.UNIMPLEMENTED
            raise WordLadderError(code, message, "SERVER_TOO_OLD", {"field": part})
