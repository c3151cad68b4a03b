"""The parts of the manual that need other programs: grpcurl, curl, Graphviz and German words."""

import json
import re
import shlex
from xml.etree import ElementTree

import wordfreq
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


def test_the_german_recipe_serves_a_daily_game(tmp_path):
    recipes = (ROOT / "docs/recipes.md").read_text()
    section = recipes.split("## A daily game in another language")[1]
    catalog, commands = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    make, serve = (shlex.split(line)[1:] for line in commands.splitlines())
    frequencies = wordfreq.get_frequency_dict("de", wordlist="small")
    counts = {word: round(frequency * 1e8) for word, frequency in frequencies.items()}
    blocked = {"mord", "hass", "sau", "rage"}
    (tmp_path / "catalog.toml").write_text(catalog)
    (tmp_path / "frequencies.txt").write_text("".join(f"{w} {n}\n" for w, n in counts.items()))
    (tmp_path / "blocklist.txt").write_text("Mord\nHaß\nSau\nRage\n")

    run(BINARY, *make, cwd=tmp_path)
    days = [json.loads(row) for row in (tmp_path / make[1]).read_text().splitlines()[1:]]
    assert len(days) == 365
    for words in (day["solution"]["words"] for day in days):
        assert blocked.isdisjoint(words)
        assert min(counts[words[0]], counts[words[-1]]) >= 500
        assert min(counts[word] for word in words) >= 100
    assert any("ü" in day["beginWord"] for day in days)

    with Server(*serve[1:], cwd=tmp_path) as server:
        remote = ["--server", f"http://{server.address}"]
        served = json.loads(run(BINARY, "daily", days[0]["date"], "--json", *remote).stdout)
        assert served["solution"] == days[0]["solution"]
        typed = ["Fuß", "Nuss", "--dictionary", served["dictionary"]]
        assert run(BINARY, "all", *typed, *remote).stdout == "fuss nuss\n"
        assert "<html" in run("curl", "--silent", f"http://{server.address}/").stdout
