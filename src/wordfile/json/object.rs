//! Makes a table of one JSON object: of its keys and values, its lists, or its inner objects.

use super::raw::{
    Member, Members, cells, is_deep, is_nested, items, parse, with_lines, words_inside,
};
use crate::engine::StringList;
use crate::wordfile::collector::Collector;
use crate::wordfile::error::{FileError, Result, listed};
use crate::wordfile::line::{are_same, trim};
use crate::wordfile::names::{Name, is_all_names, is_known};
use crate::wordfile::number::{Cell, count_from_zero, is_digits, is_number, is_text};
use crate::wordfile::options::{NO_SCORES, Options};
use crate::wordfile::rows::Row;
use crate::wordfile::text::visible;
use crate::wordfile::{WordFile, table};

/// The name of the column that an object's keys make.
const KEYS: &str = "key";
/// Among more keys than this, `word` and `key` are likelier to be words than names.
const FEW_KEYS: usize = 16;

/// A name and its cells.
type Column = (String, StringList);

pub(super) fn read(json: &str, line: usize, words: Collector) -> Result<WordFile> {
    let (Members(members), mut options) = (parse(json, line)?, words.options.clone());
    let keys: StringList = members.iter().map(|(key, _)| trim(&visible(key)).to_owned()).collect();
    let values = cells(members.iter().map(|&(_, value)| value), line)?;
    // "key" stands for the keys themselves, unless a list has that name.
    let is_column = |(key, json): &Member| key == KEYS && json.starts_with('[');
    let has_keys = options.word_columns == [KEYS]
        && !(members.len() <= FEW_KEYS && members.iter().any(is_column));
    let mut lines = None;
    let (mut names, columns) = if is_record(&keys, &values, &options) {
        (
            keys.iter().map(Into::into).collect(),
            values.iter().map(|v| [v].iter().collect()).collect(),
        )
    } else if let Some(columns) = frame(&members, line, has_keys)? {
        columns.into_iter().unzip()
    } else if !has_keys && members.iter().any(|(_, value)| is_nested(value)) {
        lists(&members, line, &options)?.into_iter().unzip()
    } else if options.word_columns.is_empty() && has_text_of_words(&keys, &values) {
        let cause = "the JSON object has a text under \"words\"; make it a list, unless the keys are the words";
        return Err(FileError::at(line, cause).ask(options.origin, "word-column", &[KEYS]));
    } else {
        state_columns(&keys, &values, &mut options);
        lines = Some(with_lines(json, line, members.iter().map(|&(_, value)| value)));
        (vec![KEYS.into(), "value".into()], vec![keys, values])
    };
    let rows = (0..columns.iter().map(StringList::len).max().unwrap_or(0)).map(|at| {
        let cells = columns.iter().map(|list| if at < list.len() { list.get(at) } else { "" });
        let new_keys = std::mem::take(&mut names);
        let line = lines.as_mut().and_then(Iterator::next).map_or(line, |(line, _)| line);
        Ok(Row { line, cells: cells.collect(), new_keys, ..Row::default() })
    });
    table::read(rows, false, &options, words)
}

/// True for one word and facts about it, as a line of JSON Lines has.
fn is_record(keys: &StringList, values: &StringList, options: &Options) -> bool {
    let members = || keys.iter().zip(values.iter());
    let is_stated = |key: &str| key != KEYS && options.word_columns.iter().any(|name| name == key);
    let is_word = |(key, value)| Name::of(key).is_words() && is_text(value) && !value.contains(' ');
    let has_score = || members().any(|(key, value)| Name::of(key).is_scores() && is_number(value));
    members().any(|(key, value)| is_stated(key) && !value.is_empty())
        || members().any(is_word) && (has_score() || is_all_names(keys.iter()))
}

/// True for `{"name": "pets", "words": "cat dog"}`.
fn has_text_of_words(keys: &StringList, values: &StringList) -> bool {
    let is_text_of_words =
        |(key, value): (&str, &str)| key == "words" && value.contains([' ', ',']);
    keys.len() <= FEW_KEYS && keys.iter().zip(values.iter()).any(is_text_of_words)
}

/// Settles the columns of an object such as `{"cat": 1}`.
fn state_columns(keys: &StringList, values: &StringList, options: &mut Options) {
    let texts = values.iter().filter(|value| is_text(value)).count();
    // pandas writes a column as {"0": "bat", "1": "bet"}.
    let is_numbered = texts > 0 && count_from_zero(keys.iter());
    if options.word_columns.is_empty() {
        options.word_columns.push(if is_numbered { "value" } else { KEYS }.into());
    }
    // One number for all, as in {"bat": 1, "bet": 1}, only makes a set of the keys.
    let has_scores = values.iter().filter(|value| is_number(value)).count() > texts
        && !are_same(values.iter().map(|value| Cell::parse(value).values()));
    options.score_column.get_or_insert(if has_scores { "value" } else { NO_SCORES }.into());
}

