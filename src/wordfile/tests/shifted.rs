//! Rows that do not match their header, and scores that could be lost or merged unnoticed.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;

const TOP: &str = "genotype wt fitness sd note\nAA TRUE 1.0 0.1 ok\n";

#[test]
fn a_cell_that_is_empty_or_has_spaces_moves_no_other() {
    for (row, read) in [
        ("AC  1.5 0.2 ok", "ac=1.5"),
        ("AC TRUE  0.2 ok", "ac"),
        ("AC  1.5  ", "ac=1.5"),
        ("AC TRUE 1.5 0.2 needs more work", "ac=1.5"),
        ("AC  1.5 0.2 very good", "ac=1.5"),
        ("AC  1.5 0.2 needs more work", "ac=1.5"),
        ("AC \"not known\" 1.5 0.2 ok", "ac=1.5"),
    ] {
        for origin in ["", "catalog"] {
            assert_reads_with(origin, format!("{TOP}{row}\n"), &format!("aa=1 {read}"), &[]);
        }
    }
    let noted = "genotype wt fitness sd note\nAA TRUE 1.0 0.1 wild type\nAC  1.5 0.2 low count\nCC  2.5 0.3 ok\n";
    assert_reads(noted, "aa=1 ac=1.5 cc=2.5", &[]);
    let never_filled = "nt_seq aa_seq WT fitness sigma\n KV  0.1 0.5\n KL  0.3 0.5\n";
    assert_reads_with("catalog word=aa_seq", never_filled, "kl=0.3 kv=0.1", &[]);
    assert_reads("My word scores\ncat  1\ncot  2\n", "cat=1 cot=2", &["line 1"]);
}

#[test]
fn a_row_whose_cells_cannot_be_placed_is_refused() {
    for text in [
        &format!("{TOP}AC 1.5 0.2 ok\n"),
        "genotype,wt,fitness,sd\nAA,TRUE,1.0,0.1\nAC,1.5,0.2\n",
        "genotype\twt\tfitness\nAA\tTRUE\t1.0\nAC\t1.5\n",
        "word pos score\ncat n 1\ncot 2\ndot n 3",
        "seq  fitness  se\nKV   0.1      0.01\nKL            0.02\n",
        "seq fitness se\nKV 0.1 0.01\nKL 0.1 0.2 0.3\n",
    ] {
        assert_refused(text, "line 3: has ");
        assert_refused_with("catalog", text, "cells, but the header has");
    }
    for text in ["word score note\ncat 1 a\ncot 2\n", "word  score  se\ncat   1      3\ncot   2\n"]
    {
        assert_reads(text, "cat=1 cot=2", &["line 3 is short"]);
    }
}

#[test]
fn a_short_row_of_a_csv_or_an_empty_cell_with_no_header_is_never_shifted_in_silence() {
    assert_reads("word,n,score,sd\ncat,3,1,0.1\ncot,3,2\n", "cat=1 cot=2", &["line 3 is short"]);
    assert_reads("word,score,note\ncat,1,a\ncot,2\n", "cat=1 cot=2", &[]);
    let (stated, text) =
        ("format=spaces header=false word=1 score=3", "AA TRUE 1.0 0.1\nAC  1.5 0.2\n");
    assert_refused_with(stated, text, "line 2: seems to have an empty cell");
    assert_reads_with(stated, text.replace("  ", " NA "), "aa=1 ac=1.5", &[]);
}

#[test]
fn row_numbers_that_the_header_leaves_out_move_no_cell() {
    let text = "\"genotype\" \"fitness\"\n\"1\" \"AA\" 1.0\n\"2\" \"AC\" 1.5\n";
    for separator in [" ", "\t", ","] {
        for stated in ["", "catalog word=genotype"] {
            assert_reads_with(stated, text.replace(' ', separator), "aa=1 ac=1.5", &[]);
        }
    }
}

proptest! {
    #[test]
    fn single_spaces_read_as_commas_do(rows in vec(any::<[bool; 4]>(), 1..40)) {
        let cells = |(at, filled): (usize, &[bool; 4])| {
            let score = format!("{at}.5");
            let rest = ["TRUE", &score, "0.25", "ok"].into_iter().zip(filled);
            let rest = rest.map(|(cell, &is_filled)| if is_filled { cell } else { "" });
            format!("{} {}\n", "C".repeat(at + 1), rest.collect::<Vec<_>>().join(" "))
        };
        let text = TOP.to_owned() + &rows.iter().enumerate().map(cells).collect::<String>();
        let words = |text: &str| read_as(text, "txt").map(|(words, _)| words);
        prop_assert_eq!(words(&text), words(&text.replace(' ', ",")));
    }
}

#[test]
fn a_space_after_every_line_moves_no_cell() {
    let text = "word kept score \ncold TRUE 1 \nwarm  2 \nward TRUE 3 \n";
    assert_eq!(
        read_as(text, "txt").map(|(words, _)| words),
        read_as("word,kept,score\ncold,TRUE,1\nwarm,,2\nward,TRUE,3\n", "txt")
            .map(|(words, _)| words)
    );
}

#[test]
fn a_file_that_stops_inside_quotation_marks_is_refused() {
    for text in [
        "word,score\n\"cold\",1\n\"wa",
        "word;score\ncold;1\nwarm;\"1,",
        "word\tscore\n\"cold\"\t1\n\"wa",
        "\"word\"\n\"cold\"\n\"wa",
    ] {
        assert_refused(text, "line 3: ends inside quotation marks");
    }
    assert_reads("word,score,note\ncold,1,5\"", "cold=1", &[]);
    assert_reads("word,score,note\ncold,1,\"a\nb\n\"", "cold=1", &[]);
}

#[test]
fn json_keeps_the_scores_that_a_table_would() {
    for text in [
        r#"[{"sequence":"aa","fitness":1.5},{"sequence":"ac","fitness":null}]"#,
        r#"{"sequence":["aa","ac"],"fitness":[1.5,null]}"#,
        "{\"sequence\":\"aa\",\"fitness\":1.5}\n\n{\"sequence\":\"ac\"}\n",
    ] {
        assert_reads_with("catalog word=sequence", text, "aa=1.5 ac", &[]);
        assert_reads_with("word=sequence score=none", text, "aa ac", &[]);
        assert_reads_with(
            "word=sequence",
            text.replace("fitness", "y"),
            "aa ac",
            &["give --score-column y"],
        );
    }
    assert_reads_with("word=sequence", r#"{"sequence":"aa","fitness":1.5}"#, "aa=1.5", &[]);
    assert_refused(r#"{"word":"bat","count":5}"#, "--word-column word");
}

#[test]
fn replicates_keep_the_highest_score_aloud_or_an_average() {
    let text = "sequence,fitness\nAA,1.0\nAC,1.5\nac,0.25\nAC,NA\nAC,0.5\nCC,2\nCC,2\nGG,1\nGG,2\n";
    assert_reads(
        text,
        "aa=1 ac=1.5 cc=2 gg=2",
        &["highest: 2, such as \"ac\"; to choose, give --repeats mean"],
    );
    assert_reads_with("catalog", text, "aa=1 ac=1.5 cc=2 gg=2", &["set repeats = \"mean\""]);
    assert_reads_with("repeats=highest", text, "aa=1 ac=1.5 cc=2 gg=2", &[]);
    assert_reads_with("repeats=mean", text, "aa=1 ac=0.75 cc=2 gg=1.5", &[]);
    assert_reads_with("repeats=median", text, "aa=1 ac=0.5 cc=2 gg=1.5", &[]);
}
