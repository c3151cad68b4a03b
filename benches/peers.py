"""Times the Python graph libraries on the graph and pairs that the benchmark passes in.

Prints [[work, peer, seconds], ...], and fails if any answer differs from word-ladder's.
"""

import json
import math
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from functools import partial
from itertools import islice
from pathlib import Path

import igraph
import networkit
import networkx
import rustworkx
from stubs import Stubs

Row = tuple[str, str, float]
Solver = Callable[[int, int], int]

ROUNDS = 3
# Slow peers get fewer of the pairs, so that a round takes about this long.
ROUND_SECONDS = 2.0
CUBE_LETTERS = 10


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
            "NetworKit landmark labels": labels.query,
            "NetworKit bidirectional BFS": bidirectional,
            "NetworkX": lambda a, b: networkx.shortest_path_length(self.networkx, a, b),
            "igraph": lambda a, b: self.igraph.distances(a, b)[0][0],
        }

    def ladders(self) -> dict[str, Solver]:
        return {
            "rustworkx": lambda a, b: len(rustworkx.all_shortest_paths(self.rustworkx, a, b)),
            "igraph": lambda a, b: len(self.igraph.get_all_shortest_paths(a, b)),
            "NetworkX": lambda a, b: count(networkx.all_shortest_paths(self.networkx, a, b)),
        }


def count(ladders: Iterable[object]) -> int:
    return sum(1 for _ in ladders)


def seconds_each(solve: Solver, cases: Sequence[tuple[int, int, int]]) -> float:
    """The mean time for one of `cases`, each a begin, an end and the right answer."""
    started = time.perf_counter()
    answers = [solve(begin, end) for begin, end, _ in cases]
    elapsed = time.perf_counter() - started
    if answers != [answer for _, _, answer in cases]:
        sys.exit("a peer disagrees with word-ladder")
    return elapsed / len(cases)


def median_seconds_each(solve: Solver, cases: Sequence[tuple[int, int, int]]) -> float:
    affordable = max(100, int(ROUND_SECONDS / seconds_each(solve, cases[:20])))
    return statistics.median(seconds_each(solve, cases[:affordable]) for _ in range(ROUNDS))


def duel(
    work: str, ours: Callable[[], Sized], peer: str, theirs: Callable[[], Sized], answers: int
) -> Iterator[Row]:
    """They take turns, so that drift hits both alike."""

    def seconds(contestant: Callable[[], Sized]) -> float:
        started = time.perf_counter()
        given = contestant()
        elapsed = time.perf_counter() - started
        if len(given) != answers:
            sys.exit(f"{work}: answers are missing")
        return elapsed

    turns = [(seconds(ours), seconds(theirs)) for _ in range(ROUNDS)]
    our_seconds, their_seconds = map(statistics.median, zip(*turns, strict=True))
    yield work, "word-ladder", our_seconds
    yield work, peer, their_seconds


def measure(task: Path) -> Iterator[Row]:
    given = json.loads(task.read_text())
    graphs = Graphs(given["adjacency"])
    steps = [(begin, end, length - 1) for begin, end, length, _ in given["pairs"]]
    counts = [(begin, end, ladders) for begin, end, _, ladders in given["pairs"]]
    for peer, solve in graphs.steps().items():
        yield "length", peer, median_seconds_each(solve, steps)
    for peer, solve in graphs.ladders().items():
        yield "ladders", peer, median_seconds_each(solve, counts)

    matrices = [
        seconds_each(lambda a, b: int(rustworkx.distance_matrix(graphs.rustworkx)[a, b]), steps[:1])
        for _ in range(ROUNDS)
    ]
    yield "table", "rustworkx `distance_matrix`", statistics.median(matrices)

    corners = range(2**CUBE_LETTERS)
    cube = Graphs([[corner ^ (1 << bit) for bit in range(CUBE_LETTERS)] for corner in corners])
    across = [(corners[0], corners[-1], math.factorial(CUBE_LETTERS))]
    listers = cube.ladders()
    local = listers.pop("NetworkX")
    client = Stubs(given["server"], [f"{bits:0{CUBE_LETTERS}b}" for bits in corners])
    forms: dict[str, Solver] = {
        "as one NumPy index array": lambda a, b: len(client.index_array()),
        "as lists of strings, packed": lambda a, b: count(client.packed_lists()),
        "as lists of strings, batch size 1000": lambda a, b: count(client.plain_lists()),
    }
    if list(islice(client.packed_lists(), 9000)) != list(islice(client.plain_lists(), 9000)):
        sys.exit("packed ladders differ from plain ones")
    turns = [
        [seconds_each(solve, across) for solve in [*forms.values(), local]] for _ in range(ROUNDS)
    ]
    *ours, theirs = map(statistics.median, zip(*turns, strict=True))
    for form, seconds in zip(forms, ours, strict=True):
        yield f"10! ladders into Python, {form}", "word-ladder", seconds
        yield "", "NetworkX in the client", theirs
    yield "listing", "NetworkX", theirs

    words, labels = given["words"], graphs.steps()["NetworKit landmark labels"]
    pairs = [(random.randrange(len(words)), random.randrange(len(words))) for _ in range(10**6)]
    lengths = [labels(a, b) + 1 for a, b in pairs]
    spelled = [(words[a], words[b]) for a, b in pairs]
    expected = [length if length <= len(words) else 0 for length in lengths]
    for form, size in {"in one request": len(pairs), "in 20 requests": len(pairs) // 20}.items():
        if client.lengths(spelled, size) != expected:
            sys.exit("a peer disagrees with word-ladder")
        yield from duel(
            f"A million pairs from Python, {form}",
            partial(client.lengths, spelled, size),
            "NetworKit landmark labels",
            lambda: [labels(a, b) for a, b in pairs],
            len(pairs),
        )

    for peer, solve in listers.items():
        yield "listing", peer, seconds_each(solve, across)


if __name__ == "__main__":
    print(json.dumps(list(measure(Path(sys.argv[1])))))
