//! Whether the days still hold after a change of bans or of words.

use time::Date;

use super::Report;
use super::clock::{days_in_play, has_begun};
use super::day::{Day, Days, StoredPuzzle};
use super::error::CalendarError;
use super::file::Header;
use super::judge::Judge;
use super::oracle::Remote;
use super::settings::weekday;
use super::truth::TrueDay;
use crate::engine::excerpt;
use crate::pin::Pin;

/// What became of a day.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// It keeps its ends and par, with another count or solution.
    Updated,
    /// It keeps its ends, and these facts about them have been put right.
    Corrected(String),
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

/// Notes what is to become of each future day but those that are `exempt`, and updates those that it can.
pub(super) async fn future_days(
    judge: &Judge<'_, Remote<'_>>,
    [before, header]: [&Header; 2],
    days: &mut Days,
    exempt: impl Fn(&StoredPuzzle) -> bool,
    report: &mut Report,
) -> Result<(), CalendarError> {
    let fingerprints = |header: &'_ Header| {
        [&header.dictionary, &header.ends_dictionary]
            .map(|pin| Pin::parse(pin).fingerprint.map(str::to_owned))
    };
    let has_same_words = fingerprints(before)[0] == fingerprints(header)[0];
    let is_unchanged = fingerprints(before) == fingerprints(header)
        && before.settings.avoid == header.settings.avoid
        && before.settings.hide == header.settings.hide;
    for (&date, day) in days.iter_mut() {
        if has_begun(date) || exempt(&day.puzzle) {
            continue;
        }
        // A day need only meet the familiarity that it was picked under, or the new one if that is lower.
        let [earlier, now] =
            [before, header].map(|header| header.settings.familiarity[weekday(date)]);
        let familiarity = if now < earlier { now } else { earlier };
        let finding = one_day(judge, &day.puzzle, familiarity, has_same_words).await?;
        let cause = match finding {
            Finding::Holds => continue,
            _ if is_unchanged && !is_explained_by_bans(judge, &day.puzzle, &finding).await? => {
                let warning = match (correct(judge, date, day, report).await?, finding) {
                    (None, _) => Some(has_no_ladder(&day.puzzle)),
                    (_, Finding::Spoiled(cause)) if !report.changes.contains_key(&date) => {
                        Some(format!("keeps its ends, though {cause}; --replace gives it others"))
                    }
                    _ => None,
                };
                report.warnings.extend(warning.map(|text| format!("{date} {text}")));
                continue;
            }
            Finding::Outdated(puzzle) => {
                *day = puzzle.into();
                report.changes.insert(date, Change::Updated);
                continue;
            }
            Finding::Beaten(par) => format!("par is now {par}"),
            Finding::Spoiled(cause) => cause,
        };
        report.changes.insert(date, Change::Replaced(day.puzzle.clone(), cause));
    }
    Ok(())
}

/// The days that people are playing keep their ends. This makes the rest of each what a server will
/// send, and says where the bans are not what the editor may expect.
pub(super) async fn days_being_played(
    judge: &Judge<'_, Remote<'_>>,
    days: &mut Days,
    report: &mut Report,
) -> Result<(), CalendarError> {
    for (&date, day) in days.range_mut(days_in_play()) {
        let Some(TrueDay { puzzle, bans_hidden, .. }) = correct(judge, date, day, report).await?
        else {
            let cause = has_no_ladder(&day.puzzle);
            return Err(CalendarError::Invalid(format!(
                "nothing was written, since {date} is being played and {cause}"
            )));
        };
        let mut warn = |text: String| {
            let way_out = format!("--replace {date} gives it another puzzle");
            report.warnings.push(format!("{date} is being played, {text}; {way_out}"));
        };
        let bans = judge.settings.never_shown();
        for end in puzzle.ends().into_iter().filter(|&end| bans.contains(end)) {
            warn(format!("so its end {} is still legal and shown on that day", excerpt(end)));
        }
        if bans_hidden {
            warn(
                "and its par needed a hidden word, so hidden words are illegal on that day".into(),
            );
        }
    }
    Ok(())
}

fn has_no_ladder(puzzle: &StoredPuzzle) -> String {
    let ends = puzzle.ends().map(excerpt).join(" to ");
    format!("has no ladder from {ends}; give it another puzzle with --replace or --set")
}

/// Keeps the ends of `day` and puts the rest right. None if it has no ladder.
async fn correct(
    judge: &Judge<'_, Remote<'_>>,
    date: Date,
    day: &mut Day,
    report: &mut Report,
) -> Result<Option<TrueDay>, CalendarError> {
    let Some(mut truth) = judge.true_day(&day.puzzle).await? else { return Ok(None) };
    let has_our_rungs = judge.settings.rungs.is_some();
    if has_our_rungs && truth.rungs != day.puzzle.rungs() {
        let settings = &truth.settings(judge.settings);
        Judge { settings, ..*judge }.add_rungs(&mut truth.puzzle).await?;
    }
    if truth.puzzle != day.puzzle {
        let corrections = truth.corrections(&day.puzzle, has_our_rungs);
        report.changes.insert(date, Change::Corrected(corrections));
        *day = truth.puzzle.clone().into();
    }
    Ok(Some(truth))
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
    Ok(is_a_sign && judge.is_ladder(puzzle, &Default::default()).await?)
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
    if let Some(word) = remote.impolite_end(ends, judge.scale.polite_score).await? {
        return Ok(Finding::Spoiled(format!("{word} is below the polite score")));
    }

    let now = judge.solve(ends).await?;
    let is_familiar = now.is_familiar(familiarity.or(judge.scale.polite_score))
        || has_same_words && now.solution == puzzle.solution;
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
