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
from wordladder import AsyncClient, Client, Outcome, UnlistedWordWarning, WordLadderError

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


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_dictionary_that_keeps_case_keeps_its_spellings_apart(servers, tmp_path):
    words = ["Ab", "ab", "AB", "aB"]
    (tmp_path / "loci.txt").write_text("\n".join(words))
    catalog = 'version = 1\n[dictionaries.loci]\nfile = "loci.txt"\nkeep-case = true'
    (tmp_path / "catalog.toml").write_text(catalog)
    spec = {"flags": ["--catalog", tmp_path / "catalog.toml"], "folder": "cube8"}
    with servers.new(spec) as server, Client(server.address) as client:
        ladders = list(client.all_ladders("ab", "AB", dictionary="loci", spelling=words))
    assert ladders == [["ab", "Ab", "AB"], ["ab", "aB", "AB"]]


ASSAY = pd.DataFrame(
    [
        ("AA", 0.0, "wild type"),
        ("Ac", 1.0, "low"),
        ("CA", 3.0, "high"),
        ("CC", 0.5, "valley"),
        ("GA", 3.0, "as high"),
    ],
    columns=["variant", "fitness", "label"],
)
ASSAYED = {"word_list": ASSAY[["variant", "fitness"]], "spelling": True}


def joined(frame):
    both = frame.merge(ASSAY, left_on="word", right_on="variant", validate="many_to_one")
    assert len(both) == len(frame)
    return both


def test_peaks_join_back_with_a_row_for_each_word_of_a_plateau(client):
    peaks = joined(client.peaks(with_basins=True, **ASSAYED).to_pandas())
    assert peaks[["peak", "label", "peak_score", "basin"]].to_numpy().tolist() == [
        [0, "high", 3, 4],
        [0, "as high", 3, 4],
        [1, "low", 1, 3],
    ]
    assert list(client.peaks(**ASSAYED).to_pandas()) == ["peak", "word", "peak_score"]


def test_a_climb_joins_back(client, address):
    async def climb():
        async with AsyncClient(address) as other:
            return await other.climb("aa", max_ladders=9, **ASSAYED)

    walk = client.climb("aa", max_ladders=9, **ASSAYED)
    assert walk == asyncio.run(climb())
    visits = joined(walk.visits.to_pandas())
    assert visits["score"].equals(visits["fitness"])
    ends = visits[visits["stops"]].set_index("label")["chance"].to_dict()
    assert ends == pytest.approx({"high": 3 / 7, "as high": 3 / 7, "low": 1 / 7})
    steps = joined(walk.ladders.to_pandas())
    heights = steps.pivot(index="ladder", columns="step", values="fitness")
    assert heights.to_numpy().tolist() == [[0, 3], [0, 3], [0, 1]]
    assert steps.groupby("ladder")["chance"].first().tolist() == pytest.approx(
        [3 / 7, 3 / 7, 1 / 7]
    )


def test_an_empty_landscape_table_has_the_types_of_a_full_one(client):
    def tables(most):
        walk = client.climb(max_ladders=most, max_words=most, **ASSAYED)
        parts = [client.peaks(limit=most, with_basins=True, **ASSAYED), walk.ladders, walk.visits]
        return [joined(part.to_pandas()) for part in parts]

    for empty, full in zip(tables(0), tables(1), strict=True):
        assert empty.empty and not full.empty and empty.dtypes.equals(full.dtypes)


def test_an_unknown_choice_is_named_with_the_known_ones(client):
    with pytest.raises(ValueError, match="'best'; use one of by-gain, equal, greedy"):
        client.climb(choice="best", **ASSAYED)


def test_words_that_were_read_go_into_other_calls(client):
    text = "sequence,count,log_enrichment\nAA,900,-1\nAC,3,2"
    with pytest.raises(WordLadderError) as caught:
        client.read_words(text)
    tops = {}
    for choice in caught.value.choices:
        read = client.read_words(text, {caught.value.option: choice, "header": True})
        words = {"word_list": read.word_list, "word_scores": read.word_scores}
        assert client.length("AA", "AC", **words).length == 2
        if read.word_scores:
            tops[choice] = [peak.words for peak in client.peaks(**words)]
    assert tops == {"count": [["aa"]], "log_enrichment": [["ac"]]}
    both = client.read_words("a,b\ncat,dog", {"word-column": ["a", "b"]})
    assert both.word_list == ["cat", "dog"]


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


def test_two_scores_for_one_word_are_refused(client):
    replicates = pd.concat([TABLE, TABLE[1:2].assign(fitness=9.0)])
    for words in [FITNESS | {"ac": 9}, replicates]:
        with pytest.raises(WordLadderError, match="ac.") as caught:
            client.count("AA", "CC", word_list=words)
        assert (caught.value.reason, caught.value.field) == ("CONFLICTING_SCORES", "word_scores")
    means = replicates.groupby("variant")["fitness"].mean()
    for words in [means, FITNESS | {"ac": 0.5, "ca": None}]:
        assert client.count("AA", "CC", word_list=words).count == 2


