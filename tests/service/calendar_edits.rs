//! What an editor does to a calendar: bans, hidden words, days picked by hand, and variety.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::calendar::{Calendar, words};
use crate::cli::run;
use crate::support::server::{BINARY, clean_command, folder, path};

/// Checks each day's par and count against the command's own, under `bans`.
#[track_caller]
fn assert_true_under(calendar: &Calendar, bans: &[&str]) {
    let (days, avoid) = (calendar.days(), bans.join(","));
    let ends =
        |day: &Value| ["beginWord", "endWord"].map(|end| day[end].as_str().unwrap()).join("\t");
    let pairs: String = days.iter().map(|day| ends(day) + "\n").collect();
    let answers = run(&["batch", "--counts", "-d", "en-game-2", "--avoid", &avoid], &pairs).stdout;
    let stored =
        |day| format!("{}\t{}\t{}\n", ends(day), day["length"], day["count"].as_str().unwrap());
    assert_eq!(days.iter().map(stored).collect::<String>(), answers);
    assert!(days.iter().flat_map(words).all(|word| !bans.contains(&word)));
}

const BANS: [&str; 8] = ["bare", "care", "core", "fort", "lane", "male", "mine", "sale"];

#[test]
fn a_ban_is_lifted_or_made_alike_by_flag_and_in_the_header() {
    let (flag, listed) = (BANS.join(","), format!("\"avoid\":{}", json!(BANS)));
    let flags = format!("--from 2127-01-06 --days 120 --avoid {flag}");
    let [by_flag, typed] = [(); 2].map(|()| Calendar::new(&flags));
    assert_true_under(&typed, &BANS);

    let lifted = by_flag.run(&format!("--allow {}", flag.to_uppercase()));
    assert!(
        lifted.stdout.contains("updated") && lifted.stdout.contains("par is now"),
        "{lifted:?}"
    );
    typed.edit(|text| text.replacen(&listed, "\"avoid\":[]", 1));
    let ran = typed.run("");
    assert_true_under(&typed, &[]);
    assert_eq!((ran.stderr.as_str(), typed.text()), ("", by_flag.text()));

    by_flag.run(&format!("--avoid {flag}"));
    typed.edit(|text| text.replacen("\"avoid\":[]", &listed.replace("fort", "Fort"), 1));
    typed.run("");
    assert_true_under(&typed, &BANS);
    assert_eq!(typed.text(), by_flag.text());
    assert!(typed.text().starts_with("{\"version\":1,"));
}

#[test]
fn a_hidden_word_counts_for_par_but_is_never_shown() {
    let calendar = Calendar::new("--from 2127-01-06 --days 60 --rungs");
    let before = calendar.days();
    let hidden = [words(&before[0])[0], words(&before[8])[2], "care", "core", "sale"];
    calendar.run(&format!("--hide {}", hidden.join(",")));
    calendar.run("--days 120");
    assert_true_under(&calendar, &[]);
    for day in calendar.days() {
        let solution = words(&day);
        assert!(solution.iter().all(|word| !hidden.contains(word)), "{day}");
        let rungs = serde_json::from_value::<Vec<String>>(day["rungs"].clone()).unwrap().join(",");
        let [begin, .., end] = solution[..] else { panic!("{day}") };
        let answers = run(&["all", begin, end, "-d", "en-game-2", "--rungs", &rungs], "").stdout;
        assert_eq!(answers, solution.join(" ") + "\n");
    }
    assert_eq!(calendar.run("").stderr, "");
}

#[test]
fn a_ban_that_does_nothing_is_warned_of() {
    let calendar = Calendar::new("--from 2127-01-06 --days 2");
    let ran = calendar.run("--avoid frot --hide xxxx --allow cold");
    for warning in ["does nothing: \"frot\", \"xxxx\"\n", "nor hidden: \"cold\"\n"] {
        assert!(ran.code == 0 && ran.stderr.contains(warning), "{ran:?}");
    }
    assert_eq!(calendar.run("").stderr, "");
    let ran = calendar.run("--avoid cold --allow COLD");
    assert!(ran.code == 2 && ran.stderr.contains("only one of"), "{ran:?}");
}

#[test]
fn a_day_picked_by_hand_is_filled_in_and_stays() {
    let calendar = Calendar::new("--from 2127-02-10 --days 7");
    let neighbour = words(&calendar.days()[0])[0].to_owned();
    calendar.edit(|text| {
        let row = format!(
            r#"{{"date":"2127-02-17","beginWord":"{neighbour}","endWord":"Cold","by":"Ed"}}"#
        );
        text.replacen("\"2127-02-14\",", "\"2127-02-14\",\"theme\":\"love\",", 1) + &row
    });
    let ran = calendar.run("--set 2127-02-14=LOVE,kiss");
    assert!(ran.stdout.contains("set 2127-02-14: love to kiss"), "{ran:?}");
    assert!(ran.stderr.contains("2127-02-17 breaks the end gap"), "{ran:?}");
    assert_true_under(&calendar, &[]);

    // Another par would replace any other day.
    let solve = run(&["all", "love", "kiss", "-d", "en-game-2"], "").stdout;
    let bans: HashSet<&str> =
        solve.lines().map(|ladder| ladder.split(' ').nth(1).unwrap()).collect();
    let (bans, par) = (Vec::from_iter(bans), calendar.days()[4]["length"].as_i64());
    calendar.run(&format!("--avoid {}", bans.join(",")));
    assert_true_under(&calendar, &bans);
    assert!(calendar.days()[4]["length"].as_i64() > par);
    let ran = calendar.run("--avoid kiss");
    assert!(ran.stderr.contains("2127-02-14 was picked by hand, and stays"), "{ran:?}");
    let days = calendar.days();
    assert_eq!([&days[4]["endWord"], &days[4]["theme"]], ["kiss", "love"]);
    assert_eq!([&days[7]["endWord"], &days[7]["by"]], ["cold", "Ed"]);

    calendar.run("--replace 2127-02-14");
    assert_ne!(calendar.days()[4]["endWord"], "kiss");
}

