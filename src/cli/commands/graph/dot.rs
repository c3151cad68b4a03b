//! Writes a ladder graph in Graphviz's DOT language, a node at a time.

use std::collections::HashMap;
use std::fmt::Write;

use crate::proto::ladder_graph_response::Node;

/// Every edge joins neighbouring layers, so `dot` gives each layer a column of its own.
pub(in crate::cli::commands) const START: &str = r##"digraph ladders {
  graph [rankdir=LR, ranksep=0.5, nodesep=0.25];
  node [shape=box, style="rounded,filled", color="#2b5f8f", fontname="Helvetica"];
  edge [color="#7f8c99", arrowsize=0.7];
"##;

#[derive(Default)]
pub(super) struct Dot {
    /// Nodes are named by number, so that a user's words appear only inside labels. A word may
    /// be in several layers.
    numbers: HashMap<(i32, String), usize>,
    /// The count of the begin word, which every ladder passes through.
    total: String,
}

impl Dot {
    pub(super) const END: &str = "}";

    /// The statements for the next node and its incoming edges.
    pub(super) fn node(&mut self, node: &Node) -> String {
        let number = self.numbers.len();
        let mut text = String::new();
        if number == 0 {
            self.total.clone_from(&node.count);
            text += START;
        }
        let score = node.score.map_or_else(String::new, |score| format!(r"\nscore {score}"));
        let share = ratio(&node.count, &self.total);
        let _infallible = write!(
            text,
            r#"  n{number} [label="{}\n{}{score}", penwidth={:.2}, fillcolor="0.58 {:.2} 1.0"];"#,
            escape(&node.word),
            escape(&node.count),
            0.7 + 2.3 * share,
            0.04 + 0.46 * share,
        );
        let number_of = |word: &String| self.numbers.get(&(node.layer() - 1, word.clone()));
        for parent in node.parents.iter().filter_map(number_of) {
            let _infallible = write!(text, "\n  n{parent} -> n{number};");
        }
        self.numbers.insert((node.layer(), node.word.clone()), number);
        text
    }
}

/// Inside a label, a backslash starts an escape and an ampersand an HTML entity.
pub(in crate::cli::commands) fn escape(text: &str) -> String {
    (text.replace('\\', r"\\").replace('"', "\\\"")).replace('&', "&amp;")
}

/// `part / whole` for decimal numbers that may be too large for a float.
fn ratio(part: &str, whole: &str) -> f64 {
    let scaled = |digits: &str| format!("{digits}e-{}", whole.len()).parse().unwrap_or(1.0);
    scaled(part) / scaled(whole)
}