def test_ends_that_become_one_word_are_warned_of(client):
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


PAIRS = [("COLD", "warm"), ("cat", "dog"), ("bär", "bar"), ("cold", "qqqq"), ("a", "a")] * 500
BEGINS, ENDS = map(list, zip(*PAIRS, strict=True))
IN_CHUNKS = pyarrow.chunked_array([BEGINS[:7], [], BEGINS[7:]], pyarrow.string())


@pytest.mark.parametrize(
    "pairs",
    [
        pyarrow.table({"end": ENDS, "par": range(len(ENDS)), "begin": BEGINS}),
        pyarrow.table({"a": ["x", *BEGINS], "b": ["y", *ENDS]}).slice(1),
        {"begin": IN_CHUNKS, "end": np.array(ENDS)},
        pyarrow.record_batch({"a": pyarrow.array(BEGINS).dictionary_encode(), "b": ENDS}),
        pd.DataFrame(PAIRS),
        pd.DataFrame(PAIRS, dtype="category"),
        polars.DataFrame({"from": BEGINS, "to": ENDS}),
        np.array(PAIRS),
        np.array(PAIRS, object),
        {"begin": BEGINS, "end": ENDS},
    ],
)
def test_columns_of_pairs_get_the_answers_of_a_list(client, pairs):
    expected = list(client.batch_length(PAIRS, dictionary="en", with_counts=True))
    assert [(each.length, each.count) for each in expected[::3][:2]] == [(5, 6), (0, 0)]
    answers = client.batch_length(pairs, dictionary="en", with_counts=True)
    rows = [(each.length, each.outcome, each.count) for each in expected]
    assert list(zip(*answers.to_numpy(), strict=True)) == rows
    assert answers.to_arrow().to_pylist() == [
        {"length": length, "outcome": outcome.name, "count": count}
        for length, outcome, count in rows
    ]
    assert client.batch_length(pairs, dictionary="en").to_pandas()["begin"].tolist() == BEGINS


@pytest.mark.parametrize("limit", ["--max-words=700", "--max-request-bytes=4KiB"])
def test_columns_are_cut_to_fit_and_a_bad_pair_has_its_index(servers, limit):
    async def ask(address):
        async with AsyncClient(address) as other:
            return await other.batch_length(np.array(PAIRS), dictionary="en").to_arrow()

    with servers.new({"flags": [limit], "folder": "cube8"}) as server:
        assert asyncio.run(ask(server.address))["length"].to_pylist() == [5, 4, 2, 0, 1] * 500
        with Client(server.address) as client, pytest.raises(WordLadderError) as error:
            client.batch_length(np.array([*PAIRS, ("c t", "cat")]), dictionary="en").to_numpy()
    assert error.value.field == "begin_words[2500]"


def test_odd_columns_are_answered_or_refused_as_a_list_is(client):
    def lengths(begins, ends):
        table = pyarrow.table({"begin": begins, "end": ends})
        return client.batch_length(table, dictionary="en").to_numpy().lengths.tolist()

    assert lengths(["a" * 200, "cat"], ["a" * 200, "cot"]) == [1, 2]
    assert lengths(pyarrow.array([], "str"), pyarrow.array([], "str")) == []
    for begins in [["cat", None], [1, 2]]:
        with pytest.raises(TypeError, match="not a string"):
            lengths(begins, ["cot", "cot"])
    with pytest.raises(WordLadderError, match="control character"):
        client.batch_length(np.array([["cat\0s", "cot"]]), dictionary="en").to_numpy()
    with pytest.raises(ValueError, match="1 begin words, but 2 end words"):
        client.batch_length({"begin": np.array(["cat"]), "end": np.array(["cot", "cut"])})
    with pytest.warns(UnlistedWordWarning):
        answers = client.batch_length(np.array([["cut", "cat"]]), word_list=["cat"]).to_numpy()
    assert (answers.outcomes.tolist(), answers.counts) == ([Outcome.FOUND], None)


def test_a_count_past_63_bits_stays_exact_in_columns(client):
    words = ["a" * 140]
    for at in range(0, 140, 2):
        words += ["b" * at + two + "a" * (138 - at) for two in ["ab", "ba", "bb"]]
    answers = client.batch_length([(words[0], words[-1])], word_list=words, with_counts=True)
    assert answers.to_numpy().counts.tolist() == [2**70]
    assert answers.to_arrow()["count"].to_pylist() == [str(2**70)]
