//! Files that are easy to misread. Each is read right, or warns of the option that reads it right.

use super::*;

#[test]
fn invisible_characters_are_dropped_but_joiners_stay() {
    assert_reads("cat\nco\u{ad}t\ndot", "cat cot dot", &[]);
    assert_reads("wo\u{200b}rd,score\nc\u{2060}a\u{feff}t,1\u{200b}", "cat=1", &[]);
    assert_reads(r#"["co\u00adt"]"#, "cot", &[]);
    assert_reads("a\u{200c}b\na\u{200d}b", "a\u{200c}b a\u{200d}b", &[]);
}

#[test]
fn lists_in_source_code_are_read() {
    for text in [
        "export const WORDS = [\n \"cat\",\n \"cot\",\n]",
        "export const WORDS: readonly string[] = [\n 'cat', // a pet\n /* 'dog', */ \"cot\",\n] as const;\n",
        "/**\n * The [words].\n */\nimport { x } from 'y';\n\nexport default [ // all\n 'cat', 'cot'];",
        "'use strict';\nconst words =\n  new Set(['cat', 'cot']);\nmodule.exports = { words };\n",
        "\"\"\"Words.\"\"\"\nWORDS: list[str] = [  # it's all\n    'cat',  # a \"pet\"\n    'cot',\n]\n",
        "WORDS = {'cat', 'cot'}",
        "pub const WORDS: [&str; 2] = [\"cat\", \"cot\"];",
        "const WORDS: &[&str] = &[\"cat\", \"cot\"];",
        "package words\n\nvar All = []string{\n\t\"cat\",\n\t\"cot\",\n}\n",
        "public class W {\n  static String[] ALL = new String[] {\"cat\", \"cot\"};\n}\n",
        "export default { words: ['cat', 'cot'], }",
    ] {
        assert_reads(text, "cat cot", &[]);
    }
    assert_reads(r#"["c#", 'it\'s', "a//b"]"#, "a//b c# it's", &[]);
    assert_refused("A = ['cat']\nB = [ // more\n'cot']", "line 2: starts a second list");
    assert_refused("['cat']\ncot\n", "line 2: starts as JSON, but at column 1: trailing");
    assert_refused("W = [\n'cat',\n'cot'", "starts as JSON");
    assert_refused("[".repeat(100_000), "nesting depth");
    assert_reads("word,note\ncat,x=['a']\n", "cat", &[]);
}

#[test]
fn a_count_may_come_first() {
    assert_reads("   9 cat\n   4 cot\n   2 dot", "cat=9 cot=4 dot=2", &[]);
    assert_reads("12\tword\n10\tnull\n10\tcat\n", "cat=10 null=10 word=12", &[]);
    assert_reads("1 cat\n2 cot\n3 dot", "cat=1 cot=2 dot=3", &["--score-column none"]);
    assert_reads("101 9\n110 4", "101=9 110=4", &[]);
    assert_reads("9 101\n4 110", "4=110 9=101", &["give --word-column 2"]);
    assert_reads_with("word=2 score=1", "9 101\n4 110", "101=9 110=4", &[]);
    assert_refused("001 wild\n011 mutant", "could both be the words");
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
    assert_refused("Three letter words\ncat 1 2\ncot 3 4", "could both be the scores");
    assert_refused("ice cream 5", "has no words");
    assert_reads("KV a 0.1\nKL b 0.3", "kl=0.3 kv=0.1", &["column 2 is left out"]);
    assert_reads("bat 1\nice cream 5\nhot dog 3", "bat=1", &["only 1 of 3", "2 entries"]);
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
fn gzip_may_be_padded_with_zeros() {
    assert_reads([gzip(b"cat\n"), gzip(b"cot\n"), vec![0; 512]].concat(), "cat cot", &[]);
    assert_refused([gzip(b"cat\n"), b"\0more than padding".into()].concat(), "damaged gzip");
}

/// With no options, `text` gives the words `guessed` and a warning. A catalog refuses it. With
/// the options `stated`, it gives the words `meant` and no warning anywhere.
#[track_caller]
fn assert_ambiguous(text: &str, guessed: &str, warnings: &[&str], stated: &str, meant: &str) {
    assert_reads(text, guessed, warnings);
    assert_refused_with("catalog", text, "a catalog takes no guess");
    assert_reads_with(stated, text, meant, &[]);
    assert_reads_with(&format!("catalog {stated}"), text, meant, &[]);
}

#[test]
fn ids_are_taken_aloud() {
    let text = "id,aa_seq,fitness\nvx,AAA,1\nvy,AAC,2\nvz,ACC,3";
    let warning = "column \"id\" is taken as the words, and column \"aa_seq\" is not; give --word-column aa_seq";
    assert_ambiguous(text, "vx=1 vy=2 vz=3", &[warning], "word=aa_seq", "aaa=1 aac=2 acc=3");
    assert_reads_with(
        "folder",
        text,
        "vx=1 vy=2 vz=3",
        &["in a catalog with word-column = \"aa_seq\""],
    );
    for stated in ["score=none", "word=word"] {
        let warning = "column \"id\" is taken as the scores";
        assert_ambiguous("id,word\n7,cat\n3,cot", "cat=7 cot=3", &[warning], stated, "cat cot");
    }
}

#[test]
fn parts_of_json_are_dropped_aloud() {
    let text = r#"{"words":["cat","dog"],"valid":["cot","dot"]}"#;
    let warning = "\"valid\" is left out; for both, give --word-column words --word-column valid";
    assert_ambiguous(text, "cat dog", &[warning], "word=words word=valid", "cat cot dog dot");
    assert_refused_with("catalog", text, "set word-column = [\"words\", \"valid\"]");
    let (text, warning) = (r#"{"cat":1,"cot":5,"dot":9}"#, "give --score-column value");
    assert_ambiguous(text, "cat cot dot", &[warning], "score=value", "cat=1 cot=5 dot=9");
    assert_reads_with("catalog score=none", text, "cat cot dot", &[]);
    let text = r#"{"words":["cat","cot"],"n":[1,null]}"#;
    assert_ambiguous(text, "cat cot", &["--score-column n"], "score=n", "cat=1 cot");
}

#[test]
fn landscapes_are_merged_aloud() {
    let text = "set,genotype,score\nA,AA,1\nA,CC,3\nB,AC,2\nB,CC,9";
    assert_ambiguous(
        text,
        "aa=1 ac=2 cc=9",
        &["give --where set=B", "--repeats"],
        "where=set:A",
        "aa=1 cc=3",
    );
    assert_reads_with("catalog where=set:A where=set:B", text, "aa=1 ac=2 cc=9", &["repeats"]);
    assert_reads("set,genotype,score\nA,AA,1\nA,AA,3\nB,CC,2\n", "aa=3 cc=2", &["--repeats"]);
}

#[test]
fn definitions_are_left_out_aloud() {
    let text = "CAT a pet [n]\nCATS\nCOT a bed [n]\nCOTS";
    let warnings = ["give --format definitions", "skipped 2"];
    assert_ambiguous(text, "cats cots", &warnings, "format=definitions", "cat cats cot cots");
    assert_refused("CAT a pet, small [n]\nCOT a bed [n]\n", "give --format definitions");
    assert_reads_with("format=definitions", "cat: a pet\ncot\ta bed\ndot, n.", "cat cot dot", &[]);
    assert_reads("A list of words\nMade by me\ncat\n", "cat", &["skipped 2"]);
}

#[test]
fn a_capital_dotted_i_is_folded_aloud() {
    let (guessed, warning) = ("bi\u{307}lek ilik", "for Turkish, give --language tr");
    assert_ambiguous("BİLEK\nILIK", guessed, &[warning], "language=tr", "bilek ılık");
}

fn hunspell(stated: &str, affixes: impl AsRef<[u8]>, stems: impl AsRef<[u8]>) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("x.aff"), affixes).unwrap();
    std::fs::write(folder.path().join("x.dic"), stems).unwrap();
    outcome(read_path(&folder.path().join("x.dic"), &options(stated)))
}

#[test]
fn hunspell_keeps_only_stems_that_are_words_if_told_to() {
    let (affixes, stems) = ("FORBIDDENWORD !", "3\ncat/S\ncot/!\ndot/S");
    let (words, warnings) = hunspell("", affixes, stems).unwrap();
    assert!(words == "cat cot dot" && warnings[1].contains("--format hunspell"), "{warnings:?}");
    assert!(hunspell("catalog", affixes, stems).unwrap_err().contains("set format = \"hunspell\""));

    for (affixes, stems) in [
        (affixes, stems),
        ("NEEDAFFIX h\r\nONLYINCOMPOUND o\r\n", "4\ncat/h\ncat\nco/Sh\nct/o po:x\ndot/S is:h"),
        // As in French, where the singular is an affix that changes nothing.
        (
            "NEEDAFFIX h\nSFX S Y 3\nSFX S 0 0/x [^o][s-t]\nSFX S 0 0/h .\nSFX S 0 s .\nPFX P d d do.",
            "4\ncat/Sh\ncot/ShP\ndot/hP\ndat/hP",
        ),
        ("FORBIDDENWORD !", "4\ncat\ncot\ncot/!\ndot"),
        ("FLAG long\nNEEDAFFIX ab", "3\ncat/xaby\ncot/xyab\ndot"),
        ("FLAG num\nPSEUDOROOT 12", "3\ncat/1,2,112\ncot/3,12\ndot"),
        ("SET UTF-8\nFLAG UTF-8\nNEEDAFFIX ä", "3\ncat/ö\ncot/ä\ndot"),
        ("AF 2\nAF S # 1\nAF S! # 2\nFORBIDDENWORD !", "3\ncat/1\t2\ncot/2\ndot"),
    ] {
        let words = hunspell("catalog format=hunspell", affixes, stems).unwrap().0;
        assert_eq!(words, "cat dot", "{affixes}");
    }
    let polish = hunspell("catalog format=hunspell", "SET ISO8859-2", b"1\n\xbfaba/A");
    assert_eq!(polish.unwrap().0, "żaba");
    for (affixes, cause) in [
        ("\nSET ISCII", "x.aff\": line 2: \"ISCII\" is no encoding"),
        ("FLAG wide", "line 1: FLAG is \"wide\""),
        ("AF 1\nAF S", "line 2: \"S\" is not the number of an AF line"),
    ] {
        let error = hunspell("format=hunspell", affixes, stems).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_refused_with("format=hunspell", stems, "has no .aff beside it");
}
