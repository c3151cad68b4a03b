//! `word-ladder calendar`.

mod file;
mod picker;
mod review;
mod settings;

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use file::{Days, Header, StoredPuzzle, parse_date};
use picker::Picker;
use review::{Finding, review, solve};
use serde_json::json;
use settings::{Settings, Week, parse_familiarity, parse_lengths, weekday};
use time::{Date, OffsetDateTime};

use crate::cli::client::Client;
use crate::cli::failure::Failure;
use crate::cli::options::Scope;
use crate::cli::output::{Output, note};
use crate::cli::source::name_of;
use crate::engine::excerpt;
use crate::proto::{ListDictionariesRequest, Rules};

const YEAR: u16 = 365;
const OTHER_RULES: [&str; 4] = ["allow_unlisted_end", "min_score", "uphill", "add_or_drop"];

/// A flag that is left out keeps the file's setting.
#[derive(Args, Debug)]
#[command(mut_args = |arg| match arg.get_id().as_str() {
    "dictionary" => arg.default_value("").hide_default_value(true).help("The words to play on [default: en-game]"),
    "avoid" => arg.help("Ban these words, on top of earlier bans"),
    "replacements" => arg.long("replace-letters"),
    id => { let is_unused = OTHER_RULES.contains(&id); arg.hide(is_unused) }
})]
pub(super) struct Flags {
    /// The calendar, in JSON Lines; it is made if it does not exist
    file: PathBuf,
    /// The first day to fill, as 2027-01-31 [default: the file's first day, or today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// How many days to fill from there [default: 365, or none if the file has days and --from is not given]
    #[arg(long, value_name = "N")]
    days: Option<u16>,
    /// Give this day another puzzle, even if it is past; may be repeated
    #[arg(long, value_name = "DATE", value_parser = parse_date, value_delimiter = ',')]
    replace: Vec<Date>,
    /// Letters in each word [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..))]
    letters: Option<i32>,
    /// Par, as 5 or 5-7: one for every day, or seven from Monday on [default: 4,5,5,6,6,7,7]
    #[arg(long, value_name = "LENGTHS", value_parser = parse_lengths)]
    lengths: Option<Week<[i32; 2]>>,
    /// The least score in a solution, or "any": one, or seven [default: 3.6,3.6,3.3,3.3,3.1,3,3]
    #[arg(long, value_name = "SCORES", value_parser = parse_familiarity, allow_hyphen_values = true)]
    familiarity: Option<Week<Option<f64>>>,
    /// No end comes again within this many days [default: 120]
    #[arg(long, value_name = "DAYS")]
    end_gap: Option<u32>,
    /// Fixes which puzzles are picked [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// Pick ends only from this dictionary; "" for any [default: en-game-ends if playing on en-game]
    #[arg(long, value_name = "NAME")]
    ends_dictionary: Option<String>,
    #[command(flatten)]
    pub(super) scope: Scope,
}

/// What became of a day that the file had.
enum Change {
    Mended,
    Replaced(StoredPuzzle, String),
}

/// The later of the local date and that in UTC.
fn today() -> Date {
    let utc = OffsetDateTime::now_utc().date();
    OffsetDateTime::now_local().map_or(utc, |local| local.date().max(utc))
}

