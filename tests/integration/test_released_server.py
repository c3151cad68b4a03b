"""Today's command line against the servers of earlier releases."""

import os
import subprocess

import pytest
from harness import BINARY, Server, cube_ladders, run
from relay import Relay


def of_revision(revision, dictionaries):
    name = f"WORD_LADDER_REVISION_{revision}_BINARY"
    binary = os.environ.get(name) or pytest.skip(f"{name} names no server")
    return Server(dictionaries, command=[binary, "serve", "--listen=127.0.0.1:0"])


@pytest.fixture(scope="module")
def released(dictionaries):
    with of_revision(1, dictionaries) as server:
        yield server


def test_a_server_that_states_no_facts_gives_the_same_puzzles_and_calendar(dictionaries, tmp_path):
    with of_revision(2, dictionaries) as server:
        places = {"here": [], "there": ["--server", server.address]}
        puzzles = ["puzzles", "-d", "en-game", "--seed=1", "--limit=9", "--min-solution-score=3"]
        assert len({run(BINARY, *puzzles, *place).stdout for place in places.values()}) == 1
        for name, place in places.items():
            run(BINARY, "calendar", tmp_path / name, "--from=2127-01-06", "--days=9", *place)
    assert (tmp_path / "here").read_text() == (tmp_path / "there").read_text()


def test_it_lists_and_resumes_from_either_revision_to_the_other(server, released):
    for first, second in [(server, released), (released, server)]:
        with Relay(first.address, 200_000, 1) as relay:
            relay.on_limit = lambda relay=relay, to=second: setattr(relay, "target", to.address)
            done = run(BINARY, "all", "a" * 8, "b" * 8, "-d", "cube8", "--server", relay.address)
        assert "resuming at offset" in done.stderr
        assert done.stdout.splitlines() == list(map(" ".join, cube_ladders(8)))


def test_a_shuffle_is_not_resumed_on_a_server_that_would_ignore_it(server, released):
    with Relay(server.address, 200_000, 1) as relay:
        relay.on_limit = lambda: setattr(relay, "target", released.address)
        ask = ["all", "a" * 8, "b" * 8, "-d", "cube8", "--shuffle=1", "--server", relay.address]
        done = subprocess.run([BINARY, *ask], capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and "too old for --shuffle" in done.stderr
    assert f"--offset {len(done.stdout.splitlines())}" in done.stderr
