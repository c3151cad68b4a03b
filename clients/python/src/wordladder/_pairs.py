"""Cuts any number of pairs into BatchLength requests that fit the server's limits."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from operator import sub
from typing import TYPE_CHECKING, Any

from . import _columns, _frames
from ._answers import Outcome, PairAnswer
from ._errors import WordLadderError
from ._listed_pairs import ListedPairs
from ._numbers import from_digits
from ._operation import Operation
from ._request_limits import RequestLimits
from ._requests import Question
from ._spelling import OwnWords
from .v1 import word_ladder_pb2 as pb

if TYPE_CHECKING:
    from ._arrow_pairs import ArrowPairs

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


@dataclass(frozen=True, slots=True)
class Answers:
    """Those of one response. They become objects only in a loop."""

    response: pb.BatchLengthResponse

    def __iter__(self) -> Iterator[PairAnswer]:
        keys = map(sub, self.response.lengths[:], self.response.outcomes[:])
        answers = list(map(_UNCOUNTED.__getitem__, keys))
        for at, count in enumerate(self.response.counts):
            answers[at] = PairAnswer(answers[at].length, answers[at].outcome, from_digits(count))
        return iter(answers)


class Pairs:
    """One loop over pairs."""

    def __init__(self, pairs: Iterable[Any], question: Question) -> None:
        self._index = getattr(pairs, "index", None) if hasattr(pairs, "iloc") else None
        self._pairs = _supply(pairs, question.words)
        self._question = question
        self._limits = RequestLimits()
        self._answered = 0
        self._first_asked = 0
        # The pairs of the request, which are kept apart from its other fields.
        self._asked, self._encoded = 0, b""
        self._request: pb.BatchLengthRequest = question.request
        self.with_counts = self._request.with_counts

    def method(self, channel: Any) -> Any:
        """BatchLength, which sends a request with the pairs that are asked now."""
        service = pb.DESCRIPTOR.services_by_name["WordLadderService"].full_name
        return channel.unary_stream(
            f"/{service}/BatchLength",
            request_serializer=lambda request: request.SerializeToString() + self._encoded,
            response_deserializer=pb.BatchLengthResponse.FromString,
        )

    def start(self) -> Operation:
        return Operation(self._question, advance=self._ask_for_waiting)

    def framer(self) -> Callable[[list[PairAnswer]], Any]:
        """Reads all the pairs now, and returns a function that tables them with their answers."""
        asked = self._pairs.whole()
        return partial(_frames.pairs, asked, with_counts=self.with_counts, index=self._index)

    def next_request(self) -> bool:
        """Fills the request with the next pairs, if there are any."""
        self._drop_answered()
        if not self._pairs:
            self._pairs.read_more(self._limits.most_pairs)
        self._ask_for_waiting()
        return bool(self._pairs)

    def read(self, response: pb.BatchLengthResponse) -> Answers:
        self._answered += len(response.lengths)
        return Answers(response)

    def shrink_or_raise(self, error: WordLadderError) -> None:
        """Returns if a request with fewer pairs may succeed where this one was refused."""
        has_learnt = self._limits.learn(error, self._request, self._asked, len(self._encoded))
        if not has_learnt or not 0 < self._pairs_that_fit() < self._asked:
            raise _among_all_pairs(error, self._first_asked)

    def _drop_answered(self) -> None:
        self._pairs.drop(self._answered - self._first_asked)
        self._first_asked = self._answered

    def _pairs_that_fit(self) -> int:
        return self._limits.pairs_that_fit(self._request, self._pairs.waiting(), len(self._pairs))

    def _ask_for_waiting(self) -> None:
        self._drop_answered()
        # A pair that fits in no request goes alone, so that the error is the server's.
        self._asked = max(1, self._pairs_that_fit())
        self._encoded = self._pairs.encode(self._asked)


def _among_all_pairs(error: WordLadderError, first_asked: int) -> WordLadderError:
    """The server counts a bad pair from the start of one request, and the caller from the first."""
    name = error.field.partition("[")[0]
    if name in {"begin_words", "end_words"} and "index" in error.metadata:
        index = first_asked + int(error.metadata["index"])
        error.metadata |= {"field": f"{name}[{index}]", "index": str(index)}
        advice = f"; see {error.metadata['see']}" if "see" in error.metadata else ""
        error.message = f"{error.field}: {error.description}{advice}"
    return error


def _supply(pairs: Any, words: OwnWords) -> "ListedPairs | ArrowPairs":
    table = _columns.columns_of(pairs)
    if isinstance(pairs, Mapping) and all(isinstance(name, str) for name in pairs):
        table = list(pairs.items()) or None
    elif table is None and getattr(pairs, "shape", ())[1:] == (2,):
        table = [("begin", pairs[:, 0]), ("end", pairs[:, 1])]
    if table is None:
        return ListedPairs(pairs, words)
    columns = _ends_among(table)
    if find_spec("pyarrow") and all(hasattr(column, "__array__") for column in columns):
        from ._arrow_pairs import ArrowPairs

        if (in_arrow := ArrowPairs.of(columns, words)) is not None:
            return in_arrow
    begins, ends = (_columns.values_of("a column of pairs", column) for column in columns)
    if len(begins) != len(ends):
        raise ValueError(f"pairs has {len(begins)} begin words, but {len(ends)} end words")
    return ListedPairs(zip(begins, ends, strict=True), words)


def _ends_among(columns: list[tuple[str, Any]]) -> list[Any]:
    """The two columns with names such as begin and end, or else the only two."""
    named = {name.lower(): column for name, column in columns}
    for names in _END_NAMES:
        if named.keys() >= set(names):
            return [named[name] for name in names]
    if len(columns) != 2:
        advice = 'give two, or name two "begin" and "end"'
        raise TypeError(f"pairs is a table of {len(columns)} columns; {advice}")
    return [column for _, column in columns]
