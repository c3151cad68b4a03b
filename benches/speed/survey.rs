//! Surveys, from the words on, beside peers that are given the graph.

use std::hint::black_box;
use std::path::Path;

use serde_json::json;
use word_ladder::{Dictionary, Rules, Solver, Survey, wordfile};

use crate::python::Peers;
use crate::report::{self, race, seconds_for, time};
use crate::workload::{ENGLISH, Workload};

fn steps(survey: &Survey) -> usize {
    survey.hardest.as_ref().map_or(0, |words| words.len() - 1)
}

fn beside_peers(name: &str, workload: &Workload, rules: &Rules, python: Option<&Path>) {
    let survey = || {
        let dictionary = Dictionary::new(&workload.words);
        Solver::new(&dictionary).with_rules(rules).survey(0, None).unwrap()
    };
    let (found, [ours]) = (survey(), race([&mut || _ = black_box(survey())]));
    let components: usize = found.component_sizes.values().sum();
    let figures = json!([components, found.degrees.keys().last(), steps(&found)]);
    let work = format!("Survey of {} {name}, indexing included", found.word_count);
    let Some(python) = python else { return println!("| {work} | {} | | | |", time(ours)) };
    let task = json!({"adjacency": workload.adjacency, "figures": figures});
    Peers::run(python, "survey.py", &task, |_| seconds_for(|| _ = black_box(survey())))
        .compare("survey", &work);
}

pub fn run(
    words: &Workload,
    mixed: Option<&Path>,
    landscape: Option<&Path>,
    python: Option<&Path>,
) {
    report::comparisons();
    beside_peers("words", words, &Rules::new(), python);
    let text = mixed.map_or(ENGLISH.into(), |file| std::fs::read_to_string(file).unwrap());
    let (mixed, rules) = (Workload::of_every_length(&text, 0), Rules::new().add_or_drop(true));
    beside_peers("words under `add_or_drop`", &mixed, &rules, python);
    if let Some(file) = landscape {
        let variants = wordfile::read_path(file, &Default::default()).unwrap().words.build();
        let mut found = Survey::default();
        let [seconds] = race([&mut || found = Solver::new(&variants).survey(0, None).unwrap()]);
        report::figures();
        let work =
            format!("Survey of {} variants, {} steps across", found.word_count, steps(&found));
        report::state(&work, &time(seconds));
    }
}
