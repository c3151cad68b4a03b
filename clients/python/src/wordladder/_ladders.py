"""All the ladders of a pair, read by blocking calls."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING

from . import _frames
from ._answers import Outcome, Summary
from ._batch import Batch
from ._calls import Calls
from ._errors import WordLadderError
from ._listing import Listing, Reading
from ._retries import Retries
from .v1.word_ladder_pb2_grpc import WordLadderServiceStub

if TYPE_CHECKING:
    import pandas
    import pyarrow

    from ._numpy import IndexedLadders, Matrix


class Ladders:
    """A lazy sequence of ladders. Each loop is one call, and leaving the loop cancels it.

    The summary costs one Count call, unless `with_summary` has brought it with the first ladder.
    """

    def __init__(self, calls: Calls, stub: WordLadderServiceStub, listing: Listing) -> None:
        self._calls = calls
        self._stub = stub
        self._listing = listing

    def __iter__(self) -> Iterator[list[str]]:
        # Dropping the chain closes the generator, and so cancels the call.
        return chain.from_iterable(self._batches(self._listing))

    def summary(self) -> Summary:
        if self._listing.summary:
            return self._listing.summary
        answer = self._calls.unary(self._stub.Count, self._listing.counting())
        return self._listing.learn(answer)

    @property
    def count(self) -> int:
        return self.summary().count

    @property
    def length(self) -> int:
        return self.summary().length

    @property
    def outcome(self) -> Outcome:
        return self.summary().outcome

    @property
    def pin(self) -> str:
        return self.summary().pin

    def to_numpy(self) -> "IndexedLadders":
        """`(words, indexes)`, with a row of indexes for each ladder. Needs the `numpy` extra."""
        return self._matrix().take("C")

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each ladder, as `word_0`, `word_1`, ... Needs the `pandas` extra."""
        return _frames.ladders(self.to_numpy())

    def to_arrow(self) -> "pyarrow.Table":
        """A dictionary-encoded column for each position. Needs the `arrow` extra."""
        from ._arrow import to_table

        return to_table(self._matrix())

    def arrow_batches(self) -> Generator["pyarrow.RecordBatch"]:
        """The rows of `to_arrow`, about 4 MiB at a time."""
        from ._arrow import RecordBatches

        joined = RecordBatches()
        with closing(self._batches(self._listing)) as batches:
            for batch in batches:
                yield from joined.add(batch)
        yield from joined.flush()

    def _matrix(self) -> "Matrix":
        from ._numpy import Matrix

        matrix, retries = Matrix(), self._listing.new_retries()
        with closing(self._batches(self._listing, retries)) as batches:
            for batch in batches:
                matrix.add(batch)
                if matrix.has_just_grown_large():
                    matrix.check_room(self._fewest_rows(retries))
        if not matrix.cells and not self._listing.is_whole:
            # An empty page has the columns of the others.
            for batch in self._batches(self._listing.first_alone(), retries):
                matrix.length = batch.length
        return matrix

    def _fewest_rows(self, retries: Retries) -> int:
        """Lets an answer that is far too large fail before it fills memory. 0 if it is unknown."""
        if self._listing.request.after:
            return 0
        try:
            sample = self._calls.unary(self._stub.Sample, self._listing.estimating(retries))
        except WordLadderError:
            # The ladders need no estimate, and their stream reports any fault that it shares.
            return 0
        return self._listing.fewest_rows(sample)

    def _batches(self, listing: Listing, retries: Retries | None = None) -> Generator[Batch]:
        reading = Reading(listing, retries or listing.new_retries())
        with closing(self._calls.stream(self._stub.AllLadders, reading.operation)) as responses:
            for response in responses:
                if batch := reading.read(response):
                    yield batch
