//! Peaks and climbs on a table of fitness, beside peers that hold its graph move by move.

use std::collections::HashMap;
use std::hint::black_box;
use std::path::Path;

use serde_json::{Value, json};
use word_ladder::proto::{ClimbRequest, PeaksRequest};
use word_ladder::{ClimbSpec, Dictionary, Peaks, Solver, Visits, wordfile};

use crate::python::Peers;
use crate::report::{self, race, seconds_for, time};
use crate::support::calls::collect;
use crate::support::server::{Server, folder, path};

#[derive(Clone, Copy)]
enum Question {
    Peaks,
    Chances,
}

fn read(file: &Path) -> Dictionary {
    wordfile::read_path(file, &Default::default()).unwrap().words.build()
}

fn peaks(variants: &Dictionary) -> Peaks {
    Solver::new(variants).peaks(None, true).unwrap()
}

fn chances(variants: &Dictionary) -> Visits {
    Solver::new(variants).climb(&ClimbSpec::default()).unwrap().visits
}

impl Question {
    fn title(self) -> &'static str {
        match self {
            Self::Peaks => "Peaks with basins",
            Self::Chances => "Chances of a climb from every word",
        }
    }

    fn ask(self, variants: &Dictionary) {
        match self {
            Self::Peaks => _ = black_box(peaks(variants)),
            Self::Chances => _ = black_box(chances(variants)),
        }
    }

    /// The most memory of a whole server that reads the file and answers once, where Linux tells.
    async fn peak_mib(self, table: &str) -> Option<u64> {
        let flags = ["--distance-index-bytes", "0"];
        let server = Server::holding(&[("landscape.csv", table)], &flags).await;
        let (mut client, dictionary) = (server.client().await, "landscape".into());
        match self {
            Self::Peaks => {
                let request = PeaksRequest { dictionary, with_basins: true, ..Default::default() };
                collect(client.peaks(request).await).await.unwrap();
            }
            Self::Chances => {
                let request = ClimbRequest { dictionary, ..Default::default() };
                collect(client.climb(request).await).await.unwrap();
            }
        }
        server.usage().map(|usage| usage.peak_mib)
    }
}

/// What the peers must find. The chances are in the order of the table's rows.
fn answers(variants: &Dictionary, table: &str) -> Value {
    let visits = chances(variants);
    let by_word: HashMap<_, _> = visits.iter().map(|visit| (visit.word, visit.chance)).collect();
    let words = table.lines().skip(1).map(|row| row.split(',').next().unwrap().to_lowercase());
    json!({
        "peaks": peaks(variants).iter().map(|peak| (peak.basin, peak.score)).collect::<Vec<_>>(),
        "chances": words.map(|word| by_word[&*word]).collect::<Vec<_>>(),
    })
}

pub async fn run(file: &Path, python: Option<&Path>) {
    let (variants, table) = (read(file), std::fs::read_to_string(file).unwrap());
    let (mut task, scratch) = (answers(&variants, &table), folder(&[("memory", "")]));
    (task["file"], task["memory_file"]) = (json!(file), json!(path(&scratch, "memory")));
    let mut memory_rows = Vec::new();
    report::comparisons();
    for (question, peers) in
        [(Question::Peaks, &["GraphFLA"][..]), (Question::Chances, &["SciPy", "NetworkX"])]
    {
        let title = format!("{}, {} variants", question.title(), variants.len());
        let ours = question.peak_mib(&table).await;
        let mut memory = ours.map_or("unknown".into(), |mib| format!("word-ladder {mib} MiB"));
        let mut rounds = Vec::new();
        if python.is_none() {
            let [seconds] = race([&mut || question.ask(&variants)]);
            println!("| {title} | {} | | | |", time(seconds));
        }
        for (python, peer) in
            python.iter().flat_map(|python| peers.iter().map(move |p| (python, p)))
        {
            task["peer"] = json!(peer);
            rounds.push(Peers::run(python, "landscapes.py", &task, |work| match work {
                "file" => seconds_for(|| question.ask(&read(file))),
                _ => seconds_for(|| question.ask(&variants)),
            }));
            let mib = std::fs::read_to_string(path(&scratch, "memory")).unwrap();
            memory += &format!(", {peer} {mib} MiB");
        }
        for (work, mut title) in [("built", &*title), ("file", "The same, from the file")] {
            rounds.iter().for_each(|peer| peer.compare(work, std::mem::take(&mut title)));
        }
        memory_rows.push((question.title(), memory));
    }
    report::figures();
    for (title, memory) in memory_rows {
        report::state(&format!("{title}, from the file: peak memory"), &memory);
    }
}
