//! With no flags, no puzzle and no day has a word below the dictionary's polite score.

use std::collections::HashSet;

use crate::calendar::{Calendar, scores, words, words_of};
use crate::cli::run_line;
use crate::support::server::{Server, folder, path};

fn solutions(flags: &str) -> Vec<Vec<String>> {
    let ran = run_line(&format!("puzzles {flags}"), "");
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    let solution = |row: &str| row.split('\t').nth(4).unwrap().split(' ').map(Into::into).collect();
    ran.stdout.lines().map(solution).collect()
}

#[test]
fn puzzles_are_fit_to_show_unless_the_user_asks() {
    let list = words_of("en-game-2");
    let scores = scores(&list);
    let is_rude = |words: &Vec<String>| words.iter().any(|word| scores.get(&**word) < Some(&1.0));
    let rude = |flags: &str| {
        solutions(&format!("--limit 730 {flags}")).into_iter().filter(is_rude).count()
    };
    for flags in ["", "--ends-dictionary=", "--rungs --letters 3", "--add-or-drop --begin cold"] {
        assert_eq!(rude(flags), 0, "{flags}");
    }
    for flags in ["--polite-score none", "--min-solution-score 0", "-d en"] {
        assert!(rude(flags) > 0, "{flags}");
    }

    // A puzzle that was fit to show stays as it was.
    let [polite, all] =
        ["", "--polite-score none"].map(|flags| solutions(&format!("--limit 99 {flags}")));
    let first_change = polite.iter().zip(&all).position(|(polite, all)| polite != all);
    assert_eq!(first_change, all.iter().position(is_rude));
}

#[tokio::test]
async fn the_polite_score_holds_for_ends() {
    let calendar = Calendar::new("--from 2127-01-06 --days 30");
    let days = calendar.days();
    let ends: HashSet<&str> = days.iter().map(|day| words(day)[0]).collect();
    let lowered: String = ends.iter().map(|end| format!("{end},0\n")).collect();
    let recipe = "version = 1\n[dictionaries.mine]\nbase = 'en-game-2'\nset-scores = 'rude.csv'";
    let files = folder(&[("catalog.toml", recipe), ("rude.csv", &lowered)]);
    let catalog = path(&files, "catalog.toml");
    let server = Server::start(&["--catalog", &catalog]).await;
    for source in [format!("--catalog {catalog}"), format!("--server {}", server.url())] {
        let printed = solutions(&format!("-d mine --limit 900 {source}"));
        assert!(printed.iter().flatten().all(|word| !ends.contains(&**word)));

        let new = Calendar::new(&format!("-d mine --from 2127-01-06 --days 30 {source}"));
        let moved = Calendar::new("--from 2127-01-06 --days 30");
        assert!(moved.run(&format!("-d mine {source}")).stdout.contains("below the polite score"));
        for day in new.days().iter().chain(&moved.days()) {
            assert!(words(day).iter().all(|word| !ends.contains(word)), "{day}");
        }
    }
}

#[test]
fn days_of_any_familiarity_are_still_polite() {
    let list = words_of("en-game-2");
    let scores = scores(&list);
    let days = Calendar::new("--from 2127-01-06 --familiarity any --ends-dictionary=").days();
    assert!(days.iter().flat_map(words).all(|word| scores[word] >= 1.0));
}
