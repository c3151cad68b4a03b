//! Files that hold only words.

use super::*;

#[test]
fn untidy_lists_give_the_clean_words() {
    for text in [
        "bat\nbet",
        "\u{feff}bat\r\nbet\r\n",
        "bat\rbet\r",
        "\n\n  bat\u{a0}\n\t\n\tbet\t\n\n",
        "# a list, \"mine\"\nbat # the animal\n  # more\nbet\n#end",
        "bet\nbat\nBAT\nBet\n",
        "bat\n\u{feff}bet\u{200b}\n\x1a",
        "\"bat\"\n\"bet\"\n",
        "bat,\nbet,\n",
        "bat;;\n;;\nbet;;\n",
        "'bat',\n'bet'\n",
        "bat, bet",
        "bat;bet;bat\n",
        "\"bat\", \"bet\"",
        "bat, bet,\nbat, bet\n",
    ] {
        assert_reads(text, "bat bet", &[]);
    }
    assert_reads("bat, bet, bit", "bat bet bit", &[]);
    assert_reads("word\nbat", "bat word", &[]);
    assert_reads("word, bat, bet", "bat bet word", &[]);
    assert_reads("00101\n00111\n2\n", "00101 00111 2", &[]);
    assert_reads("00, 01, 11", "00 01 11", &[]);
    assert_reads("00, 01,\n10, 11", "00 01 10 11", &[]);
    assert_reads("c#\nit's\n'tis\nna\nnull\ninf\n", "'tis c# inf it's na null", &[]);
    assert_reads("it's\nx-ray\nAC*\n0101\nr2d2\n", "0101 ac* it's r2d2 x-ray", &[]);
    assert_reads("0\n1\n10\n11", "0 1 10 11", &[]);
    assert_reads("Bob\nbob\nbib\nbog", "bib bob bog", &[]);
}

#[test]
fn a_line_may_have_several_words() {
    for text in [
        "cat cot cog\ndog dig\ndug",
        "CAT COT COG DOG DIG DUG",
        "cat cot\ncog dog\ndig dug\n",
        "cat, cot, cog\ndog, dig\ndug",
        "cat\tcot\tcog\ndog\tdig\ndug",
    ] {
        assert_reads(text, "cat cog cot dig dog dug", &[]);
    }
    assert_reads("My words\ncat cot cog\ndog dig", "cat cog cot dig dog", &["line 1"]);
    assert_reads("ape bear camel\ndog eagle fox\ngnu", "ape bear camel dog eagle fox gnu", &[]);
    assert_reads("00 01 11", "00 01 11", &[]);
}

#[test]
fn bullets_and_numbers_are_no_words_and_no_scores() {
    for bullet in
        ["- ", "* ", "+ ", "• ", "•", "– ", "- [ ] ", "N. ", "N) ", "(N) ", "N.\t", "N ", "N\t"]
    {
        let text = format!("{}cat\n{}cot", bullet.replace('N', "1"), bullet.replace('N', "2"));
        assert_reads(text, "cat cot", &[]);
    }
    assert_reads("a) cat\nb) cot", "cat cot", &[]);
    assert_reads("1. cat\n1. cot\n5. dog", "cat cot dog", &[]);
    assert_reads("Pets\n- cat\n- dog\nWild:\n- fox, elk", "cat dog elk fox", &["2 entries"]);
    assert_reads("1. cat 900\n2. cot 7", "cat=900 cot=7", &[]);
}

#[test]
fn a_first_line_is_a_header_if_it_is_a_name_and_unlike_the_words() {
    for (text, words) in [
        ("Word\ncat\ncot", "cat cot"),
        ("WORDS\ncat\ncot\nRome", "cat cot rome"),
        ("word\nCAT\nCOT", "cat cot"),
        ("genotype\n001\n011", "001 011"),
        ("sequence\naaa\naac", "aaa aac"),
        ("aa_seq\naaa", "aaa"),
        ("0\ncat\ncot", "cat cot"),
        ("Column1\ncat\ncoat", "cat coat"),
        ("0\n10\n11", "0 10 11"),
        ("word\ncat", "cat word"),
        ("Word\nCat\nCot", "cat cot word"),
        ("Bob\nbib\nbog", "bib bob bog"),
        ("Aaron\nabbey\nable", "aaron abbey able"),
    ] {
        assert_reads(text, words, &[]);
    }
    assert_eq!(read_as("word\nbat\nword\n", "csv"), Ok(("bat word".into(), vec![])));
    assert_reads("2\n1080\na/c\nbat\nbet\nbit\n", "1080 2 a/c bat bet bit", &[]);
}

#[test]
fn one_column_from_a_database_has_a_header() {
    assert_reads("word\n----\ncat\ncot", "cat cot", &["line 2"]);
    assert_reads(" word\n------\n cat\n cot\n(2 rows)", "cat cot", &["2 entries"]);
    assert_reads("+------+\n| word |\n+------+\n| cat  |\n| cot  |\n+------+", "cat cot", &[]);
    for text in ["pet\n---\ncat\ncot", "Cat\n---\nDog\nPig", "V1\nAA\nAB"] {
        assert_refused(text, "could be a header or a word");
    }
}

