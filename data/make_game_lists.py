#!/usr/bin/env python3
"""Writes the game lists from en.txt, labels/ and pinned packages.

Their fingerprints are a promise: other words or scores belong under another name.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from game import labels, sources
from game.inflections import find_bases, guess_inflected
from game.scores import FAMILIAR, added_score, score_all

DATA = Path(__file__).resolve().parent
LABELS = DATA / "labels"
SHORTEST_END = 3
FREQUENT_WORDS = 10_000
LEAST_COVERAGE = 0.98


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


def ends_among(
    scores: dict[str, float], words: list[str], data: sources.Sources, marks: labels.Labels
) -> dict[str, float]:
    guessed = find_bases(words, data).keys() | guess_inflected(words, data)
    unfit = (guessed | marks.inflected) - marks.base_forms | marks.not_ends
    return {
        word: score
        for word, score in scores.items()
        if score >= FAMILIAR and len(word) >= SHORTEST_END and word not in unfit
    }


def coverage(listed: set[str], aside: set[str], data: sources.Sources) -> float:
    """The share of the most frequent words that is listed."""
    frequent = [word for word in data.modern if word not in aside][:FREQUENT_WORDS]
    return len(listed.intersection(frequent)) / len(frequent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the downloads")
    cache = parser.parse_args().cache
    with TemporaryDirectory() as temporary:
        data = sources.load(cache or Path(temporary))

    words = (DATA / "en.txt").read_text("utf-8").split()
    marks = labels.load([LABELS], words)
    bases = find_bases(words, data)
    check_offence(bases, data.flagged.intersection(words), marks)
    scores = score_all(words, bases, data, marks)
    write("en-game.tsv", scores)
    write("en-game-ends.tsv", ends_among(scores, words, data, marks))

    everyday = labels.entries(LABELS / "2/everyday.txt")
    new = (everyday | data.spellings).difference(words)
    wider = words + sorted(new)
    marks = labels.load([LABELS, LABELS / "2"], wider)
    bases = {word: bases for word, bases in find_bases(wider, data).items() if word in new}
    check_offence(bases, data.flagged & new, marks)
    more = {word: added_score(word, word in everyday, data, marks) for word in new - marks.banned}
    write("en-game-2.more.tsv", more)
    write("en-game-2-ends.more.tsv", ends_among(more, wider, data, marks))

    # A name that is also a word of either list, such as bill or app, counts as a word.
    aside = data.names.difference(wider) | marks.banned
    old, now = (coverage(set(listed), aside, data) for listed in [scores, scores | more])
    print(f"of the {FREQUENT_WORDS:,} most frequent words: en-game {old:.2%}, en-game-2 {now:.2%}")
    if now < LEAST_COVERAGE:
        raise SystemExit(f"en-game-2 must have {LEAST_COVERAGE:.0%} of them")


if __name__ == "__main__":
    main()