pub(super) async fn run(mut flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let Rules { avoid, .. } = flags.scope.rules.message();
    if flags.scope.rules.message() != (Rules { avoid, ..Rules::default() }) {
        return Err(Failure::error("of the rules, a calendar takes only --avoid"));
    } else if flags.scope.source.words.is_some() && flags.scope.remote.server.is_some() {
        return Err(Failure::error(
            "a calendar is pinned to a dictionary; with --server, name one that it holds",
        ));
    }
    if let Some(phrase) = flags.scope.rules.avoided_phrase() {
        return Err(Failure::Error(phrase));
    }
    let (before, mut days) = file::read(&flags.file)?;
    if let Some(date) = flags.replace.iter().find(|date| !days.contains_key(date)) {
        return Err(Failure::Error(format!("--replace {date}: the calendar has no such day")));
    }
    if flags.scope.dictionary.is_empty() {
        flags.scope.dictionary =
            before.as_ref().map_or("en-game", |header| name_of(&header.dictionary)).into();
    }
    flags.scope.needs_whole_catalog = true;
    let mut client = Client::open(&flags.scope, None).await?;
    client.revision.needed_for("calendar");
    let mut header = flags.header(before.as_ref(), &mut client).await?;
    client.dictionary.clone_from(&header.dictionary);
    client.rules =
        Some(Rules { avoid: header.settings.avoid.iter().cloned().collect(), ..Rules::default() });

    let mut wanted = flags.span(&days)?;
    let changes = match &before {
        Some(before) => {
            reconsider(&mut client, before, &mut header, &mut days, &flags.replace).await?
        }
        None => BTreeMap::new(),
    };
    wanted.retain(|date| !days.contains_key(date) && !changes.contains_key(date));
    let mut picker = Picker::new(&mut client, &header, &days);
    let empty: Vec<Date> =
        changes.keys().chain(&wanted).copied().filter(|date| !days.contains_key(date)).collect();
    days.extend(
        picker.pick_all(&empty).await?.into_iter().map(|(date, puzzle)| (date, puzzle.into())),
    );
    // The rude words of `en-game` are those with a score of 0.
    let lets_rude_in = |date: &Date| header.settings.familiarity[weekday(*date)] <= Some(0.0);
    if name_of(&header.dictionary) == "en-game" && empty.iter().any(lets_rude_in) {
        note("warning: new days may have rude words; --familiarity 1 or more keeps those out");
    }
    if before.as_ref() != Some(&header) || !changes.is_empty() || !wanted.is_empty() {
        let written = file::write(&flags.file, &header, &days);
        written.map_err(|error| {
            Failure::Error(format!("{}: cannot be written: {error}", flags.file.display()))
        })?;
    }
    report(&days, &changes, &wanted, out)
}

impl Flags {
    /// The header that the flags make of the one `before`, pinned to the lists as they are now.
    async fn header(
        &self,
        before: Option<&Header>,
        client: &mut Client,
    ) -> Result<Header, Failure> {
        let lists = client
            .stub
            .list_dictionaries(ListDictionariesRequest {})
            .await?
            .into_inner()
            .dictionaries;
        let find = |key: &str| {
            let mut pins = lists
                .iter()
                .map(|list| (format!("{}@{}", list.name, list.fingerprint), list.scored()));
            pins.find(|(pin, _)| pin == key || name_of(pin) == key).ok_or_else(|| {
                let advice = "give the --dictionary, --words, --catalog or --server that has it";
                Failure::Error(format!("there is no dictionary {}; {advice}", excerpt(key)))
            })
        };
        let (dictionary, is_scored) = find(&client.dictionary)?;
        let usual_ends = if name_of(&dictionary) == "en-game" { "en-game-ends" } else { "" };
        let ends = self
            .ends_dictionary
            .as_deref()
            .or(before.map(|header| name_of(&header.ends_dictionary)));
        let ends_dictionary = match ends.unwrap_or(usual_ends) {
            "" => String::new(),
            key => find(key)?.0,
        };

        let mut settings =
            before.map_or_else(|| Settings::new(is_scored), |header| header.settings.clone());
        settings.letters = self.letters.unwrap_or(settings.letters);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.lengths = self.lengths.unwrap_or(settings.lengths);
        settings.familiarity = self.familiarity.unwrap_or(settings.familiarity);
        settings.end_gap = self.end_gap.unwrap_or(settings.end_gap);
        if !is_scored && settings.familiarity.iter().any(Option::is_some) {
            let cause = format!("{} has no scores; give --familiarity any", name_of(&dictionary));
            return Err(Failure::Error(cause));
        }
        for ban in self.scope.rules.message().avoid.iter().filter(|ban| !ban.trim().is_empty()) {
            settings.avoid.extend(folded(client, ban).await?);
        }
        let (retired, other) =
            before.map(|header| (header.retired.clone(), header.other.clone())).unwrap_or_default();
        Ok(Header { version: file::VERSION, dictionary, ends_dictionary, settings, retired, other })
    }

    /// The days that are to have a puzzle.
    fn span(&self, days: &Days) -> Result<Vec<Date>, Failure> {
        let first = self.from.or(days.keys().next().copied()).unwrap_or_else(today);
        let count = self
            .days
            .unwrap_or(if days.is_empty() || self.from.is_some() { YEAR } else { 0 })
            .into();
        let span: Vec<Date> =
            std::iter::successors(Some(first), |date| date.next_day()).take(count).collect();
        if span.len() == count {
            Ok(span)
        } else {
            Err(Failure::error("--days goes past the year 9999"))
        }
    }
}

