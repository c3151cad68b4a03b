//! What holds for any file.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::*;

const PIECES: [&str; 46] = [
    "bat", "bär", "中", "word", "score", "sep=", "1", "2", "0,5", "1.234", "NA", "\n", "\n", "\n",
    "\r", ",", ",", ";", "\t", " ", "\u{a0}", "\"", "'", "#", "/", "\\", "[", "]", "{", ":", "}",
    "İ", "x =", "'a'", "//", "/*", "Total", "- ", "a", "aB", "  ", "(", ")", "---", ": ", "1-2-3",
];

const NAMES: [&str; 13] = [
    "word", "sequence", "seq", "id", "fitness", "fitness", "count", "drug", "none", "a=b", "rank",
    "x", "x",
];
const COLUMNS: [[&str; 4]; 7] = [
    ["AA", "AC", "CA", "CC"],
    ["ab", "Ab", "aB", "AB"],
    ["0", "1", "0", "1"],
    ["0", "1", "10", "11"],
    ["001", "011", "101", "111"],
    ["0.5", "2", "-1", "900"],
    ["x", "y", "x", "z"],
];
const STATED: [&str; 12] = [
    "format=csv",
    "format=spaces",
    "format=json",
    "format=definitions",
    "header=true",
    "header=false",
    "word=a",
    "word=1-2",
    "score=1",
    "score=none",
    "where=1=a",
    "pad-zeros=true",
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
    fn any_text_and_options_give_words_or_an_error(
        pieces in vec(select(&PIECES[..]), 0..20),
        mut stated in subsequence(&STATED[..], 0..4),
    ) {
        stated.dedup_by_key(|setting| setting.split('=').next());
        match outcome(read(pieces.concat().as_bytes(), None, &options(&stated.join(" ")))) {
            Ok((words, _)) => prop_assert!(!words.is_empty()),
            Err(error) => prop_assert!(error.contains("; ") && !error.contains('\n'), "{}", error),
        }
    }

    #[test]
    fn every_choice_of_every_refusal_reads_the_table(
        names in subsequence(&NAMES[..], 0..5).prop_shuffle(),
        kinds in vec(0..COLUMNS.len(), 4),
        rows in vec(any::<[u8; 4]>(), 1..7),
        separator in select(vec![",", ";", "\t"]),
    ) {
        let width = if names.is_empty() { 3 } else { names.len() };
        let cell = |row: &[u8; 4], at: usize| COLUMNS[kinds[at]][usize::from(row[at]) % 4];
        let row = |row| (0..width).map(|at| cell(row, at)).collect::<Vec<_>>().join(separator);
        let lines: Vec<String> = [names.join(separator)].into_iter().chain(rows.iter().map(row)).collect();
        // A column that is named as the scores but holds text is a fault that no option mends.
        let is_fault = |error: &str| error.contains("is not a number") || error.contains("lacks a part");
        super::ways_out::follow(lines.join("\n").as_bytes(), &[], &is_fault);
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
