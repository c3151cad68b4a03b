"""Lets a peer take turns with word-ladder, so that drift hits both alike."""

import json
import multiprocessing
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROUNDS = 5
# A peer is given no further round after this long.
ENOUGH_SECONDS = 10
PATIENCE_SECONDS = 60


def read_task() -> dict[str, Any]:
    return dict(json.loads(Path(sys.argv[1]).read_text()))


def report(work: str, peer: str, seconds: float, ours: float | None = None) -> None:
    """Without `ours`, the benchmark times its own side before this returns."""
    name = f"{peer}, stopped" if seconds == PATIENCE_SECONDS else peer
    print(json.dumps([work, name, seconds, ours]), flush=True)
    input()


def take_turns(work: str, peer: str, seconds_for: Callable[[], float]) -> None:
    spent = 0.0
    for _ in range(ROUNDS):
        if spent < ENOUGH_SECONDS:
            spent += (seconds := seconds_for())
            report(work, peer, seconds)


def within_patience(seconds_for: Callable[..., float], *arguments: object) -> float:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(seconds_for, arguments).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            return PATIENCE_SECONDS
