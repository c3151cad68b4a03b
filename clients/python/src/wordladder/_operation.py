"""The state of one call across its retries, for the blocking and the asyncio client alike."""

import logging
from collections.abc import Callable, Iterable
from typing import Any

import grpc

from ._connection import Connection
from ._errors import Headers, from_status
from ._requests import Question
from ._retries import Retries
from ._revision import check_revision

Metadata = Iterable[tuple[str, Any]] | None

_log = logging.getLogger("wordladder")
# A server that is too old may fail a good request with these, so its age is reported instead.
_MISUNDERSTOOD = {grpc.StatusCode.UNIMPLEMENTED, grpc.StatusCode.INVALID_ARGUMENT}


class Operation:
    """Before a retry, `advance` changes the request to ask only for what has not yet arrived.

    Without `advance`, a stream is tried again only until its first message.
    """

    def __init__(
        self,
        question: Question,
        retries: Retries | None = None,
        advance: Callable[[], None] | None = None,
    ) -> None:
        self.request = question.request
        self.respell = question.words.respell
        self.retries = retries or question.new_retries()
        self._has_failed = False
        self._advance = advance
        self._has_begun = False

    def accept(self, connection: Connection, metadata: Metadata) -> None:
        """Checks the headers of an answer, and pins later tries to its dictionary."""
        headers = _headers(metadata)
        check_revision(headers)
        if (pin := headers.get("wordladder-dictionary")) and hasattr(self.request, "dictionary"):
            self.request.dictionary = pin
        self._has_begun = connection.has_answered = True

    def pause_after(self, connection: Connection, failure: Any) -> float:
        """Prepares the next try and returns the seconds to wait for it, or raises the failure."""
        trailers = _headers(failure.trailing_metadata())
        error = from_status(failure.code(), failure.details() or "", trailers)
        if error.code in _MISUNDERSTOOD:
            check_revision(_headers(failure.initial_metadata()) | trailers)
        if connection.is_closed or self._has_begun and not self._advance:
            raise error
        if self._advance:
            self._advance()
        pause = self.retries.pause_after(error)
        if not self._has_failed:
            connection.warn_if_never_reached(error)
        self._has_failed = True
        _log.info("trying again in %.1f s after %s", pause, error)
        return pause


def _headers(metadata: Metadata) -> Headers:
    return {name: value for name, value in metadata or ()}
