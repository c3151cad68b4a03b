//! Reads a catalog file, in format 1. Every fault names its line.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use clap::Args;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::name::{NAME_RULE, is_allowed_key};
use super::recipe::{Part, Recipe, Start};
use crate::engine::excerpt;
use crate::wordfile::settings::{self, BETWEEN_HALVES, FoldingOptions};
use crate::wordfile::{FileError, Options, Origin, Repeats};

const MAX_BYTES: u64 = 1 << 20;
const TOP_KEYS: [&str; 2] = ["version", "dictionaries"];
const SOURCE_KEYS: [&str; 5] = ["base", "add", "remove", "set-scores", "min-score"];
const FACT_KEYS: [&str; 2] = ["ends-dictionary", "polite-score"];
/// Their values are tables, whose members are pairs such as `drug = "x"`.
const PAIR_KEYS: [&str; 2] = ["where", "replace"];

pub(super) type Recipes = BTreeMap<String, Recipe>;

pub(super) fn read(path: &Path) -> Result<Recipes, FileError> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(FileError::new("is past the limit of 1 MiB for a catalog; is it a word file?"));
    }
    let line_ends = (0..bytes.len()).filter(|&at| bytes[at] == b'\n').collect();
    let file = File { folder: path.parent().unwrap_or(path), line_ends };
    let text = str::from_utf8(&bytes).map_err(|error| {
        FileError::at(file.line(error.valid_up_to()), "is not UTF-8, as TOML must be; save it so")
    })?;
    let top = DeTable::parse(text).map_err(|error| {
        let line = error.span().map(|span| file.line(span.start));
        FileError::at(line, format!("is not TOML: {}", error.message()))
    })?;
    let value = Spanned::new(0..0, DeValue::Table(top.into_inner()));
    recipes(Node { file: &file, key: "the catalog", value: &value })
}

fn recipes(top: Node) -> Result<Recipes, FileError> {
    // A later format may have other keys, so its version is the first thing to tell.
    let version =
        top.get("version").ok_or_else(|| top.error("has no version; start with version = 1"))?;
    if version.value.get_ref().as_integer().is_none_or(|number| number.as_str() != "1") {
        return Err(version.error("must be 1, the only format that this release reads"));
    }
    top.check_keys(&TOP_KEYS)?;
    let dictionaries = top.get("dictionaries").map(Node::members).transpose()?;
    let named = dictionaries.into_iter().flatten().map(|table| match is_allowed_key(table.key) {
        true => Ok((table.key.to_owned(), recipe(table)?)),
        false => Err(table.error(format!("cannot name a dictionary: {NAME_RULE}"))),
    });
    named.collect()
}

fn recipe(table: Node) -> Result<Recipe, FileError> {
    let (file_keys, folding_keys) = (file_keys(), settings::names::<FoldingOptions>());
    let [file_keys, folding_keys] =
        [&file_keys, &folding_keys].map(|keys| keys.iter().map(String::as_str).collect::<Vec<_>>());
    table.check_keys(&[&file_keys[..], &SOURCE_KEYS, &folding_keys, &FACT_KEYS].concat())?;
    let folding = folding(table)?;
    let merges_case = folding.as_ref().is_some_and(|options| options.merges_case);
    let part = |node: Node, may_be_empty| part(node, may_be_empty, merges_case);
    let start = match (table.get("base"), file_keys.iter().find_map(|key| table.get(key))) {
        (Some(base), None) => Start::Base(base.text()?),
        (Some(_), Some(key)) => {
            let cause = "cannot go with base; for a file to add, use add = { file = \"...\", ... }";
            return Err(key.error(cause));
        }
        (None, _) => Start::File(Box::new(part(table, false)?)),
    };
    let parts = |key| -> Result<Vec<Part>, FileError> {
        let items = table.get(key).into_iter().flat_map(Node::items);
        let checked = |item: Node| match item.value.get_ref() {
            DeValue::Table(_) => item.check_keys(&file_keys).and_then(|()| part(item, true)),
            _ => part(item, true),
        };
        items.map(checked).collect()
    };
    let (add, mut remove) = (parts("add")?, parts("remove")?);
    // The scores of words to take out make no difference.
    remove.iter_mut().for_each(|part| _ = part.options.repeats.get_or_insert(Repeats::Highest));
    let set_scores = parts("set-scores")?;
    let ends = table.get("ends-dictionary").map(|name| name.text().map(|text| (name.line(), text)));
    let score = |text: &str| {
        text.parse().ok().filter(|score: &f64| score.is_finite()).ok_or("must be a number".into())
    };
    let score_of =
        |key| table.get(key).map(|value| value.parse(score).map(|s| (value.line(), s))).transpose();
    let (ends_dictionary, polite_score) = (ends.transpose()?, score_of("polite-score")?);
    Ok(Recipe {
        line: table.line(),
        start,
        add,
        set_scores,
        remove,
        min_score: score_of("min-score")?,
        folding: folding.map(|options| options.folding),
        ends_dictionary,
        polite_score,
    })
}

