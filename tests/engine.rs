//! The library's engine against both reference solvers, with and without its distance table.

#[allow(dead_code, reason = "the service tests use the rest")]
#[path = "support/reference.rs"]
mod reference;

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use reference::{EveryLetter, Patterns, Solver, sort_ladders};
use word_ladder::{Cursor, Dictionary, Input, QuestionErrorKind as Kind, WordError};

type Word = Vec<&'static str>;

/// Letters that tempt a solver: wildcards, several widths in bytes, and clusters that
/// start with another letter, so that sorting by letter differs from sorting by code point.
const AWKWARD: [&str; 6] = ["q", "q\u{308}", "*", "中", "🇫🇷", "z"];
const MANY: &str = "abcdefghijklmnopqrstuvwxyz0123456789_.*?%-+=~";

/// Two ends and a list, over alphabets that differ by position.
fn cases() -> impl Strategy<Value = (Word, Word, Vec<Word>)> {
    let first = |count: usize| (0..count).map(|at| &MANY[at..=at]).collect::<Word>();
    let shapes = vec![
        (vec![first(2); 6], 80),
        (vec![first(3); 4], 80),
        (vec![first(6); 3], 120),
        (vec![AWKWARD.to_vec(); 3], 120),
        (vec![first(45)], 80),
        // Groups of over 32 words, which are not expanded into links.
        (vec![first(45), first(5)], 700),
        (vec![first(3), first(45), first(3)], 900),
    ];
    select(shapes).prop_flat_map(|(alphabets, most)| {
        let word: Vec<_> = alphabets.into_iter().map(select).collect();
        (word.clone(), word.clone(), vec(word, 0..most))
    })
}

fn joined(ladders: Vec<Vec<&[&str]>>) -> Vec<Vec<String>> {
    let join = |ladder: Vec<&[&str]>| ladder.iter().map(|word| word.concat()).collect();
    let mut ladders: Vec<Vec<String>> = ladders.into_iter().map(join).collect();
    sort_ladders(&mut ladders);
    ladders
}

fn rest_of(mut cursor: Cursor) -> Vec<Vec<String>> {
    std::iter::from_fn(|| Some(cursor.advance()?.words().map(Into::into).collect())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        cases: ProptestConfig::default().cases.max(1000),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_answer_matches_the_references((begin, end, list) in cases()) {
        let distinct: BTreeSet<&[&str]> = list.iter().map(|word| &word[..]).collect();
        let alphabet: BTreeSet<&str> = list.iter().flatten().copied().collect();
        let every_letter = EveryLetter::new(distinct.clone(), alphabet.into_iter().collect());
        let patterns = Patterns::new(distinct);
        let expected = joined(every_letter.ladders(&begin, &end, |_, _| true));
        prop_assert_eq!(&joined(patterns.ladders(&begin, &end, |_, _| true)), &expected);
        let length = expected.first().map(Vec::len);
        prop_assert_eq!(patterns.length(&begin, &end), length.unwrap_or(0));

        let dictionary = Dictionary::new(list.iter().map(|word| word.concat()));
        let (letters, begin, end) = (begin.len(), begin.concat(), end.concat());
        for with_table in [false, true] {
            prop_assert!(!with_table || dictionary.index_distances(letters, usize::MAX));
            prop_assert_eq!(dictionary.length(&begin, &end), Ok(length));
            let ladders = dictionary.ladders(&begin, &end).unwrap();
            prop_assert_eq!(ladders.as_ref().map(|ladders| ladders.length()), length);
            let Some(ladders) = ladders else { continue };
            prop_assert_eq!(ladders.count(), expected.len().into());
            for offset in 0..expected.len() + 2 {
                let rest = rest_of(ladders.clone().into_cursor_at(&offset.into()));
                prop_assert_eq!(&rest[..], expected.get(offset..).unwrap_or_default());
            }
        }
    }
}

#[test]
fn the_table_agrees_with_the_search_on_english() {
    let words: Vec<&str> =
        include_str!("../data/en-common.txt").lines().filter(|w| w.len() == 4).collect();
    let (searched, indexed) = (Dictionary::new(&words), Dictionary::new(&words));
    assert!(indexed.index_distances(4, usize::MAX));
    for begin in words.iter().step_by(13) {
        for end in words.iter().step_by(17) {
            assert_eq!(indexed.length(begin, end), searched.length(begin, end), "{begin} {end}");
            let all =
                |d: &Dictionary| d.ladders(begin, end).unwrap().map(|l| rest_of(l.into_cursor()));
            assert_eq!(all(&indexed), all(&searched), "{begin} {end}");
        }
    }
}

#[test]
fn bad_ends_are_errors() {
    let dictionary = Dictionary::new(["Cat", "cat ", "", "two words"]);
    assert_eq!(dictionary.len(), 1);
    let error =
        |begin, end| dictionary.length(begin, end).map_err(|error| (error.input(), error.kind()));
    assert_eq!(error(" ", "cat"), Err((Input::BeginWord, Kind::NotAWord(WordError::Empty))));
    assert_eq!(error("cat", "c t"), Err((Input::EndWord, Kind::NotAWord(WordError::WhiteSpace))));
    assert_eq!(
        error("cat", "cats"),
        Err((Input::EndWord, Kind::LengthMismatch { expected: 3, found: 4 }))
    );
}

/// A long listing copies first words from a table. A cursor that has just been placed does not.
#[test]
fn a_long_listing_agrees_with_each_offset() {
    let cube = Dictionary::new((0..256).map(|bits| format!("{bits:08b}")));
    let shape = word_ladder::Shape::ExtraSteps(2);
    let longer = word_ladder::Solver::new(&cube).shaped("00000000", "01111111", shape);
    for ladders in [cube.ladders("00000000", "11111111").unwrap(), longer.unwrap().found()] {
        let (ladders, mut count) = (ladders.unwrap(), 0usize);
        for ladder in ladders.clone() {
            if count % 1009 < 2 {
                assert_eq!(
                    ladders.clone().into_cursor_at(&count.into()).into_iter().next(),
                    Some(ladder)
                );
            }
            count += 1;
        }
        assert!(count > 40_000 && ladders.count() == count.into());
    }
}