#[test]
fn a_list_may_be_typed_as_a_sentence() {
    for text in ["cat, cot, dog.", "cat, cot and dog", "cat, cot, and dog."] {
        assert_reads(text, "cat cot dog", &[]);
    }
    assert_reads("My pets: cat, cot, dog", "cat cot dog", &["My pets"]);
    assert_reads("cat, cot, salt and pepper", "cat cot", &["salt and pepper"]);
    assert_reads("mr, dr, etc.", "dr etc. mr", &[]);
    assert_reads("mr., dr.", "dr. mr.", &[]);
    assert_reads("but, and, nor", "and but nor", &[]);
}

#[test]
fn titles_and_phrases_are_skipped_with_one_warning() {
    let warning = "skipped 2 entries that are not one word, the first at line 2: \"Word list\"";
    assert_reads("\nWord list\nbat\nice cream\nbet\n", "bat bet", &[warning]);
    assert_reads("bat\ncatch 22\nbet\nbit\n", "bat bet bit", &["line 2"]);
    assert_reads("bat\nbet,bit\nbot\nbut\n", "bat bot but", &["line 2"]);
    assert_reads("My words, all of them\nbat\nbet\n", "bat bet", &["line 1"]);
    assert_reads("My words\nbat, bet\n", "bat bet", &["line 1"]);
    assert_reads("bat 1\nice cream 5\nhot dog\nbet 2\n", "bat=1 bet=2", &["2 entries"]);
    assert_reads("word,score\nbat,1\n\n# c\nice cream,5\n", "bat=1", &["line 5"]);
    assert_reads("A list of words\nMade by me\ncat\n", "cat", &["skipped 2"]);
    assert_reads("Words, sorted\nbat\nbet\nbit\nhello, world\n", "bat bet bit", &["2 entries"]);
    assert_reads("[Pets]\ncat\nWild:\nfox\n", "cat fox", &["2 entries"]);
    for empty in ["", "\n \n# only this\n", "[]", "word,score\n", "word,pos,score\n"] {
        assert_refused(empty, "has no words");
    }
}

#[test]
fn a_rule_is_no_word_unless_the_words_are_spelt_with_symbols() {
    for rule in ["---", "=====", "***"] {
        assert_reads(format!("Words\n{rule}\ncat\ncot\n{rule}"), "cat cot", &["2 entries"]);
    }
    assert_reads("const words = `\ncat\ncot\n`;", "cat cot", &["2 entries"]);
    assert_reads("WORDS = \"\"\"\ncat\ncot\n\"\"\".split()", "cat cot", &["2 entries"]);
    assert_reads("AC-\nA--\n---", "--- a-- ac-", &[]);
    assert_reads("GAT\nG-T\n---\nGA", "--- g-t ga gat", &[]);
    assert_reads(".-\n--.\n---", "--- --. .-", &[]);
    assert_reads_with("format=lines", "cat\n---", "--- cat", &[]);
}

#[test]
fn a_list_that_would_lose_most_of_its_entries_is_refused() {
    assert_refused("- cat a pet\n- cot a bed\n- dot a mark\n- dog", "nor are most entries");
    assert_reads("My list\nmade by me\nMay 2024\ncat\ncot", "cat cot", &["3 entries"]);
}

#[test]
fn a_few_odd_words_do_not_stop_a_long_list() {
    let words: String = (0..200).map(|n| format!("w{n}\n")).collect();
    let (read, warnings) = read_as(words + "India\nDiyarbakır\nf(x)\n", "txt").unwrap();
    assert!(read.starts_with("diyarbakır f(x) india w0 ") && warnings.is_empty());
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
    assert!(hunspell("", affixes, stems).unwrap_err().contains("give --format hunspell"));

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
        let words = hunspell("format=hunspell", affixes, stems).unwrap().0;
        assert_eq!(words, "cat dot", "{affixes}");
    }
    let polish = hunspell("format=hunspell", "SET ISO8859-2", b"1\n\xbfaba/A");
    assert_eq!(polish.unwrap().0, "żaba");
    for (affixes, cause) in [
        ("\nSET ISCII", "x.aff\": line 2: \"ISCII\" is no encoding"),
        ("FLAG wide", "line 1: \"wide\" is no kind of FLAG"),
        ("AF 1\nAF S", "line 2: \"S\" is not the number of an AF line"),
    ] {
        let error = hunspell("format=hunspell", affixes, stems).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let warnings = ["affixes are not expanded", "no .aff beside it"];
    assert_reads_with(
        "format=hunspell",
        "9\nbat/12,7 po:noun\nand\\/or/X\nbet\tst:bet\n",
        "and/or bat bet",
        &warnings,
    );
}
