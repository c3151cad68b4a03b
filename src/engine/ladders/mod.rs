//! The ladders between two words: their parent DAG, and the ways to read it.

mod batch;
mod best;
mod blanks;
mod blocks;
mod count;
mod cursor;
mod dag;
mod flow;
mod fold;
mod link;
mod one_to_many;
mod permutation;
mod rows;
mod set;
mod shaped;
mod shortest;
mod shuffle;
mod trim;
mod unfold;
mod unrank;
mod ways;

pub use batch::Batch;
pub(super) use batch::PairList;
pub use best::BestLadder;
pub use blocks::Blocks;
pub(crate) use count::decimal;
pub use cursor::{Cursor, Ladder, OwnedLadders};
pub use flow::{LadderGraph, WordNode};
pub(crate) use rows::Rows;
pub use set::Ladders;
pub(super) use shaped::shaped;
pub use shortest::{Answer, Measure};
pub(super) use shortest::{ladders, length};
pub use shuffle::Shuffled;
pub(super) use ways::Ways;
