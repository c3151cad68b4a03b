//! Calls on a small landscape whose answers are known by construction.
//!
//! It is the cube of a and b, and a word's score is its number of b's.

use tonic::Status;
use word_ladder::proto::{ClimbRequest, PeaksRequest};

use crate::support::calls::{Ask, Client, collect};
use crate::support::lists::{self, Random};

const LETTERS: usize = 6;

pub struct Slope(Ask);

impl Slope {
    pub fn new() -> Self {
        let cube = lists::hypercube(LETTERS);
        let scores = cube.list.iter().map(|word| word.matches('b').count() as f64).collect();
        Self(Ask { scores, ..cube })
    }

    /// Makes one call, and says whether its answer is right.
    pub async fn call(&self, client: &mut Client, random: &mut Random) -> Result<bool, Status> {
        let Ask { list, scores, end: peak, .. } = &self.0;
        let (word_list, word_scores) = (list.clone(), scores.clone());
        Ok(match random.below(3) {
            0 => {
                let request = PeaksRequest {
                    word_list,
                    word_scores,
                    with_basins: true,
                    ..Default::default()
                };
                let peaks = collect(client.peaks(request).await).await?;
                let peaks = peaks.into_iter().flat_map(|message| message.peaks);
                peaks
                    .map(|peak| (peak.basin(), peak.words))
                    .eq([(1 << LETTERS, vec![peak.clone()])])
            }
            1 => {
                // From the bottom, the words of one score are equally likely.
                let begin_word = self.0.begin.clone();
                let request =
                    ClimbRequest { word_list, word_scores, begin_word, ..Default::default() };
                let visits = collect(client.climb(request).await).await?;
                let visits: Vec<_> =
                    visits.into_iter().flat_map(|message| message.visits).collect();
                let as_high = |score| scores.iter().filter(|&&other| other == score).count() as f64;
                visits.len() == list.len()
                    && visits
                        .iter()
                        .all(|visit| (visit.chance() * as_high(visit.score()) - 1.0).abs() < 1e-9)
            }
            _ => {
                let read = collect(client.read_words(self.0.read_words()).await).await?;
                let mut expected = word_list;
                expected.sort();
                read.into_iter().flat_map(|message| message.word_list).eq(expected)
            }
        })
    }
}