/// The columns of an object of like objects, as pandas writes a table. The names of the columns
/// are the outer keys or the inner, whichever are mostly usual names, or else not numbers.
/// The others are a first column. `has_keys` says that the outer keys are the words.
fn frame(members: &[Member], line: usize, has_keys: bool) -> Result<Option<Vec<Column>>> {
    if members.len() < 2 || !members.iter().all(|(_, json)| json.starts_with('{')) {
        return Ok(None);
    }
    let objects = members.iter().map(|(_, json)| parse(json, line).map(|Members(inner)| inner));
    let objects: Vec<_> = objects.collect::<Result<_>>()?;
    let keys = |members: &[Member]| members.iter().map(|(key, _)| key).collect::<StringList>();
    let (outer, inner) = (keys(members), keys(&objects[0]));
    let is_like = |object: &Vec<Member>| {
        keys(object) == inner && !object.iter().any(|(_, json)| is_nested(json))
    };
    let likeness = |keys: &StringList| {
        let are_names = 2 * keys.iter().filter(|key| is_known(key)).count() > keys.len();
        i8::from(are_names) - i8::from(keys.iter().all(is_digits))
    };
    let lead = if has_keys { -1 } else { likeness(&outer) - likeness(&inner) };
    if lead == 0 || !objects.iter().all(is_like) {
        return Ok(None);
    }
    let is_by_column = lead > 0;
    let (names, index) = if is_by_column { (outer, inner) } else { (inner, outer) };
    let value = |column: usize, row: usize| {
        if is_by_column { objects[column][row].1 } else { objects[row][column].1 }
    };
    let mut columns = vec![(if has_keys { KEYS } else { "" }.into(), index.clone())];
    for (at, name) in names.iter().enumerate() {
        columns.push((name.into(), cells((0..index.len()).map(|row| value(at, row)), line)?));
    }
    Ok(Some(columns))
}

/// An object's lists as columns: those that are stated or hold the words, and those as long.
fn lists(members: &[Member], line: usize, options: &Options) -> Result<Vec<Column>> {
    let (mut lists, mut words, stated) = (Vec::new(), Vec::new(), &options.word_columns);
    for (key, json) in members.iter().filter(|(_, json)| is_nested(json) && !is_deep(json)) {
        let first = json[1..].trim_start();
        let list = cells(items(json, line)?, line)?;
        let is_words = stated.is_empty() && first.starts_with('"') && options.scores() != Some(key);
        words.extend((is_words || stated.contains(key)).then(|| (key.clone(), list.len())));
        lists.push((key.clone(), list));
    }
    let is_named = |key: &str| Name::of(key).is_words() || key.to_lowercase().starts_with("word");
    let is_sure = words.iter().any(|(key, _)| is_named(key) || !stated.is_empty());
    let is_alone = members.iter().filter(|(_, json)| is_nested(json)).count() == 1;
    let is_inside = |(key, json): &Member| {
        is_deep(json) && (json.contains('[') || members.len() == 1 || is_alone && is_named(key))
    };
    if !is_sure && members.iter().any(is_inside) {
        let outer = options.within.as_ref().map_or(String::new(), |outer| format!("{outer}."));
        let mut inner = members.to_vec();
        inner.retain(|(_, json)| is_nested(json) && json.contains('"'));
        // The words are likeliest to be in the largest.
        inner.sort_by_key(|(_, json)| std::cmp::Reverse(json.len()));
        let paths = inner.iter().map(|(key, _)| format!("{outer}{key}")).collect();
        let keys =
            format!("if its keys are the words, {}", options.origin.hint("word-column", KEYS));
        return Err(words_inside(line, options, paths).or(&keys));
    } else if lists.is_empty() {
        let cause = "the JSON object has no list of words, unless its keys are the words";
        return Err(FileError::at(line, cause).ask(options.origin, "word-column", &[KEYS]));
    }
    let size = words.first().map_or(0, |&(_, size)| size);
    let are_even = words.iter().all(|&(_, other)| other == size);
    let is_column = |list: &StringList| words.is_empty() || are_even && list.len() == size;
    let has_scores = lists.iter().any(|(_, list)| is_column(list) && list.iter().any(is_number));
    let scores = lists.iter().find(|(key, _)| options.scores() == Some(key));
    if stated.is_empty() && words.len() > 1 && !has_scores {
        let all: Vec<String> = words.into_iter().map(|(key, _)| key).collect();
        let doubt = FileError::at(line, format!("the JSON object has the lists {}", listed(&all)));
        // In {"cat": ["a pet"]}, the lists are about the words.
        let keys = (!is_sure || members.len() > FEW_KEYS).then(|| vec![KEYS.into()]);
        let choices =
            [all.clone()].into_iter().chain(keys).chain(all.into_iter().map(|one| vec![one]));
        return Err(doubt.offer(options.origin, "word-column", choices.collect()));
    } else if scores.is_some_and(|(_, list)| list.len() != size || !is_column(list)) {
        return Err(FileError::new("the words and the scores differ in length; even them out"));
    }
    lists.retain(|(key, list)| is_column(list) || options.columns().any(|name| name == key));
    Ok(lists)
}
