//! Draws the likeliest ladders of a walk in Graphviz's DOT language.

use std::collections::{BTreeMap, HashMap};

use crate::cli::commands::graph::dot::{START, escape};
use crate::proto::climb_response::LikelyLadder;

/// The width of the likeliest step, in points. The others are in proportion.
const WIDEST: f64 = 12.0;
/// A thinner line could not be seen.
const THINNEST: f64 = 0.3;

/// Ladders laid over each other. A step's chance is the sum of those of its ladders.
#[derive(Default)]
pub(super) struct Routes {
    /// Nodes are named by number, so that a user's words appear only inside labels.
    numbers: HashMap<String, usize>,
    /// For each node, its word, and the chance of the ladders that end at it, if any do.
    nodes: Vec<(String, Option<f64>)>,
    steps: BTreeMap<[usize; 2], f64>,
    ladder_count: usize,
}

impl Routes {
    pub(super) fn add(&mut self, ladder: &LikelyLadder) {
        self.ladder_count += 1;
        let nodes: Vec<usize> = ladder.words.iter().map(|word| self.number(word)).collect();
        for step in nodes.windows(2) {
            *self.steps.entry([step[0], step[1]]).or_default() += ladder.chance();
        }
        if let Some(&last) = nodes.last() {
            *self.nodes[last].1.get_or_insert(0.0) += ladder.chance();
        }
    }

    fn number(&mut self, word: &str) -> usize {
        *self.numbers.entry(word.into()).or_insert_with(|| {
            self.nodes.push((word.into(), None));
            self.nodes.len() - 1
        })
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let nodes = self.nodes.iter().enumerate().map(|(number, (word, ending))| {
            let (chance, saturation) = match ending {
                Some(chance) => (format!(r"\n{}", percent(*chance)), 0.4),
                None => (String::new(), 0.04),
            };
            let word = escape(word);
            format!(r#"  n{number} [label="{word}{chance}", fillcolor="0.58 {saturation} 1.0"];"#)
        });
        let likeliest = self.steps.values().copied().fold(f64::MIN_POSITIVE, f64::max);
        let steps = self.steps.iter().map(move |([from, to], &chance)| {
            let (width, label) = ((WIDEST * (chance / likeliest)).max(THINNEST), percent(chance));
            format!(r#"  n{from} -> n{to} [penwidth={width:.2}, label=" {label} "];"#)
        });
        // Graphviz scales an arrowhead with its line, so that of a wide line would hide the node.
        // The lines are pale, since a wide one runs under its label.
        let style =
            r##"  edge [arrowhead=none, color="#a9c0d6", fontname="Helvetica", fontsize=10];"##;
        let caption = format!(r#"  graph [label="{}", fontname="Helvetica"];"#, self.caption());
        let start = [format!("{START}{style}"), caption];
        start.into_iter().chain(nodes).chain(steps).chain(["}".into()])
    }

    /// Says how much of the walk is drawn, lest a word's share be read as its whole chance.
    fn caption(&self) -> String {
        let share = percent(self.nodes.iter().filter_map(|node| node.1).sum());
        match self.ladder_count {
            0 => String::new(),
            1 => format!("The likeliest ladder, which {share} of walks take"),
            count => format!("The {count} likeliest ladders, which {share} of walks take"),
        }
    }
}

/// To two significant digits, or three from 10%.
fn percent(chance: f64) -> String {
    match 100.0 * chance {
        share @ 1.0.. => format!("{share:.1}%"),
        share @ 0.1.. => format!("{share:.2}%"),
        share @ 0.01.. => format!("{share:.3}%"),
        share => format!("{share:.1e}%"),
    }
}
