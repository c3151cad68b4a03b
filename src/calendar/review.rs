//! Whether the days still hold after a new ban or a change of words.

use time::Date;
use tonic::{Code, Status};

use super::Report;
use super::file::{Days, Header, Solution, StoredPuzzle};
use super::plan::today;
use super::settings::weekday;
use crate::client::Client;
use crate::proto::{GeneratePuzzlesRequest, LengthRequest, Outcome, SolveRequest, SolveResponse};

/// What became of a day.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// It keeps its ends and par, with another count or solution.
    Updated,
    /// It has another puzzle in place of this one, for this reason.
    Replaced(StoredPuzzle, String),
}

enum Finding {
    Holds,
    /// The same ends and par, with another count or solution.
    Outdated(StoredPuzzle),
    Spoiled(String),
}

/// Updates the days that it can, and takes out those that are spoiled or named in `replace`.
pub(super) async fn all_days(
    client: &Client,
    before: &Header,
    header: &mut Header,
    days: &mut Days,
    replace: &[Date],
    Report { changes, warnings, .. }: &mut Report,
) -> Result<(), Status> {
    let has_same_words = before.dictionary == header.dictionary;
    // If none of these has changed, a day that does not hold was edited by the calendar's owner.
    let is_edited = has_same_words
        && before.ends_dictionary == header.ends_dictionary
        && before.settings.avoid == header.settings.avoid;
    let today = today();
    for (&date, day) in days.iter_mut() {
        let is_past = date <= today;
        let mut replace_for =
            |cause| drop(changes.insert(date, Change::Replaced(day.puzzle.clone(), cause)));
        if replace.contains(&date) {
            replace_for("as --replace asked".into());
            continue;
        } else if is_past && is_edited {
            continue;
        }
        // A day was set under the earlier wish, and a lower one now is met too.
        let [earlier, now] =
            [before, header].map(|header| header.settings.familiarity[weekday(date)]);
        let familiarity = if now < earlier { now } else { earlier };
        let mut warn = |text: &str| warnings.push(format!("{date} {text}"));
        match one_day(client, header, &day.puzzle, familiarity, has_same_words).await? {
            Finding::Holds => {}
            Finding::Spoiled(cause) if is_edited => {
                warn(&format!("stays as edited, though {cause}"))
            }
            Finding::Spoiled(cause) if is_past => {
                warn(&format!("is not in the future, and stays though {cause}; see --replace"));
            }
            Finding::Spoiled(cause) => replace_for(cause),
            Finding::Outdated(puzzle) if is_edited && puzzle.rungs() != day.puzzle.rungs() => {
                warn("stays as edited, though its rungs are not those of its best solution");
            }
            Finding::Outdated(_) if is_edited => {
                warn("stays as edited, though it has another count or best solution");
            }
            Finding::Outdated(puzzle) if !is_past => {
                *day = puzzle.into();
                changes.insert(date, Change::Updated);
            }
            Finding::Outdated(puzzle) if puzzle.solution != day.puzzle.solution => {
                warn("is not in the future, and keeps a solution that is no longer the best");
            }
            Finding::Outdated(_) => {}
        }
    }
    for (date, change) in changes {
        if let Change::Replaced(old, _) = change {
            days.remove(date);
            header.retired.push(old.ends().map(Into::into));
        }
    }
    Ok(())
}

/// `familiarity` is what the day was set under. `has_same_words` is false if the scores may differ.
async fn one_day(
    client: &Client,
    header: &Header,
    puzzle: &StoredPuzzle,
    familiarity: Option<f64>,
    has_same_words: bool,
) -> Result<Finding, Status> {
    let [begin, end] = puzzle.ends();
    let lists = [
        (&header.dictionary, "is banned, or no longer a word"),
        (&header.ends_dictionary, "is no longer among the ends"),
    ];
    for (dictionary, cause) in lists.into_iter().filter(|(dictionary, _)| !dictionary.is_empty()) {
        for [other, word] in [[end, begin], [begin, end]] {
            let request = LengthRequest {
                begin_word: other.into(),
                end_word: word.into(),
                dictionary: dictionary.clone(),
                rules: header.rules(),
                ..Default::default()
            };
            if client.call(request).await?.outcome() == Outcome::EndNotListed {
                return Ok(Finding::Spoiled(format!("{word} {cause}")));
            }
        }
    }

    let answer = solve(client, header, [begin, end]).await?;
    let par = answer.length();
    let solution = Solution { words: answer.ladder.unwrap_or_default().words };
    let is_familiar = par == 2
        || answer.lowest_score >= familiarity
        || has_same_words && solution == puzzle.solution;
    let mut updated = StoredPuzzle { count: answer.count, solution, ..puzzle.clone() };
    if par > 0 && header.settings.rungs.is_some() && puzzle.rungs().is_some() {
        add_rungs(client, header, &mut updated).await?;
    }
    Ok(match par {
        0 => Finding::Spoiled("no ladder is left".into()),
        _ if par != puzzle.length => Finding::Spoiled(format!("par is now {par}")),
        _ if !is_familiar => Finding::Spoiled("par now needs an unfamiliar word".into()),
        _ if updated == *puzzle => Finding::Holds,
        _ => Finding::Outdated(updated),
    })
}

pub(super) async fn solve(
    client: &Client,
    header: &Header,
    [begin, end]: [&str; 2],
) -> Result<SolveResponse, Status> {
    let request = SolveRequest {
        begin_word: begin.into(),
        end_word: end.into(),
        dictionary: header.dictionary.clone(),
        rules: header.rules(),
        ..Default::default()
    };
    client.call(request).await
}

/// Gives `puzzle` the blanks of its best solution. If that has a word with no score, the service
/// makes blanks only for the first solution, which then takes its place.
pub(super) async fn add_rungs(
    client: &Client,
    header: &Header,
    puzzle: &mut StoredPuzzle,
) -> Result<(), Status> {
    for min_solution_score in [Some(f64::NEG_INFINITY), None] {
        let request = GeneratePuzzlesRequest {
            begin_word: puzzle.begin_word.clone(),
            end_word: puzzle.end_word.clone(),
            dictionary: header.dictionary.clone(),
            rules: header.rules(),
            min_solution_score,
            with_rungs: true,
            ..Default::default()
        };
        let mut answers = client.stream(request);
        match answers.next().await {
            Ok(Some(answer)) => {
                puzzle.solution.words = answer.solution.unwrap_or_default().words;
                puzzle.other.insert("rungs".into(), answer.rungs.into());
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
