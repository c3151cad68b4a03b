"""The private server of `Client.local`, and the recipe that uses it."""

import asyncio
import itertools
import os
import socket
import subprocess
import sys

import pytest
from harness import BINARY, ROOT, run, wait_until
from wordladder import AsyncClient, Client, WordLadderError


@pytest.fixture(autouse=True)
def command_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("WORD_LADDER_MAX_WORDS", "not for a private server")


def is_listening(address):
    host, port = address.split(":")
    with socket.socket() as probe:
        return probe.connect_ex((host, int(port))) == 0


def test_it_serves_files_and_catalogs_to_its_client_alone(tmp_path):
    (tmp_path / "Mine.csv").write_text("word,score\ncat,1\ncot,2\n")
    (catalog := tmp_path / ".toml").write_text('version = 1\n[dictionaries.more]\nbase = "en"')
    for dictionaries in [tmp_path, tmp_path / "Mine.csv", [str(tmp_path / "Mine.csv")]]:
        with Client.local(dictionaries, catalog=catalog) as client:
            assert client.length("cat", "cot", dictionary="mine", uphill=True).length == 2
            assert client.count("cold", "warm", dictionary="more").count == 6
            address = client._connection.address
            with Client(address) as other, pytest.raises(WordLadderError, match="UNAUTHENTICATED"):
                other.list_dictionaries()
        assert not is_listening(address)


def test_it_outlasts_a_client_whose_answer_is_still_read():
    async def count():
        async with AsyncClient.local() as client:
            return (await client.count("cold", "warm", dictionary="en")).count

    ladders = Client.local().all_ladders("cold", "warm", dictionary="en")
    assert len(list(ladders)) == asyncio.run(count()) == 6


def test_what_it_says_of_its_files_reaches_the_caller(tmp_path):
    (words := tmp_path / "words.txt").write_text("cat\ncot\ndog\nice cream\n")
    with pytest.warns(UserWarning, match="ice cream"):
        Client.local(words).close()
    words.write_text("")
    with pytest.raises(RuntimeError, match="words.txt"):
        Client.local(words)
    with pytest.raises(RuntimeError, match="--max-wrods"):
        Client.local(flags=["--max-wrods=1"])


def test_it_stops_when_python_is_killed():
    program = "from wordladder import Client; c = Client.local(); "
    program += "print(c._connection.address, flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as python:
        address = python.stdout.readline().strip()
        assert is_listening(address)
        python.kill()
    wait_until(lambda: not is_listening(address))


def test_it_stops_when_python_is_killed_though_a_forked_child_lives_on():
    program = """import os, wordladder
client = wordladder.Client.local()
if os.fork() == 0:
    print(client._connection.address, flush=True)
    print(input(), flush=True)
    os._exit(0)
os.wait()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], text=True, **pipes) as python:
        address = python.stdout.readline().strip()
        assert is_listening(address)
        python.kill()
        wait_until(lambda: not is_listening(address))
        assert python.communicate("still here\n")[0] == "still here\n"


def test_the_recipe_counts_and_plots_a_small_table(tmp_path):
    """Each of the two sites climbs from its first letter to its last, perhaps by way of another."""
    sites = itertools.product(enumerate("VAF"), enumerate("DAW"))
    rows = [f"{first}{second}GV,{1 + one + two}\n" for (one, first), (two, second) in sites]
    (tmp_path / "gb1.csv").write_text("sequences,fitness\n" + "".join(rows))
    recipe = ROOT / "clients/python/examples/uphill_paths.py"
    printed = run(sys.executable, recipe, cwd=tmp_path).stdout.splitlines()
    assert [int(line.split()[1]) for line in printed[1:]] == [2, 6, 6, 0, 0, 0]
    assert (tmp_path / "uphill-paths.png").read_bytes().startswith(b"\x89PNG")
