//! `DailyPuzzle`, from a calendar's file or from the number of the year.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use time::{Duration, OffsetDateTime};
use tonic::{Code, Status};
use tonic_types::StatusExt;
use word_ladder::proto::{DailyPuzzleRequest, DailyPuzzleResponse};

use crate::calendar::{Calendar, words};
use crate::cli::{refused_start, run};
use crate::support::calls::*;
use crate::support::server::{Server, Signal, folder, path};
use crate::support::web::{send, text};

pub async fn daily(client: &mut Client, date: &str) -> Result<DailyPuzzleResponse, Status> {
    Ok(client.daily_puzzle(DailyPuzzleRequest { date: date.into() }).await?.into_inner())
}

pub fn date_in(hours: i64) -> String {
    (OffsetDateTime::now_utc() + Duration::hours(hours)).date().to_string()
}

/// Checks that the server sends `day`, and that the game's other calls agree with it.
pub async fn served(client: &mut Client, day: &Value) -> DailyPuzzleResponse {
    let answer = daily(client, day["date"].as_str().unwrap()).await.unwrap();
    assert_eq!(
        json!([answer.begin_word, answer.end_word, answer.length, answer.count]),
        json!([day["beginWord"], day["endWord"], day["length"], day["count"]])
    );
    let ask = Ask::named(&answer.begin_word, &answer.end_word, &answer.dictionary)
        .with(answer.rules.clone().unwrap());
    assert_eq!(count(client, &ask).await, answer.count);
    assert_eq!(ladders(client, ask.rungs(&answer.rungs).all()).await, [words(day)]);
    assert_eq!(answer.solution.as_ref().unwrap().words, words(day));
    answer
}

/// Players compare these across releases. If this fails, mend the code and leave the digest.
#[tokio::test]
async fn without_a_file_each_year_is_the_calendar_of_its_number() {
    // No limit of a server, and no list of ends, has a part in its days.
    let server =
        Server::holding(&[("en-game-2-ends.txt", "cold")], &["--max-puzzle-steps", "1"]).await;
    let (mut client, mut digest) = (server.client().await, Sha256::new());
    for day in Calendar::new("-d en-game-2 --from 2024-01-01 --days 366 --seed 2024").days() {
        let answer = served(&mut client, &day).await;
        digest.update(format!("{day} {:?} {}\n", answer.rungs, answer.dictionary));
    }
    let digest: String = digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(digest, "d26c05a46897c0ab");

    let (before, today) = (date_in(0), daily(&mut client, "").await.unwrap());
    assert!([before, date_in(0)].contains(&today.date));
    let printed = run(&["daily", &today.date], "").stdout;
    assert!(printed.starts_with(&format!("{}\t{}\t", today.date, today.begin_word)), "{printed}");
}

#[tokio::test]
async fn a_dictionary_that_takes_the_place_of_the_game_list_has_days_of_its_own() {
    let recipe = "version = 1\n[dictionaries.en-game-2]\nbase = 'en-game-2'\nadd = 'more.txt'";
    let files = folder(&[("catalog.toml", recipe), ("more.txt", "zzzq")]);
    let catalog = path(&files, "catalog.toml");
    let server = Server::start(&["--catalog", &catalog]).await;
    let mut client = server.client().await;
    let flags = format!("-d en-game-2 --catalog {catalog} --from 2025-01-01 --days 9 --seed 2025");
    for (reloads, more) in [(1, "zzzq\nwarl\ncale\nbame"), (2, "zzzz")] {
        std::fs::write(path(&files, "more.txt"), more).unwrap();
        server.signal(Signal::HUP);
        server.logged("reloaded", reloads).await;
        for day in Calendar::new(&flags).days() {
            served(&mut client, &day).await;
        }
    }

    let server = Server::holding(&[("en-game-2.txt", "cold\ncord")], &[]).await;
    let status = daily(&mut server.client().await, "2025-01-01").await.unwrap_err();
    assert!(status.code() == Code::NotFound && status.message().contains("--calendar"), "{status}");
}

#[tokio::test]
async fn no_future_day_leaves_the_server() {
    let calendar = Calendar::new(&format!("--from {} --days 9 --seed 1", date_in(-72)));
    for flags in [&["--calendar", &calendar.file()][..], &[]] {
        let server = Server::start(flags).await;
        let mut client = server.client().await;
        // It has begun in the Line Islands.
        assert!(daily(&mut client, &date_in(14)).await.is_ok());
        for date in [date_in(14 + 25), date_in(24 * 30), "9999-12-31".into()] {
            let status = daily(&mut client, &date).await.unwrap_err();
            let expected = format!("{date} has not yet begun anywhere");
            assert!(status.code() == Code::NotFound && status.message().ends_with(&expected));
        }
        assert_eq!(daily(&mut client, "1900-01-01").await.unwrap_err().code(), Code::NotFound);
        for date in ["2025-02-30", "2025-1-5", "20250105", "2025-W01-1", "1/5/2025", "tomorrow"] {
            let status = daily(&mut client, date).await.unwrap_err();
            assert!(
                status.code() == Code::InvalidArgument && status.message().contains("2027-01-31")
            );
        }
        let ran = run(&["daily", "9999-12-31", "--server", &server.url()], "");
        assert_eq!((ran.code, ran.stdout.as_str()), (1, ""));
    }
}

