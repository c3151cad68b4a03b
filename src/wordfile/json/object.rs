//! One JSON object: words with their scores, as `{"cat": 1}`, or lists, as `{"words": [...]}`.

use super::tokens::{SHAPES, Token, Tokens};
use crate::engine::{StringList, excerpt};
use crate::wordfile::collector::Collector;
use crate::wordfile::error::FileError;
use crate::wordfile::names::{Name, is_all_names};
use crate::wordfile::number::{Cell, is_number};
use crate::wordfile::options::{NO_SCORES, Options};
use crate::wordfile::rows::{MAX_COLUMNS, Row, Source};
use crate::wordfile::way_out::listed;
use crate::wordfile::{WordFile, table};

/// The two columns of an object such as `{"cat": 1}`.
const KEY: &str = "key";
const VALUE: &str = "value";

#[derive(Default)]
pub(super) struct Object {
    line: usize,
    /// A value that is a list or an object is empty here.
    keys: StringList,
    values: StringList,
    is_nested: bool,
    /// At any depth.
    lists: Vec<List>,
}

struct List {
    /// The keys that lead to it, with dots between them.
    path: String,
    is_deep: bool,
    /// Its first item that is not null.
    kind: Token,
    /// Empty if its items are lists or objects.
    items: StringList,
}

impl Object {
    /// Reads from the opening brace to the closing one.
    pub(super) fn read(tokens: &mut Tokens) -> Result<Self, FileError> {
        let mut object = Self { line: tokens.text.line(), ..Self::default() };
        object.read_members(tokens, None).map(|()| object)
    }

    fn read_members(&mut self, tokens: &mut Tokens, outer: Option<&str>) -> Result<(), FileError> {
        let (mut has_item, mut key) = (tokens.open()?, String::new());
        while has_item {
            let has_value = tokens.key(&mut key)?;
            if outer.is_none() {
                tokens.text.meter.hold(2 * StringList::cost(key.len() + tokens.value.len() + 8))?;
                self.keys.push(&key);
                self.values.push(&tokens.value);
            }
            if has_value && tokens.is_nested() {
                self.is_nested = true;
                let path = outer.map_or(key.clone(), |outer| format!("{outer}.{key}"));
                tokens.text.meter.hold(2 * (path.len() + size_of::<List>()))?;
                match tokens.token {
                    Token::Mark(b'{') => self.read_members(tokens, Some(&path))?,
                    _ => self.read_list(tokens, path, outer.is_some())?,
                }
            }
            has_item = if has_value { tokens.next_item()? } else { tokens.after_item()? };
        }
        Ok(())
    }

    fn read_list(
        &mut self,
        tokens: &mut Tokens,
        path: String,
        is_deep: bool,
    ) -> Result<(), FileError> {
        let (mut has_item, mut kind, mut items) = (tokens.open()?, None, StringList::new());
        while has_item {
            let is_null = tokens.token == Token::Bare && tokens.value.is_empty();
            kind = kind.or((!is_null).then_some(tokens.token));
            if !matches!(kind, Some(Token::Mark(_))) {
                tokens.text.meter.hold(2 * StringList::cost(tokens.value.len()))?;
                items.push(&tokens.value);
            }
            tokens.skip_value()?;
            has_item = tokens.next_item()?;
        }
        if self.lists.len() < MAX_COLUMNS {
            self.lists.push(List { path, is_deep, kind: kind.unwrap_or(Token::End), items });
        }
        Ok(())
    }

    /// True for one word and facts about it, as a line of JSON Lines has.
    pub(super) fn is_record(&self, options: &Options) -> bool {
        if self.keys.len() > MAX_COLUMNS {
            return false;
        }
        let members = || self.keys.iter().zip(self.values.iter());
        let has_word = |is_name: &dyn Fn(&str) -> bool| {
            members().any(|(key, value)| {
                is_name(key) && Cell::parse(value) == Cell::Text && !value.contains(' ')
            })
        };
        let has_score = members().any(|(key, value)| Name::of(key).is_scores() && is_number(value));
        let is_stated =
            |key: &str| key != KEY && options.word_columns.iter().any(|stated| stated == key);
        members().any(|(key, value)| is_stated(key) && !value.is_empty())
            || has_word(&|key| Name::of(key).is_words())
                && (has_score || is_all_names(&self.keys.iter().collect::<Vec<_>>()))
    }

    /// Its keys, and a row of their values.
    pub(super) fn into_record(self) -> (Vec<String>, Row) {
        let keys = self.keys.iter().take(MAX_COLUMNS).map(Into::into).collect();
        let cells = self.values.iter().take(MAX_COLUMNS).collect();
        (keys, Row { line: self.line, cells, ..Row::default() })
    }

    pub(super) fn into_words(self, collector: Collector) -> Result<WordFile, FileError> {
        let (line, mut options) = (self.line, collector.options.clone());
        let (names, lists) = match self.is_nested {
            true => {
                self.chosen_lists(&options)?.into_iter().map(|list| (list.path, list.items)).unzip()
            }
            false => {
                self.state_columns(&mut options);
                (vec![KEY.into(), VALUE.into()], vec![self.keys, self.values])
            }
        };
        let rows = lists.iter().map(StringList::len).max().unwrap_or(0);
        table::read(Columns { names, lists, line, rows: 0..rows }, &options, collector)
    }

