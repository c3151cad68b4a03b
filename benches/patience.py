"""Stops a peer that takes too long."""

import multiprocessing
from collections.abc import Callable

PATIENCE_SECONDS = 60


def within_patience(seconds_for: Callable[..., float], *arguments: object) -> float:
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            return pool.apply_async(seconds_for, arguments).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            return PATIENCE_SECONDS


def row(work: str, peer: str, seconds: float) -> tuple[str, str, float]:
    return work, f"{peer}, stopped" if seconds == PATIENCE_SECONDS else peer, seconds
