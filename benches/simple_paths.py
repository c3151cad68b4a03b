"""Times the Python graph libraries at listing the simple paths of one length.

Prints [["listing", peer, seconds], ...]. Each peer starts from the end that suits it better.
"""

import json
import multiprocessing
import sys
import time
from collections.abc import Callable
from pathlib import Path

import networkx
import rustworkx
from peers import Graphs, count

PATIENCE_SECONDS = 60

given = json.loads(Path(sys.argv[1]).read_text())
graphs = Graphs(given["adjacency"])
steps = given["steps"]
PEERS: dict[str, Callable[[int, int], int]] = {
    "igraph": lambda a, b: len(graphs.igraph.get_all_simple_paths(a, b, steps, steps)),
    "rustworkx": lambda a, b: len(
        rustworkx.all_simple_paths(graphs.rustworkx, a, b, steps + 1, steps + 1)
    ),
    "NetworkX": lambda a, b: count(
        path for path in networkx.all_simple_paths(graphs.networkx, a, b, steps) if path[steps:]
    ),
}


def seconds_for(peer: str, begin: int, end: int) -> float:
    started = time.perf_counter()
    if PEERS[peer](begin, end) != given["count"]:
        raise ValueError(f"{peer} disagrees with word-ladder")
    return time.perf_counter() - started


def within_patience(peer: str, begin: int, end: int) -> float:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(seconds_for, [peer, begin, end]).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            return PATIENCE_SECONDS


rows = []
for name in PEERS:
    best = min(within_patience(name, *ends) for ends in [given["ends"], given["ends"][::-1]])
    rows.append(["listing", f"{name}, stopped" if best == PATIENCE_SECONDS else name, best])
print(json.dumps(rows))
