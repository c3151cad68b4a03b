//! Tells how a text file is laid out.

use super::FileError;
use super::collector::{content_lines, trim, unquote};
use super::columns::{is_all_names, is_header, names_both, names_words};
use super::number::Cell;

/// How many lines are looked at.
const SAMPLE_LINES: usize = 2000;
/// How many lines of title may stand above a header.
pub(super) const MAX_TITLE_LINES: usize = 50;
/// In order of trust: a decimal comma makes a false case for the comma.
const SEPARATORS: [char; 5] = ['\t', ';', ' ', ',', '|'];

#[derive(Debug, PartialEq)]
pub(super) enum Layout {
    /// One word on each line.
    Lines {
        has_header: bool,
    },
    Hunspell {
        has_count: bool,
    },
    /// Words in a row with this between them.
    Run(char),
    /// Columns with this between them. A space stands for any white space.
    Table(char),
}

pub(super) fn detect(text: &str, extension: &str) -> Result<Layout, FileError> {
    let sample: Vec<(usize, &str)> = content_lines(text).take(SAMPLE_LINES).collect();
    let Some(&(number, first)) = sample.first() else {
        return Ok(Layout::Lines { has_header: false });
    };
    refuse_other_text(number, first)?;
    let lines: Vec<&str> = sample.into_iter().map(|(_, line)| line).collect();
    if let Some(separator) = declared_separator(text) {
        return Ok(Layout::Table(separator));
    }
    if let Some(layout) = hunspell(text, &lines, extension) {
        return Ok(layout);
    }
    if let Some(separator) = SEPARATORS.into_iter().find(|&s| is_run(&lines, s)) {
        return Ok(Layout::Run(separator));
    }
    let by_header = || SEPARATORS.into_iter().find(|&s| has_header(&lines, s));
    if let Some(separator) = by_header().or_else(|| most_used_separator(&lines)) {
        return Ok(Layout::Table(separator));
    }
    let title = |line: &&&str| only_cell(line).is_some_and(|cell| cell.contains(' '));
    let top = lines.iter().find(|line| !title(line) && only_cell(line) != Some(""));
    let is_named = top.and_then(|line| only_cell(line)).is_some_and(names_words);
    Ok(Layout::Lines { has_header: is_named && matches!(extension, "csv" | "tsv") })
}

/// Formats whose markup would otherwise pass for words.
fn refuse_other_text(number: usize, first: &str) -> Result<(), FileError> {
    let start: String = first.chars().take(9).flat_map(char::to_lowercase).collect();
    let cause = if ["<!doctype", "<html", "<?xml"].iter().any(|tag| start.starts_with(tag)) {
        "is HTML or XML; save the words as plain text or CSV"
    } else if first.len() > 1 && first.starts_with('>') {
        "is a FASTA header; put each whole sequence on one line, without the \">\" lines"
    } else {
        return Ok(());
    };
    Err(FileError::at(number, cause))
}

/// Excel's first line, `sep=;`.
pub(super) fn declared_separator(text: &str) -> Option<char> {
    let line = text.lines().find(|line| !trim(line).is_empty())?;
    let line = line.trim_matches(['"', ' ']).to_ascii_lowercase();
    let mut rest = line.strip_prefix("sep=")?.chars();
    let separator = rest.next().filter(|c| c.is_ascii_punctuation() || *c == '\t')?;
    rest.all(|c| c == separator).then_some(separator)
}

/// The line's one cell, if it has no other: a spreadsheet pads rows with separators.
pub(super) fn only_cell(line: &str) -> Option<&str> {
    let is_separator = |c| matches!(c, ',' | ';' | '\t');
    let cell = trim(line.trim_matches(|c| is_separator(c) || c == ' '));
    let bare = unquote(cell);
    let is_one_quotation = bare.len() < cell.len() && !bare.contains(['"', '\'']);
    (is_one_quotation || !cell.contains(is_separator)).then_some(bare)
}

fn hunspell(text: &str, lines: &[&str], extension: &str) -> Option<Layout> {
    let is_digits = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit());
    let is_flagged = |line: &&&str| {
        let entry = line.split([' ', '\t']).next().unwrap_or_default();
        entry
            .split_once('/')
            .is_some_and(|(word, _)| !word.is_empty() && !word.contains([',', ';']))
    };
    let many_flagged = 4 * lines.iter().filter(is_flagged).count() >= lines.len();
    let count = lines[0].parse::<usize>().ok().filter(|_| is_digits(lines[0]));
    let Some(count) = count.filter(|_| !lines[1..].iter().all(|line| is_digits(line))) else {
        let has_flags = |line: &&&str| {
            line.split_once('/').is_some_and(|(word, flags)| {
                word.contains(char::is_lowercase) && flags.chars().all(|c| c.is_ascii_uppercase())
            })
        };
        let flagged = 4 * lines.iter().filter(has_flags).count() >= lines.len();
        return (many_flagged && flagged).then_some(Layout::Hunspell { has_count: false });
    };
    // A sorted list may start with a word like "2", so the number alone proves nothing.
    let counts_the_rest = || count.abs_diff(content_lines(text).count() - 1) <= count / 10;
    (extension == "dic" || many_flagged || counts_the_rest())
        .then_some(Layout::Hunspell { has_count: true })
}

