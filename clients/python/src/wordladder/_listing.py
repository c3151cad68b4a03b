"""An AllLadders request, and how far each loop over its answer has got."""

import copy
from dataclasses import replace

from ._answers import Summary
from ._batch import Batch, from_packed
from ._blocks import Blocks
from ._numbers import to_digits
from ._operation import Operation
from ._requests import Question
from ._retries import Retries
from .v1 import word_ladder_pb2 as pb


class Listing:
    """Remembers the summary and the dictionary that answered, so that every loop agrees."""

    def __init__(self, question: Question, offset: int, limit: int | None) -> None:
        self.question = question
        self.request: pb.AllLaddersRequest = question.request
        self.request.MergeFrom(
            pb.AllLaddersRequest(offset=to_digits(offset), limit=limit, packed=True)
        )
        self.offset = offset
        self.limit = limit
        self.new_retries = question.new_retries
        self.summary: Summary | None = None

    def counting(self) -> Operation:
        """The Count call for the same ladders."""
        names = pb.CountRequest.DESCRIPTOR.fields_by_name
        shared = {f.name: value for f, value in self.request.ListFields() if f.name in names}
        return Operation(replace(self.question, request=pb.CountRequest(**shared)))

    def learn(self, answer: pb.CountResponse | pb.AllLaddersResponse.Summary) -> Summary:
        self.summary = Summary.of(answer)
        self.request.dictionary = answer.dictionary
        return self.summary

    def shape(self, summary: Summary) -> tuple[int, int]:
        """The ladders that `offset` and `limit` pick, and the words in each."""
        rows = summary.count - max(self.offset, 0)
        return max(0, rows if self.limit is None else min(rows, self.limit)), summary.length


class Reading:
    """One loop. It counts the ladders received, so that a retry can ask for the rest."""

    def __init__(self, listing: Listing, retries: Retries) -> None:
        self._listing = listing
        self._request = copy.copy(listing.request)
        self._received = 0
        self._advance()
        question = replace(listing.question, request=self._request)
        self.operation = Operation(question, retries, self._advance)

    def read(self, response: pb.AllLaddersResponse) -> Batch | None:
        if response.HasField("summary"):
            self._listing.learn(response.summary)
            return None
        batch = from_packed(response.packed, self._blocks)
        self._received += len(batch)
        return batch

    def _advance(self) -> None:
        self._blocks = Blocks()
        self._request.with_summary = self._listing.summary is None
        self._request.offset = to_digits(self._listing.offset + self._received)
        if self._listing.limit is not None:
            self._request.limit = self._listing.limit - self._received
