"""The answers that hold a count, as an `int`."""

import enum
from dataclasses import dataclass
from typing import Self

from ._numbers import from_digits
from .v1 import word_ladder_pb2 as pb


class Outcome(enum.IntEnum):
    """Whether there is a ladder, and if not, why. Equal to the generated constants."""

    UNSPECIFIED = pb.OUTCOME_UNSPECIFIED
    FOUND = pb.OUTCOME_FOUND
    NOT_CONNECTED = pb.OUTCOME_NOT_CONNECTED
    END_NOT_LISTED = pb.OUTCOME_END_NOT_LISTED
    NO_WORDS = pb.OUTCOME_NO_WORDS


@dataclass(frozen=True, slots=True)
class Summary:
    """All the shortest ladders of a pair, whatever `offset` and `limit` pick from them."""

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
