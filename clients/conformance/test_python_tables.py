"""From the caller's tables to answers, and back to tables that join them."""

import asyncio
import dataclasses
import math
import re
import warnings

import numpy as np
import pandas as pd
import polars
import pyarrow
import pytest
from graphs import GRAPHS
from wordladder import AsyncClient, UnlistedWordWarning

FITNESS = {"AA": 1.0, "AC": 0.5, "CA": 1.5, "CC": 2.0, "GG": None}
TABLE = pd.DataFrame({"variant": list(FITNESS), "fitness": list(FITNESS.values())})
SERIES = TABLE.set_index("variant")["fitness"]


@pytest.mark.parametrize(
    "words",
    [
        {"word_list": FITNESS},
        {"word_list": SERIES},
        {"word_list": SERIES.astype("Float64")},
        {"word_list": TABLE},
        {"word_list": polars.DataFrame(TABLE.to_dict("list"))},
        {"word_list": pyarrow.table(TABLE)},
        {"word_list": TABLE["variant"], "word_scores": TABLE["fitness"]},
        {"word_list": FITNESS.keys(), "word_scores": SERIES},
        {"word_list": TABLE[["variant"]], "word_scores": FITNESS.values()},
        {"word_list": np.array(list(FITNESS)), "word_scores": SERIES.to_numpy("float32")},
    ],
)
def test_scores_come_in_any_form(client, words):
    ladders = client.all_ladders("AA", "CC", uphill=True, spelling=True, **words)
    assert (ladders.count, list(ladders)) == (1, [["AA", "CA", "CC"]])


def test_a_mapping_or_a_series_of_other_things_is_still_a_list(client):
    assert client.count("AA", "CC", word_list=dict.fromkeys(FITNESS, "a variant")).count == 2
    labelled = pd.Series(list(FITNESS), index=list("vwxyz"))
    assert client.count("AA", "CC", word_list=labelled).count == 2


def test_every_answer_is_a_table_that_joins_back(client):
    own = {"word_list": SERIES, "spelling": True}
    ladders = client.all_ladders("aa", "cc", **own).to_pandas()
    assert ladders.map(SERIES.get).to_numpy().tolist() == [[1, 0.5, 2], [1, 1.5, 2]]
    near = (
        client.distances("CC", **own).to_pandas().merge(TABLE, left_on="word", right_on="variant")
    )
    assert near["steps"].tolist() == [0, 1, 1, 2] and near["score"].equals(near["fitness"])
    nodes = client.ladder_graph("AA", "CC", **own).to_pandas()
    assert nodes.iloc[-1].tolist() == ["CC", 2, ["AC", "CA"], 2, 2.0]
    assert list(client.solve("AA", "CC", **own).ladder.words) == ["AA", "CA", "CC"]

    survey = client.survey(**own)
    assert survey.component_sizes.to_pandas().to_dict("list") == {
        "size": [4, 1],
        "components": [1, 1],
    }
    assert survey.degrees.to_pandas().to_dict("list") == {"moves": [2, 0], "words": [4, 1]}
    assert dataclasses.asdict(survey)["isolated_words"] == ["GG"]

    pairs = pd.DataFrame({"v1": ["AA", "AA"], "v2": ["CC", "GG"]}, index=[7, 3])
    answers = client.batch_length(pairs, with_counts=True, **own).to_pandas()
    assert pairs.join(answers).loc[3].tolist() == ["AA", "GG", "AA", "GG", 0, "NOT_CONNECTED", 0]
    assert answers.loc[7].tolist() == ["AA", "CC", 3, "FOUND", 2]


def test_a_dictionarys_words_take_the_spelling_that_is_given(client, address):
    async def read():
        async with AsyncClient(address) as other:
            ladders = other.all_ladders("Cold", "CORD", dictionary="en", spelling=["COLD"])
            near = other.distances("cold", max_steps=0, dictionary="en", spelling=["COLD"])
            return await ladders.to_pandas(), await near.to_pandas()

    ladders, near = asyncio.run(read())
    assert ladders.to_numpy().tolist() == [["COLD", "CORD"]]
    assert near["word"].tolist() == ["COLD"] and math.isnan(near["score"][0])


