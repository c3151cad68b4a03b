//! Tells a text's layout from its first lines.

use super::error::{FileError, Result};
use super::line::{
    Case, are_alike, are_same, content, is_capitalised, is_letters, is_table_rule, only_cell,
};
use super::lists::{List, after_bullet};
use super::names::{Name, is_all_names, names_both};
use super::number::{is_digits, is_number, is_text};
use super::options::{Format, Options};
use super::rows::{CSV_SEPARATORS, MAX_TITLES, Row, Splitter, declared_separator};
use super::{hunspell, json};

/// How much is looked at: lines, and their bytes.
const SAMPLE_LINES: usize = 2000;
pub(super) const SAMPLE_BYTES: usize = 1 << 16;
/// In order of trust: a decimal comma makes a false case for the comma.
const SEPARATORS: [char; 7] = ['\t', ';', ':', '=', ' ', ',', '|'];

pub(super) enum Layout {
    List(List),
    Hunspell,
    /// Columns with this between them.
    Table(char),
    /// A value that starts at this byte.
    Json(usize),
}

/// A line that has content, and its number.
pub(super) type Line<'a> = (usize, &'a str);

pub(super) fn sample(head: &str) -> Vec<Line<'_>> {
    let lines = (1..).zip(head.lines().map(content)).filter(|(_, line)| !line.is_empty());
    let cut = lines.take(SAMPLE_LINES).scan(SAMPLE_BYTES, |room, (number, line)| {
        let line = line.char_indices().nth(*room).map_or(line, |(end, _)| &line[..end]);
        *room = room.saturating_sub(line.len());
        (!line.is_empty()).then_some((number, line))
    });
    cut.collect()
}

/// `head` is the text that `sample` is taken from.
pub(super) fn of(head: &str, sample: &[Line], options: &Options) -> Result<Layout> {
    let (column, declared) = (options.columns().next(), declared_separator(head));
    let is_used = |&separator: &char| sample.iter().any(|(_, line)| line.contains(separator));
    // A table of one column is a list.
    let table = |choices: &[char]| {
        let any = choices.iter().copied().filter(|&c| c != ':' && c != '=').rfind(is_used);
        let found = declared.or(separator(sample, choices, options)).or(any);
        found.or(column.map(|_| ',')).map_or(Layout::List(List::Lines), Layout::Table)
    };
    let layout = match (options.format, json::find(head)) {
        (Some(Format::Lines), _) => Layout::List(List::Lines),
        (Some(Format::Commas), _) => Layout::List(List::Run(',')),
        (Some(Format::Words), _) => Layout::List(List::Run(' ')),
        (Some(Format::Definitions), _) => Layout::List(List::Definitions),
        (Some(Format::Csv), _) => table(&CSV_SEPARATORS[1..]),
        (Some(Format::Tsv), _) => table(&['\t']),
        (Some(Format::Spaces), _) => table(&[' ']),
        (Some(Format::Hunspell), _) => Layout::Hunspell,
        (Some(Format::Json), start) | (None, start @ Some(_)) => Layout::Json(start.unwrap_or(0)),
        _ if sample.is_empty() || column.is_some() || declared.is_some() => table(&SEPARATORS),
        _ => refuse_other_text(sample).and_then(|()| detect(sample, options))?,
    };
    match (&layout, column) {
        (Layout::Json(_), _) => Ok(layout),
        _ if options.within.is_some() => Err(FileError::new("is not JSON; leave out `within`")),
        (Layout::Table(_), _) | (_, None) => Ok(layout),
        _ => Err(FileError::new("has no columns in this format; leave them out, or the format")),
    }
}

/// The first line of a kind, if at least one line in `share` is of it.
fn find<'a>(sample: &[Line<'a>], share: usize, is_it: impl Fn(&str) -> bool) -> Option<Line<'a>> {
    let mut found = sample.iter().copied().filter(|(_, line)| is_it(line));
    found.next().filter(|_| share * (1 + found.count()) >= sample.len())
}

fn split(sample: &[Line], separator: char) -> Vec<Row> {
    let mut splitter = Splitter::new(separator);
    let lines = sample.iter().filter(|(_, line)| !is_table_rule(line));
    lines.map(|&(number, line)| splitter.row(number, line)).collect()
}

