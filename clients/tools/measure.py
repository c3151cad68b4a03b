"""Times the programs of consumers/ that list ladders, and prints the tables in Markdown.

Each reads "WAY LETTERS LIMIT STRIDE", and prints its count and one ladder in every STRIDE.
It takes every word of every ladder.
"""

import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from drivers import BUILT, JAVA_CLASSES
from graphs import cube_graph
from harness import BINARY, ROOT, Server, cube

ROUNDS = 3
LETTERS, COUNT = 10, math.factorial(10)
LONG_LETTERS, LONG_COUNT = 12, 20_000_000
# It divides COUNT - 1, so the last ladder is checked too.
STRIDE = 125_131

PROGRAMS = {
    "Python": [sys.executable, ROOT / "clients/consumers/python/speed.py"],
    "TypeScript": ["node", BUILT / "typescript/dist/speed.js"],
    "Go": [BUILT / "go/bin/speed"],
    "Java": ["java", "-cp", JAVA_CLASSES, "Speed"],
}
# Left alone, a JVM fills a heap that it sizes by the machine.
SMALL_JAVA = ["java", "-Xmx48m", *PROGRAMS["Java"][1:]]
RIVALS = {"networkx": "NetworkX", "stub": "Its plain stub"}
# For each program: its rival, and the name of each way to read.
RACES = {
    "Python": (
        "networkx",
        {"lists": "Python, lists", "numpy": "Python, NumPy", "arrow": "Python, Arrow table"},
    ),
    "TypeScript": ("stub", {"lists": "TypeScript in Node"}),
    "Go": ("stub", {"lists": "Go, `All`", "scan": "Go, `Scan`"}),
    "Java": ("stub", {"lists": "Java"}),
}
LONG_READS = {
    "Python, lists": (PROGRAMS["Python"], "lists"),
    "Python, Arrow batches": (PROGRAMS["Python"], "arrow-batches"),
    "TypeScript in Node": (PROGRAMS["TypeScript"], "lists"),
    "Go": (PROGRAMS["Go"], "lists"),
    "Java, `-Xmx48m`": (SMALL_JAVA, "lists"),
}


class Program(subprocess.Popen):
    def __init__(self, command, address):
        pipe = subprocess.PIPE
        super().__init__([*command, address], stdin=pipe, stdout=pipe, text=True)

    def seconds(self, way, letters=LETTERS, limit=COUNT):
        started = time.perf_counter()
        print(way, letters, limit, STRIDE, file=self.stdin, flush=True)
        count, *samples = self.stdout.readline().split()
        elapsed = time.perf_counter() - started
        ladders = [sample.split(",") for sample in samples]
        expected = list(map(cube_graph(letters).ladder, range(0, limit, STRIDE)))
        if way == "networkx":
            # It has an order of its own.
            ladders, expected = (list(map(changes, each)) for each in [ladders, expected])
        if int(count) != limit or ladders != expected:
            sys.exit(f"{self.args} gave a wrong answer for {way}")
        return elapsed

    def mebibytes(self, kind):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.search(rf"{kind}:\s*(\d+)", status)[1]) / 1024


def changes(ladder):
    return [word.count("b") for word in ladder]


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_times(address):
    print_row(f"{COUNT:,} ladders", "Time", "Against", "Its time", "Ratio")
    print_row(*["---"] * 5)
    for language, (rival, ways) in RACES.items():
        with Program(PROGRAMS[language], address) as program:
            for way in ways:
                program.seconds(way, limit=1)
            rounds = [[program.seconds(way) for way in [rival, *ways]] for _ in range(ROUNDS)]
        slow, *times = map(statistics.median, zip(*rounds, strict=True))
        for name, fast in zip(ways.values(), times, strict=True):
            ratio = f"{slow / fast:.1f}x"
            print_row(name, f"{fast:.2f} s", RIVALS[rival], f"{slow:.2f} s", ratio)


def print_memory(address):
    print_row(f"{LONG_COUNT:,} ladders", "Idle", "Peak", "Growth")
    print_row(*["---"] * 4)
    for name, (command, way) in LONG_READS.items():
        with Program(command, address) as program:
            program.seconds(way, LONG_LETTERS, 1)
            idle = program.mebibytes("VmRSS")
            program.seconds(way, LONG_LETTERS, LONG_COUNT)
            peak = program.mebibytes("VmHWM")
        print_row(name, *(f"{size:.0f} MiB" for size in [idle, peak, peak - idle]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for letters in [LETTERS, LONG_LETTERS]:
            Path(folder, f"cube{letters}.txt").write_text("\n".join(cube(letters)))
        command = [BINARY, "serve", "--listen=127.0.0.1:0"]
        with Server("--dictionaries", folder, command=command) as server:
            print_times(server.address)
            print()
            print_memory(server.address)
