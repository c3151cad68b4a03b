"""Times the Python graph libraries at listing the simple paths of one length.

Each peer starts from the end that suits it better.
"""

import time
from collections.abc import Callable
from functools import partial

import networkx
import rustworkx
from peers import Graphs, count
from turns import PATIENCE_SECONDS, read_task, report, take_turns, within_patience

given = read_task()
graphs = Graphs(given["adjacency"])
steps = given["steps"]
PEERS: dict[str, Callable[[int, int], int]] = {
    "igraph": lambda a, b: count(graphs.igraph.get_all_simple_paths(a, b, steps, steps)),
    "rustworkx": lambda a, b: count(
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
for name in PEERS:
    seconds, ends = min((within_patience(seconds_for, name, *ends), ends) for ends in both_ways)
    if seconds == PATIENCE_SECONDS:
        report("listing", name, seconds)
    else:
        take_turns("listing", name, partial(seconds_for, name, *ends))
