//! Whether the days still hold after a change of bans or of words.

use super::Report;
use super::day::{Days, StoredPuzzle};
use super::error::CalendarError;
use super::file::Header;
use super::judge::Judge;
use super::oracle::Remote;
use super::plan::latest_today;
use super::settings::weekday;

/// What became of a day.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// It keeps its ends and par, with another count or solution.
    Updated,
    /// It has another puzzle in place of this one, for this reason.
    Replaced(StoredPuzzle, String),
    /// Its ends were picked by hand, and the rest has been worked out.
    FilledIn,
}

enum Finding {
    Holds,
    /// The same ends and par, with another count or solution.
    Outdated(StoredPuzzle),
    /// A shorter ladder than its solution has this many words.
    Beaten(i32),
    Spoiled(String),
}

/// Notes what is to become of each day but those that are `exempt`, and updates those that it can.
pub(super) async fn all_days(
    judge: &Judge<'_, Remote<'_>>,
    [before, header]: [&Header; 2],
    days: &mut Days,
    exempt: impl Fn(&StoredPuzzle) -> bool,
    Report { changes, warnings, .. }: &mut Report,
) -> Result<(), CalendarError> {
    let has_same_words = before.dictionary == header.dictionary;
    let is_unchanged = has_same_words
        && before.ends_dictionary == header.ends_dictionary
        && before.settings.avoid == header.settings.avoid
        && before.settings.hide == header.settings.hide;
    let today = latest_today();
    for (&date, day) in days.iter_mut() {
        let is_past = date <= today;
        if exempt(&day.puzzle) || is_past && is_unchanged {
            continue;
        }
        // A day need only meet the familiarity that it was picked under, or the new one if that is lower.
        let [earlier, now] =
            [before, header].map(|header| header.settings.familiarity[weekday(date)]);
        let familiarity = if now < earlier { now } else { earlier };
        let finding = one_day(judge, &day.puzzle, familiarity, has_same_words).await?;
        let is_edited = is_unchanged && !is_explained_by_bans(judge, &day.puzzle, &finding).await?;
        let mut warn = |text: &str| warnings.push(format!("{date} {text}"));
        let finding = match finding {
            Finding::Beaten(par) => Finding::Spoiled(format!("par is now {par}")),
            other => other,
        };
        match finding {
            Finding::Spoiled(cause) if is_edited => warn(&format!(
                "stays as edited, though {cause}; --set keeps its ends and keys, and --replace gives it others"
            )),
            Finding::Spoiled(cause) if is_past => {
                warn(&format!("is not in the future, and stays though {cause}; see --replace"));
            }
            Finding::Spoiled(cause) => {
                changes.insert(date, Change::Replaced(day.puzzle.clone(), cause));
            }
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
                let (settings, words) = (&header.settings, &day.puzzle.solution.words);
                match words
                    .iter()
                    .find(|&w| settings.avoid.contains(w) || settings.hide.contains(w))
                {
                    Some(word) => warn(&format!(
                        "is not in the future, and still shows {word}; see --set and --replace"
                    )),
                    None => warn(
                        "is not in the future, and keeps a solution that is no longer the best",
                    ),
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A day no longer holds, though this run changes nothing. So its owner has edited either the day or
/// the bans in the header, and the file does not say which. It was the bans if the day's solution is
/// still a real ladder, and it shows a banned word, has another count, or is longer than par. In that
/// last case the day would be replaced, so one with keys of its owner's is taken as edited.
async fn is_explained_by_bans(
    judge: &Judge<'_, Remote<'_>>,
    puzzle: &StoredPuzzle,
    finding: &Finding,
) -> Result<bool, CalendarError> {
    let (settings, words) = (judge.settings, &puzzle.solution.words);
    let shows_a_ban =
        settings.hides_any(words) || words.iter().any(|word| settings.avoid.contains(word));
    let is_a_sign = match finding {
        Finding::Holds => false,
        Finding::Outdated(now) => shows_a_ban || now.count != puzzle.count,
        Finding::Beaten(_) => shows_a_ban || !puzzle.has_owners_keys(),
        Finding::Spoiled(_) => shows_a_ban,
    };
    Ok(is_a_sign && judge.oracle.is_ladder(puzzle, &Default::default()).await?)
}

/// `familiarity` is what the day was set under. `has_same_words` is false if the scores may differ.
async fn one_day(
    judge: &Judge<'_, Remote<'_>>,
    puzzle: &StoredPuzzle,
    familiarity: Option<f64>,
    has_same_words: bool,
) -> Result<Finding, CalendarError> {
    let (remote, settings, ends) = (judge.oracle, judge.settings, puzzle.ends());
    let lists = [
        (remote.dictionary, "is banned, or no longer a word"),
        (remote.ends_dictionary, "is no longer among the ends"),
    ];
    for (dictionary, cause) in lists.into_iter().filter(|(dictionary, _)| !dictionary.is_empty()) {
        if let Some(word) = remote.missing_end(ends, dictionary, &settings.avoid).await? {
            return Ok(Finding::Spoiled(format!("{word} {cause}")));
        }
    }
    if let Some(word) = ends.into_iter().find(|&end| settings.hide.contains(end)) {
        return Ok(Finding::Spoiled(format!("{word} is hidden")));
    }

    let now = judge.solve(ends).await?;
    let is_familiar =
        now.is_familiar(familiarity) || has_same_words && now.solution == puzzle.solution;
    let spoiled = |cause: &str| Ok(Finding::Spoiled(cause.into()));
    match now.par {
        0 => return spoiled("no ladder is left"),
        par if par < puzzle.length => return Ok(Finding::Beaten(par)),
        par if par > puzzle.length => return spoiled(&format!("par is now {par}")),
        _ if now.solution.words.is_empty() => return spoiled("par now needs a hidden word"),
        _ if !is_familiar => return spoiled("par now needs an unfamiliar word"),
        _ => {}
    }
    let mut updated = StoredPuzzle { count: now.count, solution: now.solution, ..puzzle.clone() };
    if settings.rungs.is_some() && puzzle.rungs().is_some() {
        judge.add_rungs(&mut updated).await?;
    }
    Ok(if updated == *puzzle { Finding::Holds } else { Finding::Outdated(updated) })
}
