//! `word-ladder calendar`.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::calendar::{
    Calendar, Change, Date, FileLock, Plan, Report, Week, parse_date, random_seed,
};
use crate::cli::context::Context;
use crate::cli::failure::Failure;
use crate::cli::options::CommonFlags;
use crate::cli::output::{Output, note};
use crate::cli::words_or_file::{WordsOrFile, words_or_file};
use crate::engine::excerpt;
use crate::proto::Rules;

/// A flag that is left out keeps the file's setting.
#[derive(Args, Debug)]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "dictionary" => arg.default_value("").hide_default_value(true).help("The words to play on [default: en-game-2]"),
    "avoid" => arg.help("Make these words illegal moves, on top of earlier bans: WORD,WORD or a word file"),
    "replacements" => arg.long("replace-letters"),
    _ => { let is_unused = arg.get_help_heading() == Some("Rules"); arg.hide(is_unused) }
})]
pub(super) struct Flags {
    /// The calendar, in JSON Lines; it is made if it does not exist
    file: PathBuf,
    /// The first day to fill, as 2027-01-31 [default: the file's first day, or today at UTC-12, where the day begins last]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// How many days to fill from there [default: 365, or none if the file has days and --from is not given]
    #[arg(long, value_name = "N")]
    days: Option<u16>,
    /// Give this day another puzzle, even if it is past; may be repeated
    #[arg(long, value_name = "DATE", value_parser = parse_date, value_delimiter = ',')]
    replace: Vec<Date>,
    /// Pick a day's ends by hand, as 2027-02-14=love,kiss; may be repeated
    #[arg(long, value_name = "DATE=BEGIN,END", value_parser = parse_day)]
    set: Vec<(Date, [String; 2])>,
    /// Accept these words as moves, but never show them as an end or in a solution: WORD,WORD or a word file
    #[arg(long, value_name = "WORDS", value_parser = words_or_file)]
    hide: Vec<WordsOrFile>,
    /// Undo --avoid or --hide for these words
    #[arg(long, value_name = "WORDS", value_parser = words_or_file)]
    allow: Vec<WordsOrFile>,
    /// Letters in each word [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..))]
    letters: Option<i32>,
    /// Words in a shortest ladder, as 5 or 5-7: one value for every day, or seven from Monday on [default: 4,5,5,6,6,7,7]
    #[arg(long, value_name = "LENGTHS", value_parser = parse_lengths)]
    lengths: Option<Week<[i32; 2]>>,
    /// The least score of a word between a solution's ends, or "any": one value for every day, or seven from Monday on [default: 3.6,3.6,3.3,3.3,3.1,3,3]
    #[arg(long, value_name = "SCORES", value_parser = parse_familiarity, allow_hyphen_values = true)]
    familiarity: Option<Week<Option<f64>>>,
    /// No word is a begin or end word twice within this many days [default: 120]
    #[arg(long, value_name = "DAYS")]
    end_gap: Option<u32>,
    /// Keep any two solutions within --end-gap days from sharing two steps; --varied=false stops that
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    varied: Option<bool>,
    /// Fixes which puzzles are picked: a number, or "random". Whoever knows it can work out every day [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_seed)]
    seed: Option<i64>,
    /// Also store each new day as blanks with exactly one answer; --rungs=false stops that
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    rungs: Option<bool>,
    /// Pick ends only from this dictionary; "" for any [default: the dictionary's own]
    #[arg(long, value_name = "NAME")]
    ends_dictionary: Option<String>,
    #[command(flatten)]
    pub(super) common: CommonFlags,
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let (common, rules) = (&mut flags.common, Rules::default());
    let Rules { avoid, .. } = common.rules.message();
    if common.rules.message() != (Rules { avoid: avoid.clone(), ..rules }) {
        return Err(Failure::error("of the rules, a calendar takes only --avoid"));
    } else if common.source.words.is_some() && common.remote.server.is_some() {
        let cause = "a calendar is pinned to a dictionary; with --server, name one that it holds";
        return Err(Failure::error(cause));
    } else if let Some(phrase) = common.rules.avoided_phrase() {
        return Err(Failure::Error(phrase));
    }
    let [hide, allow] = [&flags.hide, &flags.allow].map(|values| values.concat());
    if let Some(phrase) =
        hide.iter().chain(&allow).find(|word| word.trim().contains(char::is_whitespace))
    {
        return Err(Failure::Error(format!(
            "{} is not one word; put commas between words",
            excerpt(phrase)
        )));
    }
    let waiting = || note(format_args!("waiting for another run on {}", flags.file.display()));
    let lock = FileLock::wait_for(&flags.file, waiting);
    let mut calendar = Calendar::read(&flags.file)?;
    common.needs_whole_catalog = true;
    let Context { client, dictionary, .. } = Context::open(common, None).await?;
    let Flags {
        from,
        days,
        replace,
        letters,
        lengths,
        familiarity,
        end_gap,
        seed,
        rungs,
        ends_dictionary,
        set,
        varied,
        ..
    } = flags;
    let dictionary = Some(dictionary).filter(|name| !name.is_empty());
    let plan = Plan {
        dictionary,
        ends_dictionary,
        from,
        days,
        replace,
        letters,
        lengths,
        familiarity,
        end_gap,
        seed,
        rungs,
        avoid,
        hide,
        allow,
        set,
        varied,
    };
    let report = calendar.update(&client, &plan).await?;
    report.warnings.iter().for_each(|warning| note(format_args!("warning: {warning}")));
    if report.needs_writing {
        lock.check_unchanged()?;
        without_interruption(|| calendar.write(&flags.file))??;
    }
    drop(lock);
    print(&calendar, &report, out)
}

