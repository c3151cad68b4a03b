"""The answers that hold counts, each as an `int`."""

import enum
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from ._numbers import from_digits
from .v1 import word_ladder_pb2 as pb

if TYPE_CHECKING:
    import pandas


class Outcome(enum.IntEnum):
    """Whether there is a ladder, and if not, why. Equal to the generated constants."""

    UNSPECIFIED = pb.OUTCOME_UNSPECIFIED
    FOUND = pb.OUTCOME_FOUND
    NOT_CONNECTED = pb.OUTCOME_NOT_CONNECTED
    END_NOT_LISTED = pb.OUTCOME_END_NOT_LISTED
    NO_WORDS = pb.OUTCOME_NO_WORDS
    NONE_OF_THAT_SHAPE = pb.OUTCOME_NONE_OF_THAT_SHAPE


@dataclass(frozen=True, slots=True)
class Summary:
    """All the ladders of a pair, whatever `offset` and `limit` pick from them."""

    count: int
    length: int
    outcome: Outcome
    pin: str
    """The dictionary as name@fingerprint, to pass as `dictionary`; empty for a `word_list`."""

    @classmethod
    def of(cls, answer: pb.CountResponse | pb.AllLaddersResponse.Summary) -> Self:
        count = from_digits(answer.count)
        return cls(count, answer.length, Outcome(answer.outcome), answer.dictionary)


@dataclass(frozen=True, slots=True)
class PairAnswer:
    """One answer of `batch_length`. `count` is None without `with_counts`."""

    length: int
    outcome: Outcome
    count: int | None


class Tally(dict[int, int]):
    """How often each value comes, from the greatest value down."""

    _COLUMNS: ClassVar[list[str]]

    @classmethod
    def of(cls, tallies: Iterable[pb.SurveyResponse.Tally]) -> Self:
        return cls((tally.value, tally.count) for tally in tallies)

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame(self.items(), columns=self._COLUMNS)


class _Sizes(Tally):
    _COLUMNS = ["size", "components"]


class _Degrees(Tally):
    _COLUMNS = ["moves", "words"]


@dataclass(frozen=True, slots=True)
class Survey:
    """How well a word list hangs together."""

    word_count: int
    link_count: int
    component_sizes: Tally
    degrees: Tally
    isolated_words: list[str]
    busiest_words: list[str]
    hardest: list[str]
    """A longest of all the shortest ladders; empty if no word has a move."""
    pin: str

    @classmethod
    def of(cls, answer: pb.SurveyResponse) -> Self:
        return cls(
            answer.word_count,
            answer.link_count,
            _Sizes.of(answer.component_sizes),
            _Degrees.of(answer.degrees),
            list(answer.isolated_words),
            list(answer.busiest_words),
            list(answer.hardest.words),
            answer.dictionary,
        )
