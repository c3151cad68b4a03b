//! Scored words as a landscape: its peaks, and where a walk goes that only steps uphill.
//!
//! Uphill moves make no cycle, so each question is a pass over the words in order of score. A large
//! group is never expanded into its moves: a pass keeps one running value for it. So time and
//! memory follow the words, and not the moves.
//!
//! Only sums, products and quotients are used, in a fixed order. They round alike on every machine,
//! so equally likely answers come in the same order everywhere.

mod basins;
mod best_moves;
mod chances;
mod climb;
mod heights;
mod likeliest;
mod order;
mod peaks;
mod sidetracks;
mod terrain;
mod walk;
mod wide;

pub use climb::{Climb, Visit, Visits};
pub use likeliest::{LikelyLadder, LikelyLadders};
pub use peaks::{Peak, Peaks};
pub(super) use terrain::Terrain;
pub use walk::Choice;
pub(super) use walk::Walk;
