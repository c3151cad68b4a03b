//! An error names the options that read the file, and they do.

use super::*;

#[test]
fn the_options_that_an_error_names_read_the_file() {
    for (text, advice, stated, words) in [
        (
            r#"[{"word":"bat","count":5}]"#,
            r#"keys "word", "count"; give --word-column word --score-column count"#,
            "word=word score=count",
            "bat=5",
        ),
        (
            "{\"id\":\"a\",\"w\":\"bat\"}\n{\"id\":\"b\",\"w\":\"bet\"}",
            "give --word-column w,",
            "word=w",
            "bat bet",
        ),
        (
            r#"{"genotypes":["01"],"phenotypes":[2]}"#,
            "give --word-column genotypes --score-column phenotypes",
            "word=genotypes score=phenotypes",
            "01=2",
        ),
        (
            r#"{"tags":[],"data":{"all.v1":["bat"]}}"#,
            "give --within data.all.v1",
            "within=data.all.v1",
            "bat",
        ),
        (r#"{"words":[{"w":"bat"}]}"#, "give --within words", "within=words word=w", "bat"),
        (
            "seq,fit,sd\nAA,1,2\n",
            r#"give --score-column fit, or the other; the columns are "seq", "fit", "sd""#,
            "score=fit",
            "aa=1",
        ),
        ("PIN\ta fastener\nPEN\ta tool\n", "give --word-column 1", "word=1", "pen pin"),
    ] {
        assert_refused(text, advice);
        assert_refused_with("folder", text, "list the file in a catalog with");
        assert_reads_with(stated, text, words, &[]);
    }
    assert_refused_with("within=dta", r#"{"data":[]}"#, r#"has no key "dta"; there are "data""#);
    assert_refused_with("within=data", "bat\n", "is not JSON");
}

#[test]
fn words_that_mostly_have_digits_or_signs_are_warned_of() {
    let warning = ["digits or signs as letters in 2 words, the first at line 1: \"abaci+1\""];
    assert_reads_with(
        "format=lines",
        "abaci+1\naback+2\nabaft\n",
        "abaci+1 aback+2 abaft",
        &warning,
    );
    assert_reads("it's\nx-ray\nAC*\n0101\nr2d2\n", "0101 ac* it's r2d2 x-ray", &[]);
}
