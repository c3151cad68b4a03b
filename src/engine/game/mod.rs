//! What a game asks: which moves are open, whether those played were legal, and new puzzles.

mod check;
mod hints;
mod pairs;
mod partners;
mod puzzles;
mod reach;
mod slips;

pub(super) use check::check;
pub use check::{Fault, FaultReason, Verdict};
pub(super) use hints::hints;
pub(super) use partners::Wanted;
pub use puzzles::{Puzzle, Puzzles};
pub(super) use slips::{Slip, slips};
