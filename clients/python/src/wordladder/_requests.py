"""Keyword arguments, and the requests that they make."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

from . import _columns
from ._retries import Retries
from ._spelling import OwnWords
from .v1 import word_ladder_pb2 as pb

# Each request field that holds one word, and the name of the argument that fills it.
_ENDS = {"begin_word": "begin", "word": "word", "end_word": "end"}
# Nested messages, whose fields the caller gives as plain keyword arguments.
_PARTS: dict[str, Any] = {"rules": pb.Rules, "shape": pb.Shape}

ReadingOption = str | bool | int | list[str]


class Options(TypedDict, total=False):
    """The words (`dictionary` or `word_list`), the rules, and the seconds for all tries."""

    dictionary: str
    word_list: Iterable[str] | Mapping[str, float | None]
    """Words, or a mapping, a Series or a table of two columns with their scores."""
    word_scores: Iterable[float | None]
    spelling: bool | Iterable[str]
    """True gives words back as `word_list` spells them. With a `dictionary`, give its words."""
    allow_unlisted_end: bool
    avoid: Iterable[str]
    min_score: float
    uphill: bool
    min_gain: float
    add_or_drop: bool
    rearrange: bool
    timeout: float | None


class ShapeOptions(Options, total=False):
    """These ask for other ladders than the shortest. Set at most one of the first three."""

    extra_steps: int
    length: int
    rungs: Iterable[str]
    no_shortcuts: bool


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
    polite_score: float
    avoid_ends: Iterable[str]
    with_rungs: bool


@dataclass(frozen=True, slots=True)
class Question:
    """A request, with the options of its call that stay in the client."""

    request: Any
    words: OwnWords
    retries: int
    timeout: float | None

    def new_retries(self) -> Retries:
        """The deadline counts from now."""
        return Retries(self.retries, self.timeout)


def build(kind: Callable[..., Any], arguments: Mapping[str, Any], retries: int) -> Question:
    fields = {name: value for name, value in arguments.items() if value is not None}
    timeout, spelling = fields.pop("timeout", None), fields.pop("spelling", False)
    ends = [string(name, arguments[field]) for field, name in _ENDS.items() if field in arguments]
    for name in fields.keys() & {"avoid", "avoid_ends", "words", "rungs", "after"}:
        fields[name] = _columns.strings(name, fields[name])
    _take_word_list(fields)
    listed = fields.get("word_list", [])
    if not isinstance(spelling, bool):
        listed = _columns.scored_words("spelling", spelling)[0] + listed
    elif spelling and "dictionary" in fields:
        raise TypeError("with a dictionary, spelling takes the words as you spell them")
    for name, part in _PARTS.items():
        names = fields.keys() & part.DESCRIPTOR.fields_by_name.keys()
        if names:
            fields[name] = part(**{inner: fields.pop(inner) for inner in names})

    request, words = kind(**fields), OwnWords(listed, ends, spelling is not False)
    if "word_list" in fields:
        words.warn_if_ends_merge()
    words.warn_if_unlisted([getattr(request, "begin_word", "")])
    return Question(request, words, retries, timeout)


def reading_options(options: Mapping[str, ReadingOption]) -> dict[str, str]:
    """The server takes any value but a string as JSON."""
    return {
        name: value if isinstance(value, str) else json.dumps(value)
        for name, value in options.items()
    }


def _take_word_list(fields: dict[str, Any]) -> None:
    given = fields.get("word_list", [])
    words, scores = _columns.scored_words("word_list", given)
    if "word_scores" in fields:
        if scores:
            raise TypeError("word_list has its own scores, so leave out word_scores")
        _columns.check_order(given, words, fields["word_scores"])
        scores = _columns.scores("word_scores", fields["word_scores"])
    if words:
        fields["word_list"] = words
    else:
        fields.pop("word_list", None)
    if scores is not None:
        fields["word_scores"] = scores


def string(name: str, value: object) -> str:
    if isinstance(value, str | bytes | None):
        return value.decode() if isinstance(value, bytes) else value or ""
    raise TypeError(f"{name} is {value!r:.40}, and not a string")
