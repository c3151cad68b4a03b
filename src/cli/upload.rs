//! The words of `--words` as a request to a server carries them.

use super::failure::Failure;
use super::options::CommonFlags;
use crate::engine::{DictionaryBuilder, words};
use crate::service::engine_rules;

#[derive(Default)]
pub(super) struct Upload {
    pub(super) words: Vec<String>,
    /// Empty if the file has none, or they cannot change the answer.
    pub(super) scores: Vec<f64>,
}

impl Upload {
    /// `letters` is the length of the words that the command is about, if there is just one.
    pub(super) fn new(
        file: &DictionaryBuilder,
        common: &CommonFlags,
        letters: Option<usize>,
    ) -> Result<Self, Failure> {
        if !file.folding().is_none() {
            return Err(Failure::error(
                "with --server, --words is sent without its folding; leave out --server, \
                 or have the server load the file with --catalog",
            ));
        }
        let rules = engine_rules(&common.rules.message(), |_| Default::default());
        let letters = letters.filter(|_| !rules.use_every_length());
        let mut upload = Self::default();
        let mut is_scored = false;
        file.each_sorted(|word, score| {
            // Words of other lengths are left out. One word and one score are always sent, since a
            // server answers otherwise to a list with no words or with no scores.
            let is_first = upload.words.is_empty() || score.is_some() && !is_scored;
            if is_first || letters.is_none_or(|letters| words::letter_count(word) == letters) {
                upload.words.push(word.into());
                upload.scores.push(score.unwrap_or(f64::NAN));
                is_scored |= score.is_some();
            }
        });
        if !(is_scored && (rules.need_scores() || common.uses_scores)) {
            upload.scores.clear();
        }
        Ok(upload)
    }
}
