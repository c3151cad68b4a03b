//! The formats that hold only words.

use crate::wordfile::collector::Collector;
use crate::wordfile::line::{cells, content_lines, only_cell, unquote};

pub(super) fn at(line: usize) -> impl Fn() -> String {
    move || format!("line {line}")
}

fn add(entry: &str, line: usize, collector: &mut Collector) {
    match only_cell(entry) {
        Some(word) => collector.add(word, None, at(line)),
        None => collector.skip(entry, at(line)),
    }
}

pub(super) fn lines(text: &str, header: Option<usize>, collector: &mut Collector) {
    for (number, line) in content_lines(text).filter(|&(number, _)| Some(number) != header) {
        add(line, number, collector);
    }
}

pub(super) fn run(text: &str, separator: char, collector: &mut Collector) {
    for (number, line) in content_lines(text) {
        cells(line, separator).into_iter().for_each(|entry| add(entry, number, collector));
    }
}

pub(super) fn definitions(text: &str, header: Option<usize>, collector: &mut Collector) {
    for (number, line) in content_lines(text).filter(|&(number, _)| Some(number) != header) {
        let word = line.split(|c: char| c.is_whitespace() || ",;:".contains(c)).next();
        match unquote(word.unwrap_or_default()) {
            "" => collector.skip(line, at(number)),
            word => collector.add(word, None, at(number)),
        }
    }
}