fn detect(sample: &[Line], options: &Options) -> Result<Layout> {
    let is_scored = |text: &str| text.split_whitespace().skip(1).any(is_number);
    let is_item = |line: &str| after_bullet(line).is_some_and(|item| !is_scored(item));
    if find(sample, 4, |line| hunspell::has_flags(line, is_digits(sample[0].1))).is_some() {
        return Err(hunspell::unasked(options));
    } else if find(sample, 2, is_item).is_some() {
        return Ok(Layout::List(List::Bullets));
    } else if let Some(separator) = "\t; ,|".chars().find(|&s| is_run(sample, s)) {
        return Ok(Layout::List(List::Run(separator)));
    } else if let Some(separator) = separator(sample, &SEPARATORS, options) {
        // Lines of several sizes with only words in them may have no columns.
        let (rows, (number, line)) = (split(sample, separator), sample[0]);
        let is_ragged = separator == ',' && rows.iter().any(|row| row.size() > rows[0].size());
        if is_ragged && rows[0].size() > 1 && !rows.iter().any(Row::has_number) {
            let doubt = FileError::quoting(number, line, "could be several words, or a row");
            return Err(doubt.ask(options.origin, "format", &["commas", "csv"]));
        }
        return Ok(Layout::Table(separator));
    }
    // Titles and a few phrases are left out, but many such lines must mean something.
    let is_lone = |line: &str| only_cell(line).is_some_and(|word| !word.contains(' '));
    let first = sample.iter().position(|(_, line)| is_lone(line));
    let are_titles = |&count: &usize| 2 * count < sample.len() || is_capitalised(sample[0].1);
    let below = &sample[first.filter(are_titles).unwrap_or(0)..];
    let others = below.iter().filter(|(_, line)| !is_lone(line)).count();
    let long = sample.iter().filter(|(_, line)| line.split(' ').count() > 2).count();
    let is_many = find(below, 10, |line| !is_lone(line)).is_some() && others.max(long) > 1;
    let odd = sample.iter().find(|(_, line)| !is_lone(line));
    let Some(&(number, line)) = odd.filter(|_| is_many || first.is_none()) else {
        return Ok(Layout::List(List::Lines));
    };
    let formats = match find(sample, 10, is_scored) {
        Some(_) => ["spaces", "definitions", "lines"],
        None if line.contains(' ') => ["definitions", "words", "lines"],
        None => ["commas", "definitions", "lines"],
    };
    let cause = "could be a word with more about it, several words, or a phrase to leave out";
    let formats = &formats[..2 + usize::from(first.is_some())];
    Err(FileError::quoting(number, line, cause).ask(options.origin, "format", formats))
}

/// Formats whose markup would otherwise pass for words.
fn refuse_other_text(sample: &[Line]) -> Result<()> {
    let refuse = |found: Option<Line>, cause| {
        found.map_or(Ok(()), |(number, line)| Err(FileError::quoting(number, line, cause)))
    };
    let starts = |start| find(&sample[..1], 1, |line| line.to_lowercase().starts_with(start));
    let tag = ["<!doctype", "<html", "<?xml"].into_iter().find_map(starts);
    refuse(tag, "starts HTML or XML; save the words as plain text or CSV")?;
    let fasta = "is a FASTA header; put each whole sequence on one line, without the \">\" lines";
    refuse(starts(">").filter(|(_, line)| line.len() > 1), fasta)?;

    let is_setting = |cell: &&str| cell.split_once('=').is_some_and(|(name, _)| is_letters(name));
    let android = "has a name and \"=\" before each value, as Android's word lists have; \
                   keep only the values, as in the,222";
    refuse(find(sample, 2, |line| line.split(',').filter(is_setting).count() > 1), android)?;
    let is_counted = |(word, n): (&str, &str)| is_letters(word) && n.starts_with(char::is_numeric);
    let knuth = "has a mark and counts joined to its word, as Knuth's words.dat has; \
                 keep only the words, one on each line";
    refuse(find(sample, 10, |line| line.split_once(['*', '+']).is_some_and(is_counted)), knuth)
}

/// How many lines at the top are titles above words with `separator` between them.
pub(super) fn titles_of_run(sample: &[Line], separator: char) -> usize {
    let is_title = |line: &str| match separator {
        ' ' => is_capitalised(line) && !is_capitalised(sample[sample.len() - 1].1),
        _ => !line.contains(separator),
    };
    let count = sample.iter().take_while(|(_, line)| line.contains(' ') && is_title(line)).count();
    // The rows of a table are not titles for a last line that is unlike them.
    if count > 1 && 2 * count > sample.len() && sample[1].1.split(' ').any(is_number) {
        0
    } else {
        count
    }
}

