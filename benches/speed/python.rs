//! Takes turns with the peers that a script in `benches/` times.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::report::{compare, median};
use crate::support::server::{folder, path};

/// Each round: the work, the peer, and the seconds of word-ladder and of the peer.
#[derive(Default)]
pub struct Peers(Vec<(String, String, [f64; 2])>);

impl Peers {
    /// Gives `task` to `script`. After each round of a peer, `ours` times the same work.
    pub fn run(
        python: &Path,
        script: &str,
        task: &Value,
        mut ours: impl FnMut(&str) -> f64,
    ) -> Self {
        let files = folder(&[("task.json", task.to_string())]);
        let script = format!("{}/benches/{script}", env!("CARGO_MANIFEST_DIR"));
        let mut command = Command::new(python);
        command
            .args([script, path(&files, "task.json")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let (mut child, mut rounds) = (command.spawn().unwrap(), Vec::new());
        for line in BufReader::new(child.stdout.take().unwrap()).lines() {
            let (work, peer, theirs, timed): (String, _, _, Option<f64>) =
                serde_json::from_str(&line.unwrap()).unwrap();
            let seconds = [timed.unwrap_or_else(|| ours(&work)), theirs];
            rounds.push((work, peer, seconds));
            writeln!(child.stdin.as_mut().unwrap()).unwrap();
        }
        assert!(child.wait().unwrap().success(), "a peer failed or disagreed");
        Self(rounds)
    }

    /// Prints a row for each peer that did `work`, the first of them with `title`.
    pub fn compare(&self, work: &str, mut title: &str) {
        let each = self.0.chunk_by(|a, b| (&a.0, &a.1) == (&b.0, &b.1));
        for rounds in each.filter(|rounds| rounds[0].0 == work) {
            let [ours, theirs] =
                [0, 1].map(|side| median(rounds.iter().map(|round| round.2[side]).collect()));
            compare(std::mem::take(&mut title), ours, &rounds[0].1, theirs);
        }
    }
}
