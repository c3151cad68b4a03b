"""The blocking client."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from typing import Any, Self, Unpack

import grpc

from ._answers import PairAnswer, Summary
from ._calls import Calls
from ._connection import ChannelOptions, open_channel
from ._errors import WordLadderError
from ._ladders import Ladders
from ._listing import Listing
from ._operation import Operation
from ._pairs import Pairs
from ._requests import Options, PuzzleOptions, build
from ._retries import DEFAULT_RETRIES, Retries
from .v1 import word_ladder_pb2 as pb
from .v1.word_ladder_pb2_grpc import WordLadderServiceStub


class Client:
    """A connection to a server, which threads may share. Failures raise `WordLadderError`.

    `tls` is True for the usual authorities, or `grpc.ssl_channel_credentials(...)`.
    `retries` bounds the failed tries in a row, with nothing received between them.
    """

    def __init__(
        self,
        address: str = "localhost:50051",
        *,
        tls: bool | grpc.ChannelCredentials = False,
        token: str | None = None,
        retries: int = DEFAULT_RETRIES,
        channel_options: ChannelOptions = (),
    ) -> None:
        self._channel: grpc.Channel = open_channel(grpc, address, tls, channel_options)
        self._stub: WordLadderServiceStub = WordLadderServiceStub(self._channel)
        self._calls = Calls(token)
        self._retries = retries

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def all_ladders(
        self,
        begin: str,
        end: str,
        *,
        offset: int = 0,
        limit: int | None = None,
        shuffle_seed: int | None = None,
        **options: Unpack[Options],
    ) -> Ladders:
        """Every shortest ladder, lazily. A broken stream resumes by itself."""
        new_retries = partial(Retries, self._retries, options.get("timeout"))
        listing = Listing(begin, end, offset, limit, shuffle_seed, options, new_retries)
        return Ladders(self._calls, self._stub, listing)

    def batch_length(
        self,
        pairs: Iterable[tuple[str, str]],
        *,
        with_counts: bool = False,
        **options: Unpack[Options],
    ) -> Generator[PairAnswer]:
        """An answer for each of any number of pairs, lazily and in order."""
        request = build(pb.BatchLengthRequest, options, with_counts=with_counts)
        cutter = Pairs(pairs, request, Retries(self._retries, options.get("timeout")))
        while cutter.next_request():
            stream = self._calls.stream(self._stub.BatchLength, cutter.operation)
            try:
                with closing(stream) as responses:
                    for response in responses:
                        yield from cutter.read(response)
            except WordLadderError as error:
                cutter.shrink_or_raise(error)

    def length(self, begin: str, end: str, **options: Unpack[Options]) -> pb.LengthResponse:
        """The words in a shortest ladder, or 0."""
        operation = self._operation(pb.LengthRequest, options, begin_word=begin, end_word=end)
        return self._calls.unary(self._stub.Length, operation)

    def count(self, begin: str, end: str, **options: Unpack[Options]) -> Summary:
        """The exact number of shortest ladders."""
        operation = self._operation(pb.CountRequest, options, begin_word=begin, end_word=end)
        return Summary.of(self._calls.unary(self._stub.Count, operation))

    def solve(self, begin: str, end: str, **options: Unpack[Options]) -> pb.SolveResponse:
        """The length, the count and the best shortest ladder."""
        operation = self._operation(pb.SolveRequest, options, begin_word=begin, end_word=end)
        return self._calls.unary(self._stub.Solve, operation)

    def neighbors(
        self, word: str, end: str = "", **options: Unpack[Options]
    ) -> pb.NeighborsResponse:
        """The legal moves from a word, best first if `end` is given."""
        operation = self._operation(pb.NeighborsRequest, options, word=word, end_word=end)
        return self._calls.unary(self._stub.Neighbors, operation)

    def check_ladder(
        self, words: Iterable[str], end: str = "", **options: Unpack[Options]
    ) -> pb.CheckLadderResponse:
        """Whether a player's moves are legal, and if not, why."""
        operation = self._operation(pb.CheckLadderRequest, options, words=words, end_word=end)
        return self._calls.unary(self._stub.CheckLadder, operation)

    def list_dictionaries(self, *, timeout: float | None = None) -> pb.ListDictionariesResponse:
        """The dictionaries that the server holds."""
        operation = Operation(pb.ListDictionariesRequest(), Retries(self._retries, timeout))
        return self._calls.unary(self._stub.ListDictionaries, operation)

    def ladder_graph(
        self, begin: str, end: str, **options: Unpack[Options]
    ) -> Generator[pb.LadderGraphResponse.Node]:
        """The words on the shortest ladders, each with its parents."""
        operation = self._operation(pb.LadderGraphRequest, options, begin_word=begin, end_word=end)
        with closing(self._calls.stream(self._stub.LadderGraph, operation)) as responses:
            for response in responses:
                yield from response.nodes

    def distances(
        self, end: str, *, max_steps: int | None = None, **options: Unpack[Options]
    ) -> Generator[pb.WordDistance]:
        """Every word that can reach `end`, nearest first."""
        operation = self._operation(pb.DistancesRequest, options, end_word=end, max_steps=max_steps)
        with closing(self._calls.stream(self._stub.Distances, operation)) as responses:
            for response in responses:
                yield from response.words

    def generate_puzzles(
        self, **options: Unpack[PuzzleOptions]
    ) -> Generator[pb.GeneratePuzzlesResponse]:
        """Solvable puzzles, in an order that `seed` fixes."""
        operation = self._operation(pb.GeneratePuzzlesRequest, options)
        return self._calls.stream(self._stub.GeneratePuzzles, operation)

    def _operation(self, kind: Callable[..., Any], options: Options, **fields: Any) -> Operation:
        retries = Retries(self._retries, options.get("timeout"))
        return Operation(build(kind, options, **fields), retries)
