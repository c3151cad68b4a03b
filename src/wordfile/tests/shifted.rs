//! Rows that do not match their header.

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
        assert_reads(format!("{TOP}{row}\n"), &format!("aa=1 {read}"), &[]);
    }
    let noted = "genotype wt fitness sd note\nAA TRUE 1.0 0.1 wild type\nAC  1.5 0.2 low count\nCC  2.5 0.3 ok\n";
    assert_reads(noted, "aa=1 ac=1.5 cc=2.5", &[]);
    let never_filled = "nt_seq aa_seq WT fitness sigma\n KV  0.1 0.5\n KL  0.3 0.5\n";
    assert_reads_with("word=aa_seq", never_filled, "kl=0.3 kv=0.1", &[]);
    assert_reads("My word scores\ncat  1\ncot  2\n", "cat=1 cot=2", &["line 1"]);
}

#[test]
fn a_row_whose_cells_cannot_be_placed_is_refused() {
    for text in [
        &format!("{TOP}AC 1.5 0.2 ok\n"),
        "genotype,wt,fitness,sd\nAA,TRUE,1.0,0.1\nAC,1.5,0.2\n",
        "genotype\twt\tfitness\nAA\tTRUE\t1.0\nAC\t1.5\n",
        "word pos score\ncat n 1\ncot 2\ndot n 3",
        "seq fitness se\nKV  0.1  0.01\nKL         0.02\n",
        "seq note fitness\nKV ok 0.1\nKL batch 2 again 0.2\n",
        "seq fitness se\nKV 0.1 0.01\nKL 0.1",
        "seq fitness se\nKV 0.1 0.01\nKL 0.1 0.2 0.3\n",
    ] {
        assert_refused(text, "line 3: has ");
        assert_refused(text, "cells, but the table has");
    }
    for text in ["word score note\ncat 1 a\ncot 2\n", "word  score  se\ncat   1      3\ncot   2\n"]
    {
        assert_reads(text, "cat=1 cot=2", &[]);
    }
    assert_reads("word,n,score,sd\ncat,3,1,0.1\ncot,3,2\n", "cat=1 cot=2", &[]);
    let text = "AA TRUE 1.0 0.1\nAC  1.5 0.2\n";
    assert_reads_with("format=spaces header=false word=1 score=3", text, "aa=1 ac=1.5", &[]);
}

#[test]
fn row_numbers_that_the_header_leaves_out_move_no_cell() {
    let text = "\"genotype\" \"fitness\"\n\"1\" \"AA\" 1.0\n\"2\" \"AC\" 1.5\n";
    for separator in [" ", "\t", ","] {
        for stated in ["", "word=genotype"] {
            assert_reads_with(stated, text.replace(' ', separator), "aa=1 ac=1.5", &[]);
        }
    }
    assert_reads("genotype fitness\n1 AA 0.5\n2 AC 2", "aa=0.5 ac=2", &[]);
    assert_reads("genotype fitness\n7 001 0.5\n3 011 2", "001=0.5 011=2", &[]);
    assert_reads("fitness sd\nAA 0.5 0.1\nAC 2 0.1", "aa=0.5 ac=2", &[]);
    assert_reads("fitness\nAA 0.5\nAC 2", "aa=0.5 ac=2", &[]);
}

#[test]
fn tables_may_be_set_out_with_spaces() {
    for text in [
        "seq tag fitness\nKV a 0.1\nKL b 0.3",
        "seq  fitness  se\nKV   0.1      0.01\nKL   0.3      0.02\n",
        "tag sequence score\na KV 0.1\nb KL 0.3",
    ] {
        assert_reads(text, "kl=0.3 kv=0.1", &[]);
    }
    assert_reads("Assay 2024\nseq tag fitness\nKV a 0.1\nKL b 0.3", "kl=0.3 kv=0.1", &["line 1"]);
    assert_refused("Three letter words\ncat 1 2\ncot 3 4", "the scores could be in column");
    assert_reads("KV a 0.1\nKL b 0.3", "kl=0.3 kv=0.1", &[]);
    assert_reads("bat 1\nice cream 5\nhot dog 3", "bat=1", &["2 entries"]);
}

