"""Runs each case of cases.yaml through each driver."""

from pathlib import Path

import grpc
import pytest
import yaml
from drivers import ARRAY_DRIVERS, COMMANDS
from google.protobuf.json_format import MessageToDict, ParseDict
from graphs import GRAPHS, cube_answer, cube_pairs
from harness import BINARY, run
from scenes import play
from wordladder.v1 import word_ladder_pb2 as pb

GROUPS = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text())
CASES = {
    f"{group}: {name}": {"server": {}} | case
    for group, cases in GROUPS.items()
    for name, case in cases.items()
}


def applies(case, driver):
    job, server = case["job"], case["server"]
    fault = case.get("fault", {}).get("then")
    if driver in ARRAY_DRIVERS:
        if fault == "go silent":
            return False
        return job["call"] == "AllLadders" and not {"take", "discard"} & set(job)
    if driver == "browser":
        # TLS, HTTP/2 and names are the browser's own work.
        if fault in ["end the stream", "cancel the stream"] or "addresses" in case:
            return False
        return not {"tls", "nginx"} & set(server)
    return True


def job_of(case, folder):
    job = {"request": {}} | case["job"]
    request = job["request"] = dict(job["request"])
    if name := request.pop("graph", None):
        words = GRAPHS[name].words
        request |= {"dictionary": name, "beginWord": words[0], "endWord": words[-1]}
    if name := request.pop("landscape", None):
        words = GRAPHS[name].words
        scores = [word.count("b") for word in words]
        request |= {"beginWord": words[0], "wordList": words, "wordScores": scores}
    if isinstance(request.get("text"), int):
        request["text"] = "".join(f"w{number} {number % 7}\n" for number in range(request["text"]))
    if isinstance(job.get("pairs"), int):
        job["pairs"] = cube_pairs(job["pairs"])
    if isinstance(request.get("wordList"), int):
        request["wordList"] = [f"w{number}" for number in range(request["wordList"])]
    for index, pair in job.pop("badPairs", {}).items():
        job["pairs"][index] = pair
    if "tls" in job:
        job["tls"] = {part: (folder / file).read_text() for part, file in job["tls"].items()}
    return job


def plain_items(job, stub):
    request = ParseDict(job["request"], getattr(pb, f"{job['call']}Request")())
    match job["call"]:
        case "AllLadders":
            request.batch_size = 1000
            return [each.words[:] for part in stub.AllLadders(request) for each in part.ladders]
        case "Distances":
            return [MessageToDict(each) for part in stub.Distances(request) for each in part.words]
        case "LadderGraph":
            parts = stub.LadderGraph(request)
            return [MessageToDict(each) for part in parts for each in part.nodes]
        case "Climb" | "ReadWords":
            whole, *rest = getattr(stub, job["call"])(request)
            for part in rest:
                whole.MergeFrom(part)
            return [MessageToDict(whole)]
        case "GeneratePuzzles":
            return list(map(MessageToDict, stub.GeneratePuzzles(request)))
    return [MessageToDict(getattr(stub, job["call"])(request))]


def plain_message(job, stub):
    """The server's own message for all the job's pairs in one request."""
    begins, ends = zip(*job["pairs"], strict=True)
    request = ParseDict(job["request"], pb.BatchLengthRequest(begin_words=begins, end_words=ends))
    with pytest.raises(grpc.RpcError) as refusal:
        list(stub.BatchLength(request))
    return refusal.value.details()


def whole_answer(case, job, servers):
    if "ladders" in case:
        graph, offset = GRAPHS[job["request"]["dictionary"]], int(job["request"].get("offset", 0))
        return [graph.ladder(offset + rank) for rank in range(case["ladders"])]
    if "answers" in case:
        return [cube_answer(*pair) for pair in cube_pairs(case["answers"])]
    if case.get("items") == "as the plain stub":
        return plain_items(job, servers.shared({}).stub)
    if case.get("items") == "the server's version":
        return [run(BINARY, "--version").stdout.split()[1:]]
    return case.get("items", [])


@pytest.fixture(scope="module")
def prepared(request, servers):
    """A case, its job and its whole answer, worked out once for all the drivers."""
    case = CASES[request.param]
    job = job_of(case, servers.folder)
    return case, job, whole_answer(case, job, servers)


@pytest.mark.parametrize(
    ("prepared", "driver"),
    [(name, driver) for name in CASES for driver in COMMANDS if applies(CASES[name], driver)],
    indirect=["prepared"],
)
def test_case(prepared, driver, driver_named, servers):
    case, job, whole = prepared
    result = play(case, job, driver_named(driver), servers)
    items, error = result["items"], result.get("error")

    if "error" in case:
        wanted = dict(case["error"])
        assert error, "the job did not fail"
        if wanted.pop("message", None) == "as the plain stub":
            # Java puts the code before the message.
            assert error["message"].endswith(plain_message(job, servers.shared({}).stub))
        assert error.items() >= wanted.items(), error
        assert len(items) < len(whole) or not items
    else:
        assert error is None
        assert len(items) == len(whole)
    for index, (item, expected) in enumerate(zip(items, whole, strict=False)):
        assert item == expected, f"item {index}"
    if "summary" in case:
        assert result["summary"].items() >= case["summary"].items()


@pytest.mark.parametrize("name", [name for name in CASES if "index_width" in CASES[name]])
def test_the_server_picks_the_width_that_the_case_is_for(name, servers):
    job = job_of(CASES[name], servers.folder)
    request = ParseDict(job["request"], pb.AllLaddersRequest(packed=True))
    widths = {part.packed.index_width for part in servers.shared({}).stub.AllLadders(request)}
    assert widths == {CASES[name]["index_width"]}
