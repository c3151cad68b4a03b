"""Times the Python graph libraries on the graph and pairs that the benchmark passes in.

Prints [[work, peer, seconds], ...], and fails if any answer differs from word-ladder's.
"""

import importlib
import json
import math
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import igraph
import networkit
import networkx
import rustworkx
from grpc_tools import protoc

import grpc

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


def grpc_client(server: str) -> Solver:
    """Counts the cube's ladders as they stream, making a list of strings of each."""
    with tempfile.TemporaryDirectory() as stubs:
        proto = Path(__file__).parent.parent / "proto"
        outputs = [f"--python_out={stubs}", f"--grpc_python_out={stubs}"]
        protoc.main(["protoc", f"-I{proto}", *outputs, "wordladder/v1/word_ladder.proto"])
        sys.path.append(stubs)
        messages = importlib.import_module("wordladder.v1.word_ladder_pb2")
        services = importlib.import_module("wordladder.v1.word_ladder_pb2_grpc")
    stub = services.WordLadderServiceStub(grpc.insecure_channel(server))
    words = [f"{bits:0{CUBE_LETTERS}b}" for bits in range(2**CUBE_LETTERS)]

    def solve(begin: int, end: int) -> int:
        request = messages.AllLaddersRequest(
            begin_word=words[begin], end_word=words[end], word_list=words, batch_size=1000
        )
        batches = stub.AllLadders(request)
        return count(ladder.words[:] for batch in batches for ladder in batch.ladders)

    return solve


def measure(task: Path) -> Iterator[Row]:
    given = json.loads(task.read_text())
    graphs = Graphs(given["adjacency"])
    steps = [(begin, end, length - 1) for begin, end, length, _ in given["pairs"]]
    counts = [(begin, end, ladders) for begin, end, _, ladders in given["pairs"]]
    for peer, solve in graphs.steps().items():
        yield "length", peer, median_seconds_each(solve, steps)
    for peer, solve in graphs.ladders().items():
        yield "ladders", peer, median_seconds_each(solve, counts)

    corners = range(2**CUBE_LETTERS)
    cube = Graphs([[corner ^ (1 << bit) for bit in range(CUBE_LETTERS)] for corner in corners])
    across = [(corners[0], corners[-1], math.factorial(CUBE_LETTERS))]
    listers = cube.ladders()
    client, local = grpc_client(given["server"]), listers.pop("NetworkX")
    # These two are close, so they take turns.
    turns = [(seconds_each(client, across), seconds_each(local, across)) for _ in range(ROUNDS)]
    remote_seconds, local_seconds = map(statistics.median, zip(*turns, strict=True))
    yield "client", "word-ladder", remote_seconds
    yield "client", "NetworkX in the client", local_seconds
    yield "listing", "NetworkX", local_seconds
    for peer, solve in listers.items():
        yield "listing", peer, seconds_each(solve, across)


if __name__ == "__main__":
    print(json.dumps(list(measure(Path(sys.argv[1])))))
