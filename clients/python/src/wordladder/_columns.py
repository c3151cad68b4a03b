"""Reads the caller's lists, mappings, Series and tables, with no import of their libraries."""

import math
import re
from collections.abc import Iterable, KeysView, Mapping, Set
from decimal import Decimal
from numbers import Real
from typing import Any

_DECIMAL = re.compile(r"-?\d*\.\d+(e-?\d+)?")


def strings(name: str, given: Iterable[Any]) -> list[str]:
    values = values_of(name, given)
    if set(map(type, values)) <= {str}:
        return values
    for index, value in enumerate(values):
        if not isinstance(value, str | bytes):
            advice = "read its column with dtype=str and keep_default_na=False, to keep 001 and NA"
            if isinstance(value, float) and not _is_missing(value):
                advice = "if these are scores, their words are in another column or in the index"
            raise TypeError(f"{name}[{index}] is {value!r:.40}, and not a string; {advice}")
    return [value.decode() if isinstance(value, bytes) else value for value in values]


def scores(name: str, given: Iterable[Any], labels: list[str] | None = None) -> list[float]:
    """A missing score becomes NaN."""
    if isinstance(given, Mapping):
        raise TypeError(f"{name} takes a score for each word; give a mapping as word_list")
    values = values_of(name, given)
    for index, value in enumerate(values):
        if not (type(value) is float or _is_number(value) or _is_missing(value)):
            label = repr(labels[index]) if labels else index
            raise TypeError(f"{name}[{label}] is {value!r:.40}, and not a score")
    return [math.nan if _is_missing(value) else float(value) for value in values]


def scored_words(name: str, given: Any) -> tuple[list[str], list[float] | None]:
    """The words of a list, and their scores if it has any."""
    if (table := columns_of(given)) is not None:
        columns = [values_of(name, column) for _, column in table]
        if len(columns) == 2 and any(map(_is_number, columns[1])):
            return _with_scores(name, *columns)
        if len(columns) == 1 and not any(map(_is_number, columns[0])):
            return strings(name, columns[0]), None
        advice = 'give table["word"], or table[["word", "score"]]'
        raise TypeError(f"{name} is a table, and its words and scores are not clear; {advice}")
    if isinstance(given, Mapping):
        if any(map(_is_number, given.values())):
            return _with_scores(name, given, given.values())
        return strings(name, given), None
    values, labels = values_of(name, given), _labels(given)
    # A Series of numbers has its words in its index.
    if any(isinstance(label, str) for label in labels):
        if any(isinstance(value, bool) for value in values):
            raise TypeError(f"{name} is a mask; give the rows that it picks, as series[mask]")
        if any(map(_is_number, values)) or all(map(_is_missing, values)):
            return _with_scores(name, labels, values)
        if any(isinstance(value, str) and _DECIMAL.fullmatch(value) for value in values):
            raise TypeError(f"{name} has its scores as text; give series.astype(float)")
    return strings(name, values), None


def check_order(word_list: Any, words: list[str], word_scores: Any) -> None:
    """Scores are matched to words by position, so this refuses a Series in another order."""
    labels = _labels(word_scores)
    is_by_word = any(isinstance(label, str) for label in labels)
    expected = _labels(word_list) or (words if is_by_word else labels)
    if (
        isinstance(word_list, Set)
        and not isinstance(word_list, KeysView)
        or labels not in [[], words, expected]
    ):
        advice = "give one mapping, or a Series indexed by word, as word_list"
        raise TypeError(f"word_scores is not in the order of word_list; {advice}")


def columns_of(table: Any) -> list[tuple[str, Any]] | None:
    """The named columns of a pandas, Polars or Arrow table, or None for anything else."""
    if hasattr(table, "column_names"):
        return list(zip(table.column_names, table.columns, strict=True))
    if hasattr(table, "get_columns"):
        return [(column.name, column) for column in table.get_columns()]
    if hasattr(table, "iloc") and hasattr(table, "columns"):
        return [(str(name), column) for name, column in table.items()]
    return None


def _labels(series: Any) -> list[Any]:
    return list(series.index.tolist()) if hasattr(series, "iloc") else []


def _with_scores(
    name: str, keys: Iterable[Any], values: Iterable[Any]
) -> tuple[list[str], list[float]]:
    words = strings(name, keys)
    return words, scores(name, values, words)


def values_of(name: str, given: Any) -> list[Any]:
    if isinstance(given, str | bytes):
        raise TypeError(f"{name} takes many words, and not one string")
    if not isinstance(given, Iterable) or hasattr(given, "columns"):
        raise TypeError(f"{name} takes a list or one column, and not a {type(given).__name__}")
    for method in ["to_pylist", "to_list", "tolist"]:
        if hasattr(given, method):
            return list(getattr(given, method)())
    return list(given)


def _is_number(value: object) -> bool:
    """NaN stands for an empty cell of any kind, so it says nothing of its column."""
    return isinstance(value, Real | Decimal) and value == value


def _is_missing(value: Any) -> bool:
    is_nan = isinstance(value, Real) and value != value
    return is_nan or value is None or type(value).__name__ == "NAType"
