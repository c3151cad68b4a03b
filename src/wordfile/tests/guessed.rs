//! Files as people save them, read with no options, and the words, scores and messages that each must give.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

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
    assert_reads("c#\nit's\n'tis\nna\nnull\ninf\n", "'tis c# inf it's na null", &[]);
}

#[test]
fn encodings_are_read_or_guessed_aloud() {
    assert_reads("ba\u{308}r", "bär", &[]);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_reads(utf16("\u{feff}bär\r\n", to_bytes), "bär", &[]);
        assert_reads(utf16("bär\r\nкот\r\n", to_bytes), "bär кот", &["UTF-16"]);
    }
    assert_reads(b"b\xE4r", "bär", &["windows-1252"]);
    assert_reads(b"c\x9Cur\nb\xE4r\n", "bär cœur", &["windows-1252"]);
    for (encoding, words) in [
        (encoding_rs::WINDOWS_1251, "вода город дерево дом книга кот молоко собака"),
        (encoding_rs::KOI8_R, "вода город дерево дом книга кот молоко собака"),
        (
            encoding_rs::WINDOWS_1250,
            "będzie część dzień gęś jabłko książka mąż miłość pięć ręka śnieg źródło żaba żółty",
        ),
        (
            encoding_rs::WINDOWS_1252,
            "bär brücke fuß größe grün hände köln küche mädchen müde schön straße tür äpfel über",
        ),
        (encoding_rs::SHIFT_JIS, "ありがとう さくら ともだち ねこ 学校 日本"),
        (encoding_rs::GBK, "中国 你好 学生 我们 时间 朋友 汉字 老师"),
    ] {
        let bytes = encoding.encode(&words.replace(' ', "\n")).0.into_owned();
        let mut sorted: Vec<&str> = words.split(' ').collect();
        sorted.sort_unstable();
        let family = if encoding == encoding_rs::KOI8_R { "KOI8" } else { encoding.name() };
        assert_reads(bytes, &sorted.join(" "), &[family]);
    }
    assert_refused(["bär\nbör\n".as_bytes(), b"b\xFCr\n"].concat(), "line 3: is not UTF-8");
    assert_refused(b"\xff\xfeb\0\n\0\0\xd8", "line 2: is not UTF-16LE");
}

#[test]
fn gzip_is_read_as_the_file_inside() {
    assert_reads([gzip(b"bat 1\n"), gzip(b"bet 2\n")].concat(), "bat=1 bet=2", &[]);
    assert_refused(&gzip(b"bat\nbet\n")[..15], "damaged gzip");
    assert_eq!(name_and_extension(Path::new("a/Words.TXT.gz")), ("words".into(), "txt".into()));
}

#[test]
fn the_size_limit_holds_before_and_after_decompression() {
    assert_refused(gzip(&[b'a'; 1 << 20]).repeat(2000), "limit of 512 MiB");
    let sparse = tempfile::NamedTempFile::new().unwrap();
    sparse.as_file().set_len(1 << 30).unwrap();
    assert!(
        read_path(sparse.path(), &Options::default())
            .unwrap_err()
            .to_string()
            .contains("limit of 512 MiB")
    );
}

