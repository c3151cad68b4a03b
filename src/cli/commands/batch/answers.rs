//! Prints each pair with its answer, and any other cells of its row.

use serde_json::{Map, Value};

use crate::cli::failure::Failure;
use crate::cli::json;
use crate::cli::output::Output;
use crate::proto::BatchLengthResponse;
use crate::wordfile::pairs::Pairs;

/// Names the columns, if the file does and the output is text.
pub(super) fn print_header(
    pairs: &Pairs,
    with_counts: bool,
    out: &mut Output,
) -> Result<(), Failure> {
    if out.json || pairs.others.is_empty() || pairs.other_names.is_empty() {
        return Ok(());
    }
    let count = if with_counts { "\tcount" } else { "" };
    out.line(format_args!("begin\tend\tlength{count}{}", tabbed(&pairs.other_names, 0)))
}

/// `first` is the pair that `message` starts at.
pub(super) fn print(
    message: &BatchLengthResponse,
    pairs: &Pairs,
    first: usize,
    out: &mut Output,
) -> Result<(), Failure> {
    let asked = pairs.begin_words.iter().zip(&pairs.end_words).skip(first);
    let columns = if out.json { json::of(message) } else { Value::Null };
    for ((begin, end), (at, length)) in asked.zip(message.lengths.iter().enumerate()) {
        let (count, others) = (message.counts.get(at), pairs.others.get(first + at));
        let text = || {
            let others =
                others.map_or_else(String::new, |cells| tabbed(cells, pairs.other_names.len()));
            match count {
                Some(count) => format!("{begin}\t{end}\t{length}\t{count}{others}"),
                None => format!("{begin}\t{end}\t{length}{others}"),
            }
        };
        let json = || {
            let mut row = json::row(&columns, at);
            (row["beginWord"], row["endWord"]) = (begin.as_str().into(), end.as_str().into());
            if let Some(cells) = others {
                row["columns"] = named(cells, &pairs.other_names).into();
            }
            row
        };
        out.result(text, json)?;
    }
    out.flush()
}

/// At least `width` cells, each after a tab. A spreadsheet takes none of them for a formula.
fn tabbed(cells: &[String], width: usize) -> String {
    let padded = (0..width.max(cells.len())).map(|at| cells.get(at).map_or("", String::as_str));
    let mut line = String::new();
    for cell in padded {
        let is_number = cell.replacen(',', ".", 1).parse::<f64>().is_ok();
        let is_formula = cell.starts_with(['=', '+', '-', '@', '"']) && !is_number;
        line.extend([if is_formula { "\t'" } else { "\t" }, &cell.replace(char::is_control, " ")]);
    }
    line
}

/// A cell with no name of its own goes by its number among them.
fn named(cells: &[String], names: &[String]) -> Map<String, Value> {
    let mut columns = Map::new();
    for at in 0..cells.len().max(names.len()) {
        let name = names.get(at).filter(|name| !name.is_empty() && !columns.contains_key(*name));
        let cell = cells.get(at).cloned().unwrap_or_default();
        columns.insert(name.cloned().unwrap_or_else(|| (at + 1).to_string()), cell.into());
    }
    columns
}
