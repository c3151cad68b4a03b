//! Asks the service about one day, under a calendar's words and bans.

use tonic::{Code, Status};

use super::day::{Solution, StoredPuzzle};
use super::file::Header;
use crate::client::Client;
use crate::proto::{
    CheckLadderRequest, CountRequest, GeneratePuzzlesRequest, LengthRequest, Outcome, Rules, Shape,
    SolveRequest, SolveResponse,
};

#[derive(Clone, Copy)]
pub(super) struct Judge<'a> {
    pub(super) client: &'a Client,
    pub(super) header: &'a Header,
}

/// What is true of a pair of ends.
pub(super) struct Solved {
    /// 0 if there is no ladder.
    pub(super) par: i32,
    pub(super) count: String,
    /// The best ladder that makes par and shows no hidden word. It may have no words.
    pub(super) solution: Solution,
    pub(super) lowest_score: Option<f64>,
}

impl Solved {
    pub(super) fn is_familiar(&self, familiarity: Option<f64>) -> bool {
        self.par == 2 || self.lowest_score >= familiarity
    }
}

impl Judge<'_> {
    async fn best(self, ends: [&str; 2], rules: Option<Rules>) -> Result<SolveResponse, Status> {
        let ([begin_word, end_word], dictionary) =
            (ends.map(Into::into), self.header.dictionary.clone());
        self.client
            .call(SolveRequest { begin_word, end_word, dictionary, rules, ..Default::default() })
            .await
    }

    /// Only the service knows how the dictionary folds a word, and spells it so in the ladder from
    /// the word to itself.
    pub(super) async fn fold(self, word: &str) -> Result<String, Status> {
        Ok(self.best([word; 2], None).await?.ladder.unwrap_or_default().words.concat())
    }

    pub(super) async fn solve(self, ends: [&str; 2]) -> Result<Solved, Status> {
        let mut answer = self.best(ends, self.header.rules()).await?;
        let (par, count) = (answer.length(), std::mem::take(&mut answer.count));
        if self.header.settings.hides_any(answer.ladder.iter().flat_map(|ladder| &ladder.words)) {
            answer = self.best(ends, self.header.rules_for_showing()).await?;
        }
        let (makes_par, lowest_score) = (answer.length() == par, answer.lowest_score);
        let words = answer.ladder.filter(|_| makes_par).unwrap_or_default().words;
        Ok(Solved { par, count, solution: Solution { words }, lowest_score })
    }

    /// An end that `dictionary` lacks, or that is banned.
    pub(super) async fn missing_end<'w>(
        self,
        [begin, end]: [&'w str; 2],
        dictionary: &str,
    ) -> Result<Option<&'w str>, Status> {
        for [other, word] in [[end, begin], [begin, end]] {
            let request = LengthRequest {
                begin_word: other.into(),
                end_word: word.into(),
                dictionary: dictionary.into(),
                rules: self.header.rules(),
                ..Default::default()
            };
            if self.client.call(request).await?.outcome() == Outcome::EndNotListed {
                return Ok(Some(word));
            }
        }
        Ok(None)
    }

    /// True if the day's solution is a ladder between its ends, of its length, under `rules`.
    pub(super) async fn is_ladder(
        self,
        puzzle: &StoredPuzzle,
        rules: Option<Rules>,
    ) -> Result<bool, Status> {
        let words = &puzzle.solution.words;
        if words.len() != puzzle.length as usize
            || [words.first(), words.last()] != [Some(&puzzle.begin_word), Some(&puzzle.end_word)]
        {
            return Ok(false);
        }
        let (words, dictionary) = (words.clone(), self.header.dictionary.clone());
        let request = CheckLadderRequest { words, dictionary, rules, ..Default::default() };
        Ok(self.client.call(request).await?.valid())
    }

    /// Gives `puzzle` the blanks of its best solution. If that has a word with no score, the service
    /// makes blanks only for the first solution, which then takes its place.
    pub(super) async fn add_rungs(self, puzzle: &mut StoredPuzzle) -> Result<(), Status> {
        for min_solution_score in [Some(f64::NEG_INFINITY), None] {
            let request = GeneratePuzzlesRequest {
                begin_word: puzzle.begin_word.clone(),
                end_word: puzzle.end_word.clone(),
                dictionary: self.header.dictionary.clone(),
                rules: self.header.rules_for_showing(),
                min_solution_score,
                with_rungs: true,
                ..Default::default()
            };
            let mut answers = self.client.stream(request);
            match answers.next().await {
                Ok(Some(answer)) => {
                    puzzle.solution.words = answer.solution.unwrap_or_default().words;
                    puzzle.set_rungs(&self.rule_out_hidden(puzzle, answer.rungs).await?);
                    return answers.next().await.map(drop);
                }
                // The dictionary has no scores at all.
                Err(status)
                    if status.code() == Code::InvalidArgument && min_solution_score.is_some() => {}
                none => drop(none?),
            }
        }
        Ok(())
    }

    /// A hidden word is a legal answer, so each rung that lets one in is shown whole.
    async fn rule_out_hidden(
        self,
        puzzle: &StoredPuzzle,
        mut rungs: Vec<String>,
    ) -> Result<Vec<String>, Status> {
        if self.header.settings.hide.is_empty() {
            return Ok(rungs);
        }
        let mut answers = self.count_answers(puzzle, &rungs).await?;
        for at in 0..rungs.len() {
            if answers != "1" {
                let blanks =
                    std::mem::replace(&mut rungs[at], puzzle.solution.words[at + 1].clone());
                match self.count_answers(puzzle, &rungs).await? {
                    same if same == answers => rungs[at] = blanks,
                    fewer => answers = fewer,
                }
            }
        }
        Ok(rungs)
    }

    async fn count_answers(
        self,
        puzzle: &StoredPuzzle,
        rungs: &[String],
    ) -> Result<String, Status> {
        let request = CountRequest {
            begin_word: puzzle.begin_word.clone(),
            end_word: puzzle.end_word.clone(),
            dictionary: self.header.dictionary.clone(),
            rules: self.header.rules(),
            shape: Some(Shape { rungs: rungs.into(), ..Shape::default() }),
            ..Default::default()
        };
        Ok(self.client.call(request).await?.count)
    }
}
