"""Pairs in two columns, which go into requests with no Python object for each word."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ._request_limits import MOST_CHARACTERS
from ._spelling import OwnWords
from .v1 import word_ladder_pb2 as pb

# Below this, protobuf writes the size of a word as one byte.
_SHORT = 128
_FIELDS = [
    pb.BatchLengthRequest.BEGIN_WORDS_FIELD_NUMBER,
    pb.BatchLengthRequest.END_WORDS_FIELD_NUMBER,
]
_LENGTH_DELIMITED = 2


def _text(column: Any) -> Any:
    """The column as one Arrow array, unless a cell is not text."""
    try:
        if hasattr(column, "__arrow_c_stream__"):
            array = pa.chunked_array(column).combine_chunks()
        elif isinstance(column, np.ndarray) and column.dtype.kind == "U" and column.ndim == 1:
            array = _from_utf32(column)
        else:
            array = pa.array(column)
        kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        is_text = kind in [pa.string(), pa.large_string(), pa.string_view()]
        text = array.cast(pa.large_string()) if is_text else None
    except (pa.ArrowException, ValueError, TypeError):
        return None
    return text if isinstance(text, pa.Array) and not text.null_count else None


def _from_utf32(column: Any) -> Any:
    """ASCII goes by way of bytes, which is several times faster than Arrow's own conversion."""
    codes = np.ascontiguousarray(column).view(np.uint32)
    is_ascii = codes.max(initial=0) < 128
    narrow = codes.astype(np.uint8).view(f"S{column.itemsize // 4}")
    array = pa.array(narrow if is_ascii else column).cast(pa.string())
    sizes = pc.binary_length(array) if is_ascii else pc.utf8_length(array)
    if pc.sum(sizes).as_py() != np.count_nonzero(codes):
        raise ValueError("Arrow has cut a word short at a NUL")
    return array


def _encode(field: int, words: Any) -> bytes:
    """Arrow has the words end to end. On the wire, each has the field's tag and its size first."""
    _, offsets, data = words.buffers()
    bounds = np.frombuffer(offsets, np.int64)[words.offset :][: len(words) + 1]
    tags = bounds[:-1] - bounds[0] + 2 * np.arange(len(words))
    wire = np.empty(bounds[-1] - bounds[0] + 2 * len(words), np.uint8)
    is_text = np.ones(len(wire), np.bool_)
    is_text[tags] = is_text[tags + 1] = False
    wire[tags], wire[tags + 1] = field << 3 | _LENGTH_DELIMITED, np.diff(bounds)
    wire[is_text] = np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]]
    return wire.tobytes()


class ArrowPairs:
    """Works as `ListedPairs` does. The waiting pairs are the first of those that are left."""

    def __init__(self, columns: list[Any], longest: int, words: OwnWords) -> None:
        self._columns, self._words = columns, words
        self._most = MOST_CHARACTERS // max(1, 2 * longest)
        self._waiting = 0

    @classmethod
    def of(cls, given: list[Any], words: OwnWords) -> Self | None:
        """None unless both columns hold only short text, and so need no word checked by itself."""
        columns = [_text(column) for column in given]
        if any(column is None for column in columns) or len(columns[0]) != len(columns[1]):
            return None
        longest = max(pc.max(pc.binary_length(column)).as_py() or 0 for column in columns)
        return cls(columns, longest, words) if longest < _SHORT else None

    def __len__(self) -> int:
        return self._waiting

    def whole(self) -> list[Any]:
        return list(self._first(len(self._columns[0])))

    def read_more(self, most: int) -> None:
        self._waiting = min(most, self._most, len(self._columns[0]))
        if self._words.may_warn:
            self._words.warn_if_unlisted(self._columns[0][: self._waiting].unique().to_pylist())

    def waiting(self) -> Iterable[tuple[str, str]]:
        yield from self._first(self._waiting)

    def encode(self, count: int) -> bytes:
        firsts = [column[: min(count, self._waiting)] for column in self._columns]
        return b"".join(map(_encode, _FIELDS, firsts)) if self._waiting else b""

    def drop(self, count: int) -> None:
        self._columns = [column[count:] for column in self._columns]
        self._waiting -= count

    def _first(self, count: int) -> Iterable[tuple[str, str]]:
        return zip(*(column[:count].to_pylist() for column in self._columns), strict=True)
