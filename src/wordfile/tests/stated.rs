//! Options, which are obeyed or refused, and never passed over.

use super::*;

#[test]
fn a_stated_format_is_obeyed() {
    for (format, text, words) in [
        ("lines", "2\ncat\ncot\n", "2 cat cot"),
        ("lines", "word\ncat", "cat word"),
        ("lines header=true", "animal\ncat", "cat"),
        ("commas", "cat,cot\ndot,42", "42 cat cot dot"),
        ("words", "ice cream\ncat", "cat cream ice"),
        ("definitions", "cat: a pet\ncot\ta bed\ndot, n.", "cat cot dot"),
        ("csv", "word\ncat", "cat"),
        ("csv", "word;score\ncat;1,5", "cat=1.5"),
        ("tsv", "cat\t1\ncot\t2", "cat=1 cot=2"),
        ("spaces", "cat 1\ncot 2", "cat=1 cot=2"),
        ("json", "['cat']", "cat"),
    ] {
        assert_reads_with(&format!("format={format}"), text, words, &[]);
    }
    assert_reads_with("format=lines", "a=b\n", "a=b", &[]);
    assert_refused_with("format=json", "cat\ncot", "line 1: starts as JSON");
    assert_refused_with("format=lines word=a", "cat", "has no columns in this format");
}

#[test]
fn columns_are_stated_by_name_or_number() {
    for separator in [",", ", ", ";", "\t", "|", " "] {
        let text = "n from To 2020\n1 cat cot 0.5\n2 dot dog 7\n".replace(' ', separator);
        assert_reads_with("word=to score=2020", &text, "cot=0.5 dog=7", &[]);
        assert_reads_with("word=from word=To score=none", &text, "cat cot dog dot", &[]);
        assert_reads_with("word=2 score=4 header=true", &text, "cat=0.5 dot=7", &[]);
        assert_reads_with("word=from score=n where=2020=7", &text, "dot=2", &[]);
        assert_reads_with("word=from", &text, "cat dot", &["column \"2020\" are left out"]);
        assert_refused_with("word=too", &text, "has no column \"too\"; there are \"n\", \"from\"");
    }
    assert_reads_with("word=animal", "My pets\nanimal\ncat\n", "cat", &["line 1"]);
    assert_reads_with("word=1", "cat\ncot\n", "cat cot", &[]);
    assert_reads_with("word=2 header=false", "a,word\nb,cat\n", "cat word", &[]);
    assert_reads_with("word=1 score=2 where=3=x", "cat,1,y\ncot,2,x\n", "cot=2", &[]);
    assert_reads_with("word=1 score=2 where=3=x", "cat,NA,x\ncot,2,y\n", "cat", &[]);
    assert_reads_with("word=b", "a b\ncat cot\n", "cot", &[]);
    assert_reads_with("score=b", "word,a,b\ncat,1,2\n", "cat=2", &[]);
    assert_refused_with("word=3", "cat,1\ncot,2", "has no column \"3\"; there are 1 to 2");
    assert_refused_with("word=a", "a,a\ncat,cot", "has two columns \"a\"");
    assert_refused_with("word=a score=1", "a,b\ncat,1", "cannot be both words and scores");
    assert_refused_with("where=set=a", "set,word\nA,cat", "has no row that meets");
    assert_refused_with("word=a score=b", "a,b\ncat,high", "line 2: the score \"high\"");
}

#[test]
fn a_range_of_columns_is_joined_into_one_word() {
    let text = "id,a,b,c,growth\nv1,A,C,G,0.5\nv2,A,T,G,2";
    assert_reads_with("word=2-4", text, "acg=0.5 atg=2", &[]);
    assert_reads_with("word=2-3 score=none", text, "ac at", &[]);
    assert_reads_with("word=1-2 header=true", "1-2,x\ncat,y", "cat", &[]);
    assert_refused_with("word=2-9", text, "has no column \"2-9\"");
    assert_refused_with("word=2-4", text.replace('T', ""), "line 3: lacks a part of its word");
}

#[test]
fn replicates_may_be_merged() {
    let text = "sequence,fitness\nAA,1.0\nAC,1.5\nAC,0.25\nAC,NA\nAC,0.5\nCC,2\nCC,2\nGG,1\nGG,2\n";
    assert_reads_with("repeats=highest", text, "aa=1 ac=1.5 cc=2 gg=2", &[]);
    assert_reads_with("repeats=mean", text, "aa=1 ac=0.75 cc=2 gg=1.5", &[]);
    assert_reads_with("repeats=median", text, "aa=1 ac=0.5 cc=2 gg=1.5", &[]);
    let drugs = "sequence,drug,fitness\nAA,x,1\nAA,y,3\n";
    assert_reads_with("repeats=mean", drugs, "aa=2", &[]);
    let replicated = format!("{drugs}AA,y,5\n");
    assert_refused_with("repeats=mean", &replicated, "give --where drug=x");
    assert_reads_with("repeats=mean where=drug=x where=drug=y", replicated, "aa=3", &[]);
}
