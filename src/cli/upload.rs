//! The words of `--words` as a request to a server carries them.

use super::failure::Failure;
use super::options::CommonFlags;
use super::output::note;
use crate::client::Client;
use crate::engine::{DictionaryBuilder, words};
use crate::proto::since;
use crate::service::engine_rules;

#[derive(Default)]
pub(super) struct Upload {
    pub(super) words: Vec<String>,
    /// Empty if the file has none, or they cannot change the answer.
    pub(super) scores: Vec<f64>,
    /// True if the command cannot do without them.
    needs_scores: bool,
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
        let needs_scores = common.needs_scores || rules.needing_scores().is_some();
        let mut upload = Self { needs_scores, ..Self::default() };
        let mut is_scored = false;
        file.each_sorted(|word, score| {
            // Other lengths make no difference, but for a first word and a first score: a list
            // without them would get another answer.
            let is_first = upload.words.is_empty() || score.is_some() && !is_scored;
            if is_first || letters.is_none_or(|letters| words::letter_count(word) == letters) {
                upload.words.push(word.into());
                upload.scores.push(score.unwrap_or(f64::NAN));
                is_scored |= score.is_some();
            }
        });
        if !(is_scored && (needs_scores || common.uses_scores)) {
            upload.scores.clear();
        }
        Ok(upload)
    }

    /// Leaves the scores out, and says so, if the server is too old to read them.
    pub(super) async fn fit(&mut self, client: &Client) -> Result<(), Failure> {
        if self.scores.is_empty() {
            return Ok(());
        }
        client.dictionaries().await?;
        if client.revision() >= Some(since::SOLVE_REQUEST_WORD_SCORES) {
            return Ok(());
        }
        self.scores.clear();
        let left_out = "the server is too old for the scores of --words, so they were left out";
        if self.needs_scores {
            let advice = "leave out --server, or have the server load the file with --dictionaries";
            return Err(Failure::Error(format!("{left_out}, and a flag needs them; {advice}")));
        }
        note(format_args!("warning: {left_out}; the answer may differ without --server"));
        Ok(())
    }
}
