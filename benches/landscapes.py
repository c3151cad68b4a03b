"""Times one peer at the peaks of a landscape, or at the chances of a climb from every word.

Each peer has a process of its own, and imports no other peer, so that the peak memory is its own.
Fails if an answer differs from word-ladder's.
"""

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy
import pandas
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import spsolve_triangular
from turns import read_task, report, take_turns, within_patience

Answer = TypeVar("Answer")
Floats = NDArray[numpy.float64]
Indexes = NDArray[numpy.intp]

given = read_task()


def timed(work: Callable[[], Answer]) -> tuple[Answer, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def read_table() -> tuple[pandas.Series, Floats]:
    table = pandas.read_csv(given["file"], converters={0: str})
    return table.iloc[:, 0], table.iloc[:, -1].to_numpy(float)


def seconds_for_basins() -> float:
    """GraphFLA has found the peaks as it built its graph, so only their basins are timed."""
    basins, seconds = timed(lambda: landscape.accessible_paths)
    scored = zip(basins, landscape.graph.vs["fitness"], strict=True)
    found, expected = sorted(peak for peak in scored if peak[0]), sorted(given["peaks"])
    if len(found) != len(expected) or not numpy.allclose(found, expected, rtol=1e-9, atol=0):
        raise ValueError("GraphFLA disagrees with word-ladder")
    return seconds


def uphill_gains() -> tuple[sparse.csr_array, Floats]:
    """The gain of each uphill move, from its row to its column, and the scores."""
    words, scores = read_table()
    moves = []
    for at in range(len(words[0])):
        groups, _ = pandas.factorize(words.str[:at] + words.str[at + 1 :])
        members = sparse.csr_array((numpy.ones(len(words)), (numpy.arange(len(words)), groups)))
        pairs = (members @ members.T).tocoo()
        moves.append(numpy.array(pairs.coords)[:, scores[pairs.row] < scores[pairs.col]])
    # SuperLU takes 32-bit indexes, and would have to convert others.
    lower, higher = numpy.hstack(moves, dtype=numpy.int32)
    gains = (scores[higher] - scores[lower], (lower, higher))
    return sparse.csr_array(gains, shape=(len(words), len(words))), scores


def equations(gains: sparse.csr_array, scores: Floats) -> tuple[sparse.csc_array, Indexes]:
    """I - P', where P has the chances of the steps. In order of score it is triangular."""
    order, totals = numpy.argsort(scores), gains.sum(axis=1)
    steps = sparse.diags_array(1 / numpy.where(totals > 0, totals, 1)) @ gains
    matrix = (sparse.eye_array(len(scores)) - steps[order][:, order]).T.tocsc()
    matrix.sort_indices()
    return matrix, order


def solve(matrix: sparse.csc_array, order: Indexes) -> Floats:
    chances, beginnings = numpy.empty(len(order)), numpy.full(len(order), 1 / len(order))
    chances[order] = spsolve_triangular(matrix, beginnings, unit_diagonal=True, overwrite_A=True)
    return chances


def with_networkx(graph: "networkx.DiGraph", scores: Floats) -> Floats:
    """NetworkX has no such function. This loop reads its dicts, as its views are slower."""
    chances, moves_from = [1 / len(scores)] * len(scores), dict(graph.adjacency())
    for word in numpy.argsort(scores).tolist():
        if moves := moves_from[word]:
            rate = chances[word] / sum(move["weight"] for move in moves.values())
            for higher, move in moves.items():
                chances[higher] += rate * move["weight"]
    return numpy.array(chances)


def seconds_for_chances(climb: Callable[[], Floats]) -> float:
    chances, seconds = timed(climb)
    if not numpy.allclose(chances, given["chances"], rtol=1e-9, atol=0):
        raise ValueError(f"{given['peer']} disagrees with word-ladder")
    return seconds


def report_first(seconds: float) -> None:
    """Reports the time from the file to the first answer, and the most memory until then."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    Path(given["memory_file"]).write_text(str(int(peak[1]) >> 10) if peak else "")
    report("file", given["peer"], seconds)


if given["peer"] == "GraphFLA":
    from graphfla.landscape import SequenceLandscape

    landscape, building = timed(
        lambda: SequenceLandscape().build_from_data(*read_table(), verbose=False)
    )
    # A landscape keeps its basins, so each round but the last has a copy of the process.
    take_turns("built", "GraphFLA", partial(within_patience, seconds_for_basins))
    report_first(building + seconds_for_basins())
elif given["peer"] == "SciPy":
    moves, building = timed(uphill_gains)
    from_graph = partial(seconds_for_chances, lambda: solve(*equations(*moves)))
    report_first(building + from_graph())
    take_turns("built", "SciPy, from a matrix of the gains", from_graph)
    from_equations = partial(seconds_for_chances, partial(solve, *equations(*moves)))
    take_turns("built", "SciPy, the triangular solve alone", from_equations)
else:
    import networkx

    (gains, scores), reading = timed(uphill_gains)
    graph, building = timed(lambda: networkx.DiGraph(gains))
    from_graph = partial(seconds_for_chances, partial(with_networkx, graph, scores))
    report_first(reading + building + from_graph())
    take_turns("built", "NetworkX", from_graph)
