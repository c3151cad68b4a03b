//! The layouts that hold only words.

use super::collector::Collector;
use super::error::FileError;
use super::layout::{Sample, titles_of_run};
use super::line::{Case, Cells, are_even, content, only_cell, trim, unquote};
use super::names::Name;
use super::number::is_digits;
use super::options::{Format, Options};
use super::rows::unclosed;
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

/// The lines at the top of a list that hold none of its words.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Top {
    /// The number of the last line of title, or 0.
    titles: usize,
    header: Option<usize>,
    /// A first line that is a number, which may count the words below it.
    count: Option<usize>,
}

/// The item in a line such as `- cat`, `2. cat` or `* [x] cat`.
pub(super) fn after_bullet(line: &str) -> Option<&str> {
    let is_bullet = |c: char| "•◦‣⁃·▪▫■□●○►▸→✓✔☐\u{f0b7}".contains(c);
    let item = line.strip_prefix(is_bullet).or_else(|| {
        let (start, item) = line.split_once(char::is_whitespace)?;
        let label = start.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']', ':']);
        let is_letter = |label: &str| label.len() == 1 && start.ends_with(['.', ')']);
        let is_numbered = label.is_some_and(|label| is_digits(label) || is_letter(label));
        (["-", "*", "+", "–", "—"].contains(&start) || is_numbered && is_text_item(item))
            .then_some(item)
    });
    let item = trim(item?);
    Some(["[ ] ", "[x] ", "[X] "].iter().find_map(|tick| item.strip_prefix(tick)).unwrap_or(item))
}

/// In `10: 0.5` the number is no bullet, but a word before its score.
fn is_text_item(item: &str) -> bool {
    let item = trim(item);
    is_digits(item) || item.contains(char::is_alphabetic)
}

impl List {
    pub(super) fn top(
        self,
        sample: &Sample,
        extension: &str,
        options: &Options,
    ) -> Result<Top, FileError> {
        let Sample { lines, numbers } = sample;
        let stated = numbers.first().copied().filter(|_| options.header == Some(true));
        match self {
            Self::Lines => {}
            Self::Run(separator) => {
                let titles = titles_of_run(lines, separator).checked_sub(1);
                let titles = titles.map_or(0, |last| numbers[last]);
                return Ok(Top { titles, header: stated, count: None });
            }
            _ => return Ok(Top { header: stated, ..Top::default() }),
        }
        let is_title = |cell: &str| cell.is_empty() || cell.contains(' ');
        let Some(at) = lines.iter().position(|line| !only_cell(line).is_some_and(is_title)) else {
            return Ok(Top::default());
        };
        let first = only_cell(lines[at]).unwrap_or_default();
        let below: Vec<&str> = lines[at + 1..].iter().filter_map(|line| only_cell(line)).collect();
        let is_table = match options.format {
            Some(format) => format != Format::Lines,
            None => matches!(extension, "csv" | "tsv"),
        };
        let is_header = match options.header {
            Some(is_header) => is_header,
            None if is_table && Name::of(first).is_words() => true,
            None if options.format == Some(Format::Lines) => false,
            None => is_header(first, &below).ok_or_else(|| {
                let cause = format!("{} could be a header or a word", excerpt(first));
                options.origin.ambiguous(numbers[at], cause, "header", ["true", "false"])
            })?,
        };
        let may_count = options.format.is_none() && at == 0 && is_digits(first) && !is_header;
        let may_count = may_count && !below.iter().all(|word| is_digits(word));
        let count = may_count.then_some(numbers[at]);
        Ok(Top { titles: 0, header: is_header.then_some(numbers[at]), count })
    }

    pub(super) fn read(
        self,
        mut text: Text,
        top: Top,
        collector: &mut Collector,
    ) -> Result<(), FileError> {
        let is_stated = collector.options.format.is_some();
        let (mut count, mut entries) = (None, 0usize);
        let (mut has_quoting, mut open_line) = (false, None);
        while let Some((number, line)) = text.next_line()? {
            let is_plain = line.bytes().all(|byte| byte.is_ascii_lowercase());
            let line = if is_plain { line } else { content(line) };
            if line.is_empty() || Some(number) == top.header {
                continue;
            }
            (entries, open_line) = (entries + 1, None);
            match self {
                _ if number <= top.titles => collector.skip(line, number),
                _ if Some(number) == top.count => count = Some((line.to_owned(), number)),
                _ if is_plain => _ = collector.add(line, number)?,
                Self::Lines if !is_stated && is_heading(line) => collector.skip(line, number),
                Self::Lines => {
                    let is_open = line.starts_with('"') && line.matches('"').count() == 1;
                    open_line = (is_open && has_quoting && !is_stated).then_some(number);
                    has_quoting |= !is_open && line.starts_with('"');
                    add(line, number, collector)?;
                }
                Self::Bullets => match after_bullet(line) {
                    Some(item) => _ = add_run(item, ',', number, collector)?,
                    None if Case::of(line) == Case::Lower && !is_heading(line) => {
                        add(line, number, collector)?;
                    }
                    None => collector.skip(line, number),
                },
                Self::Run(separator) => {
                    open_line = add_run(line, separator, number, collector)?.then_some(number);
                }
                Self::Definitions => {
                    let word = line.split(|c: char| c.is_whitespace() || ",;:".contains(c)).next();
                    match unquote(word.unwrap_or_default()) {
                        "" => collector.skip(line, number),
                        word => _ = collector.add(word, number)?,
                    }
                }
            }
        }
        // A sorted list may start with a word like "2", so the number alone proves nothing.
        if let Some((written, number)) = count {
            match written.parse::<usize>() {
                Ok(count) if count.abs_diff(entries - 1) <= count / 10 => {
                    collector.warn(format!("line {number} is left out: it counts the words"));
                }
                _ => add(&written, number, collector)?,
            }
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

fn add(entry: &str, line: usize, collector: &mut Collector) -> Result<(), FileError> {
    match only_cell(entry) {
        Some(word) => _ = collector.add(word, line)?,
        None => collector.skip(entry, line),
    }
    Ok(())
}

/// Returns true if the line ends inside quotation marks.
fn add_run(
    run: &str,
    separator: char,
    line: usize,
    collector: &mut Collector,
) -> Result<bool, FileError> {
    let mut cells = Cells::new(run, separator);
    cells.try_for_each(|cell| add(unquote(trim(cell)), line, collector))?;
    Ok(cells.is_open && separator != ' ')
}
