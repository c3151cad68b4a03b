"""Makes asyncio calls, and retries those that fail."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any, TypeVar

import grpc.aio

from ._connection import Connection
from ._operation import Metadata, Operation
from .v1.word_ladder_pb2 import ListDictionariesRequest
from .v1.word_ladder_pb2_grpc import WordLadderServiceStub

_Response = TypeVar("_Response")


class AsyncCalls:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._metadata = connection.metadata

    async def unary(
        self, method: "grpc.aio.UnaryUnaryMultiCallable[Any, _Response]", operation: Operation
    ) -> _Response:
        while True:
            call = self._start(method, operation)
            try:
                response: _Response = await call
            except grpc.RpcError as failure:
                await asyncio.sleep(operation.pause_after(self._connection, failure))
            else:
                operation.accept(self._connection, await call.initial_metadata())
                operation.respell(response)
                return response

    async def stream(
        self, method: "grpc.aio.UnaryStreamMultiCallable[Any, _Response]", operation: Operation
    ) -> AsyncGenerator[_Response]:
        while True:
            call = self._start(method, operation)
            try:
                # A call that fails at once has no headers, so a message is read before them.
                response = await call.read()
                headers = await call.initial_metadata() or await self._other_headers(operation)
                operation.accept(self._connection, headers)
                while response is not grpc.aio.EOF:
                    operation.retries.made_progress()
                    operation.respell(response)
                    yield response
                    response = await call.read()
                return
            except grpc.RpcError as failure:
                await asyncio.sleep(operation.pause_after(self._connection, failure))
            finally:
                call.cancel()

    async def _other_headers(self, operation: Operation) -> Metadata:
        """The headers of a small unary call, which show the server's revision.

        grpc.aio often loses the headers of a stream that ends with no message.
        """
        stub: Any = WordLadderServiceStub(self._connection.channel)
        call = stub.ListDictionaries(
            ListDictionariesRequest(),
            timeout=operation.retries.time_left(),
            metadata=self._metadata,
        )
        await call
        headers: Metadata = await call.initial_metadata()
        return headers

    def _start(self, method: Any, operation: Operation) -> Any:
        timeout = operation.retries.time_left()
        return method(operation.request, timeout=timeout, metadata=self._metadata)