/// True for several words on a line, with no columns to them.
fn is_run(sample: &[Line], separator: char) -> bool {
    let rows = split(&sample[titles_of_run(sample, separator)..], separator);
    let Some((last, above)) = rows.split_last() else { return false };
    let words = || rows.iter().flat_map(|row| row.cells.iter()).filter(|word| !word.is_empty());
    // Among genotypes such as 00101, another of the same width is no score.
    let are_genotypes = words().all(is_digits) && are_alike(words()) && words().count() > 2;
    let has_scores = words().any(|word| is_number(word) || word.split([' ', '"']).any(is_number));
    let is_ragged = !are_same(rows.iter().map(Row::size));
    // A spreadsheet with an empty last column also ends every line so, but adds no spaces.
    let ends_open = |row: &Row| row.written.ends_with(separator);
    let is_padded = !above.is_empty() && ends_open(last) && !rows[0].written.contains(' ');
    let is_wrapped = above.iter().all(ends_open) && !is_padded;
    if has_scores && !(are_genotypes && (is_wrapped || is_ragged)) {
        return false;
    }
    // A table repeats its labels, and a list with a few phrases has one word on most lines.
    let is_loose = 2 * rows.iter().filter(|row| row.size() > 1).count() >= rows.len()
        && 4 * words().collect::<foldhash::HashSet<_>>().len() > 3 * words().count();
    let is_list = match separator {
        ' ' if rows.iter().any(|row| row.written.contains(CSV_SEPARATORS)) => false,
        // Words of several sizes could be phrases or definitions, which are not in order.
        ' ' if above.is_empty() => are_same(words().map(Case::of)),
        ' ' => is_loose && (are_alike(words()) || rows[0].size() > 2 && words().is_sorted()),
        _ => is_wrapped || is_loose && is_ragged && are_alike(words()),
    };
    is_list && rows[0].size() > 1 && !is_all_names(rows[0].cells.iter())
}

/// Which of `choices` makes a table of the lines: that of a header, or else of most rows.
fn separator(sample: &[Line], choices: &[char], options: &Options) -> Option<char> {
    let mut counted = Vec::new();
    for &separator in choices.iter().filter(|&&s| sample.iter().any(|(_, l)| l.contains(s))) {
        let rows = split(sample, separator);
        let uses = || rows.iter().filter(|row| has_columns(row, separator));
        let splits = |row: &&Row| row.cells.len() > 1 && (separator != ' ' || row.has_number());
        let is_usual = 2 * rows.iter().filter(splits).count() >= rows.len();
        let is_header = |row: &Row| {
            let names_words = row.cells.iter().any(|name| Name::of(name).is_words());
            let is_sure = options.names_in(row) > 0 || names_both(&row.filled());
            row.size() > 1 && (is_sure || names_words && is_usual)
        };
        let is_headed = rows.iter().take(MAX_TITLES).any(is_header);
        // A title has spaces too, so those must also split the rows.
        if is_headed && CSV_SEPARATORS.contains(&separator) {
            return Some(separator);
        }
        // Most scores may be missing, but "catch 22" and "level 1" do not make a table.
        let scored = uses().filter(|row| separator != ' ' && row.has_number()).count();
        let is_enough = 2 * uses().count() >= rows.len() || scored > 1 && 10 * scored >= rows.len();
        counted.push((uses().count(), (is_headed || is_enough).then_some(separator)));
    }
    let most = counted.iter().map(|&(uses, _)| uses).max()?;
    // A more trusted separator wins even with a title or a header against it.
    counted.into_iter().find(|&(uses, _)| uses > 0 && 3 * uses >= 2 * most)?.1
}

/// True if the row has several cells. Phrases have spaces too, so those count only beside numbers.
fn has_columns(row: &Row, separator: char) -> bool {
    let [first, second, rest @ ..] = &row.filled()[..] else { return false };
    // Digits are a key in `0011: 5`, but not in the time `12:30`.
    let is_key = is_letters(first) || row.written.contains(": ");
    match separator {
        ':' | '=' => !first.contains(' ') && is_number(second) && rest.is_empty() && is_key,
        ' ' if first.contains(CSV_SEPARATORS) || [",", ";", "|"].contains(second) => false,
        ' ' => row.has_number() || !is_text(second) && rest.is_empty(),
        _ => !first.is_empty() || !rest.is_empty(),
    }
}
