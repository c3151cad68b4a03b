"""Ladders as Arrow columns `word_0`, `word_1`, ..., each a dictionary of int32 to string."""

import pyarrow as pa

from ._batch import Batch
from ._numpy import Matrix

_CELLS_IN_BATCH = 1 << 20


def _record_batch(matrix: Matrix) -> pa.RecordBatch:
    words, indexes = matrix.take("F")
    dictionary = pa.array(words, pa.string())
    columns = [pa.DictionaryArray.from_arrays(each, dictionary, safe=False) for each in indexes.T]
    return pa.record_batch({f"word_{step}": column for step, column in enumerate(columns)})


def to_table(matrix: Matrix) -> pa.Table:
    return pa.Table.from_batches([_record_batch(matrix)])


class RecordBatches:
    """Joins messages into record batches of about 4 MiB."""

    def __init__(self) -> None:
        self._matrix = Matrix()

    def add(self, batch: Batch) -> list[pa.RecordBatch]:
        self._matrix.add(batch)
        return self.flush() if self._matrix.cells >= _CELLS_IN_BATCH else []

    def flush(self) -> list[pa.RecordBatch]:
        return [_record_batch(self._matrix)] if self._matrix.cells else []
