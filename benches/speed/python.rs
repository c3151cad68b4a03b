//! Runs `benches/peers.py` on the same words and pairs, with the answers that it must match.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use word_ladder::Dictionary;

use crate::support::server::{Server, folder, path};
use crate::workload::Workload;

/// What was measured: the work, the peer and its seconds.
#[derive(Default)]
pub struct Peers(Vec<(String, String, f64)>);

impl Peers {
    /// The work that a Python client did too: the peer, and the seconds of each.
    pub fn duels(&self) -> impl Iterator<Item = (&str, &str, [f64; 2])> {
        let duels = self.0.windows(2).filter(|rows| rows[0].1 == "word-ladder");
        duels.map(|rows| (&*rows[0].0, &*rows[1].1, [rows[0].2, rows[1].2]))
    }

    pub fn times(&self, work: &str) -> Vec<(String, f64)> {
        let rows = self.0.iter().filter(|row| row.0 == work);
        rows.map(|(_, peer, seconds)| (peer.clone(), *seconds)).collect()
    }
}

pub fn measure(python: &Path, workload: &Workload) -> Peers {
    let dictionary = Dictionary::new(&workload.words);
    let answer = |&(begin, end): &(u32, u32)| {
        let ladders =
            dictionary.ladders(workload.word(begin), workload.word(end)).unwrap().unwrap();
        json!([begin, end, ladders.length(), u64::try_from(ladders.count()).unwrap()])
    };
    let pairs: Vec<Value> = workload.pairs.iter().map(answer).collect();
    let server = crate::block_on(Server::holding(&[("words.txt", workload.words.join("\n"))], &[]));
    let task = json!({
        "words": workload.words, "adjacency": workload.adjacency,
        "pairs": pairs, "server": server.address,
    });
    run(python, "peers.py", &task)
}

/// Gives `task` to a script in `benches/`, and takes the rows that it prints.
pub fn run(python: &Path, script: &str, task: &Value) -> Peers {
    let files = folder(&[("task.json", task.to_string())]);
    let script = format!("{}/benches/{script}", env!("CARGO_MANIFEST_DIR"));
    let mut command = Command::new(python);
    let output = command
        .args([script, path(&files, "task.json")])
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "a peer failed or disagreed");
    Peers(serde_json::from_slice(&output.stdout).unwrap())
}
