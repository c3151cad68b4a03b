//! Ladders in their order, whether they are read from a DAG or searched for one by one.

use super::cursor::{Cursor, Ladder};
use super::dag::Node;
use super::longer::{Copier, Walk};
use super::rows::Rows;
use super::set::NodeWords;
use crate::engine::meter::{Halt, Meter, unmetered};

/// Yields each ladder of a [`Shape`](crate::Shape) once, in the order of a [`Cursor`].
#[derive(Clone, Debug)]
pub struct Listing(pub(super) Lister);

#[derive(Clone, Debug)]
pub(super) enum Lister {
    Dag(Box<Cursor>),
    Walk(Box<Walk>),
}

impl From<Cursor> for Listing {
    fn from(cursor: Cursor) -> Self {
        Self(Lister::Dag(cursor.into()))
    }
}

impl Listing {
    /// The next ladder.
    #[inline]
    pub fn advance(&mut self) -> Option<Ladder<'_>> {
        unmetered(|meter| self.metered_advance(meter))
    }

    /// After a halt, the next call goes on from where this one was.
    #[inline(always)]
    pub(crate) fn metered_advance(
        &mut self,
        meter: &dyn Meter,
    ) -> Result<Option<Ladder<'_>>, Halt> {
        match &mut self.0 {
            Lister::Dag(cursor) => Ok(cursor.advance()),
            Lister::Walk(walk) => walk.advance(meter),
        }
    }

    /// The number of words in each ladder, both ends included.
    pub fn length(&self) -> usize {
        match &self.0 {
            Lister::Dag(cursor) => cursor.ladders.length(),
            Lister::Walk(walk) => walk.length(),
        }
    }

    /// True if it searches for each ladder, which can take any time. Only then does it use a meter.
    pub(crate) fn searches(&self) -> bool {
        matches!(self.0, Lister::Walk(_))
    }

    /// Searches for the next ladder, so that the next call has one at once.
    pub(crate) fn look_ahead(&mut self, meter: &dyn Meter) -> Result<(), Halt> {
        match &mut self.0 {
            Lister::Dag(_) => Ok(()),
            Lister::Walk(walk) => walk.has_next(meter).map(drop),
        }
    }

    pub(crate) fn node_words(&self) -> NodeWords<'_> {
        match &self.0 {
            Lister::Dag(cursor) => cursor.ladders.node_words(),
            Lister::Walk(walk) => walk.node_words(),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        match &self.0 {
            Lister::Dag(cursor) => cursor.memory(),
            Lister::Walk(walk) => walk.memory(),
        }
    }
}

/// Yields each ladder as words of its own, which costs an allocation for each word.
impl Iterator for Listing {
    type Item = Vec<String>;

    fn next(&mut self) -> Option<Vec<String>> {
        Some(self.advance()?.words().map(Into::into).collect())
    }
}

/// Writes ladders as rows of cells. `C` is one cell: whatever stands for a word.
#[derive(Clone, Debug)]
pub(crate) struct RowWriter<C> {
    pub(crate) rows: Rows<C>,
    copier: Option<Box<Copier<C>>>,
}

impl<C: Copy + Default> RowWriter<C> {
    /// For up to `wanted` ladders of `listing`.
    pub(crate) fn new(listing: &mut Listing, wanted: u64, meter: &dyn Meter) -> Result<Self, Halt> {
        Ok(match &mut listing.0 {
            Lister::Dag(cursor) => {
                Self { rows: Rows::new(&cursor.ladders, wanted, meter)?, copier: None }
            }
            Lister::Walk(walk) => {
                Self { copier: Some(Copier::new(walk).into()), ..Self::of_length(walk.length()) }
            }
        })
    }

    /// For ladders that are pushed one by one.
    pub(crate) fn of_length(length: usize) -> Self {
        Self { rows: Rows::without_blocks(length), copier: None }
    }

    /// Writes from one to `most` of the next ladders, or none at the end, and says how many. It must
    /// be given the listing that it was made for, which nothing else may move.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        listing: &mut Listing,
        most: usize,
        cell: impl FnMut(NodeWords, Node) -> C,
        meter: &dyn Meter,
    ) -> Result<usize, Halt> {
        match (&mut listing.0, &mut self.copier) {
            (Lister::Dag(cursor), _) => Ok(self.rows.advance(cursor, most, cell)),
            (Lister::Walk(walk), Some(copier)) => {
                copier.advance(walk, &mut self.rows, most, cell, meter)
            }
            (Lister::Walk(_), None) => unreachable!("a writer for a walk has a copier"),
        }
    }

    /// Searches for the next ladder, so that [`advance`](Self::advance) has one at once.
    pub(crate) fn look_ahead(
        &mut self,
        listing: &mut Listing,
        meter: &dyn Meter,
    ) -> Result<(), Halt> {
        match (&mut listing.0, &mut self.copier) {
            (Lister::Walk(walk), Some(copier)) => copier.look_ahead(walk, meter),
            _ => Ok(()),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.rows.memory() + self.copier.as_ref().map_or(0, |copier| copier.memory())
    }
}
