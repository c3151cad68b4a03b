"""Lists ladders for the benchmark, which says how."""

import itertools
import sys
from collections.abc import Iterable
from typing import Any

import networkx
import pyarrow
from wordladder import Client

Answer = tuple[int, list[list[Any]]]


def sample(ladders: Iterable[list[str]], stride: int) -> Answer:
    counter = itertools.count()
    picked = itertools.islice(zip(ladders, counter, strict=False), 0, None, stride)
    samples = [ladder for ladder, _ in picked]
    return next(counter), samples


def sample_tables(tables: Iterable[pyarrow.Table | pyarrow.RecordBatch], stride: int) -> Answer:
    count, samples = 0, []
    for table in tables:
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
            return sample(by_networkx(letters), stride)
        case "arrow":
            return sample_tables([ladders.to_arrow()], stride)
        case "arrow-batches":
            return sample_tables(ladders.arrow_batches(), stride)
    return sample(ladders, stride)


client = Client(sys.argv[1])
for line in sys.stdin:
    way, *numbers = line.split()
    count, samples = run(way, *map(int, numbers))
    print(count, *map(",".join, samples), flush=True)
