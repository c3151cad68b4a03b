"""Makes blocking calls, and retries those that fail."""

import time
from collections.abc import Generator
from contextlib import suppress
from typing import Any, TypeVar

import grpc

from ._connection import Connection
from ._operation import Operation

_Response = TypeVar("_Response")


class Calls:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._metadata = connection.metadata

    def unary(
        self, method: "grpc.UnaryUnaryMultiCallable[Any, _Response]", operation: Operation
    ) -> _Response:
        while True:
            try:
                timeout = operation.retries.time_left()
                response, call = method.with_call(operation.request, timeout, self._metadata)
            except grpc.RpcError as failure:
                self._pause(operation, failure)
            else:
                operation.accept(self._connection, call.initial_metadata())
                operation.respell(response)
                return response

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Any, _Response]", operation: Operation
    ) -> Generator[_Response]:
        while True:
            call: Any = method(operation.request, operation.retries.time_left(), self._metadata)
            try:
                # A call that fails at once has no headers, so a message is read before them.
                response = next(call, None)
                operation.accept(self._connection, call.initial_metadata())
                while response is not None:
                    operation.retries.made_progress()
                    operation.respell(response)
                    yield response
                    response = next(call, None)
                return
            except grpc.RpcError as failure:
                self._pause(operation, failure)
            finally:
                call.cancel()

    def _pause(self, operation: Operation, failure: grpc.RpcError) -> None:
        """Waits for the next try.

        A blocking channel reconnects only while a call waits on it, so a health check waits.
        """
        seconds = operation.pause_after(self._connection, failure)
        end = time.monotonic() + seconds
        if failure.code() == grpc.StatusCode.UNAVAILABLE:
            check = self._connection.channel.unary_unary("/grpc.health.v1.Health/Check")
            with suppress(grpc.RpcError):
                check(b"", timeout=seconds, wait_for_ready=True)
        time.sleep(max(0, end - time.monotonic()))
