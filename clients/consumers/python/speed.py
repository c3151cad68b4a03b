"""Lists ladders for the benchmark. clients/tools/measure.py describes the input."""

import collections
import itertools
import sys
from collections.abc import Iterable
from typing import Any

import networkx
import pyarrow
from wordladder import Client

Answer = tuple[int, list[list[Any]]]


def sample(ladders: Iterable[list[str]], length: int, limit: int, stride: int) -> Answer:
    """Reads every word, and keeps a sample of the ladders. A missing one would shift the sample."""
    words, count, samples = itertools.chain.from_iterable(ladders), 0, []
    while count + stride < limit:
        samples.append(list(itertools.islice(words, length)))
        collections.deque(itertools.islice(words, (stride - 1) * length), 0)
        count += stride
    samples.append(list(itertools.islice(words, length)))
    return count + 1 + sum(1 for _ in words) // length, samples


def sample_tables(tables: Iterable[pyarrow.Table | pyarrow.RecordBatch], stride: int) -> Answer:
    count, samples = 0, []
    for table in tables:
        for batch in table.to_batches() if isinstance(table, pyarrow.Table) else [table]:
            for column in batch.columns:
                assert isinstance(column, pyarrow.DictionaryArray)
                column.indices.to_numpy().max()
        for row in range(-count % stride, len(table), stride):
            samples.append([column[row].as_py() for column in table.columns])
        count += len(table)
    return count, samples


def by_networkx(letters: int) -> Iterable[list[str]]:
    words = ["".join(word) for word in itertools.product("ab", repeat=letters)]
    links = ((a, a ^ 1 << bit) for a in range(len(words)) for bit in range(letters))
    graph: Any = networkx.Graph((words[a], words[b]) for a, b in links)
    ladders: Iterable[list[str]] = networkx.all_shortest_paths(graph, words[0], words[-1])
    return ladders


def run(way: str, letters: int, limit: int, stride: int) -> Answer:
    ladders = client.all_ladders(
        "a" * letters, "b" * letters, dictionary=f"cube{letters}", limit=limit
    )
    match way:
        case "networkx":
            return sample(by_networkx(letters), letters + 1, limit, stride)
        case "numpy":
            words, indexes = ladders.to_numpy()
            indexes.max()
            return len(indexes), words[indexes[::stride]].tolist()
        case "arrow":
            return sample_tables([ladders.to_arrow()], stride)
        case "arrow-batches":
            return sample_tables(ladders.arrow_batches(), stride)
    return sample(ladders, letters + 1, limit, stride)


client = Client(sys.argv[1])
for line in sys.stdin:
    way, *numbers = line.split()
    count, samples = run(way, *map(int, numbers))
    print(count, *map(",".join, samples), flush=True)
