"""Gathers batches into NumPy arrays."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._batch import Batch

_LARGE_CELLS = 1 << 24


class IndexedLadders(NamedTuple):
    """One row of `indexes` for each ladder. `words[indexes]` spells them out."""

    words: NDArray[np.object_]
    indexes: NDArray[np.int32]


class Vocabulary:
    """One table of words for a whole answer, though each resumed stream starts its own."""

    def __init__(self) -> None:
        self.indexes: dict[str, int] = {}
        self._table: list[str] = []
        self._translation: list[int] = []
        self._lookup: NDArray[np.int32] | None = None

    def rows_of(self, batch: Batch) -> NDArray[np.integer]:
        if batch.words is not self._table:
            self._table, self._translation = batch.words, []
        if new_words := batch.words[len(self._translation) :]:
            known = self.indexes
            is_first_table = self._lookup is None and len(known) == len(self._translation)
            self._translation += [known.setdefault(word, len(known)) for word in new_words]
            self._lookup = None if is_first_table else np.array(self._translation, np.int32)
        rows = np.asarray(batch.indexes).reshape(-1, batch.length)
        return rows if self._lookup is None else self._lookup[rows]


class Matrix:
    """Keeps rows as narrow as they came, until it is known how many there are."""

    def __init__(self) -> None:
        self.length = 0
        self.cells = 0
        self._vocabulary = Vocabulary()
        self._parts: list[NDArray[np.integer]] = []

    def add(self, batch: Batch) -> None:
        self._parts.append(self._vocabulary.rows_of(batch))
        self.length = batch.length
        self.cells += len(batch.indexes)

    def has_just_grown_large(self) -> bool:
        return self.cells - self._parts[-1].size < _LARGE_CELLS <= self.cells

    def check_room(self, rows: int) -> None:
        """Fails if the system would refuse an array of this size. No page of it is touched."""
        try:
            np.empty((rows, self.length), np.int32)
        except (MemoryError, ValueError):
            advice = "set a limit, or use arrow_batches()"
            raise MemoryError(f"too many ladders for one array; {advice}") from None

    def take(self, order: Literal["C", "F"]) -> IndexedLadders:
        """Empties the matrix. Each part is freed as it is copied, the newest first."""
        end = sum(map(len, self._parts))
        indexes = np.empty((end, self.length), np.int32, order)
        while self._parts:
            part = self._parts.pop()
            indexes[end - len(part) : end] = part
            end -= len(part)
        self.cells = 0
        return IndexedLadders(np.array(list(self._vocabulary.indexes), np.object_), indexes)
