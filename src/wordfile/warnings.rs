//! The ways in which a table's reading, though the likeliest, may not be the one meant.

use super::collector::content;
use super::columns::{Columns, Profile};
use super::header::{Role, Top};
use super::layout::cells;
use crate::engine::excerpt;

/// What is known of a table once its columns are chosen.
pub(super) struct Reading<'a> {
    pub(super) text: &'a str,
    pub(super) separator: char,
    pub(super) top: &'a Top,
    pub(super) role: Role,
    pub(super) profiles: &'a [Profile],
    pub(super) row_count: usize,
}

impl Reading<'_> {
    /// A warning for each doubt.
    pub(super) fn warnings(&self, columns: &Columns) -> impl Iterator<Item = String> {
        let all = [
            Self::header,
            Self::few_scores,
            Self::unread_column,
            Self::commented_rows,
            Self::totals,
        ];
        all.into_iter().filter_map(|doubt| doubt(self, columns))
    }

    fn header(&self, columns: &Columns) -> Option<String> {
        let name = excerpt(self.top.cells.get(columns.word)?);
        let line = self.top.line;
        (self.role == Role::LikelyHeader)
            .then(|| format!("line {line} is taken as the header, with the words under {name}"))
    }

    fn few_scores(&self, columns: &Columns) -> Option<String> {
        let (scored, rows) = (self.profiles[columns.score?].filled(), self.row_count);
        (self.role == Role::Data && 2 * scored < rows).then(|| {
            format!("is taken to have scores, though only {scored} of {rows} lines have one")
        })
    }

    fn unread_column(&self, columns: &Columns) -> Option<String> {
        self.profiles.iter().enumerate().find_map(|(column, profile)| {
            let is_index = self.top.cells.get(column).is_some_and(String::is_empty);
            if column == columns.word || Some(column) == columns.score || is_index {
                None
            } else if columns.score.is_none() && profile.is_nearly_numeric() {
                Some(format!("column {} is not plain numbers, so there are no scores", column + 1))
            } else {
                (self.role == Role::Data && !profile.is_empty())
                    .then(|| format!("has no header, and column {} is left out", column + 1))
            }
        })
    }

    fn totals(&self, _: &Columns) -> Option<String> {
        let mut from_the_end = self.text.lines().rev().map(content).enumerate();
        let (after, last) = from_the_end.find(|(_, line)| !line.is_empty())?;
        let label = *cells(last, self.separator).first()?;
        let is_total =
            ["total", "totals", "sum"].iter().any(|name| label.eq_ignore_ascii_case(name));
        is_total.then(|| {
            let line = self.text.lines().count() - after;
            format!("line {line} is read like the rest; if it is a row of totals, remove it")
        })
    }

    /// Where the words are not first, a row that starts with "#" may be a row all the same.
    fn commented_rows(&self, columns: &Columns) -> Option<String> {
        let is_doubtful = |line: &str| {
            line.starts_with('#') && !line.starts_with("# ") && line.contains(self.separator)
        };
        let line = 1 + (columns.word > 0).then(|| self.text.lines().position(is_doubtful))??;
        Some(format!("rows that start with \"#\" are taken as comments, the first at line {line}"))
    }
}
