//! Flags and variables that change where a command asks, what it prints, or whether it starts.

use crate::cli::{refused_start, run, run_line};
use crate::support::server::{BINARY, Server, clean_command};

#[tokio::test]
async fn a_variable_names_the_server() {
    let server = Server::holding(&[("pets.txt", "cat\ncot\ndot\ndog")], &[]).await;
    for (line, expected) in [
        ("length cat dog --dictionary pets", "4\n"),
        ("all cat dog --dictionary pets --no-progress", "cat cot dot dog\n"),
        ("health --json --timeout 1h", "{\"status\":\"SERVING\"}\n"),
    ] {
        let mut command = clean_command(BINARY);
        let ran = command.args(line.split(' ')).env("WORD_LADDER_SERVER", server.url()).output();
        assert_eq!(String::from_utf8(ran.unwrap().stdout).unwrap(), expected, "{line}");
    }
}

#[test]
fn a_limit_outside_its_range_stops_the_start() {
    refused_start(&["--max-request-bytes", "2GiB"], &["--max-request-bytes", "at most 1GiB"]);
    refused_start(&["--stall-timeout", "0s"], &["--stall-timeout", "more than 0"]);
}

#[test]
fn a_calendar_on_an_unknown_dictionary_names_the_flags_that_could_bring_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("days.jsonl");
    let ran = run(&["calendar", file.to_str().unwrap(), "--dictionary", "fr"], "");
    assert!(ran.code == 2 && ran.stderr.contains("--catalog") && !file.exists(), "{ran:?}");
}

#[test]
fn elvish_and_powershell_have_completions_too() {
    for shell in ["elvish", "powershell"] {
        assert!(
            run_line(&format!("completions {shell}"), "").stdout.contains("allow-unlisted-end")
        );
    }
}
