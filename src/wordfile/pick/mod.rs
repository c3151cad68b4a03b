//! The one step that settles whatever the options leave open.

mod ambiguities;
mod columns;
mod encoding;
mod header;
mod json;
mod kinds;
mod layout;
mod merging;
mod names;
mod profile;
mod spaced;
mod table;

use std::path::{Path, PathBuf};

pub(super) use encoding::text;
pub(super) use layout::Layout;
use layout::{MAX_TITLE_LINES, SAMPLE_LINES, SEPARATORS};
#[cfg(feature = "cli")]
pub(super) use {
    columns::{find as find_column, listed},
    encoding::of as encoding_of,
    layout::{refuse_cut_quotation, uncomment_header},
};

use super::error::FileError;
use super::line::{cells, content_lines, declared_separator};
use super::notes::{Ambiguity, Notes};
use super::options::{Format, Options};
use super::readers::{Affixes, Reader};
use super::{literal, unpack};
use crate::engine::excerpt;

const CSV_SEPARATORS: [char; 3] = [';', ',', '|'];
const STEMS_ONLY: &str = "is a Hunspell dictionary, and its affixes are not expanded: \
    only the stems are words. Hunspell's `unmunch` writes out every form";

/// Picks the reader, and makes `text` ready for it.
pub(super) fn reader<'a>(
    text: &'a mut String,
    path: Option<&Path>,
    affixes: Option<Affixes>,
    notes: &mut Notes<'a>,
) -> Result<(Reader<'a>, &'a str), FileError> {
    let options = notes.options;
    layout::uncomment_header(text, names::is_header);
    layout::head_row_numbers(text);
    if matches!(options.format, None | Some(Format::Json)) {
        let start = literal::find(text);
        start.map(|start| literal::isolate(text, start)).transpose()?;
        if start.is_some() || options.format.is_some() {
            return Ok((Reader::Json(json::json(text, notes)?), text));
        }
    }

    if options.within.is_some() {
        return Err(FileError::new("is not JSON, which `within` needs; leave that out"));
    } else if matches!(options.format, None | Some(Format::Spaces)) {
        spaced::mend(text, options);
    }
    let (numbers, lines): (Vec<_>, Vec<_>) = content_lines(text).take(SAMPLE_LINES).unzip();
    let extension = path.map(|path| unpack::name_and_extension(path).1).unwrap_or_default();
    if let (None, Some(&number)) = (options.format, numbers.first()) {
        layout::refuse_other_text(number, lines[0])?;
    }
    let layout = layout(text, &lines, &extension, options);
    if !matches!(layout, Layout::Table(_))
        && let Some(column) = options.columns().next()
    {
        let cause = "in this format; leave out the columns, or choose the format of a table";
        return Err(FileError::new(format!("has no column {} {cause}", excerpt(column))));
    }
    notes.ambiguous_format(definitions(layout, &lines, &numbers, options))?;

    if options.format != Some(Format::Lines) {
        layout::refuse_cut_quotation(text, layout)?;
    }

    let reader = match layout {
        Layout::Table(separator) => Reader::Table(table::table(text, &lines, separator, notes)?),
        Layout::Run(separator) => Reader::Run { separator },
        Layout::Definitions => {
            let header = numbers.first().copied().filter(|_| options.header == Some(true));
            Reader::Definitions { header }
        }
        Layout::Lines => {
            let is_table = match options.format {
                Some(format) => format != Format::Lines,
                None => matches!(&*extension, "csv" | "tsv"),
            };
            let is_header = |&(_, is_named): &_| options.header.unwrap_or(is_named && is_table);
            Reader::Lines { header: layout::first_entry(text).filter(is_header).map(|top| top.0) }
        }
        Layout::Hunspell { has_count } => {
            notes.warn([STEMS_ONLY.into()]);
            notes.ambiguous(unread_affixes(path, options))?;
            Reader::Hunspell { has_count, affixes: affixes.unwrap_or_default() }
        }
    };
    Ok((reader, text))
}

