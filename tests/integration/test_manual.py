"""The parts of the manual that need other programs: grpcurl, curl and Graphviz."""

import json
import re
from xml.etree import ElementTree

from harness import BINARY, ROOT, Server, run


def test_the_grpcurl_and_curl_calls_print_what_they_show():
    readme = (ROOT / "README.md").read_text()
    assert re.search(r"^cargo run --release -- serve .* 127.0.0.1:50051$", readme, re.MULTILINE)
    assert "[default: 127.0.0.1:50051]" in " ".join(run(BINARY, "serve", "--help").stdout.split())
    pages = readme + "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    blocks = re.findall(r"```console\n(\$ (?:grp)?curl .*?)```", pages, re.DOTALL)
    calls = [call for block in blocks for call in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    assert len(calls) >= 6
    with Server() as server:
        for call in calls:
            command, shown = call.replace("\\\n", " ").split("\n", 1)
            printed = run("bash", "-c", command.replace("localhost:50051", server.address)).stdout
            # The manual shows JSON on fewer lines.
            assert "".join(printed.split()) == "".join(shown.split())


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
