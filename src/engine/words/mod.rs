//! What a word and a letter are, and sorted sets of words.

mod census;
mod excerpt;
mod folding;
mod letters;
mod normal;
mod pattern;
mod sort;
mod string_list;
mod word_set;

pub(crate) use census::Census;
pub(crate) use excerpt::excerpt;
pub(crate) use folding::has_dotted_capital;
pub use folding::{Folding, FoldingError, FoldingSpec};
pub(crate) use letters::{letter_codes, letter_count, letters};
pub use normal::WordError;
pub(crate) use normal::fold;
pub(super) use pattern::{BLANK, fits};
pub(super) use sort::SORTING_BYTES_PER_WORD;
#[cfg(feature = "wordfile")]
pub(crate) use sort::each_repeated;
pub(crate) use string_list::StringList;
#[cfg(feature = "server")]
pub(crate) use word_set::first_disputed;
pub(super) use word_set::{Unsorted, WordId, WordSet};
