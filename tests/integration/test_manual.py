"""The parts of the manual that need other programs: grpcurl and Graphviz."""

import json
import re
import shlex
from xml.etree import ElementTree

from harness import BINARY, ROOT, Server, run


def test_the_grpcurl_calls_print_what_they_show():
    readme = (ROOT / "README.md").read_text()
    serve = re.search(r"^cargo run --release -- serve", readme, re.MULTILINE)[0]
    pages = readme + (ROOT / "docs/api.md").read_text()
    blocks = [b for b in re.findall(r"```console\n(.*?)```", pages, re.DOTALL) if "grpcurl" in b]
    calls = [call for block in blocks for call in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    assert len(calls) >= 4
    with Server(command=shlex.split(serve), cwd=ROOT) as server:
        assert server.address == "127.0.0.1:50051"
        for call in calls:
            command, shown = call.replace("\\\n", " ").split("\n", 1)
            # The manual shows JSON on fewer lines.
            assert "".join(run("bash", "-c", command).stdout.split()) == "".join(shown.split())


def test_graphviz_draws_any_word_as_it_is():
    words = ['a"\\', 'a"n', "a\\n", "a\\<", "&\\<"]
    words = [word + "&lt;\\l" for word in words]
    graph = run(
        BINARY, "graph", words[0], words[1], "--words=-", input=json.dumps(words[:2])
    ).stdout
    graph += run(BINARY, "graph", words[2], words[4], "--words=-", input=json.dumps(words)).stdout
    drawn = set()
    for digraph in graph.split("digraph")[1:]:
        svg = ElementTree.fromstring(run("dot", "-Tsvg", input="digraph" + digraph).stdout)
        drawn |= {text.text for text in svg.iterfind(".//{*}text")}
    assert drawn == {*words, "1"}
