//! What a word and a letter are, and sorted sets of words.

mod excerpt;
mod folding;
mod letters;
mod normal;
mod string_list;
mod word_set;

pub(crate) use excerpt::excerpt;
pub(crate) use folding::{Folding, FoldingSpec, has_dotted_capital};
pub(crate) use letters::{letter_count, letters, one_letter_apart, one_letter_less};
pub use normal::WordError;
pub(crate) use normal::{fold, normalise};
pub(crate) use string_list::StringList;
pub(super) use word_set::{Unsorted, WordId, WordSet};
