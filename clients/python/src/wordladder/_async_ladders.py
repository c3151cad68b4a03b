"""All the ladders of a pair, read with asyncio."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TYPE_CHECKING

from . import _frames
from ._answers import Summary
from ._async_calls import AsyncCalls
from ._batch import Batch
from ._errors import WordLadderError
from ._listing import Listing, Reading
from ._retries import Retries

if TYPE_CHECKING:
    import pandas
    import pyarrow

    from ._numpy import IndexedLadders, Matrix
    from .v1.word_ladder_pb2_grpc import WordLadderServiceAsyncStub


class AsyncLadders:
    """A lazy sequence of ladders. Each loop is one call, and leaving the loop cancels it.

    The summary costs one Count call, unless `with_summary` has brought it with the first ladder.
    """

    def __init__(
        self, calls: AsyncCalls, stub: "WordLadderServiceAsyncStub", listing: Listing
    ) -> None:
        self._calls = calls
        self._stub = stub
        self._listing = listing

    async def __aiter__(self) -> AsyncGenerator[list[str]]:
        async with aclosing(self._batches(self._listing)) as batches:
            async for batch in batches:
                for ladder in batch:
                    yield ladder

    async def summary(self) -> Summary:
        if self._listing.summary:
            return self._listing.summary
        answer = await self._calls.unary(self._stub.Count, self._listing.counting())
        return self._listing.learn(answer)

    async def to_numpy(self) -> "IndexedLadders":
        """`(words, indexes)`, with a row of indexes for each ladder. Needs the `numpy` extra."""
        return (await self._matrix()).take("C")

    async def to_pandas(self) -> "pandas.DataFrame":
        """A row for each ladder, as `word_0`, `word_1`, ... Needs the `pandas` extra."""
        return _frames.ladders(await self.to_numpy())

    async def to_arrow(self) -> "pyarrow.Table":
        """A dictionary-encoded column for each position. Needs the `arrow` extra."""
        from ._arrow import to_table

        return to_table(await self._matrix())

    async def arrow_batches(self) -> AsyncGenerator["pyarrow.RecordBatch"]:
        """The rows of `to_arrow`, about 4 MiB at a time."""
        from ._arrow import RecordBatches

        joined = RecordBatches()
        async with aclosing(self._batches(self._listing)) as batches:
            async for batch in batches:
                for record_batch in joined.add(batch):
                    yield record_batch
        for record_batch in joined.flush():
            yield record_batch

    async def _matrix(self) -> "Matrix":
        from ._numpy import Matrix

        matrix, retries = Matrix(), self._listing.new_retries()
        async with aclosing(self._batches(self._listing, retries)) as batches:
            async for batch in batches:
                matrix.add(batch)
                if matrix.has_just_grown_large():
                    matrix.check_room(await self._fewest_rows(retries))
        if not matrix.cells and not self._listing.is_whole:
            # An empty page has the columns of the others.
            async for batch in self._batches(self._listing.first_alone(), retries):
                matrix.length = batch.length
        return matrix

    async def _fewest_rows(self, retries: Retries) -> int:
        """Lets an answer that is far too large fail before it fills memory. 0 if it is unknown."""
        if self._listing.request.after:
            return 0
        try:
            sample = await self._calls.unary(self._stub.Sample, self._listing.estimating(retries))
        except WordLadderError:
            # The ladders need no estimate, and their stream reports any fault that it shares.
            return 0
        return self._listing.fewest_rows(sample)

    async def _batches(
        self, listing: Listing, retries: Retries | None = None
    ) -> AsyncGenerator[Batch]:
        reading = Reading(listing, retries or listing.new_retries())
        async with aclosing(
            self._calls.stream(self._stub.AllLadders, reading.operation)
        ) as responses:
            async for response in responses:
                if batch := reading.read(response):
                    yield batch
