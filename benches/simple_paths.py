"""Times the Python graph libraries at listing the simple paths of one length.

Prints [["listing", peer, seconds], ...]. Each peer starts from the end that suits it better.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import networkx
import rustworkx
from patience import row, within_patience
from peers import Graphs, count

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


both_ways = [given["ends"], given["ends"][::-1]]
best = {name: min(within_patience(seconds_for, name, *e) for e in both_ways) for name in PEERS}
print(json.dumps([row("listing", name, seconds) for name, seconds in best.items()]))
