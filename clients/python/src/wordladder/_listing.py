"""A question for AllLadders, and the place that one reading of it has reached."""

import copy
from collections.abc import Callable

from ._answers import Summary
from ._batch import Batch, from_packed, from_plain
from ._numbers import to_digits
from ._operation import Operation
from ._requests import Options, build
from ._retries import Retries
from .v1 import word_ladder_pb2 as pb

# Without it, a server of revision 1 would send one ladder in each message.
_BATCH_SIZE = 65_536


class Listing:
    """Remembers the summary and the pin, so that all its readings agree."""

    def __init__(
        self,
        begin: str,
        end: str,
        offset: int,
        limit: int | None,
        shuffle_seed: int | None,
        options: Options,
        new_retries: Callable[[], Retries],
    ) -> None:
        self.request = build(
            pb.AllLaddersRequest,
            options,
            begin_word=begin,
            end_word=end,
            offset=to_digits(offset),
            limit=limit,
            shuffle_seed=shuffle_seed,
            batch_size=_BATCH_SIZE,
            packed=True,
        )
        self.offset = offset
        self.limit = limit
        self.new_retries = new_retries
        self.summary: Summary | None = None

    def counting(self) -> Operation:
        names = ["begin_word", "end_word", "word_list", "dictionary", "rules"]
        request = pb.CountRequest(**{name: getattr(self.request, name) for name in names})
        return Operation(request, self.new_retries())

    def learn(self, answer: pb.CountResponse | pb.AllLaddersResponse.Summary) -> Summary:
        self.summary = Summary.of(answer)
        self.request.dictionary = answer.dictionary
        return self.summary

    def shape(self, summary: Summary) -> tuple[int, int]:
        """The ladders that `offset` and `limit` pick, and the words in each."""
        rows = summary.count - max(self.offset, 0)
        return max(0, rows if self.limit is None else min(rows, self.limit)), summary.length


class Reading:
    def __init__(self, listing: Listing, retries: Retries) -> None:
        self._listing = listing
        self._request = copy.copy(listing.request)
        self._received = 0
        self._advance()
        self.operation = Operation(self._request, retries, self._advance)

    def read(self, response: pb.AllLaddersResponse) -> Batch | None:
        if response.HasField("summary"):
            self._listing.learn(response.summary)
            return None
        self._listing.request.dictionary = self._request.dictionary
        is_packed = response.HasField("packed")
        batch = from_packed(response.packed, self._table) if is_packed else from_plain(response)
        self._received += len(batch)
        return batch

    def _advance(self) -> None:
        self._table: list[str] = []
        self._request.with_summary = self._listing.summary is None
        self._request.offset = to_digits(self._listing.offset + self._received)
        if self._listing.limit is not None:
            self._request.limit = self._listing.limit - self._received