#[test]
fn json_gives_words_without_scores() {
    for text in [
        r#"["bat","bet"]"#,
        "\u{feff}[\r\n  \"Bat\",\r\n  \"b\\u0065t\"\r\n]\r\n",
        r#"{"bat":1,"bet":1}"#,
        r#"wordList = ["bat","bet"];"#,
        r#"Input: beginWord = "cat", endWord = "bet", wordList = ["bat","bet"]"#,
        r#"{"beginWord":"cat","wordList":["bat","bet"]}"#,
        "# pasted\n['bat', 'bet']",
        "// pasted\n['bat', 'bet']",
        "```json\n['bat', 'bet']\n```\n",
    ] {
        assert_reads(text, "bat bet", &[]);
    }
    assert_reads("[Some animals]\nbat", "bat", &["line 1"]);
    assert_refused("\n[\"bat\",\n\"bet\" \"bit\"]", "line 3: starts as JSON");
    assert_refused("[101, 110]", "not a string");
    assert_refused(r#"{"a":["bat"],"b":["bet"]}"#, "holds lists or objects");
}

#[test]
fn hunspell_flags_are_dropped_aloud() {
    for text in [
        "2\nbat/SM\nbet/S\n",
        "2\nbat\nbet\n",
        "9\nbat/12,7 po:noun\nbet\tst:bet\n",
        "bat/SM\nbet\n",
    ] {
        assert_reads(text, "bat bet", &["affixes are not expanded"]);
    }
    assert_reads("1\nand\\/or/X\n", "and/or", &["affixes", "signs"]);
    assert_reads("2\n1080\na/c\nbat\nbet\nbit\n", "1080 2 a/c bat bet bit", &[]);
}

#[test]
fn a_word_and_a_number_a_line_are_scores() {
    for text in [
        "bat 1.5\nbet 0.001",
        "bat\t1.5\nbet\t1e-3",
        "bat,1.5\nbet,1E-3",
        "bat, 1.5\nbet, .001",
        "bat;1,5\nbet;0,001",
        "bat 1,5\nbet   1,0e-3",
        "bat,\"1,5\"\nbet,\"0,001\"",
        "bat\t+1,500\nbet\t0,001 # small",
        "word score\nbat 1.5\nbet 0.001",
    ] {
        assert_reads(text, "bat=1.5 bet=0.001", &[]);
    }
    assert_reads("bat,1", "bat=1", &[]);
    assert_reads("bat 1,5", "bat=1.5", &[]);
    assert_reads("the,9\nword,5\ncount,NA\nnan,−2", "count nan=-2 the=9 word=5", &[]);
    assert_reads("00101 1\n00111 2\n", "00101=1 00111=2", &[]);
    assert_reads("bat;1.234,5\nbet;2.000\nbit;1 000", "bat=1234.5 bet=2000 bit=1000", &[]);
    assert_reads("bat\t1,234,567\nbet\t2,000", "bat=1234567 bet=2000", &[]);
    assert_refused("bat\t12\nbet\t2,000", "line 2: the score \"2,000\" could be 2 or 2000");
}

#[test]
fn missing_scores_keep_the_word_and_repeats_keep_the_highest() {
    for missing in ["", "NA", "n/a", "NaN", "inf", "-Infinity", "1e999", "#N/A", "#DIV/0!"] {
        for separator in [",", "\t", ";", " "] {
            assert_reads(
                format!("bat{separator}1\nbet{separator}{missing}\nbit{separator}2"),
                "bat=1 bet bit=2",
                &[],
            );
            assert_reads(format!("bat{separator}{missing}\nbet{separator}2"), "bat bet=2", &[]);
        }
    }
    assert_reads("bat,1\nBAT,3\nBat,NA\nbat,2", "bat=3", &["keep the highest"]);
    assert_reads("word,score\nbat,NA\nbet,", "bat bet", &[]);
}

#[test]
fn tables_find_their_columns() {
    for text in [
        "word,score\nbat,1\nbet,2\n",
        "id,Count,WORDS,length\n7,1,bat,3\n8,2,bet,3\n",
        "note\tSequences\tvalue\n\"a, \"\"b\"\"\nc\"\tbat\t1\n\tbet\t2\n",
        "sep=;\r\nGenotype;Fitness\r\nbat;1\r\nbet;2\r\n",
        "variant,frequency,se\nbat,1,0.1\nbet,2,0.1\n",
        ",word,value\n0,bat,1\n1,bet,2\n",
        "\"word\", \"score\"\n\"bat\", \"1\"\n,,\n\"bet\", \"2\",\n",
        "word|score\nbat|1\n# a \"comment\nword|score\nbet|2\n",
        "```csv\nword,score\nbat,1\nbet,2\n```\n",
        "genotype fitness se\nbat 1 0.1\nbet 2 0.1\n",
    ] {
        assert_reads(text, "bat=1 bet=2", &[]);
    }
    for title in ["My list", "Words,,", "Exported,2024", "Words, by score", "Word list\n"] {
        assert_reads(format!("{title}\nword,score\nbat,1\nbet,2"), "bat=1 bet=2", &["line 1"]);
    }
    assert_reads("genotype,fitness\n00101,1\n", "00101=1", &[]);
    assert_reads("word,note\nbat,flies\nbet,risks", "bat bet", &[]);
    assert_reads("thing,value\nbat,1\nbet,2", "bat=1 bet=2", &["line 1 is taken as the header"]);
    assert_reads(
        "term,meaning\nbat,flies\nbet,risks",
        "bat bet",
        &["line 1 is taken as the header"],
    );
    assert_eq!(read_as("Word\nbat\nword\n", "csv"), Ok(("bat word".into(), vec![])));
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
}

#[test]
fn a_title_or_a_row_that_says_word_is_no_header() {
    for title in ["English words", "Scrabble word scores", "Three letter words"] {
        for rows in ["bat 10\nbet 20", "bat\t10\nbet\t20", "bat,10\nbet,20"] {
            assert_reads(format!("{title}\n{rows}"), "bat=10 bet=20", &["line 1"]);
        }
    }
    assert_reads("bat, word, bit,\ncat, score\n", "bat bit cat score word", &[]);
    assert_reads("bat, bet,\nword, cot,\n", "bat bet cot word", &[]);
    assert_reads("bat, word\ncat, cot\n", "cot", &["line 1 is taken as the header"]);
    assert_refused("bat,noun\nword,noun\nbit,noun\n", "could both be the words");
    assert_refused("bat,noun,\nbet,verb,\n", "could both be the words");
    assert_refused("word,pos,score\n", "has no words");
}

#[test]
fn an_index_column_is_words_or_row_numbers() {
    assert_reads("\"\",\"fitness\",\"sd\"\n\"AAA\",1,0.1\n\"AAC\",2,0.2\n", "aaa=1 aac=2", &[]);
    assert_reads(",pos,score\nbat,n,1\nbet,v,2\n", "bat=1 bet=2", &[]);
    assert_reads(",0\n0,bat\n1,bet\n", "bat bet", &["taken as the header"]);
    assert_reads("#,genotype\n1,001\n2,011\n", "001 011", &[]);
    assert_reads("#\tword\tscore\n101\tbat\t1\n102\tbet\t2\n", "bat=1 bet=2", &[]);
    assert_reads("id,word,score\n#1,bat,1\n2,bet,2\n", "bet=2", &["comments, the first at line 2"]);
}

#[test]
fn a_form_that_is_not_known_is_never_read_in_silence() {
    for text in ["bat: 1\nbet: 2", "bat=1\nbet=2", "[bat, bet]", "(\"bat\", \"bet\")", "bat，bet"]
    {
        let warnings = read_as(text, "txt").unwrap().1;
        assert!(warnings.iter().any(|warning| warning.contains("as letters")), "{text}");
    }
    assert_reads("bat, bet, 42", "bat=42", &["column 2 is left out"]);
    assert_reads(
        "word,score\nbat,1\nTotal,1\n",
        "bat=1 total=1",
        &["line 3 is read like the rest"],
    );
    assert_reads(r#"["a:b"]"#, "a:b", &[]);
    assert_reads("genotype,fitness\n=\"00101\",1\n", "00101=1", &[]);
    assert_reads(
        "Level 1\nbat\nbet\nLevel 2\nbit\n",
        "bat bet bit level=2",
        &["only 2 of 5 lines", "keep the highest"],
    );
    assert_reads("Words, sorted\nbat\nbet\nbit\nhello, world\n", "bat bet bit", &["2 entries"]);
    assert_reads("word,note\nbat,10%\nbet,<0.1\n", "bat bet", &["column 2 is not plain numbers"]);
    assert_refused(r#"{"0":"bat","1":"bet"}"#, "row numbers");
    assert_refused(b"\xff\xfeb\0\n\0bet\r\nbit\r\n", "line 2: changes encoding");
}

#[test]
fn what_cannot_be_read_says_why_and_what_to_do() {
    for empty in ["", "\n \n# only this\n", "[]", "word,score\n", "just some prose here\n"] {
        assert_refused(empty, "has no words");
    }
    assert_refused(b"\x7fELF\x02\x01\x01\0\0\0\0\0", "binary data");
    assert_refused((1..=255).collect::<Vec<u8>>(), "binary data");
    assert_refused(b"PK\x03\x04\x14\0", "save the sheet as CSV");
    assert_refused(b"\xd0\xcf\x11\xe0\xa1\xb1", "save the sheet as CSV");
    assert_refused("<!DOCTYPE html>\n<p>\nbat", "HTML");
    assert_refused(">seq1\nACGT\nACGA\n", "FASTA");
    assert_refused("word,sequence\nbat,acg\n", "could both be the words");
    assert_refused("bat,bet\nbit,bot\n", "could both be the words");
    assert_refused("1,bat\n2,bet\n", "could both be the words");
    assert_refused("word,count,score\nbat,1,2\n", "could both be the scores");
    assert_refused("word,a,b\nbat,1,2\n", "columns \"a\" and \"b\" could both be the scores");
    assert_refused("bat,1,5\nbet,2,5\n", "could both be the scores");
    assert_refused("word,score\nbat,1\nbet,2,5\n", "line 3: has 3 cells");
    assert_refused("word,score\nbat,1\nbet,12%\n", "line 3: the score \"12%\" is not a number");
    assert_refused("word,score,note\nbat,1,\"oops\nbet,2,fine\n", "line 2: has a quotation mark");
}

const PIECES: [&str; 30] = [
    "bat", "bär", "中", "word", "score", "sep=", "1", "2", "0,5", "1.234", "NA", "\n", "\n", "\n",
    "\r", ",", ",", ";", "\t", " ", "\u{a0}", "\"", "'", "#", "/", "\\", "[", "]", "{", ":",
];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        cases: ProptestConfig::default().cases.max(5000),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_give_words_or_an_error(
        bytes in prop_oneof![
            vec(any::<u8>(), 0..64),
            vec(32..=255u8, 0..64),
            vec(select(&PIECES[..]), 0..24).prop_map(|pieces| pieces.concat().into_bytes()),
        ],
        start in select(vec![&b""[..], b"", b"", b"\xff\xfe", b"\x1f\x8b", b"word,score\n", b"2\n"]),
        extension in select(vec!["txt", "csv", "dic"]),
    ) {
        match read_as([start, &bytes].concat(), extension) {
            Ok((words, _)) => prop_assert!(!words.is_empty()),
            Err(error) => prop_assert!(error.contains("; ") && !error.contains('\n'), "{}", error),
        }
    }

    #[test]
    fn a_table_gives_its_words_and_scores_however_it_is_saved(
        rows in prop::collection::btree_map("[a-e]{3}|[01]{5}|é[xy]", -99_999..99_999i32, 1..8),
        separator in select(vec![",", ";", "\t", " ", ", "]),
        line_end in select(vec!["\n", "\r\n", "\r", "\n\n"]),
        [has_header, is_quoted, has_decimal_comma, is_utf16] in any::<[bool; 4]>(),
    ) {
        let is_quoted = is_quoted && separator != ", ";
        let cell = |text: &str| if is_quoted { format!("\"{text}\"") } else { text.into() };
        let line = |word: &str, score: &str| format!("{}{separator}{}{line_end}", cell(word), cell(score));
        let mark = if has_decimal_comma && (is_quoted || !separator.contains(',')) { "," } else { "." };
        let mut text = if has_header { line("Word", "Score") } else { String::new() };
        for (word, score) in &rows {
            text += &line(word, &format!("{:.2}", f64::from(*score) / 100.0).replace('.', mark));
        }
        let bytes = if is_utf16 { utf16(&format!("\u{feff}{text}"), u16::to_le_bytes) } else { text.into() };
        let expected: Vec<String> = rows.iter().map(|(word, &score)| format!("{word}={}", f64::from(score) / 100.0)).collect();
        assert_reads(bytes, &expected.join(" "), &[]);
    }
}