fn layout(text: &str, lines: &[&str], extension: &str, options: &Options) -> Layout {
    let has_columns = options.columns().next().is_some();
    let csv = || {
        (declared_separator(text).or_else(|| by_names(lines, &CSV_SEPARATORS, options)))
            .or_else(|| layout::separator(lines, &CSV_SEPARATORS))
    };
    // A table of one column is a list.
    let table = |separator: char| match has_columns
        || lines.iter().any(|l| cells(l, separator).len() > 1)
    {
        true => Layout::Table(separator),
        false => Layout::Lines,
    };
    match options.format {
        Some(Format::Lines | Format::Json) => Layout::Lines,
        Some(Format::Commas) => Layout::Run(','),
        Some(Format::Definitions) => Layout::Definitions,
        Some(Format::Csv) => table(csv().unwrap_or(',')),
        Some(Format::Tsv) => table('\t'),
        Some(Format::Spaces) => table(' '),
        Some(Format::Hunspell) => {
            let count = lines.first().and_then(|line| line.split_whitespace().next());
            Layout::Hunspell { has_count: count.is_some_and(|count| count.parse::<u64>().is_ok()) }
        }
        None if spaced::width(text, options).is_some() => Layout::Table(' '),
        None if has_columns => {
            let used = || SEPARATORS.into_iter().rfind(|&s| lines.iter().any(|l| l.contains(s)));
            let separator = (declared_separator(text))
                .or_else(|| by_names(lines, &['\t', ';', ',', '|', ' '], options))
                .or_else(|| layout::separator(lines, &SEPARATORS));
            Layout::Table(separator.or_else(used).unwrap_or(','))
        }
        None => layout::detect(text, lines, extension),
    }
}

/// The first of `choices` that splits a stated name out of a line near the top.
fn by_names(lines: &[&str], choices: &[char], options: &Options) -> Option<char> {
    let is_header = |row: Vec<&str>| {
        row.len() > 1 && options.columns().filter(names::is_name).any(|n| names::holds(&row, n))
    };
    let top = || lines.iter().take(MAX_TITLE_LINES);
    choices.iter().copied().find(|&separator| top().any(|line| is_header(cells(line, separator))))
}

fn definitions(
    layout: Layout,
    lines: &[&str],
    numbers: &[usize],
    options: &Options,
) -> Option<Ambiguity> {
    let may_be = match layout {
        _ if options.format.is_some() || options.columns().next().is_some() => false,
        Layout::Table(' ') if layout::grid_width(lines).is_some() => false,
        Layout::Table(separator) => !layout::has_header(lines, separator),
        _ => layout == Layout::Lines,
    };
    let first = may_be.then(|| layout::first_definition(lines))??;
    let guess = format!(
        "only words that stand alone are taken, and lines such as {} are left out",
        excerpt(lines[first])
    );
    let hint = options.hint("format", &["definitions"]);
    Some(Ambiguity::new(
        numbers[first],
        guess,
        format!("to take the first word of each line, {hint}"),
    ))
}

fn affix_path(path: &Path) -> PathBuf {
    let is_gzip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"));
    if is_gzip { path.with_extension("") } else { path.into() }.with_extension("aff")
}

/// The affix file, if the format calls for it. It comes first because it names the encoding.
pub(super) fn affixes(
    path: Option<&Path>,
    options: &Options,
) -> Result<Option<Affixes>, FileError> {
    if options.format != Some(Format::Hunspell) {
        return Ok(None);
    }
    let cause = "has no .aff beside it, which Hunspell's format needs; give the .dic by its path";
    let path = affix_path(path.ok_or_else(|| FileError::new(cause))?);
    // A pipe could hold a reload up for ever.
    if path.metadata().is_ok_and(|kind| !kind.is_file()) {
        return Err(FileError::new(format!("its affix file {path:?} is not a regular file")));
    }
    let bytes = unpack::open(&path).and_then(unpack::bytes);
    let affixes = bytes.and_then(|bytes| Affixes::parse(&bytes, options.encoding));
    affixes.map(Some).map_err(|error| FileError::new(format!("its affix file {path:?}: {error}")))
}

fn unread_affixes(path: Option<&Path>, options: &Options) -> Option<Ambiguity> {
    let path = affix_path(path?);
    (options.format.is_none() && path.is_file()).then(|| {
        let guess = format!(
            "every stem is taken, though {path:?} may forbid some or allow them only inside words"
        );
        let hint = options.hint("format", &["hunspell"]);
        Ambiguity::new(1, guess, format!("to leave those out, {hint}"))
    })
}
