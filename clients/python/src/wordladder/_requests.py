"""Keyword arguments, and the requests that they make."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypedDict, TypeVar

from .v1 import word_ladder_pb2 as pb

_Request = TypeVar("_Request")


class Options(TypedDict, total=False):
    """The words (`dictionary` or `word_list`), the rules, and the seconds for all tries."""

    dictionary: str
    word_list: Iterable[str]
    allow_unlisted_end: bool
    avoid: Iterable[str]
    min_score: float
    uphill: bool
    add_or_drop: bool
    rearrange: bool
    timeout: float | None


class PuzzleOptions(Options, total=False):
    """The other fields of `GeneratePuzzlesRequest`."""

    begin_word: str
    end_word: str
    letters: int
    min_length: int
    max_length: int
    unique_solution: bool
    seed: int
    limit: int
    skip: int
    ends_dictionary: str
    min_solution_score: float
    avoid_ends: Iterable[str]


def build(kind: Callable[..., _Request], options: Mapping[str, Any], **fields: Any) -> _Request:
    fields = {**options, **fields}
    fields.pop("timeout", None)
    for name in ["word_list", "avoid", "avoid_ends", "words"]:
        if isinstance(fields.get(name), str):
            raise TypeError(f"{name} takes many words, and not one string")
    rules = {rule.name: fields.pop(rule.name, None) for rule in pb.Rules.DESCRIPTOR.fields}
    return kind(**fields, rules=pb.Rules(**rules))
