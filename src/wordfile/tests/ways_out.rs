//! A file with several readings is refused, and every choice that the error offers reads it.

use super::*;

/// Reads `bytes` with `stated`, and then with each choice of each refusal, to the end.
/// Returns what the first choices lead to. Only an error that `is_fault` may stop it.
pub(super) fn follow(
    bytes: &[u8],
    stated: &[(String, Vec<String>)],
    is_fault: &dyn Fn(&str) -> bool,
) -> Option<String> {
    let context = format!("{:?} with {stated:?}", String::from_utf8_lossy(bytes));
    let error = match read(bytes, None, &options_of(stated)) {
        Err(error) => error,
        read => return outcome(read).ok().map(|(words, _)| words),
    };
    let Some(Ambiguity { option, choices }) = error.ambiguity() else {
        assert!(stated.is_empty() || is_fault(&error.to_string()), "{context}: {error}");
        return None;
    };
    assert!(!choices.is_empty(), "{context}: {error}");
    let (same, others): (Vec<_>, Vec<_>) = stated.iter().cloned().partition(|s| s.0 == *option);
    let ends = choices.iter().map(|choice| {
        // Only `where` can be asked for again, and then with more conditions.
        assert!(same.iter().all(|(_, old)| old.len() < choice.len()), "{context}: {error}");
        let chosen = [&others[..], &[(option.to_string(), choice.clone())]].concat();
        follow(bytes, &chosen, is_fault)
    });
    ends.collect::<Vec<_>>().swap_remove(0)
}

