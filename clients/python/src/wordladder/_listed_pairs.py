"""Pairs that come one at a time, as Python objects."""

from collections.abc import Iterable, Mapping, Sized
from contextlib import suppress
from itertools import islice
from typing import Any

from . import _columns
from ._request_limits import MOST_CHARACTERS
from ._spelling import OwnWords
from .v1 import word_ladder_pb2 as pb

_READ_AT_ONCE = 250


class ListedPairs:
    """It holds the pairs that have been read and have no answer yet. Those are *waiting*."""

    def __init__(self, pairs: Iterable[Any], words: OwnWords) -> None:
        self._unread, self._words = iter(pairs), words
        self._begins: list[str] = []
        self._ends: list[str] = []
        self._dropped = 0

    def __len__(self) -> int:
        return len(self._begins)

    def whole(self) -> list[Any]:
        """Every pair, before any is read."""
        pairs = list(self._unread)
        self._unread = iter(pairs)
        return pairs

    def read_more(self, most: int) -> None:
        characters = 0
        while characters < MOST_CHARACTERS and len(self) < most:
            if not (pairs := list(islice(self._unread, _READ_AT_ONCE))):
                return
            begins, ends, size = _split(pairs, self._dropped + len(self))
            self._words.warn_if_unlisted(begins)
            self._begins += begins
            self._ends += ends
            characters += size

    def waiting(self) -> Iterable[tuple[str, str]]:
        return zip(self._begins, self._ends, strict=True)

    def encode(self, count: int) -> bytes:
        """The first `count` of the waiting pairs, as the fields of a request."""
        begins, ends = self._begins[:count], self._ends[:count]
        return pb.BatchLengthRequest(begin_words=begins, end_words=ends).SerializeToString()

    def drop(self, count: int) -> None:
        del self._begins[:count], self._ends[:count]
        self._dropped += count


def _split(pairs: list[Any], first: int) -> tuple[list[str], list[str], int]:
    """The begin words, the end words and their total length. `first` is the first pair's index."""
    if set(map(type, pairs)) <= {tuple, list}:
        with suppress(TypeError, ValueError):
            begins, ends = [begin for begin, _ in pairs], [end for _, end in pairs]
            return begins, ends, len("".join(begins)) + len("".join(ends))
    rows = []
    for index, pair in enumerate(pairs, first):
        # A string of two letters also unpacks into two parts, but is not a pair.
        is_row: bool = isinstance(pair, Iterable | Sized) and not isinstance(
            pair, str | bytes | Mapping
        )
        rows.append(_columns.strings(f"pairs[{index}]", list(pair)) if is_row else [])
        if len(rows[-1]) != 2:
            cause = "each pair must be a begin word and an end word"
            raise ValueError(f"pairs[{index}] is {pair!r:.40}; {cause}")
    return _split(rows, first)
