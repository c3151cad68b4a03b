"""Ladders as Arrow columns `word_0`, `word_1`, ..., each a dictionary of int32 to string."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ._batch import Batch
from ._numpy import Matrix, Vocabulary

_CELLS_IN_BATCH = 1 << 20


def _record_batch(words: Iterable[str], indexes: NDArray[np.int32]) -> pa.RecordBatch:
    dictionary = pa.array(words, pa.string())
    columns = [pa.DictionaryArray.from_arrays(each, dictionary, safe=False) for each in indexes.T]
    return pa.record_batch({f"word_{step}": column for step, column in enumerate(columns)})


def to_table(matrix: Matrix) -> pa.Table:
    return pa.Table.from_batches([_record_batch(*matrix.finish())])


class RecordBatches:
    """Joins messages into record batches of about 4 MiB."""

    def __init__(self) -> None:
        self._vocabulary = Vocabulary()
        self._parts: list[NDArray[np.integer]] = []
        self._cells = 0

    def add(self, batch: Batch) -> list[pa.RecordBatch]:
        self._parts.append(self._vocabulary.rows_of(batch))
        self._cells += len(batch.indexes)
        return self.flush() if self._cells >= _CELLS_IN_BATCH else []

    def flush(self) -> list[pa.RecordBatch]:
        if not self._parts:
            return []
        length = self._parts[0].shape[1]
        indexes = np.empty((self._cells // length, length), np.int32, "F")
        np.concatenate(self._parts, out=indexes)
        self._parts, self._cells = [], 0
        return [_record_batch(list(self._vocabulary.indexes), indexes)]
