//! Which columns hold numbers, and so whether a row's cells stand under their own names.

use super::profile::Profile;
use crate::wordfile::number::Cell;

/// An empty cell, where white space parts the cells.
pub(super) const EMPTY: &str = "\"\"";

pub(super) struct Kinds(Vec<Profile>);

impl Kinds {
    pub(super) fn new(width: usize) -> Self {
        Self(vec![Profile::default(); width])
    }

    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    /// Takes a row whose cells are in their places.
    pub(super) fn observe<'a>(&mut self, row: impl Iterator<Item = &'a str>) {
        let filled = self.0.iter_mut().zip(row).filter(|&(_, cell)| cell != EMPTY);
        filled.for_each(|(profile, cell)| profile.observe(cell));
    }

    /// The place of a number among texts, or of a text among numbers. The first cell cannot have moved.
    pub(super) fn first_misfit(&self, row: &[&str]) -> Option<usize> {
        (1..row.len().min(self.width())).find(|&at| match Cell::parse(row[at]) {
            Cell::Missing => false,
            _ if self.0[at].is_empty() || row[at] == EMPTY => false,
            cell => cell.is_number() != self.0[at].is_numeric(),
        })
    }

    pub(super) fn suit(&self, row: &[&str]) -> bool {
        self.first_misfit(row).is_none()
    }

    pub(super) fn have_numbers(&self) -> bool {
        self.0.iter().any(Profile::is_numeric)
    }

    pub(super) fn end_with_notes(&self) -> bool {
        self.0.last().is_some_and(|last| !last.is_empty() && !last.is_numeric())
    }
}
