//! What the cells of a column hold.

use crate::wordfile::number::{Cell, Marks};

#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    numbers: usize,
    texts: usize,
    /// Texts such as `10%` and `<0.1`.
    near_numbers: usize,
    pub(super) marks: Marks,
    /// The width of the first number, and whether any is not just that many digits.
    width: Option<usize>,
    uneven: bool,
    /// Whether any number is written as `007`, which no count is.
    pub(super) has_leading_zero: bool,
    /// The last number, and how many were one more than the number before.
    last: Option<f64>,
    increments: usize,
}

impl Profile {
    pub(super) fn observe(&mut self, text: &str) {
        let cell = Cell::parse(text);
        self.marks.observe(cell);
        self.texts += usize::from(cell == Cell::Text);
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        self.near_numbers +=
            usize::from(cell == Cell::Text && digits > 0 && 2 * digits + 2 >= text.len());
        if cell.is_number() {
            self.numbers += 1;
            self.uneven |= *self.width.get_or_insert(text.len()) != text.len()
                || text.len() == 1
                || digits != text.len();
            self.has_leading_zero |= digits == text.len() && digits > 1 && text.starts_with('0');
        }
        if let Cell::Number(value, _) = cell {
            self.increments += usize::from(self.last.replace(value) == Some(value - 1.0));
        }
    }

    /// A few cells of text in a column of numbers are faults, to be reported as such.
    pub(super) fn is_numeric(&self) -> bool {
        self.numbers > 0 && self.numbers >= self.texts
    }

    /// True if it looks meant as numbers, whether or not they can be read.
    pub(super) fn is_nearly_numeric(&self) -> bool {
        2 * (self.numbers + self.near_numbers) > self.numbers + self.texts
    }

    /// Genotypes such as `00101` are digits of one width. Ranks and counts are not.
    pub(super) fn could_be_words(&self) -> bool {
        !self.is_numeric() || !self.uneven
    }

    /// True for 1, 2, 3 and so on. A first row that proves to be data is observed last.
    pub(super) fn counts_rows(&self) -> bool {
        let ends_with_first = self.last.is_some_and(|last| last <= 1.0);
        self.numbers >= 3 && self.increments + 1 + usize::from(ends_with_first) >= self.numbers
    }

    pub(super) fn filled(&self) -> usize {
        self.numbers + self.texts
    }

    pub(super) fn is_empty(&self) -> bool {
        self.filled() == 0
    }
}
