"""The one exception that a failed call raises, and the warnings."""

import inspect
import json
import warnings
from dataclasses import dataclass, field
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

Headers = dict[str, Any]


@dataclass(eq=False)
class WordLadderError(Exception):
    """A failed call. Unlike gRPC's own errors, it can be pickled."""

    code: grpc.StatusCode
    message: str
    reason: str = ""
    """Such as "LENGTH_MISMATCH"; empty if the connection failed."""
    metadata: dict[str, str] = field(default_factory=dict)
    retry_delay: float | None = None
    """The seconds that the server asks for before another try."""
    description: str = ""
    """For INVALID_ARGUMENT, what is wrong with `field`, in words that do not name it."""

    @property
    def field(self) -> str:
        """The request field at fault, if one is."""
        return self.metadata.get("field", "")

    @property
    def option(self) -> str:
        """For AMBIGUOUS_TEXT, the option of `read_words` that settles how to read the text."""
        return self.metadata.get("option", "")

    @property
    def choices(self) -> list[str]:
        """The values that `option` may take."""
        return list(json.loads(self.metadata.get("choices", "[]")))

    def __str__(self) -> str:
        return f"{self.code.name}: {self.message}"

    def __reduce__(self) -> tuple[Any, ...]:
        details = self.reason, self.metadata, self.retry_delay, self.description
        return type(self), (self.code, self.message, *details)


class ConnectionWarning(RuntimeWarning):
    """A server that has never answered cannot be reached, and is being tried again."""


class UnlistedWordWarning(UserWarning):
    """A begin word is not in the caller's list. That is legal, but it is often a typo."""


def warn(warning: Warning) -> None:
    """Points at the caller's own line, however deep in this package it is raised."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(warning, stacklevel=level)


def from_status(code: grpc.StatusCode, message: str, trailers: Headers) -> WordLadderError:
    error = WordLadderError(code, message)
    cause, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    bad_request = error_details_pb2.BadRequest()
    status = status_pb2.Status.FromString(trailers.get("grpc-status-details-bin", b""))
    for detail in status.details:
        if detail.Unpack(cause):
            error.reason, error.metadata = cause.reason, dict(cause.metadata)
        elif detail.Unpack(retry):
            error.retry_delay = retry.retry_delay.ToTimedelta().total_seconds()
        elif detail.Unpack(bad_request) and bad_request.field_violations:
            error.description = bad_request.field_violations[0].description
    return error
