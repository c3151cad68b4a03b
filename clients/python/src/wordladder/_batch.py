"""The ladders of one message, as rows of indexes into a table of words."""

import sys
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from operator import itemgetter

from ._blocks import HEAD_WORDS, Blocks
from .v1 import word_ladder_pb2 as pb

_TYPE_CODES = {1: "B", 2: "H", 4: "I"}
# With fewer ladders than this, looking words up row by row is quicker than column by column.
_FEW_LADDERS = 32


@dataclass(frozen=True, slots=True)
class Batch:
    words: list[str]
    """The stream's table of words. All its batches share this list, which only grows."""
    indexes: "array[int]"
    length: int
    blocks: Blocks

    def __len__(self) -> int:
        return len(self.indexes) // self.length

    def __iter__(self) -> Iterator[list[str]]:
        if self.length > HEAD_WORDS + 1 and len(self) >= _FEW_LADDERS:
            return chain.from_iterable(self.blocks.spell(self.indexes, self.length, self._spell))
        return self._spell(self.indexes)

    def last(self) -> list[str]:
        return [self.words[index] for index in self.indexes[-self.length :]]

    def _spell(self, indexes: "array[int]") -> Iterator[list[str]]:
        if len(indexes) < _FEW_LADDERS * self.length:
            spelled = map(self.words.__getitem__, indexes)
            return map(list, zip(*[spelled] * self.length, strict=False))
        columns = (self._column(indexes[step :: self.length]) for step in range(self.length))
        return map(list, zip(*columns, strict=False))

    def _column(self, column: "array[int]") -> Iterable[str]:
        # Consecutive ladders share their ending, so many columns hold one word.
        if column == column[:1] * len(column):
            return repeat(self.words[column[0]], len(column))
        spelled: tuple[str, ...] = itemgetter(*column.tolist())(self.words)
        return spelled


def from_packed(packed: pb.PackedLadders, blocks: Blocks) -> Batch:
    blocks.words += packed.new_words
    indexes = array(_TYPE_CODES[packed.index_width], packed.indexes)
    if sys.byteorder == "big":
        indexes.byteswap()
    return Batch(blocks.words, indexes, packed.length, blocks)
