"""How many pairs one BatchLength request may hold, as learnt from the server's refusals."""

from collections.abc import Iterable
from itertools import islice

from ._errors import WordLadderError
from .v1 import word_ladder_pb2 as pb

# A request is filled up to about this, unless the server asks for less.
MOST_CHARACTERS = 1 << 20


class RequestLimits:
    def __init__(self) -> None:
        self.most_pairs = 100_000
        self._most_bytes: int | None = None

    def learn(
        self,
        error: WordLadderError,
        without_pairs: pb.BatchLengthRequest,
        pairs: int,
        pair_bytes: int,
    ) -> bool:
        """Takes in the limit that a request passed. False if fewer pairs would not help."""
        if error.reason != "LIMIT_EXCEEDED" or error.retry_delay is not None:
            return False
        match error.metadata["flag"]:
            case "--max-words":
                other_words = len(without_pairs.word_list) + len(without_pairs.rules.avoid)
                self.most_pairs = max(0, int(error.metadata["limit"]) - other_words) // 2
            case "--max-request-bytes":
                self._most_bytes = int(error.metadata["limit"])
            # The memory that a pair takes is not known, so halving has to find the size. Where
            # the pairs are a small part of the request, the fault is with the word list.
            case "--max-memory-bytes" if 7 * pair_bytes > without_pairs.ByteSize():
                self.most_pairs = pairs // 2
            case _:
                return False
        return True

    def pairs_that_fit(
        self, without_pairs: pb.BatchLengthRequest, pairs: Iterable[tuple[str, str]], count: int
    ) -> int:
        """How many of the first of `count` pairs can be added to the request."""
        most = min(self.most_pairs, count)
        if self._most_bytes is not None:
            room = self._most_bytes - without_pairs.ByteSize()
            for fitted, pair in enumerate(islice(pairs, most)):
                room -= _wire_bytes(pair)
                if room < 0:
                    return fitted
        return most


def _wire_bytes(words: Iterable[str]) -> int:
    """An upper bound: protobuf puts a tag and a length before each word."""
    return sum(2 + size + size // 128 for size in map(len, map(str.encode, words)))
