"""Cuts any number of pairs into BatchLength requests that fit the server's limits."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import islice, zip_longest

from ._answers import Outcome, PairAnswer
from ._errors import WordLadderError
from ._numbers import from_digits
from ._operation import Operation
from ._retries import Retries
from .v1 import word_ladder_pb2 as pb

_MOST_PAIRS = 100_000
_MOST_CHARACTERS = 1 << 20
_SIZE_LIMITS = {"--max-words", "--max-request-bytes", "--max-memory-bytes"}


class Pairs:
    def __init__(
        self, pairs: Iterable[tuple[str, str]], request: pb.BatchLengthRequest, retries: Retries
    ) -> None:
        self._unread = iter(pairs)
        self._waiting: deque[tuple[str, str]] = deque()
        self._most = _MOST_PAIRS
        self._answered = 0
        self._first_asked = 0
        self._request = request
        self.operation = Operation(request, retries, self._ask_for_waiting)

    def next_request(self) -> bool:
        """Readies `operation` for the next pairs, if there are any."""
        if not self._waiting:
            self._read_more()
        self._ask_for_waiting()
        return bool(self._waiting)

    def read(self, response: pb.BatchLengthResponse) -> list[PairAnswer]:
        columns = response.lengths, map(Outcome, response.outcomes)
        rows = zip_longest(*columns, map(from_digits, response.counts))
        answers = [PairAnswer(*row) for row in rows]
        for _ in answers:
            self._waiting.popleft()
        self._answered += len(answers)
        return answers

    def shrink_or_raise(self, error: WordLadderError) -> None:
        """Halves a request that was too large. Other errors get the pair's place among all."""
        asked = len(self._request.begin_words)
        if error.metadata.get("flag") in _SIZE_LIMITS and error.retry_delay is None and asked > 1:
            self._most = asked // 2
            return
        if match := re.match(r"((?:begin|end)_words)\[(\d+)\]", error.field or error.message):
            field = f"{match[1]}[{self._first_asked + int(match[2])}]"
            error.message = error.message.replace(match[0], field, 1)
            error.metadata["field"] = field
        raise error

    def _read_more(self) -> None:
        characters = 0
        for begin, end in islice(self._unread, self._most):
            self._waiting.append((begin, end))
            characters += len(begin) + len(end)
            if characters >= _MOST_CHARACTERS:
                break

    def _ask_for_waiting(self) -> None:
        asked = list(islice(self._waiting, self._most))
        self._request.begin_words[:] = [begin for begin, _ in asked]
        self._request.end_words[:] = [end for _, end in asked]
        self._first_asked = self._answered
