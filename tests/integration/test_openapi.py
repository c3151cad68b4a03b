"""`GET /openapi.json`, against a stock validator, the server's answers and a generated client."""

import importlib
import json
import urllib.error
import urllib.request

import pytest
from harness import ROOT, run
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

SERVICE = "/wordladder.v1.WordLadderService"
[CONTRACT] = json.loads(run("buf", "build", ROOT / "proto", "-o", "-#format=json").stdout)["file"]
METHODS = [method["name"] for method in CONTRACT["service"][0]["method"]]
PAIR = {"beginWord": "cold", "endWord": "warm", "dictionary": "en-game"}
SCORED = {"wordList": ["aa", "ab", "bb", "ba"], "wordScores": [1, 2.5, 3, "NaN"]}
REQUESTS = {
    "Length": PAIR,
    "AllLadders": PAIR | {"packed": True, "withSummary": True, "limit": 2, "shuffleSeed": "-7"},
    "Count": PAIR | {"shape": {"extraSteps": 1}},
    "Sample": PAIR,
    "Solve": PAIR | {"rules": {"avoid": ["cord"], "minScore": 0}},
    "BatchLength": {"beginWords": ["aa"], "endWords": ["bb", "cc"], "withCounts": True} | SCORED,
    "LadderGraph": PAIR,
    "Neighbors": {"word": "wram", "endWord": "cold", "dictionary": "en-game"},
    "Distances": {"endWord": "bb"} | SCORED,
    "CheckLadder": {"words": ["aa", "cc"], "endWord": "bb"} | SCORED,
    "GeneratePuzzles": {"letters": 3, "dictionary": "en-game", "withRungs": True},
    "Survey": SCORED,
    "Peaks": SCORED,
    "Climb": {"beginWord": "aa"} | SCORED,
    "DailyPuzzle": {},
    "ReadWords": {"text": "word,score\ncat,1\ndog,\n", "options": {"score-column": "score"}},
    "ListDictionaries": {},
}


@pytest.fixture(scope="module")
def document(server):
    return json.load(urllib.request.urlopen(f"http://{server.address}/openapi.json"))


def closed(schema):
    """A copy in which an object may have only the properties that are described."""
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    return copy | {"additionalProperties": False} if "properties" in copy else copy


def checked_call(server, document, path, request, content_type="application/json"):
    """The HTTP status of a call, once its request and its answer are found to be as described."""

    def check(value, schema):
        root = schema | {"components": closed(document["components"])}
        Draft202012Validator(root).validate(value)

    operation = document["paths"][path]["post"]
    check(request, operation["requestBody"]["content"]["application/json"]["schema"])
    url, headers = f"http://{server.address}{path}", {"content-type": content_type}
    try:
        answer = urllib.request.urlopen(
            urllib.request.Request(url, json.dumps(request).encode(), headers)
        )
    except urllib.error.HTTPError as refusal:
        answer = refusal
    described = operation["responses"].get(str(answer.status), operation["responses"]["default"])
    ours = {name for name in answer.headers if name.startswith("wordladder-")}
    assert ours <= set(described["headers"])
    content = described["content"][answer.headers["content-type"]]
    for line in answer.readlines() or ["no answer"]:
        check(json.loads(line), content.get("x-itemSchema", content["schema"]))
    return answer.status


def test_it_is_valid_and_has_the_contracts_comments(document):
    OpenAPIV31SpecValidator(document).validate()
    assert document["info"]["description"].startswith("Finds word ladders")
    for method in METHODS:
        assert document["paths"][f"{SERVICE}/{method}"]["post"]["description"]
    schemas = document["components"]["schemas"]
    for message in CONTRACT["messageType"]:
        fields = schemas[message["name"]]["properties"]
        assert set(fields) == {field["jsonName"] for field in message.get("field", [])}
        assert all(field["description"] for field in fields.values()), message["name"]
    assert schemas["Rules"]["properties"]["avoid"]["description"].startswith("Treat these words")
    assert "`OUTCOME_FOUND`: There is a ladder." in schemas["Outcome"]["description"]


@pytest.mark.parametrize("method", METHODS)
def test_answers_and_errors_are_as_it_says(server, document, method):
    call = (server, document, f"{SERVICE}/{method}")
    assert checked_call(*call, REQUESTS[method]) == 200
    assert checked_call(*call, {}, "text/plain") == 415
    if "dictionary" in document["components"]["schemas"][f"{method}Request"]["properties"]:
        unknown = {"dictionary": "absent", "wordList": [], "wordScores": []}
        assert checked_call(*call, REQUESTS[method] | unknown) == 404


def test_the_health_check_is_as_it_says(server, document):
    assert checked_call(server, document, "/grpc.health.v1.Health/Check", {}) == 200


def test_a_generated_client_calls_streams_and_reads_errors(server, document, tmp_path, monkeypatch):
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    # This generator has no reader of JSON Lines, so it is told to hand such a body over as it is.
    config = {"content_type_overrides": {"application/jsonl": "application/octet-stream"}}
    (tmp_path / "config.json").write_text(json.dumps(config | {"post_hooks": []}))
    flags = ["--path=openapi.json", "--config=config.json", "--meta=none", "--fail-on-warning"]
    run("openapi-python-client", "generate", *flags, "--output-path=generated", cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    client = importlib.import_module("generated").Client(f"http://{server.address}")
    models = importlib.import_module("generated.models")

    def call(method, request):
        module = importlib.import_module(f"generated.api.word_ladder_service.{method}")
        return module.sync_detailed(client=client, body=request)

    pair = {"begin_word": "cold", "end_word": "warm", "dictionary": "en"}
    answer = call("length", models.LengthRequest(**pair)).parsed
    assert (answer.length, answer.outcome) == (5, models.Outcome.OUTCOME_FOUND)

    stream = call("all_ladders", models.AllLaddersRequest(**pair, limit=1))
    first, last = (
        models.AllLaddersLine.from_dict(json.loads(line)) for line in stream.content.splitlines()
    )
    assert first.result.ladders[0].words == ["cold", "cord", "card", "ward", "warm"]
    assert isinstance(last.end, models.End)

    pair["dictionary"] = "absent"
    error = call("length", models.LengthRequest(**pair)).parsed
    assert error.code == models.ErrorCode.NOT_FOUND
    assert error.details[0].debug["reason"] == "UNKNOWN_DICTIONARY"
    assert call("all_ladders", models.AllLaddersRequest(**pair)).parsed.error == error
