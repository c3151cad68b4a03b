"""Reads the label files, and checks them against the words and each other."""

import fnmatch
from dataclasses import dataclass, fields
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
                raise SystemExit(f"{path}:{number}: {entry} matches no word of its list")
            found |= matches
    return found


def entries(path: Path) -> set[str]:
    return {w for line in path.read_text("utf-8").splitlines() for w in line.split("#")[0].split()}


def load(folders: list[Path], words: list[str]) -> Labels:
    """Files of one name add up."""
    sets: dict[str, set[str]] = {}
    for name in (field.name for field in fields(Labels)):
        paths = (folder / f"{name.replace('_', '-')}.txt" for folder in folders)
        sets[name] = {word for path in paths if path.exists() for word in read(path, words)}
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
