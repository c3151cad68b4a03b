//! What a word that is not listed was probably meant to be.

use tonic::Status;
use tonic_types::StatusExt;

use super::Client;
use crate::built_in::scored_twin;
use crate::engine::words;
use crate::proto::{DistancesRequest, NeighborsRequest, Rules, WordDistance, since};

const MOST_SUGGESTIONS: usize = 3;

impl Client {
    /// None if `typed` is a word of the dictionary. Otherwise up to three of its words that are
    /// one slip away: a letter changed, added or dropped, or the letters out of order.
    ///
    /// None is below the dictionary's polite score. The highest scores come first, then the words
    /// of its ends dictionary, then those with the very letters that were typed. `en` and
    /// `en-common` go by the scores of `en-game`.
    ///
    /// ```
    /// # #[tokio::main] async fn main() -> Result<(), tonic::Status> {
    /// let client = word_ladder::client::Client::in_process([]);
    /// assert_eq!(client.suggestions("en", "warm").await?, None);
    /// assert_eq!(client.suggestions("en", "wram").await?.expect("it is not listed")[0], "warm");
    /// # Ok(()) }
    /// ```
    pub async fn suggestions(
        &self,
        dictionary: &str,
        typed: &str,
    ) -> Result<Option<Vec<String>>, Status> {
        if self.is_listed(dictionary, typed).await? {
            return Ok(None);
        }
        let lists = self.dictionaries().await?;
        let find = |name: &str| lists.iter().find(|list| list.name == name).cloned();
        let list = dictionary.split('@').next().and_then(find).unwrap_or_default();
        let mut near = self.slips(dictionary, typed, list.polite_score).await?;
        let mut familiar = Vec::new();
        if let Some(twin) = scored_twin(&list.name).and_then(find).filter(|_| !list.scored()) {
            let polite = self.slips(&twin.name, typed, twin.polite_score).await?;
            near = polite.into_iter().filter(|entry| has(&near, &entry.word)).collect();
        } else if !list.ends_dictionary.is_empty() {
            familiar = self.slips(&list.ends_dictionary, typed, None).await?;
        }
        let letters = sorted_letters(&words::fold(typed));
        let score = |entry: &WordDistance| entry.score.unwrap_or(f64::NEG_INFINITY);
        // Neighbours come by code point, and both sorts are stable.
        near.sort_by_cached_key(|WordDistance { word, .. }| {
            (!has(&familiar, word), sorted_letters(word) != letters)
        });
        near.sort_by(|a, b| score(b).total_cmp(&score(a)));
        Ok(Some(near.into_iter().take(MOST_SUGGESTIONS).map(|entry| entry.word).collect()))
    }

    pub(crate) async fn is_listed(&self, dictionary: &str, word: &str) -> Result<bool, Status> {
        let (dictionary, end_word, max_steps) = (dictionary.into(), word.into(), Some(0));
        let request = DistancesRequest { dictionary, end_word, max_steps, ..Default::default() };
        let mut answers = self.stream(request);
        // A stream that is read to its end is not logged as cancelled.
        let Err(status) = answers.next().await else {
            return answers.next().await.map(|_| true);
        };
        match status.get_details_error_info() {
            Some(info) if info.reason == "END_NOT_LISTED" => Ok(false),
            _ => Err(status),
        }
    }

    /// The neighbours by every kind of move that the server has.
    async fn slips(
        &self,
        dictionary: &str,
        word: &str,
        min_score: Option<f64>,
    ) -> Result<Vec<WordDistance>, Status> {
        let rules = Some(Rules {
            add_or_drop: self.revision() >= Some(since::RULES_ADD_OR_DROP),
            rearrange: self.revision() >= Some(since::RULES_REARRANGE),
            min_score,
            ..Rules::default()
        });
        let (dictionary, word) = (dictionary.into(), word.into());
        let request = NeighborsRequest { dictionary, word, rules, ..Default::default() };
        Ok(self.call(request).await?.neighbors)
    }
}

fn has(sorted: &[WordDistance], word: &String) -> bool {
    sorted.binary_search_by(|entry| entry.word.cmp(word)).is_ok()
}

fn sorted_letters(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.sort_unstable();
    letters
}
