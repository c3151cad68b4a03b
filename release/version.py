#!/usr/bin/env python3
"""Prints the version, if every file that states one agrees."""

import re
from pathlib import Path

from common import ROOT

# What comes just before the version in each file.
PLACES = {
    "Cargo.toml": r'name = "word-ladder"\nversion = "',
    "Cargo.lock": r'name = "word-ladder"\nversion = "',
    "CHANGELOG.md": r"\A# Changelog\s+## ",
    "clients/consumers/java/pom.xml": r"wordladder-client</artifactId>\s*<version>",
    "clients/go/client.go": r'const Version = "',
    "clients/java/README.md": r"wordladder-client</artifactId>\s*<version>",
    "clients/java/pom.xml": r"wordladder-client</artifactId>\s*<version>",
    "clients/java/src/main/java/wordladder/WordLadderClient.java": r'String VERSION = "',
    "clients/python/src/wordladder/__init__.py": r'__version__ = "',
    "clients/typescript/package-lock.json": r'"name": "wordladder",\s*"version": "',
    "clients/typescript/package.json": r'"name": "wordladder",\s*"version": "',
    "clients/typescript/src/index.ts": r'const version = "',
    "deploy/kubernetes/kustomization.yaml": r"newTag: ",
}


def stated(root: Path, name: str) -> set[str]:
    return set(re.findall(PLACES[name] + r"([\w.+-]+)", (root / name).read_text("utf-8")))


def agreed_version(root: Path = ROOT) -> str:
    [version] = stated(root, "Cargo.toml")
    if others := [name for name in PLACES if stated(root, name) != {version}]:
        raise SystemExit(f"Cargo.toml has version {version}, and these do not: {', '.join(others)}")
    return version


if __name__ == "__main__":
    print(agreed_version())