def test_a_huge_count_stays_exact_and_no_answer_is_an_empty_table(client):
    words = GRAPHS["diamonds70"].words
    nodes = client.ladder_graph(words[0], words[-1], dictionary="diamonds70").to_pandas()
    assert nodes["count"][0] == 2**70
    assert client.all_ladders("AA", "GG", word_list=SERIES).to_pandas().empty
    assert "outcome" in client.batch_length([], word_list=SERIES).to_pandas()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"word_list": "ab"}, "word_list takes many words"),
        ({"word_list": ["aa", None]}, "word_list[1] is None"),
        ({"word_list": pd.Series(["aa", math.nan])}, "word_list[1] is nan"),
        ({"word_list": pd.Series([1, 10])}, "word_list[0] is 1,"),
        ({"word_list": pd.Series([0.5], index=[10])}, "word_list[0] is 0.5"),
        ({"word_list": SERIES > 1}, "word_list is a mask"),
        ({"word_list": SERIES.astype(str)}, "has its scores as text"),
        ({"word_list": list(FITNESS)[::-1], "word_scores": SERIES}, "not in the order"),
        (
            {"word_list": TABLE["variant"], "word_scores": TABLE["fitness"][::-1]},
            "not in the order",
        ),
        ({"word_list": set(FITNESS), "word_scores": [1] * 5}, "not in the order"),
        ({"dictionary": "en", "spelling": "yes"}, "spelling takes many words"),
        ({"word_list": TABLE.assign(sd=1)}, "word_list is a table"),
        ({"word_list": {"aa": 1, "ab": "n/a"}}, "word_list['ab'] is 'n/a'"),
        ({"word_list": ["aa"], "word_scores": ["1"]}, "word_scores[0] is '1'"),
        ({"word_list": FITNESS, "word_scores": [1] * 5}, "leave out word_scores"),
        ({"dictionary": "en", "avoid": ["ab", 7]}, "avoid[1] is 7"),
        ({"dictionary": "en", "avoid": TABLE}, "avoid takes a list or one column"),
        ({"dictionary": "en", "spelling": True}, "spelling takes the words"),
        ({"dictionary": "en", "end": 11}, "end is 11"),
        ({"dictonary": "en"}, "dictonary"),
    ],
)
def test_a_mistaken_argument_is_named_with_its_index(client, options, cause):
    with pytest.raises((TypeError, ValueError), match=re.escape(cause)):
        client.length(**{"begin": "aa", "end": "cc"} | options)


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        (["v1", "v2"], "pairs[0] is 'v1'"),
        ([("cold", "cord", "warm")], "each pair"),
        ([("aa", "ab")] * 300 + [("aa", None)], "pairs[300][1] is None"),
        ([{"begin": "aa", "end": "ab"}], "pairs[0] is {"),
        (TABLE.assign(sd=1), "a table of 3 columns"),
    ],
)
def test_a_mistaken_pair_is_named_with_its_index(client, pairs, cause):
    with pytest.raises((TypeError, ValueError), match=re.escape(cause)):
        list(client.batch_length(pairs, dictionary="en"))


def test_a_begin_word_outside_the_list_is_warned_of(client):
    with pytest.warns(UnlistedWordWarning, match="'AZ'") as warned:
        assert client.count("AZ", "CC", word_list=SERIES).count == 1
        list(client.batch_length([("AA", "CC"), ("AZ", "CC"), ("AY", "CC")], word_list=SERIES))
    assert [warning.filename for warning in warned] == [__file__] * 2
    with warnings.catch_warnings(action="error"):
        client.count(" aA", "CC", word_list=SERIES)


def test_a_typo_gets_suggestions_in_the_callers_spelling_and_no_warning(client):
    with warnings.catch_warnings(action="error"):
        answer = client.neighbors("Huas", word_list=["Haus", "Maus"], spelling=True)
    assert (answer.word, answer.listed, answer.suggestions) == ("Huas", False, ["Haus"])


def test_entries_that_become_one_word_are_warned_of(client):
    with pytest.warns(UserWarning, match="'ac' is in the list twice"):
        client.count("AA", "CC", word_list=FITNESS | {"ac": 9})
    with pytest.warns(UserWarning, match="the two ends are one word"):
        client.count("ab", "AB", word_list=["ab", "aB", "Ab", "AB"])


def test_pairs_go_by_their_names_and_may_be_records(client):
    named = pd.DataFrame({"end": ["CC"], "day": [1], "begin": ["AA"]})
    for pairs in [named, named[["end", "begin"]], named[["begin", "end"]].to_records(index=False)]:
        assert [
            each.length for each in client.batch_length(pairs, word_list=SERIES, uphill=True)
        ] == [3]


def test_a_stream_gives_its_whole_table_again_or_none(client):
    near = client.distances("CC", word_list=SERIES)
    assert len(near.to_pandas()) == len(near.to_pandas()) == 4
    begun = client.distances("CC", word_list=SERIES)
    next(begun)
    with pytest.raises(RuntimeError, match="has been read"):
        begun.to_pandas()
