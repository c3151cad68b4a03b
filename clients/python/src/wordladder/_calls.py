"""Blocking calls that try again."""

import time
from collections.abc import Generator
from typing import Any, TypeVar

import grpc

from ._connection import authorization
from ._operation import Operation

_Response = TypeVar("_Response")


class Calls:
    def __init__(self, token: str | None) -> None:
        self._metadata = authorization(token)

    def unary(
        self, method: "grpc.UnaryUnaryMultiCallable[Any, _Response]", operation: Operation
    ) -> _Response:
        while True:
            try:
                timeout = operation.retries.time_left()
                response, call = method.with_call(operation.request, timeout, self._metadata)
            except grpc.RpcError as failure:
                time.sleep(operation.pause_after(failure))
            else:
                operation.accept(call.initial_metadata())
                return response

    def stream(
        self, method: "grpc.UnaryStreamMultiCallable[Any, _Response]", operation: Operation
    ) -> Generator[_Response]:
        while True:
            call: Any = method(operation.request, operation.retries.time_left(), self._metadata)
            try:
                # A call that fails at once has no headers, so they are read second.
                response = next(call, None)
                operation.accept(call.initial_metadata())
                while response is not None:
                    operation.retries.made_progress()
                    yield response
                    response = next(call, None)
                return
            except grpc.RpcError as failure:
                time.sleep(operation.pause_after(failure))
            finally:
                call.cancel()
