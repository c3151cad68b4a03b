"""Word lists whose ladders, in the contract's order, are known without a server."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from harness import cube


@dataclass(frozen=True)
class Graph:
    """Its ladders run from the first word to the last."""

    words: list[str]
    ladder: Callable[[int], list[str]]


def cube_graph(letters):
    """letters! ladders."""

    def ladder(rank):
        word, left, words = ["b"] * letters, list(range(letters)), ["b" * letters]
        while left:
            choice, rank = divmod(rank, math.factorial(len(left) - 1))
            word[left.pop(choice)] = "a"
            words.append("".join(word))
        return words[::-1]

    return Graph(cube(letters), ladder)


def grid(size):
    """size^2 ladders through over 2 size^2 words, so the word table grows to the last."""
    signs = [chr(0x4E00 + number) for number in range(size)]

    def ladder(rank):
        i, j = signs[rank % size], signs[rank // size]
        return ["00a", f"{i}0a", f"{i}0b", f"{i}{j}b", f"{i}{j}c", f"z{j}c", f"z{j}d", "zzd"]

    between = {word for rank in range(size**2) for word in ladder(rank)[1:-1]}
    return Graph(["00a", *sorted(between), "zzd"], ladder)


def diamonds(count):
    """2^count ladders: each pair of letters changes in either order."""

    def word(done, pair):
        return ("bb" * done + pair).ljust(2 * count, "a")

    def ladder(rank):
        words = [word(0, "")]
        for done in range(count):
            words += [word(done, "ba" if rank >> done & 1 else "ab"), word(done, "bb")]
        return words

    later = [word(done, pair) for done in range(count) for pair in ["ab", "ba", "bb"]]
    return Graph([word(0, ""), *later], ladder)


GRAPHS = {
    "cube8": cube_graph(8),
    "cube9": cube_graph(9),
    "grid10": grid(10),
    "grid130": grid(130),
    "grid190": grid(190),
    "diamonds70": diamonds(70),
    "diamonds200": diamonds(200),
}


def cube_pairs(count):
    choose = random.Random(0).choices
    return [choose(GRAPHS["cube8"].words, k=2) for _ in range(count)]


def cube_answer(begin, end):
    steps = sum(a != b for a, b in zip(begin, end, strict=True))
    return {"length": steps + 1, "outcome": "OUTCOME_FOUND", "count": str(math.factorial(steps))}
