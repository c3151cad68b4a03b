"""Whether a failed call is worth making again, and how soon."""

import random
import time

from grpc import StatusCode

from ._errors import WordLadderError

DEFAULT_RETRIES = 7
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 5.0
# About three years. gRPC treats a much longer timeout as one that has already run out.
_LONGEST_TIMEOUT = 1e8
# A stream that a proxy cut ends with one of these codes. Unlike the server's errors, it has no
# reason.
_CUT = {StatusCode.INTERNAL, StatusCode.UNKNOWN, StatusCode.CANCELLED}


class Retries:
    """The tries and the time that one operation has left."""

    def __init__(self, allowed: int, timeout: float | None) -> None:
        self._allowed = allowed
        self._deadline = None
        if timeout is not None and timeout < _LONGEST_TIMEOUT:
            self._deadline = time.monotonic() + timeout
        self._failures = 0

    def time_left(self) -> float | None:
        return None if self._deadline is None else self._deadline - time.monotonic()

    def made_progress(self) -> None:
        self._failures = 0

    def pause_after(self, error: WordLadderError) -> float:
        """The seconds to wait before the next try. Raises if there is to be none."""
        was_cut = error.code in _CUT and not error.reason
        may_pass = was_cut or error.code == StatusCode.UNAVAILABLE or error.retry_delay is not None
        if not may_pass or self._failures >= self._allowed:
            raise error
        back_off = min(_FIRST_PAUSE * 2.0 ** min(self._failures, 16), _LONGEST_PAUSE)
        pause = max(back_off, error.retry_delay or 0) * random.uniform(1, 1.2)
        self._failures += 1
        if (left := self.time_left()) is not None and pause >= left:
            message = f"no time is left to try again after {error}"
            raise WordLadderError(StatusCode.DEADLINE_EXCEEDED, message) from error
        return pause
