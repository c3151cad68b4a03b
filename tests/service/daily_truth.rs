//! A served day is true under the rules that come with it, whatever its file says.

use serde_json::{Value, json};
use tonic::Code;
use word_ladder::proto::DailyPuzzleResponse;

use crate::calendar::{Calendar, words};
use crate::daily::{daily, date_in, served};
use crate::support::calls::*;
use crate::support::server::Server;

async fn serve(calendar: &Calendar) -> Server {
    Server::start(&["--calendar", &calendar.file()]).await
}

/// Checks a day against the other calls, with no look at its file.
async fn true_day(calendar: &Calendar, date: &str) -> DailyPuzzleResponse {
    let server = serve(calendar).await;
    let day = daily(&mut server.client().await, date).await.unwrap();
    let solution = day.solution.clone().unwrap().words;
    assert!(solution.iter().all(|word| !day.hidden_words.contains(word)), "{day:?}");
    let ask = Ask::named(&day.begin_word, &day.end_word, &day.dictionary)
        .with(day.rules.clone().unwrap());
    let mut client = server.client().await;
    let all = ladders(&mut client, ask.all()).await;
    assert!(all.contains(&solution) && solution.len() == day.length as usize, "{day:?}");
    assert_eq!(day.count, all.len().to_string());
    assert_eq!(ladders(&mut client, ask.rungs(&day.rungs).all()).await, [solution]);
    day
}

fn with_row(calendar: &Calendar, row: &Value) {
    calendar.edit(|text| format!("{}\n{row}\n", text.lines().next().unwrap()));
}

#[tokio::test]
async fn false_facts_are_corrected_and_logged() {
    let calendar = Calendar::new("--from 2020-01-01 --days 1 --rungs");
    let good = calendar.days().remove(0);
    let mut non_word = words(&good);
    non_word[1] = "zzzz";
    let blanks = vec!["????"; 40];
    for (key, value, logged) in [
        ("count", json!("777"), "its count is"),
        ("count", json!(778), "its count is"),
        ("length", json!(2), "its par is"),
        ("solution", json!({"words": non_word}), "its solution is"),
        ("solution", json!({"words": blanks}), "its solution is"),
        ("rungs", json!(vec!["q??q"; non_word.len() - 2]), "its rungs"),
        ("rungs", json!(vec!["a b"; non_word.len() - 2]), "its rungs"),
        ("rungs", json!(blanks), "its rungs"),
    ] {
        let mut row = good.clone();
        row[key] = value;
        with_row(&calendar, &row);
        let server = serve(&calendar).await;
        served(&mut server.client().await, &good).await;
        server.logged(&format!("2020-01-01 is served with corrections: {logged}"), 1).await;
    }
}

#[tokio::test]
async fn the_ends_and_a_solution_that_makes_par_are_the_editors() {
    let calendar = Calendar::new("--from 2020-01-01 --days 1");
    let mut row = json!({"date": "2020-01-01", "beginWord": "Cold", "endWord": "WARM"});
    with_row(&calendar, &row);
    let best = true_day(&calendar, "2020-01-01").await;
    assert_eq!([best.begin_word, best.end_word], ["cold", "warm"]);

    let own = ["cold", "cord", "corm", "worm", "warm"];
    assert_ne!(best.solution.unwrap().words, own);
    row["solution"] = json!({"words": own});
    with_row(&calendar, &row);
    assert_eq!(true_day(&calendar, "2020-01-01").await.solution.unwrap().words, own);
}

#[tokio::test]
async fn only_a_day_with_no_ladder_is_refused() {
    let calendar = Calendar::new("--from 2020-01-01 --days 1");
    let (good, bad) = (calendar.days().remove(0), ["envy", "heart", "zzzz", "love", ""]);
    for (end, day) in bad.iter().zip(2..) {
        let row = json!({"date": format!("2020-01-0{day}"), "beginWord": "love", "endWord": end});
        calendar.edit(|text| format!("{text}{row}\n"));
    }
    let server = serve(&calendar).await;
    server.logged("is not served, since no ladder leads from", bad.len()).await;
    served(&mut server.client().await, &good).await;
    for day in 2..2 + bad.len() {
        let status = daily(&mut server.client().await, &format!("2020-01-0{day}")).await;
        assert_eq!(status.unwrap_err().code(), Code::NotFound);
    }
}

#[tokio::test]
async fn a_ban_and_todays_puzzle_agree() {
    let today = date_in(0);
    // Every shortest ladder from cold to warm has one of these.
    let first_steps = "cord,wold";
    for (ban, said, legal) in [
        ("--avoid cord,word", "its count is", &["cold", "warm"][..]),
        (&format!("--avoid {first_steps}"), "its par is", &["cold", "warm"]),
        ("--hide word", "its solution is", &["word"]),
        (&format!("--hide {first_steps}"), "hidden words are illegal on that day", &[]),
        ("--avoid warm", "its end \"warm\" is still legal", &["warm"]),
        ("--hide cold", "its end \"cold\" is still legal", &["cold"]),
    ] {
        let calendar = Calendar::new(&format!("--days 0 --rungs --set {today}=cold,warm"));
        let (before, ran) = (calendar.text(), calendar.run(ban));
        assert!(ran.code == 0 && (ran.stdout.clone() + &ran.stderr).contains(said), "{ran:?}");
        let day = true_day(&calendar, &today).await;
        served(&mut serve(&calendar).await.client().await, &calendar.days()[0]).await;
        let avoid = &day.rules.as_ref().unwrap().avoid;
        assert!(legal.iter().all(|&word| !avoid.contains(&word.into())), "{ban}: {avoid:?}");

        // A ban that is typed into the header is as safe, with no run of the command.
        let old_row: Value = serde_json::from_str(before.lines().nth(1).unwrap()).unwrap();
        if old_row != calendar.days()[0] {
            with_row(&calendar, &old_row);
            assert_eq!(true_day(&calendar, &today).await.count, day.count);
        }
    }
}

#[test]
fn a_ban_that_leaves_today_no_ladder_needs_another_puzzle() {
    let today = date_in(0);
    let calendar = Calendar::new(&format!("--days 0 --set {today}=cold,warm"));
    let (before, bans) =
        (calendar.text(), "--avoid barm,farm,harm,ward,ware,warn,warp,wars,wart,wary,worm");
    let ran = calendar.run(bans);
    assert!(
        ran.code == 2 && ran.stderr.contains("--replace") && calendar.text() == before,
        "{ran:?}"
    );
    assert_eq!(calendar.run(&format!("{bans} --replace {today}")).code, 0);
}

#[test]
fn a_pair_that_the_editor_displaces_never_comes_again() {
    let [by_flag, typed] = [(); 2].map(|()| Calendar::new("--from 2127-01-06 --days 1"));
    let day = by_flag.days().remove(0);
    let pair = json!([day["beginWord"], day["endWord"]]);
    by_flag.run("--set 2127-01-06=love,kiss");
    let ends = format!("{},\"endWord\":{}", pair[0], pair[1]);
    typed.edit(|text| text.replace(&ends, "\"love\",\"endWord\":\"kiss\""));
    for calendar in [by_flag, typed] {
        calendar.run("--days 60");
        assert!(calendar.text().contains(&format!("\"retired\":[{pair}]")));
        assert!(
            calendar.days().iter().all(|day| json!([day["beginWord"], day["endWord"]]) != pair)
        );
    }
}
