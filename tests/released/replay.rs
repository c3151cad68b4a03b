//! Replays the transcripts against this build, or records them from a released one.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;

use crate::compare::fault;
use crate::stage::Stage;
use crate::support::server::BINARY;
use crate::transcript::{self, CHANGES, name};

/// Only keeps a broken case from hanging.
const PATIENCE: Duration = Duration::from_secs(30);
const RELEASES: [&str; 2] = ["0.1.0", "0.2.0"];
const NO_TABLES: &[&str] = &["--distance-index-bytes", "0"];

async fn replay(file: &str, server_flags: &'static [&'static str]) {
    let (cases, changes) = (transcript::read(file), transcript::read(CHANGES));
    assert!(!cases.is_empty(), "{file} has no cases");
    let mut stage = Stage::new(BINARY, file.split('/').next().unwrap(), server_flags);
    let mut faults = Vec::new();
    for case in &cases {
        let change = changes.iter().find(|change| name(change) == name(case));
        let played = AssertUnwindSafe(stage.play(case)).catch_unwind();
        faults.extend(match tokio::time::timeout(PATIENCE, played).await {
            Ok(Ok(actual)) => fault(case, change, &actual),
            Ok(Err(_)) => Some(format!("{}: panicked, as shown above", name(case))),
            Err(_) => Some(format!("{}: did not end", name(case))),
        });
    }
    assert!(faults.is_empty(), "{} of {} cases:\n{}", faults.len(), cases.len(), faults.join("\n"));
}

#[tokio::test]
async fn calls_are_as_released() {
    replay("0.1.0/calls", &[]).await;
    replay("0.2.0/calls", &[]).await;
}

#[tokio::test]
async fn calls_are_as_released_without_distance_tables() {
    replay("0.1.0/calls", NO_TABLES).await;
    replay("0.2.0/calls", NO_TABLES).await;
}

#[tokio::test]
async fn puzzles_are_as_released() {
    replay("0.1.0/puzzles", &[]).await;
}

#[tokio::test]
async fn puzzles_are_as_released_without_distance_tables() {
    replay("0.1.0/puzzles", NO_TABLES).await;
}

#[tokio::test]
async fn errors_are_as_released() {
    replay("0.1.0/errors", &[]).await;
}

#[tokio::test]
async fn commands_are_as_released() {
    replay("0.1.0/commands", &[]).await;
    replay("0.2.0/commands", &[]).await;
}

#[tokio::test]
async fn http_routes_are_as_released() {
    replay("0.2.0/http", &[]).await;
}

#[tokio::test]
async fn stored_calendars_and_catalogs_mean_what_they_meant() {
    replay("0.2.0/stored", &[]).await;
}

#[tokio::test]
async fn word_files_are_read_as_released() {
    replay("0.1.0/word-files", &[]).await;
}

#[test]
fn each_change_names_one_case_and_gives_a_reason() {
    let mut unchanged = HashSet::new();
    let files = RELEASES.into_iter().flat_map(transcript::of_release);
    for case in files.flat_map(|file| transcript::read(&file)) {
        assert!(unchanged.insert(name(&case).to_owned()), "two cases are named {}", name(&case));
    }
    for change in transcript::read(CHANGES) {
        let name = name(&change);
        assert!(unchanged.remove(name), "{name} is no case, or is listed twice");
        assert!(change["reason"].as_str().is_some_and(|why| !why.is_empty()), "{name}: no reason");
    }
}

#[tokio::test]
#[ignore = "rewrites the transcripts of RELEASE from the binary that RELEASED_BINARY names"]
async fn record() {
    let binary = std::env::var("RELEASED_BINARY").expect("RELEASED_BINARY names a binary");
    let binary = std::fs::canonicalize(binary).unwrap();
    let release = std::env::var("RELEASE").expect("RELEASE names its version");
    for file in &transcript::of_release(&release) {
        let mut stage = Stage::new(binary.to_str().unwrap(), &release, &[]);
        let mut cases = transcript::read(file);
        for case in &mut cases {
            let answer = tokio::time::timeout(PATIENCE, stage.play(case)).await;
            let answer = answer.unwrap_or_else(|_| panic!("{}: did not end", name(case)));
            assert_eq!(answer.get("exit").filter(|code| code.is_null()), None, "{case}: killed");
            case["expect"] = answer;
        }
        transcript::write(file, &cases);
    }
}
