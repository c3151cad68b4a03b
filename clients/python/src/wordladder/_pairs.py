"""Cuts any number of pairs into BatchLength requests that fit the server's limits."""

import re
from collections.abc import Iterable
from itertools import islice
from operator import sub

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


class _Uncounted(dict[int, PairAnswer]):
    """There are few of these, and making one costs more than the server's answer.

    The key is the length less the outcome. Only a ladder that was found has a length.
    """

    def __missing__(self, key: int) -> PairAnswer:
        outcome = Outcome.FOUND if key >= 0 else Outcome(-key)
        return self.setdefault(key, PairAnswer(key + outcome, outcome, None))


_UNCOUNTED = _Uncounted()


class Pairs:
    def __init__(
        self, pairs: Iterable[tuple[str, str]], request: pb.BatchLengthRequest, retries: Retries
    ) -> None:
        self._unread = iter(pairs)
        self._begins: list[str] = []
        self._ends: list[str] = []
        self._most = _MOST_PAIRS
        self._answered = 0
        self._first_asked = 0
        self._request = request
        self.operation = Operation(request, retries, self._ask_for_waiting)

    def next_request(self) -> bool:
        """Readies `operation` for the next pairs, if there are any."""
        self._drop_answered()
        if not self._begins:
            self._read_more()
        self._ask_for_waiting()
        return bool(self._begins)

    def read(self, response: pb.BatchLengthResponse) -> list[PairAnswer]:
        keys = map(sub, response.lengths[:], response.outcomes[:])
        answers = list(map(_UNCOUNTED.__getitem__, keys))
        for at, count in enumerate(response.counts):
            answers[at] = PairAnswer(answers[at].length, answers[at].outcome, from_digits(count))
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
        while characters < _MOST_CHARACTERS and len(self._begins) < self._most:
            if not (pairs := list(islice(self._unread, _READ_AT_ONCE))):
                return
            try:
                begins, ends = [begin for begin, _ in pairs], [end for _, end in pairs]
            except ValueError:
                raise ValueError("each pair must be a begin word and an end word") from None
            self._begins += begins
            self._ends += ends
            characters += len("".join(begins)) + len("".join(ends))

    def _drop_answered(self) -> None:
        answered = self._answered - self._first_asked
        del self._begins[:answered], self._ends[:answered]
        self._first_asked = self._answered

    def _ask_for_waiting(self) -> None:
        self._drop_answered()
        self._request.ClearField("begin_words")
        self._request.ClearField("end_words")
        self._request.begin_words.extend(self._begins[: self._most])
        self._request.end_words.extend(self._ends[: self._most])
