"""Cuts any number of pairs into BatchLength requests that fit the server's limits."""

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
from ._request_limits import RequestLimits
from ._requests import Question
from .v1 import word_ladder_pb2 as pb

_MOST_CHARACTERS = 1 << 20
_READ_AT_ONCE = 250
_END_NAMES = [("begin", "end"), ("begin_word", "end_word"), ("start", "end"), ("from", "to")]


class _Uncounted(dict[int, PairAnswer]):
    """Answers with no count, shared among pairs, since making one for each would take most time.

    The key is the length minus the outcome's number. Only FOUND has a length above 0, so the key
    is negative for every other outcome, and no two answers have the same key.
    """

    def __missing__(self, key: int) -> PairAnswer:
        outcome = Outcome.FOUND if key >= 0 else Outcome(-key)
        return self.setdefault(key, PairAnswer(key + outcome, outcome, None))


_UNCOUNTED = _Uncounted()


class Pairs:
    """One loop over pairs. It holds those that have been read and have no answer yet."""

    def __init__(self, pairs: Iterable[tuple[str, str]], question: Question) -> None:
        self._index = getattr(pairs, "index", None) if hasattr(pairs, "iloc") else None
        if (columns := _columns.columns_of(pairs)) is not None:
            pairs = zip(*_ends_among(columns), strict=True)
        self._unread = iter(pairs)
        self._question = question
        self._begins: list[str] = []
        self._ends: list[str] = []
        self._limits = RequestLimits()
        self._answered = 0
        self._first_asked = 0
        self._request: pb.BatchLengthRequest = question.request

    def start(self) -> Operation:
        return Operation(self._question, advance=self._ask_for_waiting)

    def framer(self) -> Callable[[list[PairAnswer]], Any]:
        """Reads all the pairs now, and returns a function that tables them with their answers."""
        asked = list(self._unread)
        self._unread, counts = iter(asked), self._request.with_counts
        return partial(_frames.pairs, asked, with_counts=counts, index=self._index)

    def next_request(self) -> bool:
        """Fills the request with the next pairs, if there are any."""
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
        """Returns if a request with fewer pairs may succeed where this one was refused."""
        asked = len(self._request.begin_words)
        if not self._limits.learn(error, self._request) or not 0 < self._clear_and_fit() < asked:
            raise _among_all_pairs(error, self._first_asked)

    def _read_more(self) -> None:
        characters = 0
        while characters < _MOST_CHARACTERS and len(self._begins) < self._limits.most_pairs:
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

    def _clear_and_fit(self) -> int:
        """Takes the pairs out of the request, and returns how many waiting ones it has room for."""
        self._request.ClearField("begin_words")
        self._request.ClearField("end_words")
        return self._limits.pairs_that_fit(self._request, self._begins, self._ends)

    def _ask_for_waiting(self) -> None:
        self._drop_answered()
        # A pair that fits in no request goes alone, so that the error is the server's.
        count = max(1, self._clear_and_fit())
        self._request.begin_words.extend(self._begins[:count])
        self._request.end_words.extend(self._ends[:count])


def _among_all_pairs(error: WordLadderError, first_asked: int) -> WordLadderError:
    """The server counts a bad pair from the start of one request, and the caller from the first."""
    name = error.field.partition("[")[0]
    if name in {"begin_words", "end_words"} and "index" in error.metadata:
        index = first_asked + int(error.metadata["index"])
        error.metadata |= {"field": f"{name}[{index}]", "index": str(index)}
        advice = f"; see {error.metadata['see']}" if "see" in error.metadata else ""
        error.message = f"{error.field}: {error.description}{advice}"
    return error


def _ends_among(columns: list[tuple[str, list[Any]]]) -> list[list[Any]]:
    """The two columns with names such as begin and end, or else the only two."""
    named = {name.lower(): column for name, column in columns}
    for names in _END_NAMES:
        if named.keys() >= set(names):
            return [named[name] for name in names]
    if len(columns) != 2:
        advice = 'give two, or name two "begin" and "end"'
        raise TypeError(f"pairs is a table of {len(columns)} columns; {advice}")
    return [column for _, column in columns]


def _split(pairs: list[Any], first: int) -> tuple[list[str], list[str], int]:
    """The begin words, the end words and their total length. `first` is the first pair's index."""
    if set(map(type, pairs)) <= {tuple, list}:
        with suppress(TypeError, ValueError):
            begins, ends = [begin for begin, _ in pairs], [end for _, end in pairs]
            return begins, ends, len("".join(begins)) + len("".join(ends))
    rows = []
    for index, pair in enumerate(pairs, first):
        # A string of two letters also unpacks into two parts, but is not a pair.
        is_row: bool = isinstance(pair, Iterable | Sized) and not isinstance(
            pair, str | bytes | Mapping
        )
        rows.append(_columns.strings(f"pairs[{index}]", list(pair)) if is_row else [])
        if len(rows[-1]) != 2:
            cause = "each pair must be a begin word and an end word"
            raise ValueError(f"pairs[{index}] is {pair!r:.40}; {cause}")
    return _split(rows, first)
