//! Reads scores as people and spreadsheets write them.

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
    /// One such as `1,234`, whose mark is a decimal mark or separates thousands.
    Ambiguous {
        mark: char,
        decimal: f64,
        grouped: f64,
    },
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

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Number(..) | Self::Ambiguous { .. })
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
    let grouped = ungroup(text).and_then(|digits| digits.parse().ok());
    Some(match (as_decimal(mark, text), grouped) {
        (Some(decimal), Some(grouped)) => Cell::Ambiguous { mark, decimal, grouped },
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

/// The decimal marks that a column's numbers prove, which settle its ambiguous ones.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    pub(super) fn observe(&mut self, cell: Cell) {
        self.point |= matches!(cell, Cell::Number(_, Some('.')));
        self.comma |= matches!(cell, Cell::Number(_, Some(',')));
    }

    /// The score in `cell`, which is `written` so, or why there can be none.
    pub(super) fn score(self, cell: Cell, written: &str) -> Result<Option<f64>, String> {
        let cause = match cell {
            Cell::Missing => return Ok(None),
            Cell::Number(value, _) => return Ok(Some(value)),
            Cell::Text => "is not a number; correct it, or leave it empty".into(),
            Cell::Ambiguous { mark, decimal, grouped } => match self.is_decimal(mark) {
                Some(is_decimal) => return Ok(Some(if is_decimal { decimal } else { grouped })),
                None => format!("could be {decimal} or {grouped}; write it as one of those"),
            },
        };
        Err(format!("the score {} {cause}", excerpt(written)))
    }

    /// Whether `mark` is the decimal mark in this column, if that can be told.
    fn is_decimal(self, mark: char) -> Option<bool> {
        match (self.point, self.comma) {
            (true, false) => Some(mark == '.'),
            (false, true) => Some(mark == ','),
            (false, false) if mark == '.' => Some(true),
            _ => None,
        }
    }
}
