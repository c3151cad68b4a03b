//! Options, which are obeyed or refused, and never passed over.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;

#[test]
fn a_stated_format_is_obeyed() {
    for (format, text, words) in [
        ("lines", "2\ncat\ncot\n", "2 cat cot"),
        ("lines", "word\ncat", "cat word"),
        ("lines header=true", "animal\ncat", "cat"),
        ("commas", "cat,cot\ndot,42", "42 cat cot dot"),
        ("csv", "word\ncat", "cat"),
        ("csv", "word;score\ncat;1,5", "cat=1.5"),
        ("tsv", "cat\t1\ncot\t2", "cat=1 cot=2"),
        ("spaces", "cat 1\ncot 2", "cat=1 cot=2"),
        ("json", "['cat']", "cat"),
    ] {
        assert_reads_with(&format!("catalog format={format}"), text, words, &[]);
    }
    assert_reads_with("catalog format=lines", "a=b\n", "a=b", &["as letters"]);
    assert_refused_with("format=json", "cat\ncot", "line 1: starts as JSON");
    assert_refused_with("format=lines word=a", "cat", "has no column \"a\" in this format");
}

#[test]
fn a_stated_encoding_is_not_guessed_at() {
    assert_reads_with("encoding=windows-1251", b"\xea\xee\xf2", "кот", &[]);
    assert_reads_with("encoding=utf-16le", utf16("кот", u16::to_le_bytes), "кот", &[]);
    assert_reads_with("catalog", utf16("\u{feff}кот", u16::to_be_bytes), "кот", &[]);
    assert_refused_with("encoding=utf-8", b"bar\rb\xe4r", "line 2: is not UTF-8; give --encoding");
    assert_refused_with("catalog", b"bar\nb\xe4r", "line 2: is not UTF-8; set encoding");
}

#[test]
fn columns_are_stated_by_name_or_number() {
    for separator in [",", ", ", ";", "\t", "|", " "] {
        let text = "n from To 2020\n1 cat cot 0.5\n2 dot dog 7\n".replace(' ', separator);
        assert_reads_with("catalog word=to score=2020", &text, "cot=0.5 dog=7", &[]);
        assert_reads_with("catalog word=from word=To score=none", &text, "cat cot dog dot", &[]);
        assert_reads_with("catalog word=2 score=4 header=true", &text, "cat=0.5 dot=7", &[]);
        assert_reads_with("catalog word=from score=n where=2020:7", &text, "dot=2", &[]);
        assert_reads_with("catalog word=from", &text, "cat dot", &["column \"n\" are left out"]);
        assert_refused_with("word=too", &text, "has no column \"too\"; there are \"n\", \"from\"");
    }
    assert_reads_with("word=animal", "My pets\nanimal\ncat\n", "cat", &["line 1"]);
    assert_reads_with("word=1", "cat\ncot\n", "cat cot", &[]);
    assert_reads_with("catalog word=2 header=false", "a,word\nb,cat\n", "cat word", &[]);
    assert_reads_with("catalog word=1 score=2 where=3:x", "cat,1,y\ncot,2,x\n", "cot=2", &[]);
    assert_reads_with("catalog word=b", "a b\ncat cot\n", "cot", &[]);
    assert_reads_with("score=b", "word,a,b\ncat,1,2\n", "cat=2", &[]);
    assert_refused_with("word=3", "cat,1\ncot,2", "has no header and no column \"3\"");
    assert_refused_with("word=a", "a,a\ncat,cot", "has two columns \"a\"");
    assert_refused_with("word=a score=1", "a,b\ncat,1", "cannot be both words and scores");
    assert_refused_with("where=set:a", "set,word\nA,cat", "has no row that meets");
    assert_refused_with("word=a score=b", "a,b\ncat,high", "line 2: the score \"high\"");
}

#[test]
fn json_keys_are_columns() {
    let text = "[{'w':'cat','n':1,'set':1},\n{'w':'cot','set':2},\n{'w':'dot','n':'2','set':1}]";
    assert_reads_with("catalog word=w score=n", text, "cat=1 cot dot=2", &[]);
    assert_reads_with("catalog word=w where=set:1", text, "cat dot", &["\"n\" are left out"]);
    assert_reads_with("catalog word=b", r#"{"a":["cat"],"b":["cot"]}"#, "cot", &[]);
    assert_refused_with("word=w score=m", text, "has the key \"m\"");
    assert_refused_with("word=w score=w", text, "line 1: the score \"cat\" is not a number");
    assert_refused_with("word=w where=set:3", text, "has no entry that meets");
    assert_refused_with("word=w", "[{'w':'cat'},\n{}]", "line 2: entry 2 has no \"w\"");
    assert_refused_with("score=n", "{'words':['cat'],'n':[]}", "differ in length");
    assert_refused_with("score=n", "{'cat':1}", "its columns are \"key\"");
    assert_refused_with("where=a:b", "{'cat':1}", "not a list of objects");
}

#[test]
fn a_catalog_reads_what_is_plain_and_refuses_the_rest() {
    for text in ["cat 1\ncot 2", "word,score\ncat,1\ncot,2", "  1 cat\n  2 cot"] {
        assert_reads_with("catalog", text, "cat=1 cot=2", &[]);
    }
    assert_reads_with("catalog", "My words\ncat\n", "cat", &["skipped 1"]);
    for (text, way_out) in [
        ("thing,value\ncat,1", "set header = true"),
        ("word,length\ncat,3", "set score-column = \"none\""),
        ("word,note\ncat,10%", "set score-column = \"none\""),
        ("word,a,b\ncat,1,2", "set score-column = \"a\""),
        ("word,sequence\ncat,acg", "set word-column = \"word\""),
        ("Level 1\nbat\nbet\nLevel 2\nbit\n", "set score-column = \"2\", or the format"),
        ("cat,n,1\ncot,n,2", "set word-column = \"1\""),
        ("cat=1\ncot=2", "set format = \"lines\""),
    ] {
        assert_refused_with("catalog", text, way_out);
    }
}

const PIECES: [&str; 30] = [
    "a", "bär", "İ", "word", "score", "x =", "1", "2", "0,5", "NA", "\n", "\n", "\n", "'a'", ",",
    ",", ";", "\t", " ", " ", "\"", "'", "#", "//", "/*", "[", "]", "{", "}", ":",
];
const STATED: [&str; 13] = [
    "catalog",
    "format=csv",
    "format=spaces",
    "format=json",
    "format=definitions",
    "header=true",
    "header=false",
    "word=a",
    "word=2",
    "score=1",
    "score=none",
    "where=1:a",
    "where=word:1",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        cases: ProptestConfig::default().cases.max(20_000),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_and_options_give_words_or_an_error(
        pieces in vec(select(&PIECES[..]), 0..20),
        stated in subsequence(&STATED[..], 0..4),
    ) {
        match outcome(read(pieces.concat().as_bytes(), None, &options(&stated.join(" ")))) {
            Ok((words, _)) => prop_assert!(!words.is_empty()),
            Err(error) => prop_assert!(error.contains("; ") && !error.contains('\n'), "{}", error),
        }
    }
}
