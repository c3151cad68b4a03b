"""Today's command line against the first release's server."""

import os
import subprocess

import pytest
from harness import BINARY, Server, cube_ladders, run
from relay import Relay


@pytest.fixture(scope="module")
def released(dictionaries):
    binary = os.environ.get("WORD_LADDER_RELEASED_BINARY") or pytest.skip("no released binary")
    with Server(dictionaries, command=[binary, "serve", "--listen=127.0.0.1:0"]) as server:
        yield server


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
