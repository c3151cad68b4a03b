//! `word-ladder peaks` and `word-ladder climb`.

use serde_json::{Value, json};

use crate::cli::run_line;
use crate::support::server::Server;

/// From aa the gains are 3 and 1, and from ba there is one way on. Then ccc is a peak on its own.
const TABLE: &str = "word,score\naa,1\nab,4\nba,2\nbb,3\nccc,0.5\nccd,0.5\n";

#[tokio::test]
async fn tables_are_the_same_in_process_and_remotely() {
    let server = Server::start(&[]).await;
    for (line, code, stdout, stderr) in [
        ("peaks", 0, "ab\t4\nccc ccd\t0.5\n", ""),
        ("peaks --basins --limit 1", 0, "ab\t4\t4\n", ""),
        ("peaks --basins --avoid bb", 0, "ab\t4\t2\nba\t2\t2\nccc ccd\t0.5\t2\n", ""),
        ("peaks --min-gain 1 --limit 1", 0, "ab bb ba aa\t4\n", ""),
        ("peaks --min-score 5", 1, "", "no peak"),
        ("peaks --min-gain -1", 2, "", "is -1"),
        ("climb ba", 0, "ab\t4\t1.0\tstops\nbb\t3\t1.0\tclimbs\nba\t2\t1.0\tclimbs\n", ""),
        ("climb aa --max-ladders 5", 0, "aa ab\t0.75\naa ba bb ab\t0.25\n", ""),
        ("climb aa bb --choice equal", 0, "aa ba bb\t0.5\n", ""),
        ("climb aa --end bb --choice GREEDY", 1, "", "never comes to \"bb\""),
        ("climb aa --max-ladders 1 --max-words 1", 0, "aa ab\t0.75\nab\t4\t1.0\tstops\n", ""),
        ("climb --end ccd", 0, "ccd\t0.166666666667\n", ""),
        (
            "climb --stops --max-words 2",
            0,
            "ab\t4\t0.666666666667\tstops\nccc\t0.5\t0.166666666667\tstops\n",
            "",
        ),
        ("climb --min-score 5", 1, "", "no walk"),
        ("climb zz", 2, "", "has no score"),
        ("climb aa --stops --max-words -1", 2, "", "must not be negative"),
        ("count aa bb --uphill --min-gain 0.5", 0, "1\n", ""),
        ("count aa bb --uphill --min-gain 1", 1, "0\n", "no ladder"),
        ("count aa bb --min-gain 1", 2, "", "uphill"),
    ] {
        for remote in [String::new(), format!(" --server {}", server.url())] {
            let ran = run_line(&format!("{line} --words -{remote}"), TABLE);
            assert_eq!((ran.code, &*ran.stdout), (code, stdout), "{line}{remote}: {ran:?}");
            assert!(ran.stderr.contains(stderr), "{line}{remote}: {ran:?}");
        }
    }
    let ran = run_line("peaks --words -", "aa\nab\n");
    assert!(ran.code == 2 && ran.stderr.contains("scores"), "{ran:?}");
}

#[test]
fn json_has_the_fields_of_the_messages() {
    let printed = |line: &str| -> Vec<Value> {
        let ran = run_line(&format!("{line} --words - --json"), TABLE);
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let peak = json!({"words": ["ab"], "score": 4.0, "basin": 4});
    assert_eq!(printed("peaks --basins --limit 1"), [peak]);
    let ladder = json!({"words": ["aa", "ab"], "chance": 0.75});
    let visit = json!({"word": "ab", "score": 4.0, "chance": 1.0, "stops": true});
    assert_eq!(printed("climb aa --max-ladders 1 --max-words 1"), [ladder, visit]);
}

#[test]
fn a_drawing_has_each_step_as_wide_as_its_chance_and_words_only_as_text() {
    let table = r#"{"\"\\": 1, "\"&": 4, "}\\": 2, "}&": 3}"#;
    let ran = run_line(r#"climb "\ --dot --words -"#, table);
    let drawn: Vec<&str> = ran.stdout.lines().skip_while(|line| !line.contains("n0")).collect();
    let expected = [
        r#"  n0 [label="\"\\", fillcolor="0.58 0.04 1.0"];"#,
        r#"  n1 [label="\"&amp;\n100.0%", fillcolor="0.58 0.4 1.0"];"#,
        r#"  n2 [label="}\\", fillcolor="0.58 0.04 1.0"];"#,
        r#"  n3 [label="}&amp;", fillcolor="0.58 0.04 1.0"];"#,
        r#"  n0 -> n1 [penwidth=12.00, label=" 75.0% "];"#,
        r#"  n0 -> n2 [penwidth=4.00, label=" 25.0% "];"#,
        r#"  n2 -> n3 [penwidth=4.00, label=" 25.0% "];"#,
        r#"  n3 -> n1 [penwidth=4.00, label=" 25.0% "];"#,
        "}",
    ];
    assert_eq!(drawn, expected, "{ran:?}");
    assert!(ran.stdout.contains("The 2 likeliest ladders, which 100.0% of walks take"));
    let part = run_line("climb aa --dot --max-ladders 1 --words -", TABLE);
    assert!(part.stdout.contains("The likeliest ladder, which 75.0% of walks take"), "{part:?}");
}
