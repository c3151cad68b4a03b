"""Turns rows of indexes into lists of words faster, by reusing lists that were made before.

A ladder's first five words are its *head*, and the rest its *ending*. Consecutive ladders with
one ending are a *block*. Where ladders cross often, as mutation paths do, the same run of heads
comes again with many endings. Each ladder of such a block then costs one joining of two lists,
and not a look-up for each word.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from operator import add

Speller = Callable[["array[int]"], Iterable[list[str]]]

HEAD_WORDS = 5
_MOST_HEADS = 1 << 16
# Costs, where looking up the words of one ladder costs 1. Once reuse has lost more than _STAKE,
# the stream goes on without it. A known block and a new one cost the other two, beyond their rows.
_STAKE, _KNOWN_COST, _NEW_COST = 4096, 5, 40


class Blocks:
    """The blocks that one stream has sent, and its table of words.

    A block is looked up by the start of its first row, and then compared in full.
    """

    def __init__(self) -> None:
        self.words: list[str] = []
        self._known: dict[bytes, tuple[list[bytes], list[list[str]]]] = {}
        self._heads = 0
        self._gain = _STAKE

    def spell(
        self, indexes: "array[int]", length: int, plainly: Speller
    ) -> Iterator[Iterable[list[str]]]:
        data, size, word = indexes.tobytes(), indexes.itemsize, self.words.__getitem__
        head_bytes, row_bytes, at = HEAD_WORDS * size, length * size, 0
        while at < len(data) and self._gain > 0:
            key, ending = data[at : at + head_bytes + size], data[at + head_bytes : at + row_bytes]
            packed, heads = self._known.get(key, ([], []))
            block, cell = ending.join(packed)[: len(data) - at], at // size
            if block and data.startswith(block, at):
                rows = len(block) // row_bytes
                self._gain = min(self._gain + rows - _KNOWN_COST, _MOST_HEADS)
                spelled_ending = list(map(word, indexes[cell + HEAD_WORDS : cell + length]))
                yield map(add, heads, repeat(spelled_ending, rows))
            else:
                starts = range(at, len(data), row_bytes)
                rows = _rows_with(ending, head_bytes, data, starts)
                ladders = list(plainly(indexes[cell : cell + rows * length]))
                self._gain -= rows + _NEW_COST
                # A message may begin or end within a block.
                if at > 0 and rows < len(starts):
                    packed = [data[start : start + head_bytes] for start in starts[:rows]]
                    self._keep(key, packed, ladders)
                yield ladders
            at += rows * row_bytes
        if at < len(data):
            self._known.clear()
            yield plainly(indexes[at // size :])

    def _keep(self, key: bytes, packed: list[bytes], ladders: list[list[str]]) -> None:
        if self._heads + len(ladders) > _MOST_HEADS:
            self._known, self._heads = {}, 0
        self._known[key] = [*packed, b""], [ladder[:HEAD_WORDS] for ladder in ladders]
        self._heads += len(ladders)


def _rows_with(ending: bytes, head_bytes: int, data: bytes, starts: range) -> int:
    """How many of the first rows have `ending`. On shuffled rows it is only a guess, at least 1."""
    return bisect_left(starts, True, 1, key=lambda at: not data.startswith(ending, at + head_bytes))
