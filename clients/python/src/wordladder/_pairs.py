"""Cuts any number of pairs into BatchLength requests that fit the server's limits."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice
from operator import itemgetter

from ._answers import Outcome, PairAnswer
from ._errors import WordLadderError
from ._numbers import from_digits
from ._operation import Operation
from ._retries import Retries
from .v1 import word_ladder_pb2 as pb

_MOST_PAIRS = 100_000
_MOST_CHARACTERS = 1 << 20
_READ_AT_ONCE = 250
_SIZE_LIMITS = {"--max-words", "--max-request-bytes", "--max-memory-bytes"}


@cache
def _uncounted(length: int, outcome: int) -> PairAnswer:
    """There are few of these, and making one costs more than the server's answer."""
    return PairAnswer(length, Outcome(outcome), None)


class Pairs:
    def __init__(
        self, pairs: Iterable[tuple[str, str]], request: pb.BatchLengthRequest, retries: Retries
    ) -> None:
        self._unread = iter(pairs)
        self._waiting: list[tuple[str, str]] = []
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
        answers = list(map(_uncounted, response.lengths[:], response.outcomes[:]))
        for at, count in enumerate(response.counts):
            answers[at] = PairAnswer(answers[at].length, answers[at].outcome, from_digits(count))
        del self._waiting[: len(answers)]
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
        while characters < _MOST_CHARACTERS and len(self._waiting) < self._most:
            if not (pairs := list(islice(self._unread, _READ_AT_ONCE))):
                return
            if set(map(len, pairs)) != {2}:
                raise ValueError("each pair must be a begin word and an end word")
            self._waiting += pairs
            characters += len("".join(chain.from_iterable(pairs)))

    def _ask_for_waiting(self) -> None:
        asked = self._waiting[: self._most]
        self._request.begin_words[:] = list(map(itemgetter(0), asked))
        self._request.end_words[:] = list(map(itemgetter(1), asked))
        self._first_asked = self._answered
