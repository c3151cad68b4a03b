"""What only the Python package has."""

import asyncio
import itertools
import pickle
import signal
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import polars
import pyarrow.parquet
import pytest
from drivers import PATIENCE
from graphs import GRAPHS
from harness import wait_until
from relay import Relay
from wordladder import AsyncClient, Client, ConnectionWarning, WordLadderError

CUBE = {"begin": "a" * 9, "end": "b" * 9, "dictionary": "cube9"}


def test_pandas_polars_and_parquet_take_the_table(client, tmp_path):
    ladders = client.all_ladders("cold", "warm", dictionary="en")
    table, rows = ladders.to_arrow(), list(ladders)
    assert table.column_names == [f"word_{step}" for step in range(5)]
    assert set(table.schema.types) == {pyarrow.dictionary(pyarrow.int32(), pyarrow.string())}
    assert table.to_pandas().to_numpy().tolist() == rows
    assert list(map(list, polars.DataFrame(table).rows())) == rows
    pyarrow.parquet.write_table(table, tmp_path / "ladders.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "ladders.parquet").to_pylist() == table.to_pylist()


@pytest.mark.parametrize(
    "question",
    [
        CUBE,
        CUBE | {"offset": 777, "limit": 50_001},
        CUBE | {"shuffle_seed": 1, "limit": 20_000},
        {"begin": "cold", "end": "warm", "dictionary": "en", "extra_steps": 4, "limit": 100_000},
    ],
)
def test_lists_that_are_joined_from_known_heads_are_right_and_their_own(client, question):
    ladders = client.all_ladders(**question)
    words, indexes = ladders.to_numpy()
    assert len(indexes) >= 20_000
    for ladder, expected in zip(ladders, words[indexes].tolist(), strict=True):
        assert ladder == expected
        ladder.clear()


@pytest.mark.parametrize(
    "page",
    [{"offset": 10**5000}, {"limit": 0}, {"after": ["cold", "wold", "word", "worm", "warm"]}],
)
def test_an_empty_page_keeps_its_columns(client, page):
    ladders = client.all_ladders("cold", "warm", dictionary="en", **page)
    assert ladders.to_arrow().shape == ladders.to_numpy().indexes.shape == (0, 5)


def test_ladders_that_cannot_be_counted_are_paged_as_tables(client, address):
    long = CUBE | {"length": 42}
    with pytest.raises(WordLadderError, match="RESOURCE_EXHAUSTED"):
        client.count(**long)
    first = client.all_ladders(**long, limit=30).to_pandas()

    async def second_page():
        async with AsyncClient(address) as other:
            return await other.all_ladders(**long, limit=20, after=first.iloc[-1]).to_pandas()

    pages = first.to_numpy().tolist() + asyncio.run(second_page()).to_numpy().tolist()
    assert len(pages) == 50 and pages == list(client.all_ladders(**long, limit=50))


def test_a_large_array_needs_neither_a_count_nor_an_estimate(client, monkeypatch):
    monkeypatch.setattr("wordladder._numpy._LARGE_CELLS", 100)
    with pytest.raises(MemoryError, match="set a limit"):
        client.all_ladders(**CUBE, length=42).to_numpy()
    assert client.all_ladders(**CUBE, length=42, limit=50).to_numpy().indexes.shape == (50, 42)
    snakes = {"length": 100, "no_shortcuts": True}
    with pytest.raises(WordLadderError, match="RESOURCE_EXHAUSTED"):
        client.sample(**CUBE, **snakes, limit=0)
    assert client.all_ladders(**CUBE, **snakes, limit=5).to_numpy().indexes.shape == (5, 100)


def test_after_one_loop_the_ladders_keep_to_its_dictionary(servers):
    servers.write_words("reloaded", "mine", ["aa", "ab"])
    with servers.new({"folder": "reloaded"}) as server, Client(server.address) as client:
        ladders = client.all_ladders("aa", "ab", dictionary="mine")
        assert list(ladders) == [["aa", "ab"]]
        before = client.list_dictionaries()
        servers.write_words("reloaded", "mine", ["aa", "ab", "bb"])
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: client.list_dictionaries() != before)
        for again in [ladders.summary, ladders.to_numpy]:
            assert pytest.raises(WordLadderError, again).value.reason == "DICTIONARY_CHANGED"


def test_an_endless_answer_comes_only_in_batches(client):
    words = GRAPHS["diamonds70"].words
    ladders = client.all_ladders(words[0], words[-1], word_list=iter(words))
    with pytest.raises(MemoryError):
        ladders.to_numpy()
    sizes = [len(batch) * 141 * 4 for batch in itertools.islice(ladders.arrow_batches(), 3)]
    assert len(sizes) == 3 and max(sizes) <= 8 << 20


def test_asyncio_gives_the_same_arrays(client, address):
    async def read():
        async with AsyncClient(address) as other:
            ladders = other.all_ladders(**CUBE)
            batches = [batch async for batch in ladders.arrow_batches()]
            return await ladders.to_numpy(), await ladders.to_arrow(), batches

    (words, indexes), table, batches = asyncio.run(read())
    assert table == client.all_ladders(**CUBE).to_arrow()
    assert (words[indexes] == table.to_pandas().to_numpy()).all()
    assert len(batches) > 1 and sum(map(len, batches)) == len(table)


def test_asyncio_believes_an_empty_stream_though_grpc_may_lose_its_headers(address):
    async def read():
        async with AsyncClient(address) as other:
            return [node async for node in other.ladder_graph("cold", "xxxx", dictionary="en")]

    assert [asyncio.run(read()) for _ in range(20)] == [[]] * 20


def test_an_error_survives_pickling(client):
    with pytest.raises(WordLadderError) as caught:
        client.length("cold", "", dictionary="en")
    assert caught.value.message == f"end_word: {caught.value.description}"
    assert vars(pickle.loads(pickle.dumps(caught.value))) == vars(caught.value)


def test_an_endless_timeout_is_none(client):
    assert client.length("cold", "warm", dictionary="en", timeout=float("inf")).length == 5


def test_streams_are_generators(client, address):
    words = client.distances("cold", dictionary="en")
    assert isinstance(words, Generator) and next(words).word == "cold"
    assert len([words.close() for _ in words]) == 1

    async def read():
        async with AsyncClient(address) as other:
            async with aclosing(other.distances("cold", dictionary="en")) as words:
                first = await anext(words)
            return first.word, [word async for word in words]

    assert asyncio.run(read()) == ("cold", [])


def test_a_server_that_is_not_there_is_named_once_before_any_wait():
    with Relay(None) as relay, Client(relay.address, retries=3) as client:
        with pytest.warns(ConnectionWarning, match=relay.address) as warned:
            pytest.raises(WordLadderError, lambda: client.list_dictionaries())
        assert [warning.filename for warning in warned] == [__file__]


def test_a_server_that_comes_late_is_found_within_a_few_tries(address):
    def come_late():
        relay.has_refused.wait(PATIENCE)
        relay.target = address

    with (
        Relay(None) as relay,
        Client(relay.address, retries=5) as client,
        ThreadPoolExecutor() as threads,
        pytest.warns(ConnectionWarning),
    ):
        threads.submit(come_late)
        assert client.count("cold", "warm", dictionary="en").count == 6
