"""A client for the word-ladder service. The generated stubs are in `wordladder.v1`."""

from ._answers import Outcome, PairAnswer, Summary, Survey, Tally
from ._async_client import AsyncClient
from ._async_ladders import AsyncLadders
from ._client import Client
from ._errors import ConnectionWarning, UnlistedWordWarning, WordLadderError
from ._ladders import Ladders
from ._landscapes import Climb
from ._pair_rows import AsyncPairRows, PairRows
from ._requests import Options, PuzzleOptions, ShapeOptions
from ._rows import AsyncRows, Rows

__version__ = "0.4.0"

__all__ = [
    "AsyncClient",
    "AsyncLadders",
    "AsyncPairRows",
    "AsyncRows",
    "Client",
    "Climb",
    "ConnectionWarning",
    "Ladders",
    "Options",
    "Outcome",
    "PairAnswer",
    "PairRows",
    "PuzzleOptions",
    "Rows",
    "ShapeOptions",
    "Summary",
    "Survey",
    "Tally",
    "UnlistedWordWarning",
    "WordLadderError",
]