/// A file, the option that it needs, and each choice with the words that it gives.
type Case = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("sequence,count,log_enrichment\nAA,900,-1\nAC,3,2", "score-column",
        &[("count", "aa=900 ac=3"), ("log_enrichment", "aa=-1 ac=2"), ("none", "aa ac")]),
    ("sequence,fitness,fitness\nAA,1,5", "score-column", &[("2", "aa=1"), ("3", "aa=5"), ("none", "aa")]),
    ("bat,1,5\nbet,2,5", "score-column", &[("2", "bat=1 bet=2"), ("3", "bat=5 bet=5"), ("none", "bat bet")]),
    ("word,rank\ncat,7\ncot,3", "score-column", &[("rank", "cat=7 cot=3"), ("none", "cat cot")]),
    ("word,share\nbat,10%\nbet,<0.1", "score-column", &[("none", "bat bet")]),
    ("L1,L2,fitness\n0,0,1\n0,1,1.2\n1,1,2", "word-column", &[("1-2", "00=1 01=1.2 11=2")]),
    ("A A 1\nA C 1.2\nC C 2", "word-column", &[("1-2", "aa=1 ac=1.2 cc=2")]),
    ("word,sequence\nbat,acg", "word-column", &[("word", "bat"), ("sequence", "acg")]),
    ("bat,bet\nbit,bot", "word-column", &[("1", "bat bit"), ("2", "bet bot")]),
    ("cat=x\ncot=y", "format", &[("lines", "cat=x cot=y")]),
    ("[bat, bet]", "format", &[("commas", "[bat bet]")]),
    ("genotype,fitness\n0,1\n1,2\n10,3\n11,4", "pad-zeros",
        &[("true", "00=1 01=2 10=3 11=4"), ("false", "0=1 1=2 10=3 11=4")]),
    ("genotype,fitness\nab,1\nAb,2\naB,3\nAB,4", "keep-case", &[("true", "AB=4 Ab=2 aB=3 ab=1"), ("false", "ab=4")]),
    ("ab\nAb\naB\nAB", "keep-case", &[("true", "AB Ab aB ab"), ("false", "ab")]),
    ("genotype,drug,fitness\nAA,x,1\nAC,x,2\nAA,y,3\nAC,y,0", "where",
        &[("drug=x", "aa=1 ac=2"), ("drug=y", "aa=3 ac=0")]),
    ("sequence,fitness\nAA,1\nAC,0.1\nAC,1.5", "repeats",
        &[("mean", "aa=1 ac=0.8"), ("median", "aa=1 ac=0.8"), ("highest", "aa=1 ac=1.5")]),
    ("sequence,replicate,fitness\nAA,1,1\nAA,2,3", "repeats", &[("mean", "aa=2"), ("median", "aa=2"), ("highest", "aa=3")]),
    (r#"{"words":["cat"],"valid":["cot","dot"]}"#, "word-column",
        &[("words valid", "cat cot dot"), ("words", "cat"), ("valid", "cot dot")]),
    (r#"{"cat":["pet"],"cot":["bed"]}"#, "word-column",
        &[("cat cot", "bed pet"), ("key", "cat cot"), ("cat", "pet"), ("cot", "bed")]),
    (r#"{"cat":{"n":5},"cot":{"m":3}}"#, "word-column", &[("key", "cat cot")]),
    (r#"{"version":1,"words":{"cat":1,"cot":2}}"#, "within", &[("words", "cat=1 cot=2")]),
    ("the;12.345\ncot;999", "decimal-mark", &[("point", "cot=999 the=12.345"), ("comma", "cot=999 the=12345")]),
    ("bat\t12\nbet\t2,000", "decimal-mark", &[("point", "bat=12 bet=2000"), ("comma", "bat=12 bet=2")]),
    ("0\n001\n011", "header", &[("true", "001 011"), ("false", "0 001 011")]),
    (r#"{"name":"pets","words":"cat cot"}"#, "word-column", &[("key", "name words")]),
    ("x\ncat\ncoat", "header", &[("true", "cat coat"), ("false", "cat coat x")]),
    (r#"{"n":2,"data":{"rows":[{"word":"bat"}]}}"#, "within", &[("data", "bat")]),
    ("2\nbat/SM\nbet/S", "format", &[("hunspell", "bat bet")]),
    ("bat/SM\nbet", "format", &[("hunspell", "bat bet")]),
    ("CAT a pet\nCATS\nCOT a bed", "format",
        &[("definitions", "cat cats cot"), ("words", "a bed cat cats cot pet"), ("lines", "cats")]),
    ("bat\nLevel 1\nbet\nLevel 1\nbit", "format",
        &[("spaces", "bat bet bit level=1"), ("definitions", "bat bet bit level"), ("lines", "bat bet bit")]),
    ("kız\nKIZ", "language", &[("tr", "kız"), ("az", "kız"), ("en", "kiz kız")]),
    ("BİR", "language", &[("tr", "bir"), ("az", "bir"), ("en", "bi\u{307}r")]),
    ("Animals\ncat\ncot", "header", &[("true", "cat cot"), ("false", "animals cat cot")]),
    ("2\nbat\nbet", "header", &[("true", "bat bet"), ("false", "2 bat bet")]),
    ("word,length\ncat,3", "score-column", &[("length", "cat=3"), ("none", "cat")]),
    ("cat, dog\nfox, elk, ox", "format", &[("commas", "cat dog elk fox ox"), ("csv", "cat fox")]),
    ("ape bear\nzebra ox\ngnu", "format",
        &[("definitions", "ape gnu zebra"), ("words", "ape bear gnu ox zebra"), ("lines", "gnu")]),
    ("word,ward\ncold,cord", "header", &[("true", "cold"), ("false", "cold word")]),
];

#[test]
fn each_choice_gives_its_own_reading() {
    for &(text, option, readings) in CASES {
        let error = read(text.as_bytes(), None, &Options::default()).expect_err(text);
        let ambiguity = error.ambiguity().unwrap_or_else(|| panic!("{text:?}: {error}"));
        let reading = |choice: &Vec<String>| {
            let words = follow(text.as_bytes(), &[(option.into(), choice.clone())], &|_| false);
            (choice.join(" "), words.unwrap())
        };
        assert_eq!(ambiguity.option, option, "{text:?}: {error}");
        let found: Vec<_> = ambiguity.choices.iter().map(reading).collect();
        let found: Vec<_> = found.iter().map(|(choice, words)| (&**choice, &**words)).collect();
        assert_eq!(found, readings, "{text:?}: {error}");
        assert!(error.to_string().contains(&format!("; give --{option}")), "{error}");
    }
    assert_eq!(follow(b"b\xe4r", &[], &|_| false).unwrap(), "bär");
}

#[test]
fn a_way_out_is_written_for_where_the_options_come_from() {
    let text = "sequence,my drug,fitness\nAA,it's,1\nAA,y,3";
    for (origin, way_out) in [
        (Origin::Flags, r"give --where 'my drug=it'\''s', or --where 'my drug=y'"),
        (Origin::Catalog, r#"set where = { "my drug" = "it's" }, or"#),
        (Origin::Folder, r#"list the file in a catalog with where = { "my drug""#),
        (Origin::Call, r#"set where = "my drug=it's", or"#),
    ] {
        let error = read(text.as_bytes(), None, &Options { origin, ..Options::default() });
        let error = error.unwrap_err().to_string();
        assert!(error.contains(way_out), "{error}");
    }
    assert_refused("genotype,fitness\n0,1\n10,3", "had lost their leading zeros");
    assert_refused("2\nbat/SM\nbet/S", "affixes are not expanded");
}

#[test]
fn a_list_with_mixed_separators_does_not_lose_half_of_its_words() {
    let error = read(&b"hot, dot dog\nlot;log cog"[..], None, &Options::default()).unwrap_err();
    assert!(error.to_string().ends_with("put the same one between all words"), "{error}");
}