    fn state_columns(&self, options: &mut Options) {
        let numbers = || self.values.iter().filter(|value| is_number(value));
        let texts = self.values.iter().filter(|value| Cell::parse(value) == Cell::Text).count();
        // pandas writes a column as {"0": "bat", "1": "bet"}.
        let is_numbered =
            texts > 0 && self.keys.iter().zip(0..).all(|(key, n)| key.parse() == Ok(n));
        if options.word_columns.is_empty() {
            options.word_columns.push(if is_numbered { VALUE } else { KEY }.into());
        }
        // One number for all, as in {"bat": 1, "bet": 1}, only makes a set of the keys.
        let first = Cell::parse(self.values.iter().next().unwrap_or_default()).values();
        let do_differ = self.values.iter().any(|value| Cell::parse(value).values() != first);
        let has_scores = do_differ && numbers().count() > texts;
        options.score_column.get_or_insert(if has_scores { VALUE } else { NO_SCORES }.into());
    }

    /// The lists that make the table: those that are stated or hold the words, and those as long.
    fn chosen_lists(self, options: &Options) -> Result<Vec<List>, FileError> {
        let (line, mut lists) = (self.line, self.lists);
        let fail = |cause: String| Err(FileError::at(line, cause));
        let is_stated = |list: &List| options.columns().any(|name| name == list.path);
        let holds_words = |list: &&List| match options.word_columns.is_empty() {
            true => list.kind == Token::String && options.scores() != Some(&list.path),
            false => {
                options.word_columns.contains(&list.path) && !matches!(list.kind, Token::Mark(_))
            }
        };
        let is_shallow = lists.iter().filter(holds_words).any(|list| !list.is_deep);
        lists.retain(|list| !(is_shallow && list.is_deep) || is_stated(list));
        let words: Vec<&List> = lists.iter().filter(holds_words).collect();
        let has_records = |list: &&List| matches!(list.kind, Token::Mark(_));
        let inner = |list: &List| {
            options.within.iter().chain([&list.path]).cloned().collect::<Vec<_>>().join(".")
        };
        let records: Vec<String> = lists.iter().filter(has_records).map(inner).collect();
        let paths: Vec<&str> = lists.iter().map(|list| &*list.path).collect();

        let is_named = |list: &&List| {
            Name::of(&list.path).is_words()
                || list.path.eq_ignore_ascii_case("wordlist")
                || list.path == "word_list"
        };
        if !records.is_empty()
            && (words.is_empty() || options.word_columns.is_empty() && !words.iter().any(is_named))
        {
            let choices = records.into_iter().chain(words.iter().map(|list| inner(list)));
            return Err(options.origin.ambiguous(
                line,
                "the JSON object has its rows in a list inside it",
                "within",
                choices,
            ));
        } else if let Some(name) = options.columns().find(|name| !paths.contains(name)) {
            return fail(format!(
                "the JSON object has no list {}; there are {}",
                excerpt(name),
                listed(&paths)
            ));
        }
        let Some(size) = words.first().map(|list| list.items.len()) else {
            return match lists.iter().any(|list| list.kind == Token::End) {
                true => Ok(Vec::new()),
                false => fail(format!("the JSON object has no list of words; {SHAPES}")),
            };
        };
        let are_as_long = words.iter().all(|list| list.items.len() == size);
        let has_scores =
            lists.iter().any(|list| list.kind == Token::Bare && list.items.len() == size);
        if options.word_columns.is_empty() && words.len() > 1 && !(are_as_long && has_scores) {
            let all: Vec<String> = words.iter().map(|list| list.path.clone()).collect();
            let cause = format!("the JSON object has the lists {}", listed(&all));
            let choices = [all.clone()].into_iter().chain(all.into_iter().map(|one| vec![one]));
            return Err(options.origin.ambiguous_lists(
                Some(line),
                cause,
                "word-column",
                choices.collect(),
            ));
        }
        let is_uneven = |list: &List| {
            options.scores() == Some(&list.path) && (!are_as_long || list.items.len() != size)
        };
        if lists.iter().any(is_uneven) {
            return fail("the lists of words and of scores differ in length; even them out".into());
        }
        lists.retain(|list| is_stated(list) || are_as_long && list.items.len() == size);
        Ok(lists)
    }
}

/// Lists side by side, as rows.
struct Columns {
    names: Vec<String>,
    lists: Vec<StringList>,
    line: usize,
    rows: std::ops::Range<usize>,
}

impl Source for Columns {
    fn next(&mut self, row: &mut Row) -> Result<bool, FileError> {
        let Some(at) = self.rows.next() else { return Ok(false) };
        row.line = self.line;
        row.cells.clear();
        (self.lists.iter())
            .for_each(|list| row.cells.push(if at < list.len() { list.get(at) } else { "" }));
        Ok(true)
    }

    fn keys(&mut self) -> Option<&mut Vec<String>> {
        Some(&mut self.names)
    }
}
