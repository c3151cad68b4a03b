"""An AllLadders request, and how far each loop over its answer has got."""

import copy
import sys
from dataclasses import replace
from typing import Any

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

    @property
    def is_whole(self) -> bool:
        return self.offset == 0 and self.limit != 0 and not self.request.after

    def counting(self) -> Operation:
        return Operation(self._same_ladders(pb.CountRequest))

    def estimating(self, retries: Retries) -> Operation:
        return Operation(self._same_ladders(pb.SampleRequest, limit=0), retries)

    def first_alone(self) -> "Listing":
        return Listing(self._same_ladders(pb.AllLaddersRequest), 0, 1)

    def learn(self, answer: pb.CountResponse | pb.AllLaddersResponse.Summary) -> Summary:
        self.summary = Summary.of(answer)
        self.request.dictionary = answer.dictionary
        return self.summary

    def fewest_rows(self, sample: pb.SampleResponse) -> int:
        """A lower bound on the ladders that `offset` and `limit` pick."""
        # An estimate is good to a hundredth, and is infinite past the range of a float.
        rows = int(0.9 * min(sample.estimated_count, sys.float_info.max)) - self.offset
        return max(0, rows if self.limit is None else min(rows, self.limit))

    def _same_ladders(self, kind: Any, **more: int) -> Question:
        """A request of another kind, with the fields that say which ladders are meant."""
        names = pb.CountRequest.DESCRIPTOR.fields_by_name
        shared = {f.name: value for f, value in self.request.ListFields() if f.name in names}
        return replace(self.question, request=kind(**shared, **more))


class Reading:
    """One loop. It keeps its place, so that a retry can ask for the rest."""

    def __init__(self, listing: Listing, retries: Retries) -> None:
        self._listing = listing
        self._request = copy.copy(listing.request)
        self._received = 0
        self._last_batch: Batch | None = None
        self._advance()
        question = replace(listing.question, request=self._request)
        self.operation = Operation(question, retries, self._advance)

    def read(self, response: pb.AllLaddersResponse) -> Batch | None:
        if response.HasField("summary"):
            self._listing.learn(response.summary)
            return None
        self._listing.request.dictionary = self._request.dictionary
        self._last_batch = batch = from_packed(response.packed, self._blocks)
        self._received += len(batch)
        return batch

    def _advance(self) -> None:
        self._blocks = Blocks()
        self._request.with_summary &= self._listing.summary is None
        if self._listing.limit is not None:
            self._request.limit = self._listing.limit - self._received
        # An offset may need a count, which long ladders lack. Only a shuffle has no other way.
        if self._request.HasField("shuffle_seed"):
            self._request.offset = to_digits(self._listing.offset + self._received)
        elif self._last_batch:
            self._request.offset, self._request.after[:] = "", self._last_batch.last()