#[test]
fn columns_that_line_up_show_which_cell_is_empty() {
    for text in [
        "seq  fitness  se\nKV   0.1      0.01\nKL            0.02\n",
        "seq\u{a0}\u{a0}fitness\u{a0}se\nKV\u{a0}\u{a0}\u{a0}0.1     0.01\nKL           0.02\n",
        "seq  se    fitness\nKV   0.01  0.1\nKL   0.02\n",
        "seq   se fitness\n KV 0.01     0.1\n KL 0.02\n",
        "id  seq  fitness\nv1  KV   0.1\nv2  KL\n",
        "seq  fitness  note\nKV   0.1      wild type\nKL            low count\n",
        "seq  fitness  se\n---  -------  ----\nKV   0.1      0.01\nKL            0.02\n",
        "  seq  fitness       note\n0  KV      0.1  wild type\n1  KL      NaN        low\n",
    ] {
        assert_reads(text, "kl kv=0.1", &[]);
    }
}

#[test]
fn a_row_that_is_out_of_line_keeps_its_cells() {
    for text in [
        "word    pos     score\ncat     noun    5\nox      n  12\n",
        "rank  word   score\n1     cat    5\n2  ox  12\n",
        "word    score   sd\ncat     5       0.1\nox  12  0.3\n",
        "word    pos     score  note\ncat     noun    5      pet\nox      n 12           big\n",
    ] {
        assert_reads(text, "cat=5 ox=12", &[]);
    }
    assert_reads("word pos score\ncat noun 1\nParis noun\ndog noun 3", "cat=1 dog=3 paris", &[]);
}

#[test]
fn a_row_that_lacks_a_number_does_not_set_the_width_of_its_table() {
    let text = "KV   0.1  0.01\nKL        0.02\nKA   1.5  0.03\n";
    assert_refused(text, "the scores could be in column");
    assert_reads_with("score=2", text, "ka=1.5 kl kv=0.1", &[]);
}

#[test]
fn spare_words_belong_to_a_cell_of_text() {
    assert_reads("word n note sd\ncat 7 ok 0.1\ncot 3 see the notes 0.2", "cat=7 cot=3", &[]);
    assert_reads("id word note\n1 cat a pet\n2 cot a bed", "cat cot", &[]);
    assert_reads("id word score\nv1 cat 7\nv2 ice cream 3", "cat=7", &["line 3"]);
    let quoted = "'word' 'score' 'note'\n'1' 'cat' 7 ''\n'2' 'cot' 3 'a bed'".replace('\'', "\"");
    assert_reads(quoted, "cat=7 cot=3", &[]);
}

#[test]
fn prose_above_or_below_a_table_is_left_out() {
    for table in [
        "cat 7\ncot 3",
        "cat  7\ncot  3",
        "1  cat  7\n2  cot  3",
        "id term zipf\nv1 cat 7\nv2 cot 3",
        "id,term,zipf\n1,cat,7\n2,cot,3",
    ] {
        for title in ["Results of assay 3", "My long list"] {
            assert_reads(format!("{title}\n{table}"), "cat=7 cot=3", &[title]);
        }
        assert_reads(format!("{table}\n\nEnd of list"), "cat=7 cot=3", &["End of list"]);
    }
    assert_reads("My word list\nid term zipf\nv1 cat 7\nv2 cot 3", "cat=7 cot=3", &["line 1"]);
    assert_reads_with("header=true", "thing zipf\ncat 7\ncot 3", "cat=7 cot=3", &[]);
    assert_reads("word pos count\nParis n 5\nOslo n\nBern n 2", "bern=2 oslo paris=5", &[]);
    assert_reads("APE 1e-05\nCUP 6e-05\nOAR NA", "ape=0.00001 cup=0.00006 oar", &[]);
}

#[test]
fn stray_quotation_marks_lose_no_rows() {
    for notes in [["\"a pet", "x", "5\" long"], ["\"a pet", "x", "y"], ["x", "y", "\"open"]] {
        let [a, b, c] = notes;
        let text = format!("word\tscore\tnote\ncat\t1\t{a}\n\"cot\"\t2\t{b}\ndot\t3\t{c}\n");
        assert_reads(text, "cat=1 cot=2 dot=3", &[]);
        let text = format!("word\tnote\tscore\ncat\t{a}\t1\ncot\t{b}\t2\ndot\t{c}\t3\n");
        assert_reads(text, "cat=1 cot=2 dot=3", &[]);
    }
    assert_reads("word\tscore\tnote\ncat\t1\t\"a\npet\"\ndot\t3\t\n", "cat=1 dot=3", &[]);
    assert_reads(
        "word,score,note\ncat,1,\"a\ncot,2,b\"\n",
        "cat=1",
        &["line 2 opens a quoted cell"],
    );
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
        assert_refused(text, "line 3: has a quotation mark that is never closed");
    }
    assert_reads("word,score,note\ncold,1,5\"", "cold=1", &[]);
    assert_reads("word,score,note\ncold,1,\"a\nb\n\"", "cold=1", &[]);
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
