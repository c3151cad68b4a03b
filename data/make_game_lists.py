#!/usr/bin/env python3
"""Writes en-game.tsv and en-game-ends.tsv from en.txt, labels/ and pinned packages.

Their fingerprints are a promise: other words or scores belong under another name.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from game import labels, sources
from game.inflections import find_bases, guess_inflected
from game.scores import FAMILIAR, score_all

DATA = Path(__file__).resolve().parent
SHORTEST_END = 3


def check_offence(bases: dict[str, set[str]], flagged: set[str], marks: labels.Labels) -> None:
    """Stops unless every flagged word, and every inflection of an offensive one, has a label."""
    offensive = marks.banned | marks.rude
    suspects = flagged | {word for word in bases if bases[word] & offensive}
    if missed := suspects - offensive - marks.innocent:
        raise SystemExit(f"label as banned, rude or innocent: {' '.join(sorted(missed))}")


def write(name: str, scores: dict[str, float]) -> None:
    lines = (f"{word}\t{scores[word]:g}\n" for word in sorted(scores))
    (DATA / name).write_bytes("".join(lines).encode())
    print(f"{name}: {len(scores):,} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the downloads")
    cache = parser.parse_args().cache
    with TemporaryDirectory() as temporary:
        data = sources.load(cache or Path(temporary))

    words = (DATA / "en.txt").read_text("utf-8").split()
    marks = labels.load(DATA / "labels", words)
    bases = find_bases(words, data)
    check_offence(bases, data.flagged.intersection(words), marks)

    scores = score_all(words, bases, data, marks)
    inflected = (bases.keys() | guess_inflected(words, data) | marks.inflected) - marks.base_forms
    unfit = inflected | marks.not_ends
    ends = {
        word: score
        for word, score in scores.items()
        if score >= FAMILIAR and len(word) >= SHORTEST_END and word not in unfit
    }
    write("en-game.tsv", scores)
    write("en-game-ends.tsv", ends)


if __name__ == "__main__":
    main()
