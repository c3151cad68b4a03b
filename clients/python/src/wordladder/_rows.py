"""The items of a stream, to loop over or to take as one table."""

from collections.abc import AsyncGenerator, Callable, Generator, Iterable
from contextlib import aclosing, closing
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from pandas import DataFrame

_Item = TypeVar("_Item")

Framer = Callable[[], Callable[[list[_Item]], "DataFrame"]]
"""Called before the items are read. It returns the function that makes a table of them."""


class _Table(Generic[_Item]):
    """A stream is read once, so its table is kept for any later `to_pandas`."""

    def __init__(self, framer: Framer[_Item]) -> None:
        self.framer = framer
        self.has_begun = False
        self.made: DataFrame | None = None

    def begin(self) -> None:
        if self.has_begun:
            raise RuntimeError("this stream has been read, or has failed; make the call again")
        self.has_begun = True

    def maker(self) -> Callable[[list[_Item]], "DataFrame"]:
        self.begin()
        return self.framer()


class Rows(Generator[_Item, None, None]):
    """A generator. Nothing is sent until it is read, and dropping or closing it ends the call."""

    def __init__(self, batches: Generator[Iterable[_Item]], framer: Framer[_Item]) -> None:
        self._table = _Table(framer)
        self._items = _flatten(batches, self._table)

    def __iter__(self) -> Generator[_Item]:
        return self._items

    def send(self, value: None) -> _Item:
        return self._items.send(value)

    def throw(self, *error: Any) -> Any:
        self._table.has_begun = True
        return self._items.throw(*error)

    def to_pandas(self) -> "DataFrame":
        """A row for each item. Needs the `pandas` extra."""
        if self._table.made is None:
            self._table.made = self._table.maker()(list(self._items))
        return self._table.made.copy()


class AsyncRows(AsyncGenerator[_Item, None]):
    """`Rows` for asyncio."""

    def __init__(self, batches: AsyncGenerator[Iterable[_Item]], framer: Framer[_Item]) -> None:
        self._table = _Table(framer)
        self._items = _flatten_async(batches, self._table)

    def __aiter__(self) -> AsyncGenerator[_Item]:
        return self._items

    def asend(self, value: None) -> Any:
        return self._items.asend(value)

    def athrow(self, *error: Any) -> Any:
        self._table.has_begun = True
        return self._items.athrow(*error)

    async def to_pandas(self) -> "DataFrame":
        """A row for each item. Needs the `pandas` extra."""
        if self._table.made is None:
            self._table.made = self._table.maker()([item async for item in self._items])
        return self._table.made.copy()


def _flatten(batches: Generator[Iterable[_Item]], table: _Table[_Item]) -> Generator[_Item]:
    table.has_begun = True
    with closing(batches):
        for batch in batches:
            yield from batch


async def _flatten_async(
    batches: AsyncGenerator[Iterable[_Item]], table: _Table[_Item]
) -> AsyncGenerator[_Item]:
    table.has_begun = True
    async with aclosing(batches):
        async for batch in batches:
            for item in batch:
                yield item
