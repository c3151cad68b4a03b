//! What the cells of a column hold.

use foldhash::HashMap;

use crate::wordfile::number::{Cell, is_digits};
use crate::wordfile::rows::Row;

/// Only this many columns have their values counted.
pub(super) const MAX_COUNTED_COLUMNS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    pub(super) numbers: usize,
    texts: usize,
    /// Texts such as `10%` and `<0.1`, texts with a digit, and texts with a space.
    near_numbers: usize,
    with_digit: usize,
    phrases: usize,
    /// The characters of the first cell, and whether any other has more or fewer.
    width: Option<usize>,
    is_uneven: bool,
    /// Whether any number is more than digits, has a digit above 1, or is written as `007`.
    has_sign: bool,
    is_past_binary: bool,
    has_leading_zero: bool,
    /// The first and the last number, and how many were one more than the number before.
    first: Option<f64>,
    last: f64,
    increments: usize,
    /// If the mark in `1,234` is a decimal mark, and if it separates thousands.
    sums: [f64; 2],
    pub(super) values: Values,
}

/// The distinct values of a column, until there are too many for a byte to number.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    codes: HashMap<String, u8>,
    is_full: bool,
    /// The code of the last cell.
    pub(super) last: Option<u8>,
}

impl Values {
    /// Returns the memory that this takes.
    fn observe(&mut self, text: &str) -> usize {
        if self.is_full {
            return 0;
        } else if let Some(&code) = self.codes.get(text) {
            self.last = Some(code);
            return 0;
        }
        self.last = u8::try_from(self.codes.len()).ok();
        self.is_full = self.last.is_none();
        self.codes.extend(self.last.map(|code| (text.into(), code)));
        text.len() + 2 * size_of::<(String, u8)>()
    }

    pub(super) fn len(&self) -> usize {
        self.codes.len()
    }

    pub(super) fn in_order(&self) -> Vec<String> {
        let mut values: Vec<_> = self.codes.iter().collect();
        values.sort_unstable_by_key(|&(_, code)| code);
        values.into_iter().map(|(value, _)| value.clone()).collect()
    }
}

/// Adds a row, of which only the first `width` cells count. Returns the memory that this takes.
pub(super) fn observe(profiles: &mut Vec<Profile>, row: &Row, width: Option<usize>) -> usize {
    let size = width.unwrap_or_else(|| row.size());
    if profiles.len() < size {
        profiles.resize(size, Profile::default());
    }
    let counted = profiles.iter_mut().take(MAX_COUNTED_COLUMNS).enumerate();
    let memory = counted.map(|(column, profile)| profile.values.observe(row.cell(column))).sum();
    profiles.iter_mut().zip(row.cells.iter()).for_each(|(profile, cell)| profile.observe(cell));
    memory
}

impl Profile {
    pub(super) fn observe(&mut self, text: &str) {
        let cell = Cell::parse(text);
        if cell == Cell::Missing {
            return;
        }
        let width = text.chars().count();
        self.is_uneven |= *self.width.get_or_insert(width) != width;
        let Some(values) = cell.values() else {
            let digits = text.bytes().filter(u8::is_ascii_digit).count();
            self.texts += 1;
            self.near_numbers += usize::from(is_near_number(text));
            self.with_digit += usize::from(digits > 0);
            self.phrases += usize::from(text.contains(' '));
            return;
        };
        self.numbers += 1;
        self.has_sign |= !is_digits(text);
        self.is_past_binary |= text.bytes().any(|byte| byte > b'1');
        self.has_leading_zero |= width > 1 && text.starts_with('0') && is_digits(text);
        self.increments += usize::from(self.first.is_some() && values[1] == self.last + 1.0);
        (self.first, self.last) = (self.first.or(Some(values[1])), values[1]);
        self.sums = [self.sums[0] + values[0], self.sums[1] + values[1]];
    }

    pub(super) fn filled(&self) -> usize {
        self.numbers + self.texts
    }

    pub(super) fn is_empty(&self) -> bool {
        self.filled() == 0
    }

    /// A few cells of text in a column of numbers are faults, to be reported as such.
    pub(super) fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.texts
    }

    /// True if it looks meant as numbers, whether or not they can be read.
    pub(super) fn is_nearly_numeric(&self) -> bool {
        2 * (self.numbers + self.near_numbers) > self.filled()
    }

    /// The number of characters that every cell has.
    pub(super) fn even_width(&self) -> Option<usize> {
        self.width.filter(|_| !self.is_uneven)
    }

    /// True for digits of one width, which may be genotypes or counts.
    pub(super) fn is_even_digits(&self) -> bool {
        self.is_numeric() && !self.has_sign && self.even_width() > Some(1)
    }

    /// True for digits that no count is written as: `007`, or only ever the likes of `101`.
    pub(super) fn is_code(&self) -> bool {
        let is_binary = !self.is_past_binary && self.width > Some(2) && self.values.len() > 1;
        self.is_even_digits() && (self.has_leading_zero || is_binary)
    }

    /// True for 1, 2, 3 and so on, in at least `rows` rows. From another start it takes more.
    pub(super) fn numbers_rows(&self, rows: usize) -> bool {
        let starts_a_count = self.first == Some(0.0) || self.first == Some(1.0);
        self.numbers >= if starts_a_count { rows } else { rows + 3 }
            && self.increments + 1 == self.numbers
            && self.texts == 0
            && !self.is_code()
    }

    pub(super) fn is_prose(&self) -> bool {
        2 * self.phrases > self.filled()
    }

    /// True for texts such as `v1`.
    pub(super) fn always_has_digits(&self) -> bool {
        self.with_digit == self.texts
    }

    /// True if `cell` is the column's sum, or else its mean, to the digits that it shows.
    pub(super) fn is_summed_up_by(&self, cell: &str, is_mean: bool) -> bool {
        let Some(values) = Cell::parse(cell).values().filter(|_| self.numbers > 0) else {
            return false;
        };
        let decimals = cell.rsplit_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len());
        let last_digit = 0.1_f64.powi(decimals.min(15) as i32);
        let share = if is_mean { self.numbers as f64 } else { 1.0 };
        values.into_iter().zip(self.sums).any(|(value, sum)| {
            // The rows above may have been rounded too.
            let slack = if sum.fract() == 0.0 { 0.0 } else { 1e-3 * value.abs() };
            (value - sum / share).abs() <= last_digit / 2.0 + slack
        })
    }
}

/// True for a text such as `10%`, `$5` or `<0.1`, and not for `v1`.
pub(super) fn is_near_number(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && 2 * digits + 2 >= text.len() && !text.starts_with(char::is_alphabetic)
}
