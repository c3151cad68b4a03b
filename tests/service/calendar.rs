//! The calendar: what a new one holds, and what a second run may change.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cli::{Ran, run};
use crate::support::server::{folder, path};

pub struct Calendar(pub TempDir);

impl Calendar {
    /// Its seed is 0 unless `flags` give one, so that a test has the same days on every run.
    pub fn new(flags: &str) -> Self {
        let calendar = Self::empty();
        let seed = if flags.contains("--seed") { "" } else { "--seed 0" };
        let ran = calendar.run(&format!("{flags} {seed}"));
        assert_eq!(ran.code, 0, "{ran:?}");
        calendar
    }

    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn file(&self) -> String {
        path(&self.0, "days.jsonl")
    }

    pub fn run(&self, flags: &str) -> Ran {
        let file = self.file();
        run(
            &["calendar", &file].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(),
            "",
        )
    }

    pub fn text(&self) -> String {
        std::fs::read_to_string(self.file()).unwrap()
    }

    pub fn edit(&self, change: impl FnOnce(String) -> String) {
        let edited = change(self.text());
        assert_ne!(edited, self.text());
        std::fs::write(self.file(), edited).unwrap();
    }

    pub fn days(&self) -> Vec<Value> {
        self.text().lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn words(day: &Value) -> Vec<&str> {
    day["solution"]["words"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

pub fn words_of(dictionary: &str) -> String {
    run(&["words", "-d", dictionary], "").stdout
}

pub fn scores(list: &str) -> HashMap<&str, f64> {
    list.lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(word, score)| (word, score.parse().unwrap()))
        .collect()
}

#[test]
fn the_game_lists_are_fit_for_a_family() {
    let (game, ends) = (
        scores(include_str!("../../data/en-game.tsv")),
        scores(include_str!("../../data/en-game-ends.tsv")),
    );
    let english: HashSet<&str> = include_str!("../../data/en.txt").lines().collect();
    assert!(game.keys().all(|word| english.contains(word)));
    assert!(ends.iter().all(|(word, &score)| score >= 3.0 && game[word] == score));
    assert!(["fuck", "fucked", "cunts", "shitty"].iter().all(|word| !game.contains_key(word)));
    assert!(["spit", "jig", "yank", "oats", "tofu"].iter().all(|word| game[word] >= 3.0));
    assert!(["bani", "hims", "hoers"].iter().all(|word| game[word] < 3.0));
    assert!(["cats", "went", "mice", "baked"].iter().all(|word| !ends.contains_key(word)));
}

#[test]
fn the_wider_list_accepts_everyday_words_and_prints_no_other_spelling() {
    let [game, wider, ends] = ["en-game", "en-game-2", "en-game-2-ends"].map(words_of);
    let [game, wider, ends] = [&game, &wider, &ends].map(|list| scores(list));
    assert!(game.iter().chain(&ends).all(|(word, score)| wider[word] == *score));
    assert!(["cafe", "donut", "intro", "app", "wifi"].iter().all(|word| ends[word] >= 3.0));
    assert!(wider["snuck"] >= 3.0 && !ends.contains_key("snuck"));
    // Below the polite score, so neither a solution nor a hint shows them.
    assert!(["grey", "axe", "colour", "tyre"].iter().all(|word| wider[word] == 0.5));
    assert!(ends.values().all(|&score| score >= 3.0));
    assert!(["arse", "arseholes", "fucked"].iter().all(|word| !wider.contains_key(word)));
}

#[test]
fn a_year_is_familiar_graded_and_varied() {
    let [game, ends] = ["en-game-2", "en-game-2-ends"].map(words_of);
    let [game, ends] = [&game, &ends].map(|list| scores(list));
    for (flags, letters) in [("", 4), ("--letters 5", 5)] {
        // A Monday.
        let days = Calendar::new(&format!("--from 2027-01-04 {flags}")).days();
        assert_eq!((days.len(), days[364]["date"].as_str()), (365, Some("2028-01-03")));
        let (mut last_use, mut pairs) = (HashMap::new(), HashSet::new());
        for (number, day) in days.iter().enumerate() {
            let words = words(day);
            let mut pair = [words[0], words[words.len() - 1]];
            assert!(
                words.len() == [4, 5, 5, 6, 6, 7, 7][number % 7] && day["length"] == words.len()
            );
            assert!(words.iter().all(|word| word.len() == letters && game[word] >= 3.0), "{day}");
            for end in pair {
                assert!(
                    ends.contains_key(end)
                        && last_use.insert(end, number).is_none_or(|last| number - last > 120)
                );
            }
            pair.sort_unstable();
            assert!(pairs.insert(pair));
        }
    }
}

#[test]
fn a_ban_changes_only_the_future_days_that_it_spoils() {
    let calendar = Calendar::new("--from 2020-01-01 --days 20 --seed 5");
    calendar.run("--from 2900-01-01 --days 60");
    let before = calendar.days();
    let bans = [words(&before[3])[0], words(&before[30])[0], words(&before[40])[1]];
    let ran = calendar.run(&format!("--avoid {}", bans.join(",").to_uppercase()));
    assert!(ran.stdout.contains("replaced 2900-01-11"), "{ran:?}");
    let after = calendar.days();
    assert_eq!((after.len(), &after[..20]), (80, &before[..20]));
    for (old, new) in before.iter().zip(&after).skip(20) {
        let was_spoiled = words(old).iter().any(|word| bans.contains(word));
        assert!(!words(new).iter().any(|word| bans.contains(word)));
        assert!(was_spoiled || words(old) == words(new));
        assert_eq!(
            old != new,
            ran.stdout.contains(&format!("ed {}: ", new["date"].as_str().unwrap()))
        );
    }

    // Settings and bans carry over, and a day that is replaced never returns.
    calendar.run("--from 2900-01-01 --days 200");
    assert_eq!(calendar.days()[..80], after);
    assert!(
        calendar.days()[20..].iter().all(|day| !words(day).iter().any(|word| bans.contains(word)))
    );
    let mut versions = HashSet::from([before[3].to_string()]);
    for _ in 0..3 {
        assert!(calendar.run("--replace 2020-01-04").stdout.starts_with("replaced 2020-01-04"));
        assert!(versions.insert(calendar.days()[3].to_string()));
    }
    let text = calendar.text();
    assert!(
        calendar.run("").stdout.ends_with("220 kept, 0 changed, 0 added\n")
            && calendar.text() == text
    );
}

#[test]
fn days_of_any_familiarity_hold_too() {
    let calendar = Calendar::new("--from 2900-01-01 --days 30 --familiarity any");
    assert_eq!(calendar.run("").stderr, "");
    assert!(calendar.run("--avoid xxxx").stdout.contains("30 kept, 0 changed"));
}

#[test]
fn a_changed_list_spoils_only_its_own_days() {
    let list = include_str!("../../data/en-common.txt");
    let files = folder(&[("old.txt", list)]);
    let calendar =
        Calendar::new(&format!("--from 2900-01-01 --days 30 --words {}", path(&files, "old.txt")));
    let before = calendar.days();
    let gone = format!("\n{}\n", words(&before[9])[0]);
    std::fs::write(path(&files, "new.txt"), list.replace(&gone, "\n")).unwrap();
    let ran = calendar.run(&format!("--words {}", path(&files, "new.txt")));
    assert!(
        ran.stdout.contains("replaced 2900-01-10") && ran.stdout.contains("no longer a word"),
        "{ran:?}"
    );
    let mut pairs = before.iter().zip(calendar.days());
    assert!(pairs.all(|(old, new)| words(old).contains(&gone.trim()) || words(old) == words(&new)));
}

#[test]
fn a_row_with_false_facts_is_put_right() {
    let calendar = Calendar::new("--from 2900-01-01 --days 9 --rungs");
    let (good, day) = (calendar.text(), &calendar.days()[3]);
    let row = good.lines().nth(4).unwrap();
    for (fact, false_one, correction) in [
        (format!("\"length\":{}", day["length"]), "\"length\":9", "its par is"),
        (format!("\"count\":{}", day["count"]), "\"count\":\"777\"", "another count"),
        (json!(words(day)[1]).to_string(), "\"zzzz\"", "its solution is"),
        (day["rungs"].to_string(), "[\"q???\"]", "its rungs did not fit"),
    ] {
        calendar.edit(|text| text.replace(row, &row.replacen(&fact, false_one, 1)));
        let ran = calendar.run("");
        assert!(ran.stdout.contains(correction) && ran.stderr.is_empty(), "{ran:?}");
        assert_eq!(calendar.text(), good);
    }
}

#[test]
fn what_is_doubtful_is_warned_of() {
    let calendar = Calendar::new("--from 2900-01-01 --days 9");
    assert!(
        calendar
            .run("--from 2900-03-01 --days 1")
            .stderr
            .contains("between 2900-01-09 and 2900-03-01")
    );
    assert!(!calendar.run("--dictionary en --familiarity any").stdout.contains("unfamiliar"));
    assert!(
        calendar
            .run("--dictionary en-game-2 --familiarity 0 --days 10")
            .stderr
            .contains("may have rude words")
    );
    assert!(!calendar.run("--familiarity 1 --days 11").stderr.contains("rude"));
    let ran = run(&["calendar", &path(&calendar.0, "days.jsonl"), "--avoid", "cat dog"], "");
    assert!(ran.code == 2 && ran.stderr.contains("put commas"), "{ran:?}");
}

/// Users keep this file. If this fails, mend the code and leave the text.
#[test]
fn format_1_opens_whole() {
    let kept = r#"{"version":1,"dictionary":"en-game@52ece508f5c9814a","endsDictionary":"en-game-ends@720721c91aed2fbe","settings":{"letters":3,"seed":9,"lengths":[[3,4],[3,4],[3,4],[3,4],[3,4],[3,4],[3,4]],"familiarity":[3.0,3.0,3.0,3.0,3.0,3.0,null],"endGap":30,"avoid":["cot"]},"retired":[["pig","sty"]],"owner":"us"}
{"date":"2900-01-01", "note":"a special", "beginWord":"cat","endWord":"hut","length":3,"count":"2","solution":{"words":["cat","cut","hut"]}}
"#;
    let calendar = Calendar(folder(&[("days.jsonl", kept)]));
    assert_eq!(calendar.run("--days 3").code, 0);
    assert!(
        calendar.text().starts_with(kept)
            && calendar.days().len() == 3
            && words(&calendar.days()[2])[0].len() == 3
    );
}

#[test]
fn what_cannot_be_done_says_why_and_leaves_the_file() {
    let calendar = Calendar::new("--from 2900-01-01 --days 2");
    let good = calendar.text();
    for (flags, code, advice) in [
        ("--days 9 --lengths 40", 1, "widen --lengths"),
        ("--days 9 --familiarity 7", 1, "lower --familiarity"),
        ("--days 400 --letters 3 --lengths 3 --end-gap 9999", 1, "lower --end-gap"),
        ("--days 365 --letters 6", 1, "lower --familiarity"),
        ("--replace 2900-02-01", 2, "no such day"),
        ("--from 1/2/2900", 2, "such as 2027-01-31"),
        ("--lengths 4,5", 2, "seven"),
        ("--dictionary en", 2, "give --familiarity any"),
        ("--uphill", 2, "only --avoid"),
    ] {
        let ran = calendar.run(flags);
        assert!(
            ran.code == code && ran.stderr.contains(advice) && calendar.text() == good,
            "{ran:?}"
        );
    }
    let last = good.lines().last().unwrap();
    for (text, cause) in [
        (good[..good.len() - 9].to_owned(), "line 3: is not JSON"),
        (format!("{good}{last}\n"), "line 4: 2900-01-02 comes twice"),
        (good.replace("\"version\":1", "\"version\":3"), "line 1: has format 3"),
        (good.replace("endWord", "end"), "line 2: is not a day"),
        (format!("{last}\n"), "line 1: is not a calendar's header"),
    ] {
        let calendar = Calendar(folder(&[("days.jsonl", &text)]));
        let ran = calendar.run("--days 9");
        assert!(ran.code == 2 && ran.stderr.contains(cause) && calendar.text() == text, "{ran:?}");
    }
}

#[test]
fn days_may_be_stored_as_blanks_too_which_follow_their_solutions() {
    let calendar = Calendar::new("--from 2900-01-01 --days 7");
    let (before, rungs) = (calendar.text(), |day: &Value| {
        serde_json::from_value::<Vec<String>>(day["rungs"].clone())
    });
    assert_eq!(calendar.run("--days 21 --rungs --familiarity any").code, 0);
    assert!(
        calendar.text().starts_with("{\"version\":2,") && before.starts_with("{\"version\":1,")
    );
    assert!(calendar.text().contains(before.split_once('\n').unwrap().1));
    assert_eq!(calendar.run("").stderr, "");

    let days = calendar.days();
    let ban = words(days[7..].iter().find(|day| day["count"] != "1").unwrap())[1];
    assert!(
        calendar.run(&format!("--avoid {ban} --days 22 --rungs=false")).stdout.contains("updated")
    );
    let days = calendar.days();
    assert!(rungs(&days[21]).is_err());
    for day in &days[7..21] {
        let (solution, rungs) = (words(day), rungs(day).unwrap().join(","));
        let [begin, .., end] = solution[..] else { panic!("{day}") };
        let answers =
            run(&["all", begin, end, "-d", "en-game-2", "--avoid", ban, "--rungs", &rungs], "");
        assert_eq!(answers.stdout, solution.join(" ") + "\n");
    }
}
