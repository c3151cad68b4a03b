"""The service from Python, through nothing but generated stubs and NumPy."""

import importlib
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy
from grpc_tools import protoc
from numpy.typing import NDArray

import grpc


class Stubs:
    """Lists the ladders from the first word of `cube` to its last, and asks about `words`."""

    def __init__(self, server: str, cube: Sequence[str]) -> None:
        with tempfile.TemporaryDirectory() as stubs:
            proto = Path(__file__).parent.parent / "proto"
            outputs = [f"--python_out={stubs}", f"--grpc_python_out={stubs}"]
            protoc.main(["protoc", f"-I{proto}", *outputs, "wordladder/v1/word_ladder.proto"])
            sys.path.insert(0, stubs)
            self.messages = importlib.import_module("wordladder.v1.word_ladder_pb2")
            services = importlib.import_module("wordladder.v1.word_ladder_pb2_grpc")
        self.stub = services.WordLadderServiceStub(grpc.insecure_channel(server))
        self.across = {"begin_word": cube[0], "end_word": cube[-1], "word_list": cube}

    def plain_lists(self) -> Iterator[list[str]]:
        request = self.messages.AllLaddersRequest(**self.across, batch_size=1000)
        for message in self.stub.AllLadders(request):
            for ladder in message.ladders:
                yield ladder.words[:]

    def packed(self) -> Iterator[tuple[list[str], NDArray[Any]]]:
        request = self.messages.AllLaddersRequest(**self.across, packed=True)
        for message in self.stub.AllLadders(request):
            packed = message.packed
            rows = numpy.frombuffer(packed.indexes, f"<u{packed.index_width}")
            yield packed.new_words[:], rows.reshape(-1, packed.length)

    def index_array(self) -> NDArray[Any]:
        return numpy.concatenate([rows for _, rows in self.packed()])

    def packed_lists(self) -> Iterator[list[str]]:
        table = numpy.empty(0, object)
        for new_words, rows in self.packed():
            if new_words:
                table = numpy.concatenate([table, numpy.array(new_words, object)])
            # A few at a time, so that they are freed before the collector looks at them.
            for start in range(0, len(rows), 256):
                yield from table[rows[start : start + 256]].tolist()

    def lengths(self, pairs: Sequence[tuple[str, str]], in_request: int) -> list[int]:
        """Each request is sent as soon as it is built, so the server works meanwhile."""
        calls = []
        for start in range(0, len(pairs), in_request):
            part = pairs[start : start + in_request]
            request = self.messages.BatchLengthRequest(dictionary="words")
            request.begin_words.extend([begin for begin, _ in part])
            request.end_words.extend([end for _, end in part])
            calls.append(self.stub.BatchLength(request))
        lengths: list[int] = []
        for message in chain.from_iterable(calls):
            lengths += message.lengths[:]
        return lengths
