//! Reads scores as people and spreadsheets write them.

use super::error::{FileError, Result};
use super::options::{DecimalMark, Options};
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

/// True for 0, 1, 2 and so on, as pandas names the rows or columns that have no names.
pub(super) fn count_from_zero<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    texts.zip(0..).all(|(text, n)| text.parse() == Ok(n))
}

/// True for a text such as `10%`, `$5` or `<0.1`, and not for `v1`.
pub(super) fn is_near_number(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && 2 * digits + 2 >= text.len() && !text.starts_with(char::is_alphabetic)
}

/// True for `2021-06-19`, `6/19/21 10:30` and `19 Jun 2021`.
pub(super) fn is_date(text: &str) -> bool {
    let year = text.rsplit([' ', '.']).next().filter(|_| text.matches([' ', '.']).count() == 2);
    text.starts_with(|c: char| c.is_ascii_digit())
        && (text.matches(['-', '/', ':']).count() > 1
            || year.is_some_and(|y| y.len() == 4 && is_digits(y)))
}

/// The numbers of a column so far, under both readings of `1,234`.
#[derive(Debug, Default)]
pub(super) struct Sum {
    pub(super) count: usize,
    sums: [f64; 2],
}

impl Sum {
    pub(super) fn add(&mut self, cell: &str) {
        if let Some(values) = Cell::parse(cell).values() {
            *self = Self { count: self.count + 1, sums: [0, 1].map(|i| self.sums[i] + values[i]) };
        }
    }

    /// True if `cell` is the sum, or else the mean, to the digits that it shows.
    pub(super) fn is(&self, cell: &str, is_mean: bool) -> bool {
        let decimals = cell.rsplit_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len());
        let share = if is_mean { self.count as f64 } else { 1.0 };
        let values = Cell::parse(cell).values().filter(|_| self.count > 0);
        values.into_iter().flatten().zip(self.sums).any(|(value, sum)| {
            // The rows above may have been rounded too.
            let slack = if sum.fract() == 0.0 { 0.0 } else { 1e-3 * value.abs() };
            (value - sum / share).abs() <= 0.1_f64.powi(decimals.min(15) as i32) / 2.0 + slack
        })
    }
}

/// A column of scores. What `1,234` means is known only at its end, from the other numbers.
#[derive(Debug, Default)]
pub(super) struct Scores {
    /// NaN for none.
    values: Vec<f64>,
    /// For the point and the comma: whether some number proves it to be the decimal mark, the
    /// places of the numbers in which it may not be, and the error for the first of those.
    marks: [(bool, Vec<u32>, Option<FileError>); 2],
    /// A column that is named as counts and has whole numbers has no fractions.
    pub(super) is_count: bool,
    /// True if a point may separate thousands: in frequencies between tabs, or between semicolons.
    pub(super) may_group: bool,
    /// The largest number that was written with no mark.
    largest_whole: Option<f64>,
}

impl Scores {
    /// Learns from a cell of the column, whether or not its row gives a word.
    pub(super) fn observe(&mut self, cell: Cell) {
        match cell {
            Cell::Number(n, None) => {
                self.largest_whole = Some(n.max(self.largest_whole.unwrap_or(n)))
            }
            Cell::Number(_, Some(mark)) => self.marks[usize::from(mark == ',')].0 = true,
            _ => {}
        }
    }

    /// Adds the score in `cell`, which is `written` so at `line`.
    pub(super) fn push(&mut self, cell: Cell, written: &str, line: usize) -> Result<()> {
        let fail = |cause| FileError::at(line, format!("the score {} {cause}", excerpt(written)));
        if cell == Cell::Text {
            return Err(fail("is not a number; correct it, or leave it empty".into()));
        } else if let Cell::Ambiguous(decimal, mark) = cell {
            let (_, doubtful, first) = &mut self.marks[usize::from(mark == ',')];
            let cause = |whole| format!("could be {decimal} or {whole}");
            first.get_or_insert_with(|| fail(cause(as_thousands(decimal))));
            doubtful.push(self.values.len() as u32);
        }
        self.values.push(cell.values().map_or(f64::NAN, |[value, _]| value));
        Ok(())
    }

    /// With nothing to go by, a comma is an error. A point is a decimal mark, unless it may
    /// separate thousands and whole numbers such as 999 stand beside it.
    pub(super) fn finish(self, options: &Options) -> Result<Vec<f64>> {
        let stated =
            options.decimal_mark.map(|m| [m == DecimalMark::Point, m == DecimalMark::Comma]);
        let (mut values, proven) =
            (self.values, stated.unwrap_or([self.marks[0].0, self.marks[1].0]));
        let are_whole = self.is_count && self.largest_whole.is_some() && proven == [false; 2];
        let has_hundreds = self.may_group && self.largest_whole >= Some(100.0);
        for (mark, (_, doubtful, first)) in self.marks.into_iter().enumerate() {
            let is_open = proven[0] == proven[1] && (proven[0] || mark == 1 || has_hundreds);
            if let Some(doubt) = first.filter(|_| is_open && !are_whole) {
                return Err(doubt.ask(options.origin, "decimal-mark", &["point", "comma"]));
            }
            for at in doubtful.into_iter().filter(|_| proven[1 - mark] || are_whole) {
                values[at as usize] = as_thousands(values[at as usize]);
            }
        }
        Ok(values)
    }
}
