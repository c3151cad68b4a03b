"""Gathers batches into NumPy arrays."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._batch import Batch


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
    """Takes all its memory first, so that an answer far too large fails at once."""

    def __init__(self, shape: tuple[int, int], order: Literal["C", "F"]) -> None:
        try:
            self.indexes = np.empty(shape, np.int32, order)
        except ValueError:
            raise MemoryError("too many ladders for one array; set a limit") from None
        self.vocabulary = Vocabulary()
        self._filled = 0

    def add(self, batch: Batch) -> None:
        self.indexes[self._filled : self._filled + len(batch)] = self.vocabulary.rows_of(batch)
        self._filled += len(batch)

    def finish(self) -> IndexedLadders:
        words = np.array(list(self.vocabulary.indexes), np.object_)
        return IndexedLadders(words, self.indexes[: self._filled])
