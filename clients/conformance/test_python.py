"""What only the Python package has."""

import asyncio
import itertools
import pickle

import polars
import pyarrow.parquet
import pytest
from graphs import GRAPHS
from wordladder import AsyncClient, Client, WordLadderError

CUBE = {"begin": "a" * 9, "end": "b" * 9, "dictionary": "cube9"}


@pytest.fixture
def address(servers):
    return servers.shared({}).address


@pytest.fixture
def client(address):
    with Client(address) as opened:
        yield opened


def test_pandas_polars_and_parquet_take_the_table(client, tmp_path):
    ladders = client.all_ladders("cold", "warm", dictionary="en")
    table, rows = ladders.to_arrow(), list(ladders)
    assert table.column_names == [f"word_{step}" for step in range(5)]
    assert set(table.schema.types) == {pyarrow.dictionary(pyarrow.int32(), pyarrow.string())}
    assert table.to_pandas().to_numpy().tolist() == rows
    assert list(map(list, polars.DataFrame(table).rows())) == rows
    pyarrow.parquet.write_table(table, tmp_path / "ladders.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "ladders.parquet").to_pylist() == table.to_pylist()


def test_an_empty_range_keeps_its_columns(client):
    ladders = client.all_ladders("cold", "warm", dictionary="en", offset=10**5000)
    assert ladders.to_arrow().shape == ladders.to_numpy().indexes.shape == (0, 5)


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


def test_an_error_survives_pickling(client):
    with pytest.raises(WordLadderError) as caught:
        client.length("cold", "", dictionary="en")
    assert vars(pickle.loads(pickle.dumps(caught.value))) == vars(caught.value)


def test_mistaken_arguments_are_refused(client):
    with pytest.raises(TypeError, match="word_list"):
        client.length("a", "b", word_list="ab")
    with pytest.raises(ValueError, match="dictonary"):
        client.length("a", "b", dictonary="en")
    with pytest.raises(ValueError, match="each pair"):
        list(client.batch_length([("cold", "cord", "warm")], dictionary="en"))
