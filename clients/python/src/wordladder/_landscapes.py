"""The answer of `climb`, and the ways for its walk to choose a step."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _frames
from .v1 import word_ladder_pb2 as pb

if TYPE_CHECKING:
    from pandas import DataFrame

Choice = Literal["by-gain", "equal", "greedy"]

_CHOICES = {
    "by-gain": pb.ClimbRequest.CHOICE_BY_GAIN,
    "equal": pb.ClimbRequest.CHOICE_EQUAL,
    "greedy": pb.ClimbRequest.CHOICE_GREEDY,
}


def choice_number(choice: Choice) -> int:
    if choice not in _CHOICES:
        raise ValueError(f"choice is {choice!r:.40}; use one of {', '.join(_CHOICES)}")
    return _CHOICES[choice]


class LikelyLadders(list[pb.ClimbResponse.LikelyLadder]):
    def to_pandas(self) -> "DataFrame":
        """A row for each word of each: `ladder`, `step`, `word` and the ladder's `chance`."""
        return _frames.likely_ladders(self)


class Visits(list[pb.ClimbResponse.Visit]):
    def to_pandas(self) -> "DataFrame":
        """A row for each word: `word`, `score`, `chance` and `stops`."""
        return _frames.visits(self)


@dataclass(frozen=True, slots=True)
class Climb:
    """The routes of an uphill walk and the words that it can reach, each likeliest first."""

    ladders: LikelyLadders
    visits: Visits
