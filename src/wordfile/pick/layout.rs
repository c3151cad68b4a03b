//! Tells a text's layout from a sample of its lines.

use super::names::{has_number, is_all_names, is_header, names_both, names_scores, names_words};
use crate::wordfile::error::FileError;
use crate::wordfile::line::{
    cells, content, content_lines, declared_separator, line_at, only_cell,
};
use crate::wordfile::number::Cell;

/// How many lines are looked at.
pub(super) const SAMPLE_LINES: usize = 2000;
/// How many lines of title may stand above a header.
pub(super) const MAX_TITLE_LINES: usize = 50;
/// In order of trust: a decimal comma makes a false case for the comma.
pub(super) const SEPARATORS: [char; 5] = ['\t', ';', ' ', ',', '|'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::wordfile) enum Layout {
    Lines,
    Definitions,
    Hunspell {
        has_count: bool,
    },
    /// Words in a row with this between them.
    Run(char),
    /// Columns with this between them. A space stands for any white space.
    Table(char),
}

pub(super) fn detect(text: &str, lines: &[&str], extension: &str) -> Layout {
    if lines.is_empty() {
        return Layout::Lines;
    }
    let run = || SEPARATORS.into_iter().find(|&s| is_run(lines, s)).map(Layout::Run);
    (declared_separator(text).map(Layout::Table))
        .or_else(|| hunspell(text, lines, extension))
        .or_else(run)
        .or_else(|| separator(lines, &SEPARATORS).map(Layout::Table))
        .unwrap_or(Layout::Lines)
}

/// Which of `choices` makes a table of the lines.
pub(super) fn separator(lines: &[&str], choices: &[char]) -> Option<char> {
    let by_header = choices.iter().copied().find(|&s| has_header(lines, s));
    by_header.or_else(|| most_used_separator(lines, choices))
}

/// The number of the first line of a list that is no title, and whether it says "word".
pub(super) fn first_entry(text: &str) -> Option<(usize, bool)> {
    let is_title = |cell: &str| cell.is_empty() || cell.contains(' ');
    let mut cells = content_lines(text).map(|(number, line)| (number, only_cell(line)));
    let (number, cell) = cells.find(|(_, cell)| !cell.is_some_and(is_title))?;
    Some((number, cell.is_some_and(names_words)))
}

/// For white space between cells: the width, of three or more, that nine rows in ten share.
/// Such rows are no phrases, though they have several words.
pub(super) fn grid_width(lines: &[&str]) -> Option<usize> {
    let rows: Vec<Vec<&str>> = lines.iter().map(|line| cells(line, ' ')).collect();
    let is_prose = |row: &&Vec<&str>| row.len() > 1 && !has_number(row);
    let is_header = |row| is_prose(&row) && row.iter().any(|cell| names_scores(cell));
    let top = rows.iter().take(MAX_TITLE_LINES).position(is_header);
    let widths: Vec<usize> =
        rows[top.unwrap_or(0)..].iter().skip_while(is_prose).map(Vec::len).collect();
    let is_shared = |&width: &usize| {
        width > 2 && 10 * widths.iter().filter(|&&other| other == width).count() >= 9 * widths.len()
    };
    let width = widths.iter().copied().take(MAX_TITLE_LINES).find(is_shared);
    width.filter(|_| top.is_some() || widths.len() > 1)
}

/// The index of the first line such as `CAT a pet`, if there are more than titles would explain.
pub(super) fn first_definition(lines: &[&str]) -> Option<usize> {
    let is_definition = |line: &str| {
        let row: Vec<&str> = line.split_whitespace().collect();
        let has_case = |text: &str| text.contains(char::is_lowercase);
        let is_headword =
            row[0].contains(char::is_uppercase) && !has_case(row[0]) && has_case(line);
        let has_score = || has_number(&row[1..2]) || has_number(&row[row.len() - 1..]);
        (row.len() > 2 || is_headword)
            && !row[0].contains([',', ';', '|'])
            && !line.contains('\t')
            && !has_score()
    };
    let found: Vec<usize> = (0..lines.len()).filter(|&at| is_definition(lines[at])).collect();
    let are_titles = found.len() < lines.len() && found.last()? + 1 == found.len();
    (found.len() >= 2 && 10 * found.len() >= lines.len() && !are_titles).then(|| found[0])
}

/// Formats whose markup would otherwise pass for words.
pub(super) fn refuse_other_text(number: usize, first: &str) -> Result<(), FileError> {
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

/// A file that stops between quotation marks was cut short, if it is a CSV or quotes elsewhere.
pub(in crate::wordfile) fn refuse_cut_quotation(
    text: &str,
    layout: Layout,
) -> Result<(), FileError> {
    let (above, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let separator = match layout {
        Layout::Table(separator) | Layout::Run(separator) => separator,
        Layout::Lines => '\n',
        _ => return Ok(()),
    };
    let mut is_quoted = false;
    let cell = content(last).split(|c| {
        is_quoted ^= c == '"';
        c == separator && !is_quoted
    });
    let is_open = cell.last().is_some_and(|cell| cell.trim_start().starts_with('"')) && is_quoted;
    let has_quoting = ",;|".contains(separator)
        || above
            .split(['\n', separator])
            .any(|cell| cell.len() > 1 && cell.starts_with('"') && cell.ends_with('"'));
    // An odd number of marks above means that this line closes a cell of several lines.
    if is_open && has_quoting && above.matches('"').count() % 2 == 0 {
        let cause =
            "ends inside quotation marks, as if it was cut short; copy it again, or close them";
        return Err(FileError::at(line_at(text, text.len()), cause));
    }
    Ok(())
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

pub(super) fn has_header(lines: &[&str], separator: char) -> bool {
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
fn most_used_separator(lines: &[&str], choices: &[char]) -> Option<char> {
    let split = |separator| lines.iter().filter(move |line| has_columns(line, separator));
    let counted: Vec<_> = choices.iter().map(|&s| (split(s).count(), s)).collect();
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
pub(in crate::wordfile) fn uncomment_header(
    text: &mut String,
    is_header: impl Fn(&[&str], char) -> bool,
) {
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

/// R's `write.table` numbers the rows and leaves that column out of the header. This puts it in.
pub(super) fn head_row_numbers(text: &mut String) {
    let lines: Vec<&str> = text.lines().take(MAX_TITLE_LINES).collect();
    let [header, rows @ ..] = &lines[..] else { return };
    let is_one_short = |&separator: &char| {
        let width = cells(header, separator).len();
        let is_numbered = |line: &&str| {
            let row = cells(line, separator);
            line.starts_with('"') && row.len() == width + 1 && row[0].parse::<u64>().is_ok()
        };
        header.starts_with('"') && width > 1 && !rows.is_empty() && rows.iter().all(is_numbered)
    };
    if let Some(separator) = SEPARATORS.into_iter().find(is_one_short) {
        text.insert_str(0, &format!("\"\"{separator}"));
    }
}
