"""Counts and offsets, which can pass the 4,300 digits that `int` and `str` will convert."""

import operator
from decimal import Decimal


def from_digits(digits: str) -> int:
    return int(Decimal(digits))


def to_digits(number: int) -> str:
    return str(Decimal(operator.index(number)))