/// `word` as the dictionary spells it, which only its server knows. A word has a ladder to itself.
async fn folded(client: &mut Client, word: &str) -> Result<Option<String>, Failure> {
    Ok(solve(client, [word, word]).await?.ladder.and_then(|mut one| one.words.pop()))
}

/// Mends the days that it can, and takes out those that are spoiled or named in `replace`.
async fn reconsider(
    client: &mut Client,
    before: &Header,
    header: &mut Header,
    days: &mut Days,
    replace: &[Date],
) -> Result<BTreeMap<Date, Change>, Failure> {
    let has_same_words = before.dictionary == header.dictionary;
    let has_news = !has_same_words
        || before.ends_dictionary != header.ends_dictionary
        || before.settings.avoid != header.settings.avoid;
    let (mut changes, today) = (BTreeMap::new(), today());
    for (&date, day) in days.iter_mut() {
        let is_named = replace.contains(&date);
        let is_fixed = date <= today && !is_named;
        // A day was set under the earlier wish, and a lower one now is met too.
        let [earlier, now] =
            [before, header].map(|header| header.settings.familiarity[weekday(date)]);
        let familiarity = if now < earlier { now } else { earlier };
        let finding = match is_named {
            true => Finding::Spoiled("as --replace asked".into()),
            false if is_fixed && !has_news => Finding::Holds,
            false => review(client, header, &day.puzzle, familiarity, has_same_words).await?,
        };
        match finding {
            Finding::Holds => {}
            // Nothing has changed, so its owner has edited it.
            Finding::Spoiled(cause) if !has_news && !is_named => {
                note(format_args!("warning: {date} stays as edited, though {cause}"));
            }
            Finding::Mended(_) if !has_news => {
                note(format_args!(
                    "warning: {date} stays as edited, though it has another count or best solution"
                ));
            }
            Finding::Spoiled(cause) if is_fixed => {
                note(format_args!(
                    "warning: {date} is not in the future, and stays though {cause}; see --replace"
                ));
            }
            Finding::Spoiled(cause) => {
                drop(changes.insert(date, Change::Replaced(day.puzzle.clone(), cause)))
            }
            Finding::Mended(puzzle) if !is_fixed => {
                *day = puzzle.into();
                changes.insert(date, Change::Mended);
            }
            Finding::Mended(puzzle) if puzzle.solution != day.puzzle.solution => {
                note(format_args!(
                    "warning: {date} is not in the future, and keeps a solution that is no longer the best"
                ));
            }
            Finding::Mended(_) => {}
        }
    }
    for (date, change) in &changes {
        if let Change::Replaced(old, _) = change {
            days.remove(date);
            header.retired.push(old.ends().map(Into::into));
        }
    }
    Ok(changes)
}

fn report(
    days: &Days,
    changes: &BTreeMap<Date, Change>,
    added: &[Date],
    out: &mut Output,
) -> Result<(), Failure> {
    for (date, change) in changes {
        let puzzle = &days[date].puzzle;
        let (what, cause) = match change {
            Change::Mended => {
                ("updated", "the same ends and par, with another count or solution".into())
            }
            Change::Replaced(old, cause) => {
                ("replaced", format!("was {}: {cause}", old.ends().join(" to ")))
            }
        };
        let text = || format!("{what} {date}: {} ({cause})", puzzle.ends().join(" to "));
        let json = || {
            json!({
                "change": what, "date": date.to_string(), "cause": cause,
                "beginWord": puzzle.begin_word, "endWord": puzzle.end_word,
            })
        };
        out.result(text, json)?;
    }
    let dates = days.keys().zip(days.keys().skip(1));
    for (last, next) in dates.filter(|(last, next)| last.next_day() != Some(**next)) {
        note(format_args!("warning: the days between {last} and {next} have no puzzle"));
    }
    let (kept, added) = (days.len() - changes.len() - added.len(), added.len());
    let span = days.keys().next().zip(days.keys().next_back());
    let span = span.map_or_else(String::new, |(first, last)| format!(", from {first} to {last}"));
    let text = || {
        format!("{} days{span}: {kept} kept, {} changed, {added} added", days.len(), changes.len())
    };
    out.result(
        text,
        || json!({"days": days.len(), "kept": kept, "changed": changes.len(), "added": added}),
    )
}
