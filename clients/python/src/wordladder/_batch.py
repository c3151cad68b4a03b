"""The ladders of one message, as rows of indexes into a table of words."""

import sys
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from operator import itemgetter

from .v1 import word_ladder_pb2 as pb

_TYPE_CODES = {1: "B", 2: "H", 4: "I"}
# Fewer than these are quicker to spell by rows than by columns.
_FEW_LADDERS = 32


@dataclass(frozen=True, slots=True)
class Batch:
    words: list[str]
    """One list, which only grows, for all the batches of a stream."""
    indexes: "array[int]"
    length: int

    def __len__(self) -> int:
        return len(self.indexes) // self.length

    def __iter__(self) -> Iterator[list[str]]:
        if len(self) < _FEW_LADDERS:
            spelled = map(self.words.__getitem__, self.indexes)
            return map(list, zip(*[spelled] * self.length, strict=False))
        return map(list, zip(*map(self._column, range(self.length)), strict=False))

    def _column(self, step: int) -> Iterable[str]:
        # Consecutive ladders share their ending, so many columns hold one word.
        column = self.indexes[step :: self.length]
        if column == column[:1] * len(column):
            return repeat(self.words[column[0]], len(column))
        spelled: tuple[str, ...] = itemgetter(*column)(self.words)
        return spelled


def from_packed(packed: pb.PackedLadders, table: list[str]) -> Batch:
    table += packed.new_words
    indexes = array(_TYPE_CODES[packed.index_width], packed.indexes)
    if sys.byteorder == "big":
        indexes.byteswap()
    return Batch(table, indexes, packed.length)


def from_plain(response: pb.AllLaddersResponse) -> Batch:
    """What a server of revision 1 sends."""
    table: dict[str, int] = {}
    words = (word for ladder in response.ladders for word in ladder.words)
    indexes = array("I", [table.setdefault(word, len(table)) for word in words])
    return Batch(list(table), indexes, len(response.ladders[0].words))