#[tokio::test]
async fn a_file_is_served_with_its_bans_and_without_its_owners_keys() {
    let calendar = Calendar::new("--from 2020-01-01 --days 14 --avoid care,sale --hide core");
    calendar.edit(|text| text.replace("{\"date\"", "{\"note\":\"private\",\"date\""));
    let server = Server::start(&["--calendar", &calendar.file()]).await;
    for day in calendar.days() {
        let answer = served(&mut server.client().await, &day).await;
        assert_eq!(answer.rules.unwrap().avoid, ["care", "sale"]);
        assert_eq!(answer.hidden_words, ["core"]);
    }
    let (line, json) = (
        "POST /wordladder.v1.WordLadderService/DailyPuzzle",
        [("content-type", "application/json")],
    );
    let body =
        text(send(&server.address, false, line, &json, r#"{"date":"2020-01-02"}"#).await).await;
    assert!(body.contains("\"solution\"") && !body.contains("private"), "{body}");
    let status = daily(&mut server.client().await, "2020-01-15").await.unwrap_err();
    assert!(status.code() == Code::NotFound && status.message().contains("no puzzle for"));
}

#[tokio::test]
async fn a_calendar_and_its_words_are_reloaded_together_or_not_at_all() {
    let list = &format!("{}zzzzzzz\n", include_str!("../../data/en-common.txt"));
    let files = folder(&[("mine.txt", list)]);
    let (words_file, dictionaries) = (path(&files, "mine.txt"), path(&files, ""));
    let catalog = folder(&[(
        "catalog.toml",
        format!("version = 1\n[dictionaries.mine]\nfile = '{words_file}'"),
    )]);
    let source = format!("--catalog {} -d mine", path(&catalog, "catalog.toml"));
    let calendar = Calendar::new(&format!("--from 2020-01-01 --days 3 {source}"));
    let file = calendar.file();
    refused_start(&["--calendar", &file], &["--calendar", "has no dictionary with those words"]);
    let flags = ["--calendar", &file, "--dictionaries", &dictionaries];
    let server = Server::start(&flags).await;
    let (mut client, day) = (server.client().await, &calendar.days()[0]);
    let first = served(&mut client, day).await;

    std::fs::write(&words_file, format!("{list}zzzzzzzz\n")).unwrap();
    refused_start(&flags, &["with the fingerprint", "run `word-ladder calendar`"]);
    server.signal(Signal::HUP);
    server.logged("with the fingerprint", 1).await;
    assert_eq!(served(&mut client, day).await, first);

    calendar.run(&format!("--days 4 {source}"));
    server.signal(Signal::HUP);
    server.logged("serving the calendar", 2).await;
    assert_ne!(served(&mut client, &calendar.days()[3]).await.dictionary, first.dictionary);
}

#[tokio::test]
async fn a_missing_day_tells_which_days_can_be_played() {
    let playable = async |flags: &[&str], date: &str| {
        let status = daily(&mut Server::start(flags).await.client().await, date).await.unwrap_err();
        let metadata = status.get_details_error_info().unwrap().metadata;
        ["first_day", "last_day"].map(|key| metadata.get(key).cloned().unwrap_or_default())
    };
    let [past, current, future] = ["2020-01-01".into(), date_in(-72), "2900-01-01".into()]
        .map(|from: String| Calendar::new(&format!("--from {from} --days 9")));
    for date in ["1900-01-01", "9999-01-01"] {
        assert_eq!(
            playable(&["--calendar", &past.file()], date).await,
            ["2020-01-01", "2020-01-09"]
        );
        assert_eq!(playable(&["--calendar", &future.file()], date).await, ["", ""]);
        assert_eq!(playable(&[], date).await[0], "1970-01-01");
        let (before, [_, last]) =
            (date_in(14), playable(&["--calendar", &current.file()], date).await);
        assert!([before, date_in(14)].contains(&last));
    }
}

#[tokio::test]
async fn a_calendar_is_served_on_the_same_words_by_any_name() {
    let list = format!("{}zzzzzzz\n", include_str!("../../data/en-common.txt"));
    let files = folder(&[("sgb.txt", list)]);
    let words = format!("--words {}", path(&files, "sgb.txt"));
    let calendar = Calendar::new(&format!("--from 2020-01-01 --days 1 {words}"));
    let flags = ["--calendar", &calendar.file(), "--dictionaries", &path(&files, "")];
    let server = Server::start(&flags).await;
    let answer = served(&mut server.client().await, &calendar.days()[0]).await;
    assert!(answer.dictionary.starts_with("sgb@"));
    let ran = calendar.run(&format!("--days 2 --server {}", server.url()));
    assert!(ran.stdout.ends_with("1 kept, 0 changed, 1 added\n"), "{ran:?}");
}

#[test]
fn a_file_that_holds_no_calendar_is_refused() {
    let calendar = Calendar::new("--from 2020-01-01 --days 1");
    refused_start(&["--calendar", &path(&calendar.0, "none")], &["--calendar", "none"]);
    calendar.edit(|_| String::new());
    refused_start(&["--calendar", &calendar.file()], &["is empty"]);
}
