//! Reads scores as people and spreadsheets write them.

use super::error::FileError;
use crate::engine::excerpt;

const MISSING: [&str; 14] =
    ["", "na", "n/a", "n.a.", "nan", "null", "none", "nd", "n.d.", "<na>", "-", "–", "—", "."];

/// What a table's cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    /// Empty, `NA`, a spreadsheet's error value, or not finite.
    Missing,
    Text,
    /// A number, and the decimal mark that its spelling proves, if any.
    Number(f64, Option<char>),
    /// One such as `1,234`, read as a decimal, and its mark, which may instead separate thousands.
    Ambiguous(f64, char),
}

impl Cell {
    pub(super) fn parse(text: &str) -> Self {
        let is_error = text.starts_with('#') && text.ends_with(['!', '?', 'A']);
        if is_error || MISSING.iter().any(|missing| text.eq_ignore_ascii_case(missing)) {
            return Self::Missing;
        }
        if !text.contains(|c: char| c.is_ascii_digit()) {
            let infinite = text.parse::<f64>().is_ok() || text.trim_start_matches('-') == "∞";
            return if infinite { Self::Missing } else { Self::Text };
        }
        let cell = match text.contains('−') {
            true => number(&text.replace('−', "-")),
            false => number(text),
        };
        match cell {
            Some(Self::Number(value, _)) if !value.is_finite() => Self::Missing,
            cell => cell.unwrap_or(Self::Text),
        }
    }

    /// Its value if a doubtful mark is a decimal mark, and if it separates thousands.
    pub(super) fn values(self) -> Option<[f64; 2]> {
        match self {
            Self::Number(value, _) => Some([value; 2]),
            Self::Ambiguous(decimal, _) => Some([decimal, as_thousands(decimal)]),
            Self::Missing | Self::Text => None,
        }
    }
}

fn number(text: &str) -> Option<Cell> {
    let as_decimal = |mark: char, text: &str| text.replacen(mark, ".", 1).parse::<f64>().ok();
    let Some(last) = text.rfind(['.', ',']) else {
        let value = text.parse().ok().or_else(|| ungroup(text)?.parse().ok());
        return Some(Cell::Number(value?, None));
    };
    let (whole, fraction) = text.split_at(last);
    let (mark, other) = if fraction.starts_with('.') { ('.', ',') } else { (',', '.') };
    let grouped = ungroup(text).and_then(|digits| digits.parse::<f64>().ok());
    Some(match (as_decimal(mark, text), grouped) {
        (Some(decimal), Some(_)) => Cell::Ambiguous(decimal, mark),
        (Some(decimal), None) => Cell::Number(decimal, Some(mark)),
        (None, Some(grouped)) => Cell::Number(grouped, Some(other)),
        (None, None) if whole.contains(mark) => return None,
        (None, None) => Cell::Number(as_decimal(mark, &(ungroup(whole)? + fraction))?, Some(mark)),
    })
}

/// An integer without the one kind of mark that sets its digits in threes.
fn ungroup(text: &str) -> Option<String> {
    let digits = text.trim_start_matches(['-', '+']);
    let mark = digits.chars().find(|c| !c.is_ascii_digit())?;
    let mut groups = digits.split(mark);
    let lead = groups.next()?;
    let is_grouped = ".,'’ \u{a0}\u{202f}\u{2009}".contains(mark)
        && (1..=3).contains(&lead.len())
        && !lead.starts_with('0')
        && groups.all(|group| group.len() == 3 && group.bytes().all(|b| b.is_ascii_digit()));
    is_grouped.then(|| text.replace(mark, ""))
}

/// 1234 for 1.234.
fn as_thousands(decimal: f64) -> f64 {
    (decimal * 1000.0).round()
}

pub(super) fn is_number(text: &str) -> bool {
    Cell::parse(text).values().is_some()
}

pub(super) fn is_text(text: &str) -> bool {
    Cell::parse(text) == Cell::Text
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A column of scores. What `1,234` means is known only at its end, from the other numbers.
#[derive(Debug, Default)]
pub(super) struct Scores {
    /// NaN for none.
    values: Vec<f64>,
    point: Mark,
    comma: Mark,
}

#[derive(Debug, Default)]
struct Mark {
    /// Whether some number can only be read with this as its decimal mark.
    is_proven: bool,
    /// The places of the numbers in which it could be either, and the line and text of the first.
    doubtful: Vec<u32>,
    first: (usize, String),
}

impl Scores {
    fn mark(&mut self, mark: char) -> &mut Mark {
        if mark == '.' { &mut self.point } else { &mut self.comma }
    }

    /// Learns from a cell of the column, whether or not its row gives a word.
    pub(super) fn observe(&mut self, cell: Cell) {
        if let Cell::Number(_, Some(mark)) = cell {
            self.mark(mark).is_proven = true;
        }
    }

    /// Adds the score in `cell`, which is `written` so at `line`.
    pub(super) fn push(&mut self, cell: Cell, written: &str, line: usize) -> Result<(), FileError> {
        if cell == Cell::Text {
            let cause = "is not a number; correct it, or leave it empty";
            return Err(FileError::at(line, format!("the score {} {cause}", excerpt(written))));
        } else if let Cell::Ambiguous(_, mark) = cell {
            let (place, mark) = (self.values.len() as u32, self.mark(mark));
            if mark.doubtful.is_empty() {
                mark.first = (line, written.into());
            }
            mark.doubtful.push(place);
        }
        self.values.push(cell.values().map_or(f64::NAN, |[value, _]| value));
        Ok(())
    }

    /// With nothing to go by, a point is a decimal mark and a comma is an error.
    pub(super) fn finish(self) -> Result<Vec<f64>, FileError> {
        let Self { mut values, point, comma } = self;
        for (mark, other, is_default) in [(&point, &comma, true), (&comma, &point, false)] {
            let Some(&first) = mark.doubtful.first() else { continue };
            match (mark.is_proven, other.is_proven) {
                (true, false) => {}
                (false, false) if is_default => {}
                (false, true) => (mark.doubtful.iter())
                    .for_each(|&at| values[at as usize] = as_thousands(values[at as usize])),
                _ => {
                    let ((line, written), decimal) = (&mark.first, values[first as usize]);
                    let (written, whole) = (excerpt(written), as_thousands(decimal));
                    let cause = format!("could be {decimal} or {whole}; write it as one of those");
                    return Err(FileError::at(*line, format!("the score {written} {cause}")));
                }
            }
        }
        Ok(values)
    }
}
