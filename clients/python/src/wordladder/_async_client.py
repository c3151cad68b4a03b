"""The asyncio client."""

from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing
from functools import partial
from typing import Any, Self, Unpack

import grpc.aio

from ._answers import PairAnswer, Summary
from ._async_calls import AsyncCalls
from ._async_ladders import AsyncLadders
from ._connection import ChannelOptions, open_channel
from ._errors import WordLadderError
from ._listing import Listing
from ._operation import Operation
from ._pairs import Pairs
from ._requests import Options, PuzzleOptions, build
from ._retries import DEFAULT_RETRIES, Retries
from .v1 import word_ladder_pb2 as pb
from .v1.word_ladder_pb2_grpc import WordLadderServiceStub


class AsyncClient:
    """`Client` for asyncio, with the same arguments. Make it inside the loop that uses it."""

    def __init__(
        self,
        address: str = "localhost:50051",
        *,
        tls: bool | grpc.ChannelCredentials = False,
        token: str | None = None,
        retries: int = DEFAULT_RETRIES,
        channel_options: ChannelOptions = (),
    ) -> None:
        self._channel: grpc.aio.Channel = open_channel(grpc.aio, address, tls, channel_options)
        self._stub = WordLadderServiceStub(self._channel)
        self._calls = AsyncCalls(token)
        self._retries = retries

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    def all_ladders(
        self,
        begin: str,
        end: str,
        *,
        offset: int = 0,
        limit: int | None = None,
        shuffle_seed: int | None = None,
        **options: Unpack[Options],
    ) -> AsyncLadders:
        """Every shortest ladder, lazily. A broken stream resumes by itself."""
        new_retries = partial(Retries, self._retries, options.get("timeout"))
        listing = Listing(begin, end, offset, limit, shuffle_seed, options, new_retries)
        return AsyncLadders(self._calls, self._stub, listing)

    async def batch_length(
        self,
        pairs: Iterable[tuple[str, str]],
        *,
        with_counts: bool = False,
        **options: Unpack[Options],
    ) -> AsyncGenerator[PairAnswer]:
        """An answer for each of any number of pairs, lazily and in order."""
        request = build(pb.BatchLengthRequest, options, with_counts=with_counts)
        cutter = Pairs(pairs, request, Retries(self._retries, options.get("timeout")))
        while cutter.next_request():
            stream = self._calls.stream(self._stub.BatchLength, cutter.operation)
            try:
                async with aclosing(stream) as responses:
                    async for response in responses:
                        for answer in cutter.read(response):
                            yield answer
            except WordLadderError as error:
                cutter.shrink_or_raise(error)

    async def length(self, begin: str, end: str, **options: Unpack[Options]) -> pb.LengthResponse:
        """The words in a shortest ladder, or 0."""
        operation = self._operation(pb.LengthRequest, options, begin_word=begin, end_word=end)
        return await self._calls.unary(self._stub.Length, operation)

    async def count(self, begin: str, end: str, **options: Unpack[Options]) -> Summary:
        """The exact number of shortest ladders."""
        operation = self._operation(pb.CountRequest, options, begin_word=begin, end_word=end)
        return Summary.of(await self._calls.unary(self._stub.Count, operation))

    async def solve(self, begin: str, end: str, **options: Unpack[Options]) -> pb.SolveResponse:
        """The length, the count and the best shortest ladder."""
        operation = self._operation(pb.SolveRequest, options, begin_word=begin, end_word=end)
        return await self._calls.unary(self._stub.Solve, operation)

    async def neighbors(
        self, word: str, end: str = "", **options: Unpack[Options]
    ) -> pb.NeighborsResponse:
        """The legal moves from a word, best first if `end` is given."""
        operation = self._operation(pb.NeighborsRequest, options, word=word, end_word=end)
        return await self._calls.unary(self._stub.Neighbors, operation)

    async def check_ladder(
        self, words: Iterable[str], end: str = "", **options: Unpack[Options]
    ) -> pb.CheckLadderResponse:
        """Whether a player's moves are legal, and if not, why."""
        operation = self._operation(pb.CheckLadderRequest, options, words=words, end_word=end)
        return await self._calls.unary(self._stub.CheckLadder, operation)

    async def list_dictionaries(
        self, *, timeout: float | None = None
    ) -> pb.ListDictionariesResponse:
        """The dictionaries that the server holds."""
        operation = Operation(pb.ListDictionariesRequest(), Retries(self._retries, timeout))
        return await self._calls.unary(self._stub.ListDictionaries, operation)

    async def ladder_graph(
        self, begin: str, end: str, **options: Unpack[Options]
    ) -> AsyncGenerator[pb.LadderGraphResponse.Node]:
        """The words on the shortest ladders, each with its parents."""
        operation = self._operation(pb.LadderGraphRequest, options, begin_word=begin, end_word=end)
        async with aclosing(self._calls.stream(self._stub.LadderGraph, operation)) as responses:
            async for response in responses:
                for node in response.nodes:
                    yield node

    async def distances(
        self, end: str, *, max_steps: int | None = None, **options: Unpack[Options]
    ) -> AsyncGenerator[pb.WordDistance]:
        """Every word that can reach `end`, nearest first."""
        operation = self._operation(pb.DistancesRequest, options, end_word=end, max_steps=max_steps)
        async with aclosing(self._calls.stream(self._stub.Distances, operation)) as responses:
            async for response in responses:
                for word in response.words:
                    yield word

    def generate_puzzles(
        self, **options: Unpack[PuzzleOptions]
    ) -> AsyncGenerator[pb.GeneratePuzzlesResponse]:
        """Solvable puzzles, in an order that `seed` fixes."""
        operation = self._operation(pb.GeneratePuzzlesRequest, options)
        return self._calls.stream(self._stub.GeneratePuzzles, operation)

    def _operation(self, kind: Callable[..., Any], options: Options, **fields: Any) -> Operation:
        retries = Retries(self._retries, options.get("timeout"))
        return Operation(build(kind, options, **fields), retries)
