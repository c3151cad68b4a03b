//! Reads pairs of words, one pair a line, some at a time.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Lines};
use std::path::Path;

use crate::cli::failure::Failure;
use crate::cli::output::note;
use crate::engine::excerpt;

/// How much is read before it is answered.
const MOST_PAIRS: usize = 100_000;
const MOST_BYTES: usize = 8 << 20;
/// Headers, without their capitals, underscores and any "word".
const HEADERS: [[&str; 2]; 8] = [
    ["begin", "end"],
    ["start", "end"],
    ["start", "goal"],
    ["start", "target"],
    ["source", "target"],
    ["from", "to"],
    ["1", "2"],
    ["a", "b"],
];

#[derive(Debug, Default)]
pub(super) struct PairLines {
    pub(super) begin_words: Vec<String>,
    pub(super) end_words: Vec<String>,
    pub(super) lines: Vec<usize>,
}

pub(super) struct PairReader {
    pub(super) name: String,
    lines: Lines<Box<dyn BufRead>>,
    line: usize,
    has_begun: bool,
}

fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_start_matches('\u{feff}');
    let cells = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|'));
    let cells = cells.take_while(|cell| !cell.starts_with('#')).map(|cell| cell.trim_matches('"'));
    cells.filter(|cell| !cell.is_empty()).collect()
}

fn is_header(cells: [&str; 2]) -> bool {
    let names = cells.map(|cell| cell.to_lowercase().replace("word", "").replace('_', ""));
    // "a b" and "1 2" are pairs, unless they were "word_a" or "word1".
    cells[0].len() > 1 && HEADERS.iter().any(|header| *header == names)
}

impl PairReader {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let (name, input): (_, Box<dyn BufRead>) = match path.as_os_str() == "-" {
            true => ("standard input".into(), Box::new(std::io::stdin().lock())),
            false => {
                let name = path.display().to_string();
                let file = File::open(path)
                    .map_err(|error| Failure::Error(format!("{name}: cannot be read: {error}")))?;
                (name, Box::new(BufReader::new(file)))
            }
        };
        Ok(Self { name, lines: input.lines(), line: 0, has_begun: false })
    }

    /// None at the end of the input.
    pub(super) fn next_pairs(&mut self) -> Result<Option<PairLines>, Failure> {
        let (mut pairs, mut bytes) = (PairLines::default(), 0);
        while pairs.lines.len() < MOST_PAIRS
            && bytes < MOST_BYTES
            && let Some(text) = self.lines.next()
        {
            self.line += 1;
            let place = || format!("{}: line {}", self.name, self.line);
            let text = text.map_err(|error| {
                Failure::Error(match error.kind() {
                    ErrorKind::InvalidData => {
                        format!("{}: is not UTF-8; save it as UTF-8 text", place())
                    }
                    _ => format!("{}: cannot be read: {error}", self.name),
                })
            })?;
            match cells(&text)[..] {
                [] => continue,
                [begin, end] if !self.has_begun && is_header([begin, end]) => {
                    note(format_args!("warning: {} is taken as the header", place()));
                }
                [begin, end] => {
                    pairs.begin_words.push(begin.into());
                    pairs.end_words.push(end.into());
                    pairs.lines.push(self.line);
                    bytes += text.len();
                }
                _ => {
                    let advice = "put two words on each line, and \"#\" before a title";
                    return Err(Failure::Error(format!(
                        "{}: {} is not a pair; {advice}",
                        place(),
                        excerpt(&text)
                    )));
                }
            }
            self.has_begun = true;
        }
        Ok(Some(pairs).filter(|pairs| !pairs.lines.is_empty()))
    }
}