#[test]
fn ends_that_are_typed_over_a_day_pick_it_by_hand() {
    let calendar = Calendar::new("--from 2127-02-10 --days 2");
    let day = &calendar.days()[1];
    let ends = format!("{},\"endWord\":{}", day["beginWord"], day["endWord"]);
    calendar.edit(|text| text.replace(&ends, "\"love\",\"endWord\":\"kiss\""));
    assert!(calendar.run("--hide zebra").stdout.starts_with("set 2127-02-11: love to kiss"));
    assert_true_under(&calendar, &[]);
}

#[test]
fn a_change_that_does_less_than_it_seems_to_is_warned_of() {
    let calendar =
        Calendar::new("-d en-game --from 2020-01-01 --days 1 --set 2020-01-02=cold,warm");
    calendar.edit(|text| text.replacen('{', "{\"hide\":[\"cord\"],", 1));
    let ran = calendar.run("--seed 5 -d en-game-2");
    for warning in ["old seed", "ends still come from en-game-ends", "inside \"settings\""] {
        assert!(ran.stderr.contains(warning), "{ran:?}");
    }
}

#[test]
fn a_day_that_cannot_be_set_says_why() {
    let calendar = Calendar::new("--from 2127-02-10 --days 2 --hide kiss");
    let good = calendar.text();
    for (day, cause) in [
        ("love,kiss", "\"kiss\" is hidden"),
        ("lvoe,hate", "\"lvoe\" is banned, or not a word"),
        ("love,heart", "length"),
        ("love,envy", "no ladder leads"),
        ("love,love", "no ladder leads"),
        ("love", "such as 2027-02-14=love,kiss"),
        ("love,hate --replace 2127-02-11", "set or replaced twice"),
    ] {
        let ran = calendar.run(&format!("--set 2127-02-11={day}"));
        assert!(ran.code == 2 && ran.stderr.contains(cause) && calendar.text() == good, "{ran:?}");
    }
}

#[test]
fn varied_solutions_share_one_step_at_most_within_the_end_gap() {
    let repeats = |flags: &str| {
        let days = Calendar::new(&format!("--from 2127-01-06 -d en-game-2 {flags}")).days();
        let step = |pair: &[&str]| format!("{} {}", pair[0].min(pair[1]), pair[0].max(pair[1]));
        let steps: Vec<HashSet<String>> =
            days.iter().map(|day| words(day).windows(2).map(step).collect()).collect();
        let near =
            (0..365).flat_map(|day| (day + 1..365.min(day + 121)).map(move |next| (day, next)));
        near.filter(|&(day, next)| steps[day].intersection(&steps[next]).count() > 1).count()
    };
    assert!(repeats("") > 0);
    assert_eq!(repeats("--varied"), 0);
    assert_eq!(repeats("--varied --familiarity any"), 0);
}

#[test]
fn bans_come_from_a_word_file_as_from_the_flags() {
    let blocklist = format!("Our blocklist\r\n{}\r\n", BANS.join("\r\n").to_uppercase());
    let files = folder(&[("blocklist.txt", &*blocklist)]);
    let file = path(&files, "blocklist.txt");
    for flag in ["--avoid", "--hide"] {
        let made_with =
            |bans: &str| Calendar::new(&format!("--from 2127-01-06 --days 30 {flag} {bans}"));
        let by_file = made_with(&file);
        assert_eq!(by_file.text(), made_with(&BANS.join(",")).text());
        by_file.run(&format!("--allow {file}"));
        assert!(!by_file.text().lines().next().unwrap().contains("bare"));
    }
}

#[test]
fn a_value_that_may_be_a_file_is_never_taken_for_a_word_in_silence() {
    let files = folder(&[("cord", "word\ncard")]);
    let count = |avoid: &str| {
        let mut command = clean_command(BINARY);
        command.args(["count", "cold", "warm", "--avoid", avoid]).current_dir(&files);
        let ran = command.output().unwrap();
        String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap()
    };
    assert!(count("cord").contains("write ./cord for the file, or \"cord,\" for the word"));
    assert!(count("bans.txt").contains("there is no such file"));
    assert_eq!(count("./cord"), count("word,card"));
    assert_eq!(count("cord,"), count("cord,a.m."));
    assert_ne!(count("cord,"), count("./cord"));
}
