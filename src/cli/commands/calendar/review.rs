//! Whether a day still holds after a new ban or a change of words.

use super::file::{Header, Solution, StoredPuzzle};
use crate::cli::client::Client;
use crate::cli::failure::Failure;
use crate::proto::{LengthRequest, Outcome, SolveRequest, SolveResponse};

pub(super) enum Finding {
    Holds,
    /// The same ends and par, with another count or solution.
    Mended(StoredPuzzle),
    Spoiled(String),
}

/// `familiarity` is what the day was set under. `has_same_words` is false if the scores may differ.
pub(super) async fn review(
    client: &mut Client,
    header: &Header,
    puzzle: &StoredPuzzle,
    familiarity: Option<f64>,
    has_same_words: bool,
) -> Result<Finding, Failure> {
    let [begin, end] = puzzle.ends();
    let lists = [
        (&client.dictionary, "is banned, or no longer a word"),
        (&header.ends_dictionary, "is no longer among the ends"),
    ];
    for (dictionary, cause) in lists.into_iter().filter(|(dictionary, _)| !dictionary.is_empty()) {
        for [other, word] in [[end, begin], [begin, end]] {
            let request = LengthRequest {
                begin_word: other.into(),
                end_word: word.into(),
                dictionary: dictionary.clone(),
                rules: client.rules.clone(),
                ..Default::default()
            };
            if client.stub.length(request).await?.get_ref().outcome() == Outcome::EndNotListed {
                return Ok(Finding::Spoiled(format!("{word} {cause}")));
            }
        }
    }

    let answer = solve(client, [begin, end]).await?;
    let par = answer.length();
    let solution = Solution { words: answer.ladder.unwrap_or_default().words };
    let is_familiar = par == 2
        || answer.lowest_score >= familiarity
        || has_same_words && solution == puzzle.solution;
    let mended = StoredPuzzle { count: answer.count, solution, ..puzzle.clone() };
    Ok(match par {
        0 => Finding::Spoiled("no ladder is left".into()),
        _ if par != puzzle.length => Finding::Spoiled(format!("par is now {par}")),
        _ if !is_familiar => Finding::Spoiled("par now needs an unfamiliar word".into()),
        _ if mended == *puzzle => Finding::Holds,
        _ => Finding::Mended(mended),
    })
}

pub(super) async fn solve(
    client: &mut Client,
    [begin, end]: [&str; 2],
) -> Result<SolveResponse, Failure> {
    let request = SolveRequest {
        begin_word: begin.into(),
        end_word: end.into(),
        dictionary: client.dictionary.clone(),
        rules: client.rules.clone(),
        ..Default::default()
    };
    Ok(client.stub.solve(request).await?.into_inner())
}
