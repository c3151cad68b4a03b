"""Times igraph and NetworKit at the components, degrees and exact diameter of a built graph.

Fails if a figure differs from word-ladder's.
"""

import time
from collections.abc import Callable
from functools import partial

import networkit
from peers import Graphs
from turns import read_task, take_turns, within_patience

Figures = tuple[int, int, int]

given = read_task()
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
    started = time.perf_counter()
    if list(figures := survey()) != given["figures"]:
        raise ValueError(f"{survey.__name__} disagrees with word-ladder: {figures}")
    return time.perf_counter() - started


# NetworKit's threads would not survive a fork, so it goes last.
take_turns("survey", "igraph", partial(within_patience, seconds_for, with_igraph))
take_turns("survey", "NetworKit", partial(seconds_for, with_networkit))
