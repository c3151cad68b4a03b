//! What `--json` prints: each answer's fields, with `null` for those that are unset.

use serde_json::{Value, json};

use crate::cli::run_line;

#[test]
fn every_field_of_an_answer_is_printed() {
    let (words, found) = ("word,score\ncat,1\ncot,2\ncog,3\ndog,", "OUTCOME_FOUND");
    let listed = run_line("dictionaries --json -w -", words).stdout;
    let listed: Value = serde_json::from_str(&listed).unwrap();
    let fingerprint = listed["fingerprint"].as_str().unwrap();
    let pin = format!("words@{fingerprint}");
    let puzzle = json!({"beginWord": "cat", "endWord": "dog", "length": 4, "count": "1", "solution": {"words": ["cat", "cot", "cog", "dog"]}});
    for (line, expected) in [
        (
            "dictionaries",
            json!({"name": "words", "fingerprint": fingerprint, "wordCount": 4, "scored": true, "endsDictionary": "", "politeScore": null}),
        ),
        ("length cat dog", json!({"length": 4, "outcome": found, "dictionary": pin})),
        ("count cat dog", json!({"count": "1", "length": 4, "outcome": found, "dictionary": pin})),
        (
            "solve cat emu",
            json!({"count": "0", "length": 0, "ladder": null, "lowestScore": null, "outcome": "OUTCOME_END_NOT_LISTED", "dictionary": pin}),
        ),
        (
            "check cat cot --avoid cot",
            json!({"valid": false, "faults": [{"index": 1, "reason": "REASON_NOT_LISTED", "excluded": true}], "complete": null, "shortestLength": null, "dictionary": pin}),
        ),
        ("neighbors cat", json!({"word": "cot", "steps": null})),
        ("distances dog --max-steps 0 --scores", json!({"word": "dog", "steps": 0, "score": null})),
        (
            "graph cat cat --scores",
            json!({"word": "cat", "layer": 0, "parents": [], "count": "1", "score": 1.0}),
        ),
        ("puzzles --begin cat --end dog", puzzle),
    ] {
        let ran = run_line(&format!("{line} --json -w -"), words);
        assert_eq!(serde_json::from_str::<Value>(&ran.stdout).unwrap(), expected, "{line}");
    }
    assert_eq!(
        serde_json::from_str::<Value>(&run_line("batch --json", "cold warm").stdout).unwrap(),
        json!({"beginWord": "cold", "endWord": "warm", "length": 5, "count": null, "outcome": found})
    );
}
