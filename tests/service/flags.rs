//! Flags and variables that change where a command asks, what it prints, or whether it starts.

use crate::cli::{refused_start, run, run_line};
use crate::support::server::{BINARY, Server, clean_command, serve_command};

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

#[tokio::test]
async fn an_empty_variable_is_unset_unless_it_would_protect_the_server() {
    let help = run(&["serve", "--help"], "").stdout;
    let names = help.split("[env: ").skip(1).map(|rest| rest.trim().split('=').next().unwrap());
    let (safeguards, others): (Vec<_>, Vec<_>) =
        names.partition(|name| name.contains("TLS") || name.contains("TOKEN"));
    assert!(safeguards.len() == 4 && others.len() > 20, "{help}");

    let mut command = serve_command(&["--listen=127.0.0.1:0"]);
    command.envs(others.iter().map(|name| (name, "")));
    // It is found by the line that it logs at the default level.
    let server = Server::spawn(command).await;
    assert_eq!(run(&["length", "cold", "warm", "--server", &server.url()], "").stdout, "5\n");

    for name in safeguards {
        // The bad limit keeps a server that took the variable from running on.
        let refused = serve_command(&["--max-words=0"]).env(name, "").output().unwrap();
        let error = String::from_utf8(refused.stderr).unwrap();
        assert_eq!(refused.status.code(), Some(2));
        assert!(error.starts_with(&format!("error: {name} is empty")), "{error}");
    }
    let mut client = clean_command(BINARY);
    let ran = client.args(["length", "cold", "warm"]).env("WORD_LADDER_SERVER", "").output();
    assert_eq!(ran.unwrap().stdout, b"5\n");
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
