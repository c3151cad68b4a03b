"""Pairs in two columns, which go into requests with no Python object for each word."""

from collections.abc import Iterable
from typing import Any, Self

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
# For each field and each size, what goes before a word: the field's tag, and the size.
_PREFIXES = [
    pa.array([bytes([field << 3 | 2, size]) for size in range(_SHORT)], pa.large_binary())
    for field in _FIELDS
]


def _text(column: Any) -> Any:
    """None unless every cell is text."""
    try:
        is_arrow = hasattr(column, "__arrow_c_stream__")
        array = pa.chunked_array(column) if is_arrow else pa.array(column)
        kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
        is_text = kind in [pa.string(), pa.large_string(), pa.string_view()]
        text = array.cast(pa.large_string()) if is_text else None
    except (pa.ArrowException, ValueError, TypeError):
        return None
    return None if text is None or text.null_count else text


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

    def add_to(self, request: pb.BatchLengthRequest, count: int) -> None:
        """Joined to their prefixes, the words lie end to end in Arrow just as on the wire."""
        for column, prefixes in zip(self._columns, _PREFIXES, strict=True):
            words = column[: min(count, self._waiting)].cast(pa.large_binary())
            nothing = pa.scalar(b"", pa.large_binary())
            joined = pc.binary_join_element_wise(
                prefixes.take(pc.binary_length(words)), words, nothing
            )
            for chunk in filter(len, getattr(joined, "chunks", [joined])):
                _, offsets, data = chunk.buffers()
                bounds = memoryview(offsets).cast("q")[chunk.offset :]
                request.MergeFromString(data[bounds[0] : bounds[len(chunk)]].to_pybytes())

    def drop(self, count: int) -> None:
        self._columns = [column[count:] for column in self._columns]
        self._waiting -= count

    def _first(self, count: int) -> Iterable[tuple[str, str]]:
        return zip(*(column[:count].to_pylist() for column in self._columns), strict=True)