/// Puts Ctrl-C and its like off until `work` is done, so that it leaves no temporary file.
fn without_interruption<T>(work: impl FnOnce() -> T) -> Result<T, Failure> {
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        let kinds = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()];
        let watched = kinds.into_iter().map(|kind| Ok((signal(kind)?, kind.as_raw_value())));
        watched.collect::<std::io::Result<Vec<_>>>().map_err(Failure::error)?
    };
    let done = work();
    #[cfg(unix)]
    for (mut signal, number) in signals {
        tokio::spawn(async move { signal.recv().await.map(|()| std::process::exit(128 + number)) });
    }
    Ok(done)
}

fn print(calendar: &Calendar, report: &Report, out: &mut Output) -> Result<(), Failure> {
    for (date, puzzle) in calendar.days() {
        let (what, cause) = match report.changes.get(&date) {
            None => continue,
            Some(Change::Updated) => {
                ("updated", "the same ends and par, with another count or solution".into())
            }
            Some(Change::Corrected(corrections)) => ("updated", corrections.clone()),
            Some(Change::FilledIn) => ("set", format!("picked by hand; par is {}", puzzle.length)),
            Some(Change::Replaced(old, cause)) => {
                ("replaced", format!("was {}: {cause}", old.ends().join(" to ")))
            }
        };
        let [begin, end] = puzzle.ends();
        let json = || json!({"change": what, "date": date.to_string(), "cause": cause, "beginWord": begin, "endWord": end});
        out.result(|| format!("{what} {date}: {begin} to {end} ({cause})"), json)?;
    }
    let (days, changed, added) = (calendar.days().len(), report.changes.len(), report.added);
    let (kept, span) =
        (days - changed - added, calendar.days().next().zip(calendar.days().next_back()));
    let span =
        span.map_or_else(String::new, |(first, last)| format!(", from {} to {}", first.0, last.0));
    let text = || format!("{days} days{span}: {kept} kept, {changed} changed, {added} added");
    out.result(text, || json!({"days": days, "kept": kept, "changed": changed, "added": added}))
}

fn parse_day(text: &str) -> Result<(Date, [String; 2]), &'static str> {
    let parts = text.split_once('=').and_then(|(date, ends)| Some((date, ends.split_once(',')?)));
    let (date, (begin, end)) = parts
        .filter(|(_, (_, end))| !end.contains(','))
        .ok_or("expected a date and two ends, such as 2027-02-14=love,kiss")?;
    Ok((parse_date(date.trim())?, [begin, end].map(Into::into)))
}

fn parse_seed(text: &str) -> Result<i64, &'static str> {
    match text.eq_ignore_ascii_case("random") {
        true => Ok(random_seed()),
        false => text.parse().map_err(|_| "expected a whole number, or \"random\""),
    }
}

/// One value for every day, or seven with commas between them.
fn parse_week<T: Copy>(
    text: &str,
    parse: impl Fn(&str) -> Option<T>,
    expected: &str,
) -> Result<Week<T>, String> {
    let values: Option<Vec<T>> = text.split(',').map(|value| parse(value.trim())).collect();
    match values.as_deref() {
        Some(&[every_day]) => Some([every_day; 7]),
        values => values.and_then(|values| values.try_into().ok()),
    }
    .ok_or_else(|| format!("expected {expected}: one for every day, or seven from Monday on"))
}

fn parse_lengths(text: &str) -> Result<Week<[i32; 2]>, String> {
    let range = |text: &str| {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        Some([least.parse().ok()?, most.parse().ok()?])
            .filter(|&[least, most]| 2 <= least && least <= most)
    };
    parse_week(text, range, "lengths of 2 or more, such as 5 or 5-7")
}

fn parse_familiarity(text: &str) -> Result<Week<Option<f64>>, String> {
    let score = |text: &str| match text {
        "any" => Some(None),
        _ => text.parse::<f64>().ok().filter(|score| score.is_finite()).map(Some),
    };
    parse_week(text, score, "scores such as 3.5, or \"any\"")
}
