"""A client for the word-ladder service. The generated stubs are in `wordladder.v1`."""

from ._answers import Outcome, PairAnswer, Summary
from ._async_client import AsyncClient
from ._async_ladders import AsyncLadders
from ._client import Client
from ._errors import WordLadderError
from ._ladders import Ladders
from ._requests import Options, PuzzleOptions

__all__ = [
    "AsyncClient",
    "AsyncLadders",
    "Client",
    "Ladders",
    "Options",
    "Outcome",
    "PairAnswer",
    "PuzzleOptions",
    "Summary",
    "WordLadderError",
]
