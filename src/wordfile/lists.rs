//! The layouts that hold only words.

use super::collector::{Collector, content, content_lines};
use super::columns::names_words;
use super::layout::{cells, only_cell};

fn at(line: usize) -> impl FnOnce() -> String {
    move || format!("line {line}")
}

pub(super) fn lines(text: &str, mut has_header: bool, collector: &mut Collector) {
    for (number, line) in content_lines(text) {
        match only_cell(line) {
            Some(name) if has_header && names_words(name) => has_header = false,
            Some(word) => collector.add(word, None, at(number)),
            None => collector.skip(line, at(number)),
        }
    }
}

pub(super) fn run(text: &str, separator: char, collector: &mut Collector) {
    for (number, line) in content_lines(text) {
        for entry in cells(line, separator) {
            match only_cell(entry) {
                Some(word) => collector.add(word, None, at(number)),
                None => collector.skip(entry, at(number)),
            }
        }
    }
}

/// An entry is a word, then perhaps `/FLAGS`, then perhaps fields such as `po:noun`.
pub(super) fn hunspell(text: &str, has_count: bool, collector: &mut Collector) {
    let warning = "is a Hunspell dictionary, and its affixes are not expanded: \
        only the stems are words. Hunspell's `unmunch` writes out every form";
    collector.warnings.push(warning.into());
    let mut has_count = has_count;
    for (number, line) in (1..).zip(text.lines()) {
        let entry = content(line);
        if entry.is_empty() || std::mem::take(&mut has_count) {
            continue;
        }
        // Some dictionaries indent their licence with tabs.
        if line.starts_with('\t') {
            collector.skip(entry, at(number));
            continue;
        }
        let starts_flags = |&slash: &usize| !entry[..slash].ends_with('\\');
        let starts_field = |&space: &usize| entry.as_bytes().get(space + 3) == Some(&b':');
        let flags = entry.match_indices('/').map(|(at, _)| at).find(starts_flags);
        let fields = entry.match_indices(' ').map(|(at, _)| at).find(starts_field);
        let end = [flags, fields, entry.find('\t')].into_iter().flatten().min();
        let word = &entry[..end.unwrap_or(entry.len())];
        collector.add(&word.replace("\\/", "/"), None, at(number));
    }
}
