//! What the cells of a column hold.

use crate::wordfile::number::{Cell, is_digits};
use crate::wordfile::rows::Row;

#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    pub(super) numbers: usize,
    texts: usize,
    /// Texts such as `10%` and `<0.1`.
    near_numbers: usize,
    /// The characters of the first cell, and whether any other has more or fewer.
    width: Option<usize>,
    is_uneven: bool,
    /// Whether any number is more than digits, has a digit above 1, or is written as `007`.
    has_sign: bool,
    is_past_binary: bool,
    has_leading_zero: bool,
    /// The first number, and whether any other is not one more than the number before.
    first: f64,
    has_jump: bool,
    /// If the mark in `1,234` is a decimal mark, and if it separates thousands.
    sums: [f64; 2],
}

pub(super) fn observe(profiles: &mut Vec<Profile>, row: &Row) {
    profiles.resize(profiles.len().max(row.size()), Profile::default());
    profiles.iter_mut().zip(row.cells.iter()).for_each(|(profile, cell)| profile.observe(cell));
}

/// The first `width` columns of `rows`.
pub(super) fn profiles<'a>(rows: impl IntoIterator<Item = &'a Row>, width: usize) -> Vec<Profile> {
    let mut profiles = Vec::new();
    rows.into_iter().for_each(|row| observe(&mut profiles, row));
    profiles.resize(width, Profile::default());
    profiles
}

impl Profile {
    fn observe(&mut self, text: &str) {
        let (cell, width) = (Cell::parse(text), text.chars().count());
        if cell == Cell::Missing {
            return;
        }
        self.is_uneven |= *self.width.get_or_insert(width) != width;
        let Some(values) = cell.values() else {
            self.texts += 1;
            self.near_numbers += usize::from(is_near_number(text));
            return;
        };
        if self.numbers == 0 {
            self.first = values[1];
        }
        self.has_jump |= values[1] != self.first + self.numbers as f64;
        self.numbers += 1;
        self.has_sign |= !is_digits(text);
        self.is_past_binary |= text.bytes().any(|byte| byte > b'1');
        self.has_leading_zero |= width > 1 && text.starts_with('0') && is_digits(text);
        self.sums = [self.sums[0] + values[0], self.sums[1] + values[1]];
    }

    pub(super) fn is_empty(&self) -> bool {
        self.width.is_none()
    }

    /// A few cells of text in a column of numbers are faults, to be reported as such.
    pub(super) fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.texts
    }

    /// True if it looks meant as numbers, whether or not they can be read.
    pub(super) fn is_nearly_numeric(&self) -> bool {
        self.is_numeric() || 2 * self.near_numbers + self.numbers > self.texts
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
        self.is_even_digits()
            && (self.has_leading_zero || !self.is_past_binary && self.width > Some(2))
    }

    /// True for 1, 2, 3 and so on, in at least `rows` rows. From another start it takes more.
    pub(super) fn numbers_rows(&self, rows: usize) -> bool {
        let needed = if self.first == 0.0 || self.first == 1.0 { rows } else { rows + 3 };
        self.numbers >= needed && !self.has_jump && self.texts == 0 && !self.is_code()
    }

    /// True if `cell` is the column's sum, or else its mean, to the digits that it shows.
    pub(super) fn is_summed_up_by(&self, cell: &str, is_mean: bool) -> bool {
        let decimals = cell.rsplit_once(['.', ',']).map_or(0, |(_, fraction)| fraction.len());
        let share = if is_mean { self.numbers as f64 } else { 1.0 };
        let values = Cell::parse(cell).values().filter(|_| self.numbers > 0);
        values.into_iter().flatten().zip(self.sums).any(|(value, sum)| {
            // The rows above may have been rounded too.
            let slack = if sum.fract() == 0.0 { 0.0 } else { 1e-3 * value.abs() };
            (value - sum / share).abs() <= 0.1_f64.powi(decimals.min(15) as i32) / 2.0 + slack
        })
    }
}

/// True for a text such as `10%`, `$5` or `<0.1`, and not for `v1`.
pub(super) fn is_near_number(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    digits > 0 && 2 * digits + 2 >= text.len() && !text.starts_with(char::is_alphabetic)
}
