"""The answers to pairs, to loop over or to take as columns."""

from collections.abc import AsyncGenerator, Generator
from typing import TYPE_CHECKING

from ._answers import PairAnswer
from ._pairs import Answers, Pairs
from ._rows import AsyncRows, Rows

if TYPE_CHECKING:
    import pyarrow

    from ._pair_columns import PairColumns


class PairRows(Rows[PairAnswer]):
    def __init__(self, batches: Generator[Answers], pairs: Pairs) -> None:
        super().__init__(batches, pairs.framer)
        self._batches, self._with_counts = batches, pairs.with_counts
        self._columns: PairColumns | None = None

    def to_numpy(self) -> "PairColumns":
        """`(lengths, outcomes, counts)`. Needs the `numpy` extra."""
        from ._pair_columns import PairColumns

        if self._columns is None:
            self._table.begin()
            self._columns = PairColumns.of(list(self._batches), self._with_counts)
        return self._columns

    def to_arrow(self) -> "pyarrow.Table":
        """The columns `length`, `outcome` and perhaps `count`. Needs the `arrow` extra."""
        from ._pair_columns import to_arrow

        return to_arrow(self.to_numpy())


class AsyncPairRows(AsyncRows[PairAnswer]):
    """`PairRows` for asyncio."""

    def __init__(self, batches: AsyncGenerator[Answers], pairs: Pairs) -> None:
        super().__init__(batches, pairs.framer)
        self._batches, self._with_counts = batches, pairs.with_counts
        self._columns: PairColumns | None = None

    async def to_numpy(self) -> "PairColumns":
        from ._pair_columns import PairColumns

        if self._columns is None:
            self._table.begin()
            batches = [batch async for batch in self._batches]
            self._columns = PairColumns.of(batches, self._with_counts)
        return self._columns

    async def to_arrow(self) -> "pyarrow.Table":
        from ._pair_columns import to_arrow

        return to_arrow(await self.to_numpy())
