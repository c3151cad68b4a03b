"""Reads the label files, and checks them against the words and each other."""

import fnmatch
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path


@dataclass(frozen=True)
class Labels:
    banned: set[str]
    rude: set[str]
    innocent: set[str]
    familiar: set[str]
    unfamiliar: set[str]
    base_forms: set[str]
    inflected: set[str]
    not_ends: set[str]


def read(path: Path, words: list[str]) -> set[str]:
    """Entries are separated by white space. `*` stands for any letters, and `#` for a comment."""
    known = set(words)
    found: set[str] = set()
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        for entry in line.partition("#")[0].split():
            matches = set(fnmatch.filter(words, entry)) if "*" in entry else {entry} & known
            if not matches:
                raise SystemExit(f"{path}:{number}: {entry} matches no word of en.txt")
            found |= matches
    return found


def load(folder: Path, words: list[str]) -> Labels:
    sets = {path.stem.replace("-", "_"): read(path, words) for path in folder.glob("*.txt")}
    exclusive = [
        ("banned", "rude", "innocent"),
        ("banned", "rude", "familiar", "unfamiliar"),
        ("base_forms", "inflected"),
    ]
    for group in exclusive:
        for first, second in combinations(group, 2):
            if both := sets[first] & sets[second]:
                raise SystemExit(f"labelled {first} and {second}: {' '.join(sorted(both))}")
    return Labels(**sets)
