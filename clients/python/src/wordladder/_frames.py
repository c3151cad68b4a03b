"""Answers as pandas DataFrames. pandas is imported only when one is asked for."""

import math
from typing import TYPE_CHECKING, Any

from ._answers import PairAnswer
from ._numbers import from_digits
from .v1 import word_ladder_pb2 as pb

if TYPE_CHECKING:
    from pandas import DataFrame

    from ._numpy import IndexedLadders


def ladders(indexed: "IndexedLadders") -> "DataFrame":
    columns = enumerate(indexed.indexes.T)
    return _frame({f"word_{step}": indexed.words[column] for step, column in columns})


def distances(words: list[pb.WordDistance]) -> "DataFrame":
    return _frame(_fields(words, "word", "steps") | {"score": list(map(_score, words))})


def nodes(nodes: list[pb.LadderGraphResponse.Node]) -> "DataFrame":
    return _frame(
        _fields(nodes, "word", "layer")
        | {
            "parents": [list(node.parents) for node in nodes],
            "count": _counts([from_digits(node.count) for node in nodes]),
            "score": list(map(_score, nodes)),
        }
    )


def puzzles(puzzles: list[pb.GeneratePuzzlesResponse]) -> "DataFrame":
    return _frame(
        {
            "begin": [puzzle.begin_word for puzzle in puzzles],
            "end": [puzzle.end_word for puzzle in puzzles],
            "length": [puzzle.length for puzzle in puzzles],
            "count": _counts([from_digits(puzzle.count) for puzzle in puzzles]),
            "solution": [list(puzzle.solution.words) for puzzle in puzzles],
            "rungs": [list(puzzle.rungs) for puzzle in puzzles],
        }
    )


def peaks(peaks: list[pb.PeaksResponse.Peak], with_basins: bool) -> "DataFrame":
    """A row for each word of each plateau, so that the table joins on `word`."""
    rows = [
        (rank, word, peak.score, peak.basin)
        for rank, peak in enumerate(peaks)
        for word in peak.words
    ]
    frame = _typed(rows, peak="int64", word=str, peak_score=float, basin="int64")
    return frame if with_basins else frame.drop(columns="basin")


def likely_ladders(ladders: list[pb.ClimbResponse.LikelyLadder]) -> "DataFrame":
    rows = [
        (rank, step, word, ladder.chance)
        for rank, ladder in enumerate(ladders)
        for step, word in enumerate(ladder.words)
    ]
    return _typed(rows, ladder="int64", step="int64", word=str, chance=float)


def visits(visits: list[pb.ClimbResponse.Visit]) -> "DataFrame":
    rows = [(visit.word, visit.score, visit.chance, visit.stops) for visit in visits]
    return _typed(rows, word=str, score=float, chance=float, stops=bool)


def pairs(
    asked: list[tuple[str, str]], answers: list[PairAnswer], with_counts: bool, index: Any
) -> "DataFrame":
    columns = {"begin": [begin for begin, _ in asked], "end": [end for _, end in asked]}
    columns |= _fields(answers, "length") | {"outcome": [each.outcome.name for each in answers]}
    if with_counts:
        columns["count"] = _counts([answer.count or 0 for answer in answers])
    return _frame(columns, index)


def _fields(items: list[Any], *names: str) -> dict[str, Any]:
    return {name: [getattr(item, name) for item in items] for name in names}


def _score(word: pb.WordDistance | pb.LadderGraphResponse.Node) -> float:
    return word.score if word.HasField("score") else math.nan


def _counts(counts: list[int]) -> Any:
    """A column of int64, or of exact Python integers if any count passes 63 bits."""
    import pandas

    return pandas.Series(counts, dtype="int64" if max(counts, default=0) < 2**63 else object).array


def _typed(rows: list[Any], **types: Any) -> "DataFrame":
    """The types are stated, so that a table with no rows has them too."""
    import pandas

    return pandas.DataFrame(rows, columns=list(types)).astype(types)


def _frame(columns: dict[str, Any], index: Any = None) -> "DataFrame":
    import pandas

    return pandas.DataFrame(columns, index=index)
