"""The ladders of one message, as rows of indexes into a table of words."""

import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from .v1 import word_ladder_pb2 as pb

_TYPE_CODES = {1: "B", 2: "H", 4: "I"}


@dataclass(frozen=True, slots=True)
class Batch:
    words: list[str]
    """One list, which only grows, for all the batches of a stream."""
    indexes: "array[int]"
    length: int

    def __len__(self) -> int:
        return len(self.indexes) // self.length

    def __iter__(self) -> Iterator[list[str]]:
        # Both steps loop in C. The extra index keeps itemgetter's result a tuple.
        spelled = list(itemgetter(*self.indexes, 0)(self.words))
        return map(spelled.__getitem__, _rows(len(self.indexes), self.length))


@lru_cache(maxsize=2)
def _rows(cells: int, length: int) -> list[slice]:
    return [slice(start, start + length) for start in range(0, cells, length)]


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
