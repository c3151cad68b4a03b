"""The blocking client. clients/generate makes it from _async_client.py, so edit that."""

import datetime
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from functools import partial
from typing import Any, Self, TypeVar, Unpack

import grpc
from google.protobuf.message import Message

from . import _frames, _requests
from ._answers import Summary, Survey
from ._calls import Calls
from ._connection import ChannelOptions, Connection
from ._errors import WordLadderError
from ._ladders import Ladders
from ._landscapes import Choice, Climb, LikelyLadders, Visits, choice_number
from ._listing import Listing
from ._local import File, LocalServer
from ._operation import Operation
from ._pair_rows import PairRows
from ._pairs import Answers, Pairs
from ._requests import Options, PuzzleOptions, Question, ReadingOption, ShapeOptions
from ._retries import DEFAULT_RETRIES
from ._rows import Rows
from .v1 import word_ladder_pb2 as pb
from .v1.word_ladder_pb2_grpc import WordLadderServiceStub

_Item = TypeVar("_Item")
_Message = TypeVar("_Message", bound=Message)


class Client:
    """A connection to a server. Failures raise `WordLadderError`.

    Threads may share a blocking client. Make one for asyncio inside the loop that uses it.
    `tls` is True to trust the public authorities, or `grpc.ssl_channel_credentials(...)`.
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
        self._connection = Connection(grpc, address, tls, token, channel_options)
        channel: grpc.Channel = self._connection.channel
        self._stub = WordLadderServiceStub(channel)
        self._calls = Calls(self._connection)
        self._retries = retries

    @classmethod
    def local(
        cls,
        dictionaries: File | Iterable[File] = (),
        *,
        catalog: File | None = None,
        flags: Iterable[str] = (),
    ) -> Self:
        """Starts a private server, which stops with the client, or when Python does.

        `dictionaries` is a folder or some word files, each served under its name without the
        extension. `flags` are passed on to `word-ladder serve`.
        """
        server = LocalServer(dictionaries, catalog, flags)
        no_proxy = [("grpc.enable_http_proxy", 0)]
        client = cls(server.address, token=server.token, channel_options=no_proxy)
        client._connection.server = server
        return client

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def all_ladders(
        self,
        begin: str,
        end: str,
        *,
        offset: int = 0,
        limit: int | None = None,
        after: Iterable[str] = (),
        shuffle_seed: int | None = None,
        with_summary: bool = False,
        **options: Unpack[ShapeOptions],
    ) -> Ladders:
        """Every shortest ladder, or every one of a shape, lazily. A broken stream resumes.

        `after` is the last ladder of an earlier page. Unlike `offset`, it needs no count.
        """
        question = self._question(
            pb.AllLaddersRequest,
            options,
            begin_word=begin,
            end_word=end,
            after=after,
            shuffle_seed=shuffle_seed,
            with_summary=with_summary,
        )
        return Ladders(self._calls, self._stub, Listing(question, offset, limit))

    def batch_length(
        self,
        pairs: Iterable[tuple[str, str]] | Mapping[str, Iterable[str]],
        *,
        with_counts: bool = False,
        **options: Unpack[Options],
    ) -> PairRows:
        """An answer for each of any number of pairs, or each row of a table of two columns."""
        question = self._question(pb.BatchLengthRequest, options, with_counts=with_counts)
        cutter = Pairs(pairs, question)
        return PairRows(self._answers(cutter), cutter)

    def length(self, begin: str, end: str, **options: Unpack[Options]) -> pb.LengthResponse:
        """The words in a shortest ladder, or 0."""
        question = self._question(pb.LengthRequest, options, begin_word=begin, end_word=end)
        return self._calls.unary(self._stub.Length, Operation(question))

    def count(self, begin: str, end: str, **options: Unpack[ShapeOptions]) -> Summary:
        """The exact number of ladders."""
        question = self._question(pb.CountRequest, options, begin_word=begin, end_word=end)
        answer = self._calls.unary(self._stub.Count, Operation(question))
        return Summary.of(answer)

    def sample(
        self,
        begin: str,
        end: str,
        *,
        limit: int = 1,
        seed: int = 0,
        **options: Unpack[ShapeOptions],
    ) -> pb.SampleResponse:
        """Distinct ladders drawn evenly, and an estimate of a count that may be out of reach."""
        question = self._question(
            pb.SampleRequest, options, begin_word=begin, end_word=end, limit=limit, seed=seed
        )
        return self._calls.unary(self._stub.Sample, Operation(question))

    def solve(self, begin: str, end: str, **options: Unpack[ShapeOptions]) -> pb.SolveResponse:
        """The length, the count and the best ladder."""
        question = self._question(pb.SolveRequest, options, begin_word=begin, end_word=end)
        return self._calls.unary(self._stub.Solve, Operation(question))

    def neighbors(
        self, word: str, end: str = "", **options: Unpack[Options]
    ) -> pb.NeighborsResponse:
        """The legal moves from a word, best first if `end` is given.

        The answer also has `word` in its normal form, whether it is `listed`, and if it is not,
        up to three `suggestions` for what was meant.
        """
        question = self._question(pb.NeighborsRequest, options, word=word, end_word=end)
        return self._calls.unary(self._stub.Neighbors, Operation(question))

    def check_ladder(
        self, words: Iterable[str], end: str = "", **options: Unpack[Options]
    ) -> pb.CheckLadderResponse:
        """Whether a player's moves are legal, and if not, why."""
        question = self._question(pb.CheckLadderRequest, options, words=words, end_word=end)
        return self._calls.unary(self._stub.CheckLadder, Operation(question))

    def survey(
        self, *, letters: int = 0, max_examples: int | None = None, **options: Unpack[Options]
    ) -> Survey:
        """The links, components and hardest puzzle of all the words, or of those of one size."""
        question = self._question(
            pb.SurveyRequest, options, letters=letters, max_examples=max_examples
        )
        return Survey.of(self._calls.unary(self._stub.Survey, Operation(question)))

    def peaks(
        self, *, limit: int | None = None, with_basins: bool = False, **options: Unpack[Options]
    ) -> Rows[pb.PeaksResponse.Peak]:
        """The peaks of a scored list, highest first."""
        question = self._question(pb.PeaksRequest, options, limit=limit, with_basins=with_basins)
        peaks = self._batches(self._stub.Peaks, question, lambda part: part.peaks)
        return Rows(peaks, lambda: partial(_frames.peaks, with_basins=with_basins))

    def climb(
        self,
        begin: str = "",
        end: str = "",
        *,
        choice: Choice = "by-gain",
        max_ladders: int = 0,
        max_words: int | None = None,
        **options: Unpack[Options],
    ) -> Climb:
        """Where a random uphill walk goes from `begin`, or else from any word.

        The likeliest ladders lead to `end`, or else to where the walk stops.
        """
        question = self._question(
            pb.ClimbRequest,
            options,
            begin_word=begin,
            end_word=end,
            choice=choice_number(choice),
            max_ladders=max_ladders,
            max_words=max_words,
        )
        whole = self._merge(self._stub.Climb, question, pb.ClimbResponse())
        return Climb(LikelyLadders(whole.ladders), Visits(whole.visits))

    def read_words(
        self,
        text: str,
        options: Mapping[str, ReadingOption] | None = None,
        *,
        timeout: float | None = None,
    ) -> pb.ReadWordsResponse:
        """The `word_list` and `word_scores` in the text of a word file, and `notes` to show.

        `options` are named as in a catalog: `{"word-column": "aa_seq"}`.
        """
        question = self._question(
            pb.ReadWordsRequest,
            {"timeout": timeout},
            text=_requests.string("text", text),
            options=_requests.reading_options(options or {}),
        )
        return self._merge(self._stub.ReadWords, question, pb.ReadWordsResponse())

    def daily_puzzle(
        self, date: datetime.date | str = "", *, timeout: float | None = None
    ) -> pb.DailyPuzzleResponse:
        """One day of the server's calendar; by default today in UTC."""
        day = date if isinstance(date, str) else datetime.date.isoformat(date)
        question = self._question(pb.DailyPuzzleRequest, {"timeout": timeout}, date=day)
        return self._calls.unary(self._stub.DailyPuzzle, Operation(question))

    def list_dictionaries(self, *, timeout: float | None = None) -> pb.ListDictionariesResponse:
        """The dictionaries that the server holds."""
        question = self._question(pb.ListDictionariesRequest, {"timeout": timeout})
        return self._calls.unary(self._stub.ListDictionaries, Operation(question))

    def ladder_graph(
        self, begin: str, end: str, **options: Unpack[ShapeOptions]
    ) -> Rows[pb.LadderGraphResponse.Node]:
        """The words on the ladders, each with its parents."""
        question = self._question(pb.LadderGraphRequest, options, begin_word=begin, end_word=end)
        nodes = self._batches(self._stub.LadderGraph, question, lambda part: part.nodes)
        return Rows(nodes, lambda: _frames.nodes)

    def distances(
        self, end: str, *, max_steps: int | None = None, **options: Unpack[Options]
    ) -> Rows[pb.WordDistance]:
        """Every word that can reach `end`, nearest first."""
        question = self._question(pb.DistancesRequest, options, end_word=end, max_steps=max_steps)
        words = self._batches(self._stub.Distances, question, lambda part: part.words)
        return Rows(words, lambda: _frames.distances)

    def generate_puzzles(
        self, **options: Unpack[PuzzleOptions]
    ) -> Rows[pb.GeneratePuzzlesResponse]:
        """Solvable puzzles, in an order that `seed` fixes."""
        question = self._question(pb.GeneratePuzzlesRequest, options)
        puzzles = self._batches(self._stub.GeneratePuzzles, question, lambda puzzle: [puzzle])
        return Rows(puzzles, lambda: _frames.puzzles)

    def _question(
        self, kind: Callable[..., Any], options: Mapping[str, Any], /, **fields: Any
    ) -> Question:
        return _requests.build(kind, {**options, **fields}, self._retries)

    def _batches(
        self, method: Any, question: Question, items: Callable[[Any], Iterable[_Item]]
    ) -> Generator[Iterable[_Item]]:
        responses: Generator[Any] = self._calls.stream(method, Operation(question))
        with closing(responses):
            for response in responses:
                yield items(response)

    def _merge(self, method: Any, question: Question, whole: _Message) -> _Message:
        """Reads a whole stream into one message."""
        responses: Generator[_Message] = self._calls.stream(method, Operation(question))
        with closing(responses):
            for response in responses:
                whole.MergeFrom(response)
        return whole

    def _answers(self, cutter: Pairs) -> Generator[Answers]:
        operation, method = cutter.start(), cutter.method(self._connection.channel)
        while cutter.next_request():
            stream = self._calls.stream(method, operation)
            try:
                with closing(stream) as responses:
                    for response in responses:
                        yield cutter.read(response)
            except WordLadderError as error:
                cutter.shrink_or_raise(error)
