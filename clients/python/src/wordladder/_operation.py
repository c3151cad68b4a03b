"""What the blocking and the asyncio clients share: one operation, over all its tries."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

import grpc

from ._errors import Headers, from_status
from ._retries import Retries
from ._revision import check_revision

Metadata = Iterable[tuple[str, Any]] | None

_log = logging.getLogger("wordladder")
# How an older server answers a call that it lacks, or a request that it half understands.
_MISUNDERSTOOD = {grpc.StatusCode.UNIMPLEMENTED, grpc.StatusCode.INVALID_ARGUMENT}


class Operation:
    """`advance` cuts `request` down to what has not come. Without it a stream cannot resume."""

    def __init__(
        self, request: Any, retries: Retries, advance: Callable[[], None] | None = None
    ) -> None:
        self.request = request
        self.retries = retries
        self._advance = advance
        self._has_begun = False

    def accept(self, metadata: Metadata) -> None:
        """Checks the headers of an answer, and pins later tries to its dictionary."""
        headers = _headers(metadata)
        check_revision(self.request, headers)
        if pin := headers.get("wordladder-dictionary"):
            self.request.dictionary = pin
        self._has_begun = True

    def pause_after(self, failure: Any) -> float:
        """Readies the next try and gives the seconds before it, or raises the failure."""
        trailers = _headers(failure.trailing_metadata())
        error = from_status(failure.code(), failure.details() or "", trailers)
        if error.code in _MISUNDERSTOOD:
            check_revision(self.request, _headers(failure.initial_metadata()) | trailers)
        if self._advance:
            self._advance()
        elif self._has_begun:
            raise error
        pause = self.retries.pause_after(error)
        _log.info("trying again in %.1f s after %s", pause, error)
        return pause


def _headers(metadata: Metadata) -> Headers:
    return {name: value for name, value in metadata or ()}
