//! Scores that come with a `word_list`. The property tests send them with every call.

use crate::bad_input::assert_invalid;
use crate::cli::run_line;
use crate::support::calls::*;
use crate::support::server::Server;
use crate::support::web::{send, text};

const SCORED: &str = "word,score\ncat,1\ncot,2\ncog,3\ndot,4\ndog,5\nox,\nemus,9\n";

fn scored(list: &[&str], scores: &[f64]) -> Ask {
    Ask { scores: scores.into(), ..Ask::new("cat", "dog", list) }
}

#[tokio::test]
async fn a_word_has_one_score_and_bad_scores_are_refused() {
    let server = Server::start(&[]).await;
    let (mut client, list) = (server.client().await, ["cot", "cog", " DOT", "dot", "dot", "dog"]);
    let ask = scored(&list, &[9.0, 3.0, 4.0, 4.0, f64::NAN, f64::NAN]);
    let best = client.solve(ask.solve()).await.unwrap().into_inner();
    assert_eq!((best.lowest_score, &*best.ladder.unwrap().words[2]), (Some(4.0), "dot"));

    let mut unscored = scored(&list, &[f64::NAN; 6]);
    unscored.rules.min_score = Some(0.0);
    for (ask, field, reason) in [
        (scored(&list, &[1.0; 5]), "word_scores", "LENGTH_MISMATCH"),
        (scored(&list, &[1.0; 7]), "word_scores", "LENGTH_MISMATCH"),
        (Ask { dictionary: "en".into(), ..scored(&[], &[1.0]) }, "word_scores", "LENGTH_MISMATCH"),
        (scored(&list[..2], &[1.0, f64::NEG_INFINITY]), "word_scores[1]", "OUT_OF_RANGE"),
        (scored(&["dog", "emus", "EMUS"], &[1.0, 2.0, 3.0]), "word_scores", "CONFLICTING_SCORES"),
        (unscored, "rules.min_score", "NO_SCORES"),
    ] {
        assert_invalid(client.length(ask.length()).await, field, reason);
        assert_invalid(client.survey(ask.survey()).await, field, reason);
    }
    let twice = client.length(scored(&list[2..4], &[4.0, 1.5]).length()).await.unwrap_err();
    assert!(twice.message().contains("gives \"dot\" both 4.0 and 1.5"), "{twice:?}");
    // What grpcurl's template has in both lists.
    let template = Ask { dictionary: "en".into(), ..scored(&[""], &[0.0]) };
    assert_eq!(length(&mut client, &template).await, 4);
}

#[tokio::test]
async fn the_longest_list_can_have_scores_in_json_too() {
    let server = Server::start(&["--max-words", "500"]).await;
    let words: Vec<_> = (0..500).map(|number| format!("{number:03}")).collect();
    let mut scores: Vec<serde_json::Value> = (0..500).map(Into::into).collect();
    scores[1] = "NaN".into();
    let body = serde_json::json!({
        "beginWord": "000", "endWord": "011", "wordList": words, "wordScores": scores,
    });
    let line = "POST /wordladder.v1.WordLadderService/Solve";
    let headers = [("content-type", "application/json")];
    let answer = text(send(&server.address, false, line, &headers, body.to_string()).await).await;
    assert!(answer.contains("\"lowestScore\":10"), "{answer}");
}

#[tokio::test]
async fn commands_give_a_server_the_scores_of_a_file() {
    let server = Server::start(&[]).await;
    for (line, expected) in [
        ("solve cat dog", "4\t2\tcat cot dot dog\n"),
        ("count cat dog --uphill", "2\n"),
        ("length cot dog --min-score 4", "3\n"),
        ("length ox ox --min-score 4", "1\n"),
        ("neighbors cot --scores", "cat\t\t1\ncog\t\t3\ndot\t\t4\n"),
        ("distances dog --scores --max-steps 0", "dog\t0\t5\n"),
        ("graph cat cot --scores --json", "\"score\":2"),
        ("puzzles --begin cot --end dog --min-solution-score 4", "cot dot dog\n"),
        ("survey", "cat cot dot dog\n"),
    ] {
        let here = run_line(&format!("{line} -w -"), SCORED);
        assert!(here.code == 0 && here.stdout.contains(expected), "{line}: {here:?}");
        assert_eq!(run_line(&format!("{line} -w - --server {}", server.url()), SCORED), here);
    }
}
