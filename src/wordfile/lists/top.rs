//! Finds a list's titles and its header.

use super::{List, is_heading, is_rule};
use crate::wordfile::error::{FileError, Result};
use crate::wordfile::layout::{Line, titles_of_run};
use crate::wordfile::line::{Case, are_alike, are_even, is_capitalised, only_cell};
use crate::wordfile::names::Name;
use crate::wordfile::number::is_digits;
use crate::wordfile::options::{Format, Options};

/// What pandas, R and Excel call a column that was given no name.
const DEFAULT_NAMES: [&str; 3] = ["0", "V1", "Column1"];

/// What the first lines of a list show.
#[derive(Default)]
pub(in crate::wordfile) struct Top {
    /// The numbers of the last line of title and of the header, or 0 for none.
    pub(super) last_title: usize,
    pub(super) header: usize,
    /// True if the words are spelt with symbols, as in Morse code or `A-C`, so `---` may be one.
    pub(super) has_symbols: bool,
}

impl List {
    /// `is_csv` is true if the file's name says so.
    pub(in crate::wordfile) fn top(
        self,
        all: &[Line],
        is_csv: bool,
        stated: &Options,
    ) -> Result<Top> {
        let cell = |line| only_cell(line).unwrap_or_default();
        let (rules, sample): (Vec<Line>, Vec<_>) = all.iter().partition(|(_, line)| is_rule(line));
        let is_title = |line| cell(line).is_empty() || cell(line).contains(' ');
        let (titles, lines) = sample.split_at(match self {
            Self::Lines => sample.iter().take_while(|(_, line)| is_title(line)).count(),
            Self::Run(separator) if stated.header.is_none() => titles_of_run(&sample, separator),
            _ => 0,
        });
        let words: Vec<&str> = lines.iter().map(|(_, line)| cell(line)).collect();
        let (Some(&(number, written)), [first, below @ ..]) = (lines.first(), &words[..]) else {
            return Ok(Top { has_symbols: true, ..Top::default() });
        };
        let has_symbols = has_symbols(&words) || has_symbols(below);
        let is_underlined = !has_symbols && rules.iter().any(|&(line, _)| line == number + 1);
        let is_header = stated.header.or(match Name::of(first).is_words() {
            _ if self != Self::Lines || stated.format == Some(Format::Lines) => Some(false),
            true if is_csv || stated.format.is_some() || is_underlined => Some(true),
            false if is_underlined => (is_capitalised(first)
                && !below.iter().any(|word| is_capitalised(word)))
            .then_some(true),
            // R calls a vector x, and quotes it unless told not to.
            _ if *first == "x" && below.iter().all(|word| word.chars().count() > 1) => {
                (written != "x" || below.is_empty()).then_some(!below.is_empty())
            }
            _ => is_header(first, below),
        });
        let doubt = FileError::quoting(number, written, "could be a header or a word");
        let is_header = is_header.ok_or(doubt.ask(stated.origin, "header", &["true", "false"]))?;
        let last_title = titles.last().map_or(0, |&(number, _)| number);
        Ok(Top { last_title, header: if is_header { number } else { 0 }, has_symbols })
    }
}

fn has_symbols(words: &[&str]) -> bool {
    let are_even = are_even(words.iter().copied());
    words.iter().any(|word| {
        word.contains(|c: char| c.is_ascii_punctuation() && !"(),".contains(c))
            && (are_even || !word.contains(char::is_lowercase))
    })
}

/// Whether `first` names the words `below` it, if that can be told.
fn is_header(first: &str, below: &[&str]) -> Option<bool> {
    let (name, case) = (Name::of(first), Case::of(first));
    let in_its_case = below.iter().filter(|word| Case::of(word) == case).count();
    let has_its_own_size =
        below.len() > 1 && are_even(below.iter().copied()) && !are_even([first, below[0]]);
    if name.is_words() || name == Name::Entries {
        let is_code = first.contains('_') || name.is_sequences() && has_its_own_size;
        return Some(!below.is_empty() && (2 * in_its_case < below.len() || is_code));
    } else if DEFAULT_NAMES.contains(&first) && !below.is_empty() {
        let are_codes = has_its_own_size && below.iter().any(|word| word.starts_with('0'));
        let is_in_doubt = are_codes || first != "0" && are_alike([first, below[0]].into_iter());
        return (!is_in_doubt).then(|| !below.iter().any(|word| word.contains(char::is_numeric)));
    }
    // A number may count the words. "Animals" above words of three letters may be a title.
    let may_count = first.parse().is_ok_and(|count: usize| count >= below.len() * 9 / 10);
    let stands_out = case == Case::Capitalised && in_its_case == 0 && has_its_own_size;
    let is_in_doubt = stands_out || may_count && !below.iter().all(|word| is_digits(word));
    (!is_in_doubt || is_heading(first)).then_some(false)
}
