//! The calendars and catalogs that users have stored open whole. The files are in `tests/released`.

use std::fs;

use serde_json::{Value, json};
use word_ladder::proto::{DailyPuzzleRequest, ListDictionariesRequest};

use crate::calendar::Calendar;
use crate::cli::run;
use crate::support::server::{Server, folder};

pub const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released");
/// One of them is played on a dictionary of [`CATALOG`].
const CALENDARS: [&str; 3] =
    ["calendar-1/calendar", "calendar-1/my-game-calendar", "calendar-2/calendar"];
const CATALOG: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/catalog-1/catalog.toml");

fn read(name: &str) -> String {
    fs::read_to_string(format!("{RELEASED}/{name}")).unwrap()
}

fn copy_of(text: &str) -> Calendar {
    Calendar(folder(&[("days.jsonl", text)]))
}

fn parse(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

/// Runs the `calendar` command, and gives its counts of days.
fn update(calendar: &Calendar, flags: &[&str]) -> Value {
    let ran = run(&[&["calendar", &calendar.file(), "--json"], flags].concat(), "");
    assert_eq!(ran.code, 0, "{ran:?}");
    parse(&ran.stdout)
}

#[test]
fn a_calendar_is_kept_byte_for_byte() {
    for name in CALENDARS {
        let stored = read(&format!("{name}.jsonl"));
        let (calendar, days) = (copy_of(&stored), stored.lines().count() - 1);
        let counts = update(&calendar, &["--catalog", CATALOG]);
        assert_eq!(counts, json!({"days": days, "kept": days, "changed": 0, "added": 0}), "{name}");
        assert_eq!(calendar.text(), stored);
    }
}

#[tokio::test]
async fn an_extended_calendar_keeps_every_key_and_gets_the_days_that_its_seed_has_always_given() {
    let server = Server::start(&["--catalog", CATALOG]).await;
    for name in CALENDARS {
        let stored = read(&format!("{name}.jsonl"));
        let expected = stored.clone() + &read(&format!("{name}.next-days.jsonl"));
        let days = (expected.lines().count() - 1).to_string();
        for [flag, place] in [["--catalog", CATALOG], ["--server", &server.url()]] {
            let calendar = copy_of(&stored);
            update(&calendar, &["--days", &days, flag, place]);
            assert_eq!(calendar.text(), expected, "{name} {flag}");
        }
    }
}

#[tokio::test]
async fn every_day_of_a_calendar_is_served() {
    for name in CALENDARS {
        // No future day leaves a server, so the days move to a past year with the same weekdays.
        let text = read(&format!("{name}.jsonl")).replace("\"2127-", "\"2025-");
        let (calendar, header) = (copy_of(&text), parse(text.lines().next().unwrap()));
        let server = Server::start(&["--catalog", CATALOG, "--calendar", &calendar.file()]).await;
        let mut client = server.client().await;
        for day in calendar.days() {
            let request = DailyPuzzleRequest { date: day["date"].as_str().unwrap().into() };
            let served = client.daily_puzzle(request).await.unwrap().into_inner();
            let found = json!({
                "date": served.date,
                "beginWord": served.begin_word,
                "endWord": served.end_word,
                "length": served.length,
                "count": served.count,
                "solution": {"words": served.solution.unwrap().words},
            });
            for (key, value) in found.as_object().unwrap() {
                assert_eq!(*value, day[key], "{name}: {day}");
            }
            let (settings, none) = (&header["settings"], json!([]));
            assert_eq!(
                json!([served.dictionary, served.rules.unwrap().avoid, served.hidden_words]),
                json!([
                    header["dictionary"],
                    settings["avoid"],
                    settings.get("hide").unwrap_or(&none)
                ])
            );
            assert!(
                day.get("rungs").is_none_or(|rungs| *rungs == json!(served.rungs)),
                "{name}: {day}"
            );
        }
    }
}

#[tokio::test]
async fn each_dictionary_of_a_catalog_is_served_with_its_fingerprint_and_its_facts() {
    for catalog in ["catalog-1", "catalog-1/every-key"] {
        let server =
            Server::start(&["--catalog", &format!("{RELEASED}/{catalog}/catalog.toml")]).await;
        let listed = server.client().await.list_dictionaries(ListDictionariesRequest {}).await;
        let listed = listed.unwrap().into_inner().dictionaries;
        for expected in read(&format!("{catalog}/dictionaries.jsonl")).lines().map(parse) {
            let found = listed.iter().find(|found| expected["name"] == found.name);
            let found = found.unwrap_or_else(|| panic!("{expected} is not served"));
            let found = json!({
                "name": found.name,
                "fingerprint": found.fingerprint,
                "wordCount": found.word_count,
                "scored": found.scored,
                "endsDictionary": found.ends_dictionary,
                "politeScore": found.polite_score,
            });
            assert_eq!(found, expected);
        }
    }
}
