//! The shortest ladders between two words: their parent DAG, and the ways to read it.

mod count;
mod cursor;
mod dag;
mod linking;
mod shortest;
mod unrank;

pub(crate) use count::decimal;
pub use cursor::{Cursor, Ladder};
pub use dag::Ladders;
pub use shortest::Answer;
pub(super) use shortest::{ladders, length};
