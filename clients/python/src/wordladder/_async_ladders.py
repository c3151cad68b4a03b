"""All the ladders of a pair, read with asyncio."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import TYPE_CHECKING, Literal

from . import _frames
from ._answers import Summary
from ._async_calls import AsyncCalls
from ._batch import Batch
from ._listing import Listing, Reading
from ._retries import Retries

if TYPE_CHECKING:
    import pandas
    import pyarrow

    from ._numpy import IndexedLadders, Matrix
    from .v1.word_ladder_pb2_grpc import WordLadderServiceAsyncStub


class AsyncLadders:
    """A lazy sequence of ladders. Each loop is one call, and leaving the loop cancels it.

    The summary comes with the first ladder. Before that, it costs one Count call.
    """

    def __init__(
        self, calls: AsyncCalls, stub: "WordLadderServiceAsyncStub", listing: Listing
    ) -> None:
        self._calls = calls
        self._stub = stub
        self._listing = listing

    async def __aiter__(self) -> AsyncGenerator[list[str]]:
        async with aclosing(self._batches()) as batches:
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
        return (await self._matrix("C")).finish()

    async def to_pandas(self) -> "pandas.DataFrame":
        """A row for each ladder, as `word_0`, `word_1`, ... Needs the `pandas` extra."""
        return _frames.ladders(await self.to_numpy())

    async def to_arrow(self) -> "pyarrow.Table":
        """A dictionary-encoded column for each position. Needs the `arrow` extra."""
        from ._arrow import to_table

        return to_table(await self._matrix("F"))

    async def arrow_batches(self) -> AsyncGenerator["pyarrow.RecordBatch"]:
        """The rows of `to_arrow`, about 4 MiB at a time."""
        from ._arrow import RecordBatches

        joined = RecordBatches()
        async with aclosing(self._batches()) as batches:
            async for batch in batches:
                for record_batch in joined.add(batch):
                    yield record_batch
        for record_batch in joined.flush():
            yield record_batch

    async def _matrix(self, order: Literal["C", "F"]) -> "Matrix":
        from ._numpy import Matrix

        retries = self._listing.new_retries()
        matrix = Matrix(self._listing.shape(await self.summary()), order)
        async with aclosing(self._batches(retries)) as batches:
            async for batch in batches:
                matrix.add(batch)
        return matrix

    async def _batches(self, retries: Retries | None = None) -> AsyncGenerator[Batch]:
        reading = Reading(self._listing, retries or self._listing.new_retries())
        async with aclosing(
            self._calls.stream(self._stub.AllLadders, reading.operation)
        ) as responses:
            async for response in responses:
                if batch := reading.read(response):
                    yield batch
