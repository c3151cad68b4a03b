"""The items of a stream, to loop over or to take as one table."""

from collections.abc import AsyncGenerator, Callable, Generator, Iterable, Iterator
from contextlib import aclosing
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pandas import DataFrame

_Item = TypeVar("_Item")

Framer = Callable[[], Callable[[list[_Item]], "DataFrame"]]
"""Called before the items are read. It gives what makes a table of them."""


class Rows(Generator[_Item, None, None]):
    """A generator. Nothing is sent until it is read, and dropping or closing it ends the call."""

    def __init__(self, batches: Generator[Iterable[_Item]], framer: Framer[_Item]) -> None:
        self._framer = framer
        self._batches = batches
        self._items: Iterator[_Item] = chain.from_iterable(batches)

    def __iter__(self) -> Any:
        # A loop then runs no Python code for each item.
        return self._items

    def send(self, _: None) -> _Item:
        return next(self._items)

    def throw(self, *error: Any) -> Any:
        self._items = iter(())
        return self._batches.throw(*error)

    def to_pandas(self) -> "DataFrame":
        """A row for each item. Needs the `pandas` extra."""
        return self._framer()(list(self._items))


class AsyncRows(AsyncGenerator[_Item, None]):
    """`Rows` for asyncio."""

    def __init__(self, batches: AsyncGenerator[Iterable[_Item]], framer: Framer[_Item]) -> None:
        self._framer = framer
        self._items = _flatten(batches)

    def __aiter__(self) -> Any:
        return self._items

    def asend(self, value: None) -> Any:
        return self._items.asend(value)

    def athrow(self, *error: Any) -> Any:
        return self._items.athrow(*error)

    async def to_pandas(self) -> "DataFrame":
        """A row for each item. Needs the `pandas` extra."""
        return self._framer()([item async for item in self._items])


async def _flatten(batches: AsyncGenerator[Iterable[_Item]]) -> AsyncGenerator[_Item]:
    async with aclosing(batches):
        async for batch in batches:
            for item in batch:
                yield item
