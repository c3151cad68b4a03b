//! The questions that only editing a calendar asks, about words that its owner has typed.

use std::collections::BTreeSet;

use tonic::Status;

use super::oracle::{Remote, avoiding};
use crate::proto::{LengthRequest, NeighborsRequest, Outcome, Rules};

impl Remote<'_> {
    /// `word` as the dictionary spells it, and whether it is listed.
    pub(super) async fn look_up(self, word: &str) -> Result<(String, bool), Status> {
        let (word, dictionary) = (word.into(), self.dictionary.into());
        let answer =
            self.client.call(NeighborsRequest { word, dictionary, ..Default::default() }).await?;
        let is_listed = answer.listed();
        Ok((answer.word, is_listed))
    }

    /// An end whose score is below `polite_score`, or that has none.
    pub(super) async fn impolite_end(
        self,
        ends: [&str; 2],
        polite_score: Option<f64>,
    ) -> Result<Option<&str>, Status> {
        if polite_score.is_none() {
            return Ok(None);
        }
        let rules = Rules { min_score: polite_score, ..Default::default() };
        self.absent_end(ends, self.dictionary, Some(rules)).await
    }

    /// An end that `dictionary` lacks, or that is in `avoid`.
    pub(super) async fn missing_end<'w>(
        self,
        ends: [&'w str; 2],
        dictionary: &str,
        avoid: &BTreeSet<String>,
    ) -> Result<Option<&'w str>, Status> {
        self.absent_end(ends, dictionary, avoiding(avoid)).await
    }

    async fn absent_end<'w>(
        self,
        [begin, end]: [&'w str; 2],
        dictionary: &str,
        rules: Option<Rules>,
    ) -> Result<Option<&'w str>, Status> {
        for [other, word] in [[end, begin], [begin, end]] {
            let request = LengthRequest {
                begin_word: other.into(),
                end_word: word.into(),
                dictionary: dictionary.into(),
                rules: rules.clone(),
                ..Default::default()
            };
            if self.client.call(request).await?.outcome() == Outcome::EndNotListed {
                return Ok(Some(word));
            }
        }
        Ok(None)
    }
}
