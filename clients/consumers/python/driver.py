"""Does the conformance suite's jobs. Its argument says how to read ladders."""

import asyncio
import inspect
import json
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from typing import Any
from unittest import mock

import grpc
import pyarrow
import wordladder
from google.protobuf.json_format import MessageToDict
from wordladder import (
    AsyncClient,
    Client,
    Climb,
    Ladders,
    PairAnswer,
    Summary,
    Survey,
    WordLadderError,
)
from wordladder._listing import Reading
from wordladder.v1.word_ladder_pb2 import ClimbResponse

Json = dict[str, Any]

MODE = sys.argv[1]
POSITIONAL = ["begin_word", "word", "words", "end_word"]


def snake(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


def connect(kind: Any, job: Json) -> Any:
    settings = {name: job[name] for name in ["token", "retries"] if name in job}
    if tls := job.get("tls"):
        pem = {part: text.encode() for part, text in tls.items()}
        settings["tls"] = grpc.ssl_channel_credentials(pem["ca"], pem.get("key"), pem.get("cert"))
    return kind(job["address"], **settings)


def version(client: Client | AsyncClient) -> Any:
    answer = [wordladder.__version__]
    return [answer] if isinstance(client, Client) else asyncio.sleep(0, answer)


def call(client: Client | AsyncClient, job: Json) -> Any:
    if job["call"] == "Version":
        return version(client)
    request = dict(job["request"])
    request |= request.pop("rules", {}) | request.pop("shape", {})
    options = {snake(name): value for name, value in request.items()}
    if "offset" in options:
        options["offset"] = int(options["offset"])
    if "choice" in options:
        options["choice"] = options["choice"].removeprefix("CHOICE_").lower().replace("_", "-")
    if "timeoutMs" in job:
        options["timeout"] = job["timeoutMs"] / 1000
    names = [] if job["call"] == "GeneratePuzzles" else POSITIONAL
    arguments = [options.pop(name) for name in names if name in options]
    if "pairs" in job:
        arguments.append(iter(job["pairs"]))
    return getattr(client, snake(job["call"]))(*arguments, **options)


def to_json(item: Any) -> Any:
    if isinstance(item, Summary | PairAnswer):
        answer = {"length": item.length, "outcome": f"OUTCOME_{item.outcome.name}"}
        answer |= {} if item.count is None else {"count": str(item.count)}
        return answer | ({"pin": item.pin} if isinstance(item, Summary) else {})
    if isinstance(item, Climb):
        return MessageToDict(ClimbResponse(ladders=item.ladders, visits=item.visits))
    if isinstance(item, Survey):
        sizes, degrees = (
            [{"value": str(value), "count": str(count)} for value, count in tally.items()]
            for tally in [item.component_sizes, item.degrees]
        )
        return {
            "wordCount": str(item.word_count),
            "linkCount": str(item.link_count),
            "componentSizes": sizes,
            "degrees": degrees,
            "isolatedWords": item.isolated_words,
            "busiestWords": item.busiest_words,
            "hardest": {"words": item.hardest},
            "dictionary": item.pin,
        }
    return item if isinstance(item, list) else MessageToDict(item)


def announce() -> None:
    print("receiving", flush=True)


class Result:
    def __init__(self, job: Json) -> None:
        self.job = job
        self.json: Json = {"items": []}
        self.received = 0

    def add(self, item: Any) -> bool:
        """True if the job wants no more."""
        if self.received % 500 == 0:
            announce()
        self.received += 1
        if not self.job.get("discard"):
            self.json["items"].append(to_json(item))
        return len(self.json["items"]) == self.job.get("take")

    def fail(self, error: WordLadderError) -> None:
        parts = ["reason", "field", "description", "message", "metadata", "option", "choices"]
        self.json["error"] = {"code": error.code.name} | {
            part: getattr(error, part) for part in parts
        }


def through_arrays(ladders: Ladders) -> Iterator[list[str]]:
    # An array is returned only once it is whole, so progress is announced by patching the reader.
    def read(*arguments: Any, real: Any = Reading.read) -> Any:
        if batch := real(*arguments):
            announce()
        return batch

    with mock.patch.object(Reading, "read", read):
        if MODE == "numpy":
            words, indexes = ladders.to_numpy()
            assert len(set(words)) == len(words)
            yield from words[indexes].tolist()
            return
        for table in [ladders.to_arrow()] if MODE == "arrow" else ladders.arrow_batches():
            table.validate(full=True)
            columns = [each.cast(pyarrow.string()).to_pylist() for each in table.columns]
            yield from map(list, zip(*columns, strict=True))


def run(client: Client, job: Json, result: Result) -> None:
    answer = items = call(client, job)
    if job.get("summary") == "before":
        result.json["summary"] = to_json(answer.summary())
    if MODE != "lists":
        items = through_arrays(answer)
    for item in items if isinstance(items, Iterable) else [items]:
        if result.add(item):
            break
        if job.get("cancel"):
            client.close()
    if job.get("summary") == "after":
        summary = Summary(answer.count, answer.length, answer.outcome, answer.pin)
        result.json["summary"] = to_json(summary)


async def run_async(client: AsyncClient, job: Json, result: Result) -> None:
    answer = call(client, job)
    if inspect.isawaitable(answer):
        result.add(await answer)
        return
    if job.get("summary") == "before":
        result.json["summary"] = to_json(await answer.summary())
    async for item in answer:
        if result.add(item):
            break
        if job.get("cancel") and (task := asyncio.current_task()):
            task.cancel()
    if job.get("summary") == "after":
        result.json["summary"] = to_json(await answer.summary())


async def main() -> None:
    while line := await asyncio.to_thread(sys.stdin.readline):
        job = json.loads(line)
        result = Result(job)
        client = connect(AsyncClient if MODE == "asyncio" else Client, job)
        try:
            if MODE == "asyncio":
                await asyncio.create_task(run_async(client, job, result))
            else:
                run(client, job, result)
        except WordLadderError as error:
            result.fail(error)
        except asyncio.CancelledError:
            result.json["error"] = {"code": "CANCELLED"}
        print(json.dumps(result.json), flush=True)


warnings.simplefilter("ignore", wordladder.UnlistedWordWarning)
asyncio.run(main())
