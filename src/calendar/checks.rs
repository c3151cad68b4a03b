//! The questions that only editing a calendar asks, about words that its owner has typed.

use std::collections::BTreeSet;

use tonic::Status;

use super::day::StoredPuzzle;
use super::oracle::{Remote, avoiding};
use crate::proto::{CheckLadderRequest, LengthRequest, NeighborsRequest, Outcome};

impl Remote<'_> {
    /// `word` as the dictionary spells it, and whether it is listed.
    pub(super) async fn look_up(self, word: &str) -> Result<(String, bool), Status> {
        let (word, dictionary) = (word.into(), self.dictionary.into());
        let answer =
            self.client.call(NeighborsRequest { word, dictionary, ..Default::default() }).await?;
        let is_listed = answer.listed();
        Ok((answer.word, is_listed))
    }

    /// An end that `dictionary` lacks, or that is in `avoid`.
    pub(super) async fn missing_end<'w>(
        self,
        [begin, end]: [&'w str; 2],
        dictionary: &str,
        avoid: &BTreeSet<String>,
    ) -> Result<Option<&'w str>, Status> {
        for [other, word] in [[end, begin], [begin, end]] {
            let request = LengthRequest {
                begin_word: other.into(),
                end_word: word.into(),
                dictionary: dictionary.into(),
                rules: avoiding(avoid),
                ..Default::default()
            };
            if self.client.call(request).await?.outcome() == Outcome::EndNotListed {
                return Ok(Some(word));
            }
        }
        Ok(None)
    }

    /// True if the day's solution is a ladder between its ends, of its length, with no word of `avoid`.
    pub(super) async fn is_ladder(
        self,
        puzzle: &StoredPuzzle,
        avoid: &BTreeSet<String>,
    ) -> Result<bool, Status> {
        let words = &puzzle.solution.words;
        if words.len() != puzzle.length as usize
            || [words.first(), words.last()] != [Some(&puzzle.begin_word), Some(&puzzle.end_word)]
        {
            return Ok(false);
        }
        let (words, dictionary, rules) = (words.clone(), self.dictionary.into(), avoiding(avoid));
        let request = CheckLadderRequest { words, dictionary, rules, ..Default::default() };
        Ok(self.client.call(request).await?.valid())
    }
}