/// `node` is a path, or a table with the keys about one file.
fn part(node: Node, may_be_empty: bool, merges_case: bool) -> Result<Part, FileError> {
    let file = match node.value.get_ref() {
        DeValue::Table(_) => {
            node.get("file").ok_or_else(|| node.error("has no words; give it a file"))?
        }
        _ => node,
    };
    let options = Options { origin: Origin::Catalog, may_be_empty, merges_case, ..node.options()? };
    Ok(Part { line: file.line(), path: node.file.folder.join(file.text()?), options })
}

/// The keys about one file.
fn file_keys() -> Vec<String> {
    ["file".into()].into_iter().chain(settings::names::<Options>()).collect()
}

/// Default options but for the folding, if the table has a key of that.
fn folding(table: Node) -> Result<Option<Options>, FileError> {
    if settings::names::<FoldingOptions>().iter().all(|key| table.get(key).is_none()) {
        return Ok(None);
    }
    let folded = table.options::<FoldingOptions>()?.apply_to(Options::default());
    let blame = |option| table.get(option).unwrap_or(table).line();
    folded.map(Some).map_err(|error| FileError::at(blame(error.option), error))
}

struct File<'a> {
    /// What its paths are relative to.
    folder: &'a Path,
    line_ends: Vec<usize>,
}

impl File<'_> {
    fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }
}

/// A value, with its key and its place.
#[derive(Clone, Copy)]
struct Node<'a> {
    file: &'a File<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    fn line(self) -> usize {
        self.file.line(self.value.span().start)
    }

    fn error(self, cause: impl std::fmt::Display) -> FileError {
        let key = if self.value.span().end == 0 { self.key.into() } else { excerpt(self.key) };
        FileError::at(self.line(), format!("{key} {cause}"))
    }

    fn members(self) -> Result<impl Iterator<Item = Self>, FileError> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.error("must be a table"))?;
        Ok(table.iter().map(move |(key, value)| Self { key: key.get_ref(), value, ..self }))
    }

    fn get(self, key: &str) -> Option<Self> {
        self.members().ok()?.find(|member| member.key == key)
    }

    fn check_keys(self, known: &[&str]) -> Result<(), FileError> {
        match self.members()?.find(|member| !known.contains(&member.key)) {
            Some(other) => Err(other.error(format!("is an unknown key; use {}", known.join(", ")))),
            None => Ok(()),
        }
    }

    /// A list's items. Any other value is a list of one.
    fn items(self) -> impl Iterator<Item = Self> {
        let list = self.value.get_ref().as_array().map(|list| &list[..]);
        let items = list.unwrap_or(std::slice::from_ref(self.value));
        items.iter().map(move |value| Self { value, ..self })
    }

    /// Columns and cells may be numbers, so those count as the text that they are written as.
    fn text(self) -> Result<String, FileError> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            _ => Err(self.error("must be text, in quotation marks")),
        }
    }

    fn texts(self) -> Result<Vec<String>, FileError> {
        let texts = self.items().map(Self::text).collect::<Result<Vec<_>, _>>()?;
        if texts.is_empty() { Err(self.error("is an empty list; fill it")) } else { Ok(texts) }
    }

    /// The options of `T` that this table has keys for.
    fn options<T: Args>(self) -> Result<T, FileError> {
        let (names, mut given) = (settings::names::<T>(), Vec::new());
        for node in names.iter().filter_map(|name| self.get(name)) {
            let values = if PAIR_KEYS.contains(&node.key) { node.pairs()? } else { node.texts()? };
            given.push((node.key, values));
        }
        settings::parse(&given).map_err(|(key, cause)| {
            FileError::at(self.get(key).unwrap_or(self).line(), format!("{key}: {cause}"))
        })
    }

    fn pairs(self) -> Result<Vec<String>, FileError> {
        let mut pairs = Vec::new();
        for member in self.members()? {
            let pair = |value| format!("{}{BETWEEN_HALVES}{value}", member.key);
            pairs.extend(member.texts()?.into_iter().map(pair));
        }
        Ok(pairs)
    }

    fn parse<T>(self, parse: impl Fn(&str) -> Result<T, String>) -> Result<T, FileError> {
        parse(&self.text()?)
            .map_err(|cause| FileError::at(self.line(), format!("{}: {cause}", self.key)))
    }
}
