"""Times the Python graph libraries on the graph and pairs that the benchmark passes in.

Fails if any answer differs from word-ladder's.
"""

import math
import random
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import igraph
import networkit
import networkx
import numpy
import pyarrow
import rustworkx
from turns import ROUNDS, read_task, report, take_turns
from wordladder import Client

Solver = Callable[[int, int], int]
Case = tuple[int, int, int]

# Slow peers get fewer of the pairs, so that a round takes about this long.
ROUND_SECONDS = 0.5
CUBE_LETTERS = 10
LABELS = "NetworKit landmark labels"


class Graphs:
    """One graph, built in each library before any timing."""

    def __init__(self, adjacency: Sequence[Sequence[int]]) -> None:
        size = len(adjacency)
        edges = [(a, b) for a, links in enumerate(adjacency) for b in links if a < b]
        self.networkx = networkx.Graph(edges)
        self.igraph = igraph.Graph(n=size, edges=edges)
        self.rustworkx = rustworkx.PyGraph()
        self.rustworkx.add_nodes_from(range(size))
        self.rustworkx.add_edges_from_no_data(edges)
        self.networkit = networkit.Graph(size)
        for a, b in edges:
            self.networkit.addEdge(a, b)

    def steps(self) -> dict[str, Solver]:
        labels = networkit.distance.PrunedLandmarkLabeling(self.networkit)
        labels.run()

        def bidirectional(begin: int, end: int) -> int:
            # An object that is reused for every query runs out of memory.
            search = networkit.distance.BidirectionalBFS(self.networkit, begin, end, False)
            return int(search.run().getDistance())

        return {
            LABELS: labels.query,
            "NetworKit bidirectional BFS": bidirectional,
            "NetworkX": lambda a, b: networkx.shortest_path_length(self.networkx, a, b),
            "igraph": lambda a, b: self.igraph.distances(a, b)[0][0],
        }

    def ladders(self) -> dict[str, Solver]:
        return {
            "rustworkx": lambda a, b: count(rustworkx.all_shortest_paths(self.rustworkx, a, b)),
            "igraph": lambda a, b: count(self.igraph.get_all_shortest_paths(a, b)),
            "NetworkX": lambda a, b: count(networkx.all_shortest_paths(self.networkx, a, b)),
        }


def count(ladders: Iterable[Iterable[int]]) -> int:
    """Reads every word of each."""
    return sum(1 for _ in map(sum, ladders))


def seconds_each(solve: Solver, cases: Sequence[Case]) -> float:
    """The mean time for one of `cases`, each a begin, an end and the right answer."""
    started = time.perf_counter()
    answers = [solve(begin, end) for begin, end, _ in cases]
    elapsed = time.perf_counter() - started
    if answers != [answer for _, _, answer in cases]:
        sys.exit("a peer disagrees with word-ladder")
    return elapsed / len(cases)


def race(work: str, peer: str, solve: Solver, cases: Sequence[Case]) -> None:
    if len(cases) > 1:
        cases = cases[: max(100, int(ROUND_SECONDS / seconds_each(solve, cases[:20])))]
    take_turns(work, peer, partial(seconds_each, solve, cases))


def million_pairs(client: Client, words: Sequence[str], labels: Solver) -> None:
    pairs = [(random.randrange(len(words)), random.randrange(len(words))) for _ in range(10**6)]
    spelled = [(words[a], words[b]) for a, b in pairs]
    begins, ends = (numpy.array(side) for side in zip(*spelled, strict=True))
    table, ask = (
        pyarrow.table({"begin": begins, "end": ends}),
        partial(client.batch_length, dictionary="words"),
    )
    ways: dict[str, tuple[Callable[[], Any], Callable[[Any], list[int]]]] = {
        "pairs": (lambda: list(ask(spelled)), lambda answers: [each.length for each in answers]),
        "arrow": (lambda: ask(table).to_arrow(), lambda answers: answers["length"].to_pylist()),
        "numpy": (
            lambda: ask({"begin": begins, "end": ends}).to_numpy(),
            lambda answers: answers.lengths.tolist(),
        ),
    }
    for work, (answer, lengths_of) in ways.items():
        for _ in range(ROUNDS):
            started = time.perf_counter()
            answers = answer()
            halfway = time.perf_counter()
            steps = [labels(a, b) for a, b in pairs]
            ours, theirs = halfway - started, time.perf_counter() - halfway
            if lengths_of(answers) != [n + 1 if n < len(words) else 0 for n in steps]:
                sys.exit("a peer disagrees with word-ladder")
            report(work, LABELS, theirs, ours)


def measure() -> None:
    given = read_task()
    graphs = Graphs(given["adjacency"])
    steps = [(begin, end, length - 1) for begin, end, length, _ in given["pairs"]]
    counts = [(begin, end, ladders) for begin, end, _, ladders in given["pairs"]]
    searchers = graphs.steps()
    for peer, solve in searchers.items():
        race("length", peer, solve, steps)
    race("batch", LABELS, searchers[LABELS], steps)
    million_pairs(Client(given["server"]), given["words"], searchers[LABELS])
    for peer, solve in graphs.ladders().items():
        race("ladders", peer, solve, counts)

    def by_matrix(begin: int, end: int) -> int:
        return int(rustworkx.distance_matrix(graphs.rustworkx)[begin, end])

    race("table", "rustworkx `distance_matrix`", by_matrix, steps[:1])
    corners = range(2**CUBE_LETTERS)
    cube = Graphs([[corner ^ (1 << bit) for bit in range(CUBE_LETTERS)] for corner in corners])
    for peer, solve in cube.ladders().items():
        race("listing", peer, solve, [(corners[0], corners[-1], math.factorial(CUBE_LETTERS))])


if __name__ == "__main__":
    measure()
