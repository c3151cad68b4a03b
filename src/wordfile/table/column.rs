//! What the first cells of a column hold.

use foldhash::HashSet;

use crate::wordfile::line::are_even;
use crate::wordfile::number::{Cell, is_date, is_digits, is_near_number};
use crate::wordfile::rows::Row;

pub(super) struct Column {
    /// How many different values it has.
    pub(super) distinct: usize,
    /// A few cells of text in a column of numbers are faults, to be reported as such.
    pub(super) is_numeric: bool,
    /// Some number is not whole, which no id is.
    pub(super) has_fractions: bool,
    /// Mostly the likes of `10%`, which look meant as numbers but cannot be read.
    pub(super) is_garbled: bool,
    pub(super) has_dates: bool,
    /// Whole numbers that only rise, as ids do once some rows are deleted.
    pub(super) is_rising: bool,
    /// Mostly phrases.
    pub(super) is_prose: bool,
    /// Every cell has a digit, as an id does.
    pub(super) has_digits: bool,
    /// Only the likes of TRUE and FALSE, or -1 and 1. As a locus, each is one letter.
    is_switch: bool,
    /// The number of letters, if every cell has the same.
    pub(super) width: Option<usize>,
    /// Digits of one width, which may be genotypes or counts.
    pub(super) is_even_digits: bool,
    /// Digits that no count is written as: `007`, or only ever the likes of `101`.
    pub(super) is_code: bool,
    /// How many rows it numbers as 1, 2, 3, or else 0. From another start, three fewer count.
    pub(super) numbered: usize,
}

/// The first `width` columns of `rows`.
pub(super) fn columns<'a>(rows: impl IntoIterator<Item = &'a Row>, width: usize) -> Vec<Column> {
    let mut columns = vec![Vec::new(); width];
    for row in rows {
        let cells = columns.iter_mut().zip(row.cells.iter());
        cells.filter(|(_, cell)| Cell::parse(cell) != Cell::Missing).for_each(|(c, t)| c.push(t));
    }
    columns.iter().map(|cells| Column::of(cells)).collect()
}

fn switch(cell: &str) -> Option<&'static str> {
    let is_any = |names: &[&str]| names.iter().any(|name| cell.eq_ignore_ascii_case(name));
    is_any(&["true", "yes", "1", "+1", "1.0"])
        .then_some("1")
        .or(is_any(&["false", "no", "-1", "-1.0"]).then_some("0"))
}

impl Column {
    /// `cell` as a part of a word that several columns make, if it is like the others here.
    pub(super) fn allele<'a>(&self, cell: &'a str) -> Option<&'a str> {
        let allele = switch(cell).filter(|_| self.is_switch).unwrap_or(cell);
        let size = allele.chars().count();
        (size > 0 && self.width.is_none_or(|width| width == size)).then_some(allele)
    }

    fn of(cells: &[&str]) -> Self {
        let all = || cells.iter().copied();
        let numbers: Vec<f64> = all().filter_map(|c| Some(Cell::parse(c).values()?[1])).collect();
        let is_most = |count: usize| count > 0 && 2 * count >= cells.len();
        let is_switch = !cells.is_empty() && all().all(|cell| switch(cell).is_some());
        let width = all().next().filter(|_| are_even(all())).map(|cell| cell.chars().count());
        let width = is_switch.then_some(1).or(width);
        let is_even_digits = width > Some(1) && all().all(is_digits);
        let is_binary = width > Some(2) && all().all(|cell| cell.bytes().all(|byte| byte < b'2'));
        let is_code = is_even_digits && (is_binary || all().any(|cell| cell.starts_with('0')));
        let counts_up = numbers.len() == cells.len() && numbers.is_sorted_by(|a, b| a + 1.0 == *b);
        let discount = if numbers.first().is_some_and(|n| [0.0, 1.0].contains(n)) { 0 } else { 3 };
        let is_numeric = is_most(numbers.len());
        Self {
            distinct: all().collect::<HashSet<_>>().len(),
            is_numeric,
            has_fractions: all()
                .any(|c| matches!(Cell::parse(c), Cell::Number(n, _) if n.fract() != 0.0)),
            is_garbled: !is_numeric && is_most(all().filter(|cell| is_near_number(cell)).count()),
            has_dates: is_most(all().filter(|cell| is_date(cell)).count()),
            is_rising: numbers.len() > 4
                && all().all(is_digits)
                && numbers.is_sorted_by(|a, b| a < b),
            is_prose: 2 * all().filter(|cell| cell.contains(' ')).count() > cells.len(),
            has_digits: all().all(|cell| cell.contains(char::is_numeric)),
            is_switch,
            width,
            is_even_digits,
            is_code,
            numbered: if counts_up && !is_code { cells.len().saturating_sub(discount) } else { 0 },
        }
    }
}
