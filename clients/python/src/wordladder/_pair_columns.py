"""The answers to pairs as NumPy or Arrow columns."""

from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ._answers import Outcome
from ._numbers import from_digits, to_digits
from ._pairs import Answers

if TYPE_CHECKING:
    import pyarrow


class PairColumns(NamedTuple):
    """A row for each pair, in order. An outcome is the number of an `Outcome`."""

    lengths: NDArray[np.int32]
    outcomes: NDArray[np.int32]
    counts: NDArray[Any] | None
    """Of int64, or of exact Python integers if any passes 63 bits. None without `with_counts`."""

    @classmethod
    def of(cls, batches: list[Answers], with_counts: bool) -> Self:
        def joined(field: str) -> NDArray[np.int32]:
            parts = [np.array(getattr(batch.response, field), np.int32) for batch in batches]
            return np.concatenate([np.empty(0, np.int32), *parts])

        counts = [from_digits(count) for batch in batches for count in batch.response.counts]
        exact = np.array(counts, np.int64 if max(counts, default=0) < 2**63 else object)
        return cls(joined("lengths"), joined("outcomes"), exact if with_counts else None)


def to_arrow(answers: PairColumns) -> "pyarrow.Table":
    import pyarrow as pa

    names = [Outcome(number).name for number in range(len(Outcome))]
    outcomes = pa.DictionaryArray.from_arrays(answers.outcomes, names)
    table = pa.table({"length": answers.lengths, "outcome": outcomes})
    if answers.counts is None:
        return table
    # Arrow has no integer of any size, so larger counts are written in decimal.
    is_small = answers.counts.dtype == np.int64
    counts = answers.counts if is_small else [to_digits(count) for count in answers.counts]
    return table.append_column("count", pa.array(counts))
