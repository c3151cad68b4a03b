"""Cuts any number of pairs into BatchLength requests that fit the server's limits."""

import re
from collections.abc import Callable, Iterable, Mapping, Sized
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import sub
from typing import Any

from . import _columns, _frames
from ._answers import Outcome, PairAnswer
from ._errors import WordLadderError
from ._numbers import from_digits
from ._operation import Operation
from ._requests import Question
from .v1 import word_ladder_pb2 as pb

_MOST_PAIRS = 100_000
_MOST_CHARACTERS = 1 << 20
_READ_AT_ONCE = 250
_END_NAMES = [("begin", "end"), ("begin_word", "end_word"), ("start", "end"), ("from", "to")]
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
    def __init__(self, pairs: Iterable[tuple[str, str]], question: Question) -> None:
        self._index = getattr(pairs, "index", None) if hasattr(pairs, "iloc") else None
        if (columns := _columns.columns_of(pairs)) is not None:
            pairs = zip(*_ends_among(columns), strict=True)
        self._unread = iter(pairs)
        self._question = question
        self._begins: list[str] = []
        self._ends: list[str] = []
        self._most = _MOST_PAIRS
        self._answered = 0
        self._first_asked = 0
        self._request: pb.BatchLengthRequest = question.request

    def start(self) -> Operation:
        return Operation(self._question, advance=self._ask_for_waiting)

    def framer(self) -> Callable[[list[PairAnswer]], Any]:
        """Keeps the pairs, to put each beside its answer."""
        asked = list(self._unread)
        self._unread, counts = iter(asked), self._request.with_counts
        return partial(_frames.pairs, asked, with_counts=counts, index=self._index)

    def next_request(self) -> bool:
        """Readies the request for the next pairs, if there are any."""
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
            begins, ends, size = _split(pairs, self._answered + len(self._begins))
            self._question.words.warn_if_unlisted(begins)
            self._begins += begins
            self._ends += ends
            characters += size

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


def _ends_among(columns: list[tuple[str, list[Any]]]) -> list[list[Any]]:
    """Those that are named as ends, or else the only two."""
    named = {name.lower(): column for name, column in columns}
    for names in _END_NAMES:
        if named.keys() >= set(names):
            return [named[name] for name in names]
    if len(columns) != 2:
        advice = 'give two, or name two "begin" and "end"'
        raise TypeError(f"pairs is a table of {len(columns)} columns; {advice}")
    return [column for _, column in columns]


def _split(pairs: list[Any], first: int) -> tuple[list[str], list[str], int]:
    """The begin words, the end words and their characters. `first` is the first pair's index."""
    if set(map(type, pairs)) <= {tuple, list}:
        with suppress(TypeError, ValueError):
            begins, ends = [begin for begin, _ in pairs], [end for _, end in pairs]
            return begins, ends, len("".join(begins)) + len("".join(ends))
    rows = []
    for index, pair in enumerate(pairs, first):
        # A word of two letters would pass for a pair.
        is_row: bool = isinstance(pair, Iterable | Sized) and not isinstance(
            pair, str | bytes | Mapping
        )
        rows.append(_columns.strings(f"pairs[{index}]", list(pair)) if is_row else [])
        if len(rows[-1]) != 2:
            cause = "each pair must be a begin word and an end word"
            raise ValueError(f"pairs[{index}] is {pair!r:.40}; {cause}")
    return _split(rows, first)
