"""Reads the caller's lists, mappings, Series and tables, with no import of their libraries."""

import math
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Real
from typing import Any


def strings(name: str, given: Iterable[Any]) -> list[str]:
    values = _values(name, given)
    if set(map(type, values)) <= {str}:
        return values
    for index, value in enumerate(values):
        if not isinstance(value, str | bytes):
            advice = "read a table with dtype=str and keep_default_na=False, to keep 001 and NA"
            raise TypeError(f"{name}[{index}] is {value!r:.40}, and not a string; {advice}")
    return [value.decode() if isinstance(value, bytes) else value for value in values]


def scores(name: str, given: Iterable[Any], labels: list[str] | None = None) -> list[float]:
    """A missing one is NaN."""
    if isinstance(given, Mapping):
        raise TypeError(f"{name} takes a score for each word; give a mapping as word_list")
    values = _values(name, given)
    for index, value in enumerate(values):
        if not (type(value) is float or _is_number(value) or _is_missing(value)):
            label = repr(labels[index]) if labels else index
            raise TypeError(f"{name}[{label}] is {value!r:.40}, and not a score")
    return [math.nan if _is_missing(value) else float(value) for value in values]


def scored_words(given: Any) -> tuple[list[str], list[float] | None]:
    """The words of a `word_list`, and their scores if it has any."""
    if (columns := columns_of(given)) is not None:
        if len(columns) == 2 and any(map(_is_number, columns[1])):
            return _with_scores(*columns)
        if len(columns) == 1 and not any(map(_is_number, columns[0])):
            return strings("word_list", columns[0]), None
        advice = 'give table["word"], or table[["word", "score"]]'
        raise TypeError(f"word_list is a table, and its words and scores are not clear; {advice}")
    if isinstance(given, Mapping):
        has_scores = any(map(_is_number, given.values()))
        return _with_scores(given, given.values()) if has_scores else (_words(given), None)
    # A Series of numbers has its words in its index.
    index = getattr(given, "index", None)
    if isinstance(index, Iterable) and any(isinstance(label, str) for label in index):
        values = _values("word_list", given)
        if any(map(_is_number, values)) or all(map(_is_missing, values)):
            return _with_scores(index, values)
    return _words(given), None


def columns_of(table: Any) -> list[list[Any]] | None:
    """For a table of pandas, Polars or Arrow. Looping over one would give its names or columns."""
    if hasattr(table, "column_names"):
        return [column.to_pylist() for column in table.columns]
    if hasattr(table, "get_columns"):
        return [column.to_list() for column in table.get_columns()]
    if hasattr(table, "columns"):
        return [column.tolist() for _, column in table.items()]
    return None


def _words(given: Iterable[Any]) -> list[str]:
    return strings("word_list", given)


def _with_scores(keys: Iterable[Any], values: Iterable[Any]) -> tuple[list[str], list[float]]:
    words = _words(keys)
    return words, scores("word_list", values, words)


def _values(name: str, given: Any) -> list[Any]:
    if isinstance(given, str | bytes):
        raise TypeError(f"{name} takes many words, and not one string")
    if hasattr(given, "columns") or not isinstance(given, Iterable):
        raise TypeError(f"{name} takes a list or one column, and not a {type(given).__name__}")
    for method in ["to_pylist", "tolist"]:
        if hasattr(given, method):
            return list(getattr(given, method)())
    return list(given)


def _is_number(value: object) -> bool:
    """NaN stands for an empty cell of any kind, so it says nothing of its column."""
    return isinstance(value, Real | Decimal) and value == value


def _is_missing(value: Any) -> bool:
    is_nan = isinstance(value, Real) and value != value
    return is_nan or value is None or type(value).__name__ == "NAType"
