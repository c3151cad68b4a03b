"""Times NetworKit's pruned landmark labels, built and asked, on the graph that is passed in.

Fails if any answer differs from word-ladder's.
"""

import time

import networkit
from peers import LABELS, race
from turns import read_task, report

given = read_task()
graph = networkit.Graph(len(given["adjacency"]))
for word, links in enumerate(given["adjacency"]):
    for other in links:
        if word < other:
            graph.addEdge(word, other)

started = time.perf_counter()
labels = networkit.distance.PrunedLandmarkLabeling(graph)
labels.run()
report("build", LABELS, time.perf_counter() - started)
for work in ["length", "batch"]:
    race(work, LABELS, labels.query, [(begin, end, steps) for begin, end, steps in given["pairs"]])
