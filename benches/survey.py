"""Times igraph and NetworKit at the components, degrees and exact diameter of a built graph.

Prints [["survey", peer, seconds], ...], and fails if a figure differs from word-ladder's.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import networkit
from patience import row, within_patience
from peers import Graphs

Figures = tuple[int, int, int]

ROUNDS = 7
# A peer is given no further round after this long.
ENOUGH_SECONDS = 10

given = json.loads(Path(sys.argv[1]).read_text())
graphs = Graphs(given["adjacency"])


def with_igraph() -> Figures:
    graph = graphs.igraph
    return len(graph.connected_components()), max(graph.degree()), graph.diameter()


def with_networkit() -> Figures:
    graph, distance = graphs.networkit, networkit.distance
    components = networkit.components.ConnectedComponents(graph).run().numberOfComponents()
    degrees = networkit.centrality.DegreeCentrality(graph).run().scores()
    diameter = distance.Diameter(graph, distance.DiameterAlgo.EXACT).run().getDiameter()
    return components, int(max(degrees)), diameter[0]


def seconds_for(survey: Callable[[], Figures]) -> float:
    samples: list[float] = []
    while len(samples) < ROUNDS and sum(samples) < ENOUGH_SECONDS:
        started = time.perf_counter()
        figures = survey()
        samples.append(time.perf_counter() - started)
        if list(figures) != given["figures"]:
            raise ValueError(f"{survey.__name__} disagrees with word-ladder: {figures}")
    return statistics.median(samples)


PEERS = {"NetworKit": with_networkit, "igraph": with_igraph}
print(
    json.dumps([row("survey", name, within_patience(seconds_for, PEERS[name])) for name in PEERS])
)