/// A line's cells, for telling the layout. Separators between quotation marks do not count.
pub(super) fn cells(line: &str, separator: char) -> Vec<&str> {
    let mut is_quoted = false;
    let splits = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && (c == separator || separator == ' ' && c.is_whitespace())
    };
    let cells = line.split(splits).filter(|cell| separator != ' ' || !cell.is_empty());
    cells.map(|cell| unquote(trim(cell))).collect()
}

fn is_number(cell: &&str) -> bool {
    Cell::parse(cell).is_number()
}

/// True for words on one line, or on lines that end with the separator.
fn is_run(lines: &[&str], separator: char) -> bool {
    let titles = lines.iter().take_while(|line| !line.contains(separator) && line.contains(' '));
    let lines = &lines[titles.count()..];
    let Some((last, wrapped)) = lines.split_last() else {
        return false;
    };
    let first = cells(lines[0], separator);
    let is_digits = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
    // Among genotypes such as 00101, another of the same width is no score.
    let is_score = |cell: &&str| {
        is_number(cell) && !(is_digits(first[0]) && is_digits(cell) && cell.len() == first[0].len())
    };
    // A spreadsheet with an empty last column also ends every line so, but adds no spaces.
    let is_padded_table =
        !wrapped.is_empty() && last.ends_with(separator) && !lines[0].contains(' ');
    separator != ' '
        && first.iter().filter(|cell| !cell.is_empty()).count() > 1
        && wrapped.iter().all(|line| line.ends_with(separator))
        && !is_padded_table
        && !is_all_names(&first)
        && !lines.iter().any(|line| cells(line, separator)[1..].iter().any(is_score))
        && !has_columns(lines[0], ' ')
}

fn has_header(lines: &[&str], separator: char) -> bool {
    (0..lines.len().min(MAX_TITLE_LINES)).any(|at| {
        let (row, below) = (cells(lines[at], separator), &lines[at + 1..]);
        let fits = |line: &&&str| match separator {
            ' ' => has_columns(line, ' ') && cells(line, ' ').len() == row.len(),
            _ => line.contains(separator),
        };
        // A title such as "Word list" splits too, but not as most lines below it do.
        let needed = match separator {
            ' ' => below.len().div_ceil(2).max(1),
            _ if names_both(&row) => 0,
            _ => below.len().div_ceil(2),
        };
        is_header(&row, separator) && below.iter().filter(fits).count() >= needed
    })
}

/// True if the line has several cells. Phrases have spaces too, so those count only beside
/// numbers.
fn has_columns(line: &str, separator: char) -> bool {
    let row = cells(line, separator);
    let Some((first, rest)) = row.split_first().filter(|(_, rest)| !rest.is_empty()) else {
        return false;
    };
    if separator != ' ' {
        return row.iter().filter(|cell| !cell.is_empty()).count() > 1;
    }
    let are_values =
        rest.iter().any(is_number) || rest.iter().all(|c| Cell::parse(c) != Cell::Text);
    !first.contains([',', ';']) && (are_values || rest.len() == 1 && is_number(first))
}

/// The separator that most lines have, if enough have one.
fn most_used_separator(lines: &[&str]) -> Option<char> {
    let split = |separator| lines.iter().filter(move |line| has_columns(line, separator));
    let counted = SEPARATORS.map(|separator| (split(separator).count(), separator));
    let most = counted.iter().map(|&(uses, _)| uses).max()?;
    // A more trusted separator wins even with a title or a header against it.
    let (uses, separator) =
        counted.into_iter().find(|&(uses, _)| uses > 0 && 3 * uses >= 2 * most)?;
    // Most scores may be missing, but a "catch 22" among the words does not make a table.
    let scored =
        split(separator).filter(|line| cells(line, separator).iter().any(is_number)).count();
    (2 * uses >= lines.len() || scored >= 2 && 10 * scored >= lines.len()).then_some(separator)
}

/// Blanks the name of a first column headed `#`, which would make the header a comment.
pub(super) fn uncomment_header(text: &mut String) {
    let mut offset = 0;
    for line in text.split_inclusive('\n').take(MAX_TITLE_LINES) {
        let rest = line.strip_prefix('#').unwrap_or_default();
        if [',', ';', '\t']
            .into_iter()
            .any(|s| rest.starts_with(s) && is_header(&cells(rest, s), s))
        {
            return text.replace_range(offset..=offset, "\"\"");
        }
        offset += line.len();
    }
}
