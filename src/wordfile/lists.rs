//! The layouts that hold only words.

use super::collector::Collector;
use super::error::FileError;
use super::layout::{Sample, titles_of_run};
use super::line::{Case, are_even, content, is_plain, only_cell, trim, unquote};
use super::names::Name;
use super::number::is_digits;
use super::options::{Format, Options};
use super::rows::{Splitter, unclosed};
use super::text::Text;
use crate::engine::excerpt;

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

/// The numbers of the lines at the top that hold no words, or 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Top {
    last_title: usize,
    header: usize,
    /// A first line that is a number, which may count the words below it.
    count: usize,
}

/// The item in a line such as `- cat`, `2. cat` or `* [x] cat`.
pub(super) fn after_bullet(line: &str) -> Option<&str> {
    let item = line.strip_prefix(|c| "•◦‣⁃·▪▫■□●○►▸→✓✔☐\u{f0b7}".contains(c)).or_else(|| {
        let (start, item) = line.split_once(char::is_whitespace)?;
        let label = start.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']);
        let is_numbered = label.is_some_and(|label| is_digits(label) || label.len() == 1);
        (is_numbered || ["-", "*", "+", "–", "—"].contains(&start)).then_some(item)
    });
    let item = trim(item?);
    Some(["[ ] ", "[x] ", "[X] "].iter().find_map(|tick| item.strip_prefix(tick)).unwrap_or(item))
}

impl List {
    /// `is_table` is true if the file's name says that it is one.
    pub(super) fn top(
        self,
        sample: &Sample,
        is_table: bool,
        options: &Options,
    ) -> Result<Top, FileError> {
        let is_title =
            |line| only_cell(line).is_some_and(|cell| cell.is_empty() || cell.contains(' '));
        let titles = match self {
            Self::Lines => sample.iter().take_while(|(_, line)| is_title(line)).count(),
            Self::Run(separator) if options.header.is_none() => titles_of_run(sample, separator),
            _ => 0,
        };
        let Some((&(number, first), below)) = sample[titles..].split_first() else {
            return Ok(Top::default());
        };
        let first = only_cell(first).unwrap_or_default();
        let below: Vec<&str> = below.iter().filter_map(|(_, line)| only_cell(line)).collect();
        let is_header = match options.header {
            Some(is_header) => is_header,
            None if self != Self::Lines || options.format == Some(Format::Lines) => false,
            None if (is_table || options.format.is_some()) && Name::of(first).is_words() => true,
            None => is_header(first, &below).ok_or_else(|| {
                let cause = format!("{} could be a header or a word", excerpt(first));
                options.origin.ambiguous(number, cause, "header", ["true", "false"])
            })?,
        };
        let may_count =
            options.format.is_none() && is_digits(first) && !below.iter().all(|w| is_digits(w));
        Ok(Top {
            last_title: sample[..titles].last().map_or(0, |&(number, _)| number),
            header: if is_header { number } else { 0 },
            count: if may_count { number } else { 0 },
        })
    }

    pub(super) fn read(
        self,
        mut text: Text,
        top: Top,
        words: &mut Collector,
    ) -> Result<(), FileError> {
        let is_stated = words.options.format.is_some();
        let mut splitter =
            Splitter::new(if let Self::Run(separator) = self { separator } else { ',' });
        let (meter, mut count, mut entries) = (text.meter, None, 0usize);
        // In a file of quoted words, a last quotation that is open shows that it was cut short.
        let (mut has_quoting, mut open_line) = (false, None);
        while let Some((number, line)) = text.next_line()? {
            let is_plain = is_plain(line);
            let line = if is_plain { line } else { content(line) };
            if line.is_empty() || number == top.header {
                continue;
            }
            let marks = if is_plain { 0 } else { line.matches('"').count() };
            has_quoting |= marks > 1 && line.starts_with('"');
            open_line = (has_quoting && marks % 2 == 1 && !line.ends_with('"')).then_some(number);
            entries += 1;
            let run = match self {
                _ if number <= top.last_title => None,
                _ if number == top.count => {
                    count = Some(line.to_owned());
                    continue;
                }
                _ if is_plain && (self != Self::Bullets || Case::of(line) == Case::Lower) => {
                    words.add(line, number)?;
                    continue;
                }
                Self::Lines if !is_stated && is_heading(line) => None,
                Self::Lines => only_cell(line),
                Self::Definitions => {
                    line.split(|c: char| c.is_whitespace() || ",;:".contains(c)).next().map(unquote)
                }
                Self::Bullets => after_bullet(line),
                Self::Run(_) => Some(line),
            };
            match run {
                None => words.skip(line, number),
                Some(word) if matches!(self, Self::Lines | Self::Definitions) => {
                    _ = words.add(word, number)?
                }
                Some(run) => {
                    meter.peak(10 * run.len())?;
                    for cell in splitter.row(number, run).cells.iter() {
                        words.add(only_cell(cell).unwrap_or(cell), number)?;
                    }
                }
            }
        }
        // A sorted list may start with a word like "2", so the number alone proves nothing.
        match count.map(|written| (written.parse::<usize>(), written)) {
            Some((Ok(count), _)) if count.abs_diff(entries - 1) <= count / 10 => {
                words.warn(format!("line {} is left out: it counts the words", top.count));
            }
            Some((_, word)) => _ = words.add(&word, top.count)?,
            None => {}
        }
        open_line.map_or(Ok(()), |number| Err(unclosed(number)))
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
    // "Animals" above words of three letters is a title, unless it is a name among them.
    let stands_out = case == Case::Capitalised && in_its_case == 0 && has_its_own_size;
    (!stands_out || is_heading(first)).then_some(false)
}

/// True for `Animals:` and `[Animals]`.
fn is_heading(line: &str) -> bool {
    let name = line.strip_suffix(':').or_else(|| line.strip_prefix('[')?.strip_suffix(']'));
    name.is_some_and(|name| name.contains(char::is_alphabetic))
}
