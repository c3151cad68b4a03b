//! Notices a table that holds several sets of scores, such as one for each drug.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::ops::ControlFlow::{self, Break, Continue};

use foldhash::fast::FixedState;

use super::columns::Survey;
use super::names::names_ids;
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::notes::Ambiguity;
use crate::wordfile::readers::Columns;
use crate::wordfile::rows::{self, Dialect, Row};

/// A column with more values than this does not name sets.
const MAX_SETS: usize = 1000;
/// How many columns are looked at, and how many of those get a pass of their own.
const MAX_COLUMNS: usize = 64;
const MAX_TRIED: usize = 4;

/// Looks for a column of few values that tells apart two scores of one word. Where no word
/// repeats, that takes one pass. Cells are held as hashes, so a clash costs at most a warning.
pub(super) fn ambiguity(
    text: &str,
    dialect: Dialect,
    top: usize,
    survey: &Survey,
    columns: &Columns,
) -> Result<Option<Ambiguity>, FileError> {
    let (&[word], Some(score)) = (&columns.words[..], columns.score) else { return Ok(None) };
    let may_name_sets = |&column: &usize| {
        let is_named = survey.name(column).is_some_and(|name| !name.is_empty() && !names_ids(name));
        is_named && column != word && column != score
    };
    let others = survey.columns().filter(may_name_sets).take(MAX_COLUMNS);
    let mut others: Vec<_> = others.map(|column| (column, HashSet::new())).collect();
    if others.is_empty() {
        return Ok(None);
    }
    let hash = |row: &Row, column| FixedState::default().hash_one(row.cell(column));
    let each = |visit: &mut dyn FnMut(&Row) -> ControlFlow<()>| {
        rows::each(text, dialect, |index, row| {
            let is_data = index > top && survey.conditions.admit(row) && !row.cell(word).is_empty();
            Ok(if is_data { visit(row) } else { Continue(()) })
        })
    };

    let (mut words, mut row_count) = (HashSet::new(), 0);
    each(&mut |row| {
        row_count += 1;
        words.insert(hash(row, word));
        for (column, values) in others.iter_mut().filter(|other| other.1.len() <= MAX_SETS) {
            values.insert(hash(row, *column));
        }
        Continue(())
    })?;
    let most = if words.len() == row_count { 0 } else { MAX_SETS.min(row_count / 2 + 1) };
    others.retain(|(_, values)| (2..=most).contains(&values.len()));
    others.sort_by_key(|(_, values)| values.len());

    let mut ambiguity = None;
    for &(set, _) in others.iter().take(MAX_TRIED) {
        let mut seen = HashMap::new();
        each(&mut |row| {
            let here = (hash(row, set), hash(row, score));
            let first = *seen.entry(hash(row, word)).or_insert(here);
            if first.0 == here.0 || first.1 == here.1 {
                return Continue(());
            }
            let (word, label, line) = (excerpt(row.cell(word)), survey.label(set), row.line());
            let guess = format!(
                "the rows of every {label} are merged, and only the highest score is taken \
                 for a word in several, such as {word}"
            );
            let hint = survey.options.hint_condition(&survey.id(set), row.cell(set));
            ambiguity = Some(Ambiguity::new(line, guess, format!("for one of them, {hint}")));
            Break(())
        })?;
        if ambiguity.is_some() {
            break;
        }
    }
    Ok(ambiguity)
}
