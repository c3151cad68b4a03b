//! The layouts that hold only words.

use super::collector::Collector;
use super::error::{FileError, Result};
use super::layout::{Line, titles_of_run};
use super::line::{Case, are_even, are_same, content, is_plain, only_cell, trim, unquote};
use super::names::Name;
use super::number::is_digits;
use super::options::{Format, Options};
use super::rows::UNCLOSED;
use super::text::Text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum List {
    /// One word on each line.
    Lines,
    /// The same, after a bullet or a number.
    Bullets,
    /// The first word of each line.
    Definitions,
    /// Words with this between them. A space stands for any white space.
    Run(char),
}

/// The item in a line such as `- cat`, `2. cat` or `* [x] cat`.
pub(super) fn after_bullet(line: &str) -> Option<&str> {
    let is_bullet = |c| "•◦‣⁃·▪▫■□●○►▸→✓✔☐\u{f0b7}".contains(c);
    let item = line.strip_prefix(is_bullet).or_else(|| {
        let (start, item) = line.split_once(char::is_whitespace)?;
        let label = start.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']);
        let is_numbered = label.is_some_and(|label| is_digits(label) || label.len() == 1);
        (is_numbered || ["-", "*", "+", "–", "—"].contains(&start)).then_some(item)
    });
    let item = trim(item?);
    Some(["[ ] ", "[x] ", "[X] "].iter().find_map(|tick| item.strip_prefix(tick)).unwrap_or(item))
}

/// What the first lines of a list show.
#[derive(Default)]
pub(super) struct Top {
    /// The numbers of the last line of title and of the header, or 0 for none.
    last_title: usize,
    header: usize,
    /// True if the words are spelt with symbols, as in Morse code or `A-C`, so `---` may be one.
    has_symbols: bool,
}

impl List {
    /// `is_csv` is true if the file's name says so.
    pub(super) fn top(self, sample: &[Line], is_csv: bool, stated: &Options) -> Result<Top> {
        let cell = |line| only_cell(line).unwrap_or_default();
        let sample = Vec::from_iter(sample.iter().copied().filter(|(_, line)| !is_rule(line)));
        let is_title = |line| cell(line).is_empty() || cell(line).contains(' ');
        let (titles, lines) = sample.split_at(match self {
            Self::Lines => sample.iter().take_while(|(_, line)| is_title(line)).count(),
            Self::Run(separator) if stated.header.is_none() => titles_of_run(&sample, separator),
            _ => 0,
        });
        let Some(&(number, first)) = lines.first() else {
            return Ok(Top { has_symbols: true, ..Top::default() });
        };
        let below: Vec<&str> = lines[1..].iter().map(|(_, line)| cell(line)).collect();
        let is_header = stated.header.or(match Name::of(cell(first)).is_words() {
            _ if self != Self::Lines || stated.format == Some(Format::Lines) => Some(false),
            // R gives a vector that name.
            _ if first == "\"x\"" && below.iter().all(|word| word.chars().count() > 1) => {
                Some(!below.is_empty())
            }
            true if is_csv || stated.format.is_some() => Some(true),
            _ => is_header(cell(first), &below),
        });
        let doubt = FileError::quoting(number, first, "could be a header or a word");
        let is_header = is_header.ok_or(doubt.ask(stated.origin, "header", &["true", "false"]))?;
        let words = || [cell(first)].into_iter().chain(below.clone()).skip(is_header.into());
        let are_even = are_even(words());
        let has_symbols = words().any(|word| {
            word.contains(|c: char| c.is_ascii_punctuation())
                && (are_even || !word.contains(char::is_alphanumeric))
        });
        let last_title = titles.last().map_or(0, |&(number, _)| number);
        Ok(Top { last_title, header: if is_header { number } else { 0 }, has_symbols })
    }

    pub(super) fn read(self, mut text: Text, top: Top, words: &mut Collector) -> Result<()> {
        let Top { last_title, header, has_symbols } = top;
        let is_stated = words.options.format.is_some();
        let format = match self {
            Self::Run(',') => "commas",
            Self::Run(' ') => "words",
            _ => "lines",
        };
        words.is_list = !is_stated;
        words.letters_if = (!is_stated && self != Self::Bullets).then(|| ("format", format.into()));
        // In a file of quoted words, a last quotation that is open shows that it was cut short.
        let (mut has_quoting, mut open_line) = (false, None);
        while let Some((number, line)) = text.next_line()? {
            let is_plain = is_plain(line);
            let line = if is_plain { line } else { content(line) };
            if line.is_empty() || number == header {
                continue;
            }
            if !is_plain && !is_stated && !has_symbols && is_rule(line) {
                words.skip(line, number);
                continue;
            }
            let marks = if is_plain { 0 } else { line.matches('"').count() };
            has_quoting |= marks > 1 && line.starts_with('"');
            open_line = (has_quoting && marks % 2 == 1 && !line.ends_with('"')).then_some(number);
            let is_between = |c: char, s: char| if s == ' ' { c.is_whitespace() } else { c == s };
            let (entries, separator) = match self {
                _ if number <= last_title => (None, '\n'),
                Self::Bullets if Case::of(line) != Case::Lower => (after_bullet(line), ','),
                _ if is_plain => (Some(line), '\n'),
                Self::Bullets => (after_bullet(line), ','),
                Self::Lines if !is_stated && is_heading(line) => (None, '\n'),
                Self::Lines => (only_cell(line), '\n'),
                Self::Run(separator) => (Some(line), separator),
                Self::Definitions => {
                    let mut parts = line.split(|c: char| c.is_whitespace() || ",;:".contains(c));
                    (parts.next().map(unquote), '\n')
                }
            };
            match entries {
                None => words.skip(line, number),
                Some(word) if separator == '\n' => _ = words.add(word, number)?,
                Some(run) => {
                    for entry in run.split(|c| is_between(c, separator)) {
                        words.add(only_cell(entry).unwrap_or(entry), number)?;
                    }
                }
            }
        }
        open_line.map_or(Ok(()), |number| Err(FileError::at(number, UNCLOSED)))
    }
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
    }
    // A number may count the words. "Animals" above words of three letters may be a title.
    let may_count = first.parse().is_ok_and(|count: usize| count >= below.len() * 9 / 10);
    let stands_out = case == Case::Capitalised && in_its_case == 0 && has_its_own_size;
    let is_in_doubt = stands_out || may_count && !below.iter().all(|word| is_digits(word));
    (!is_in_doubt || is_heading(first)).then_some(false)
}

/// True for a line such as `-----` or `***`, and for the marks that close a long text in code.
fn is_rule(line: &str) -> bool {
    line.len() > 2 && line.starts_with(['-', '=', '*', '_', '~']) && are_same(line.bytes())
        || matches!(line.trim_end_matches(';').trim_end_matches(".split()"), "`" | "\"\"\"" | "'''")
}

/// True for `Animals:` and `[Animals]`.
fn is_heading(line: &str) -> bool {
    let name = line.strip_suffix(':').or_else(|| line.strip_prefix('[')?.strip_suffix(']'));
    name.is_some_and(|name| name.contains(char::is_alphabetic))
}
