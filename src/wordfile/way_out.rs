//! How a message tells a user to set an option.

use std::fmt::Display;

use super::error::{Ambiguity, FileError, Kind};
use crate::engine::excerpt;

/// These keep an error well inside the 8 KiB that gRPC clients allow for it.
const MAX_CHOICES: usize = 20;
const MAX_CHOICE_BYTES: usize = 400;
const MAX_CHOICES_SHOWN: usize = 4;
const MAX_NAMES_SHOWN: usize = 12;

/// Where the options come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(not(feature = "server"), allow(dead_code))]
pub(crate) enum Origin {
    #[default]
    Flags,
    /// A served folder, whose files have no options.
    Folder,
    Catalog,
    /// `ReadWords`.
    Call,
}

impl Origin {
    /// Refuses a file that `option` would settle, with any one of `choices`.
    pub(super) fn ambiguous<S: Into<String>>(
        self,
        line: impl Into<Option<usize>>,
        cause: impl Display,
        option: &'static str,
        choices: impl IntoIterator<Item = S>,
    ) -> FileError {
        let choices = choices.into_iter().map(|choice| vec![choice.into()]);
        self.ambiguous_lists(line.into(), cause, option, choices.collect())
    }

    /// The same, for choices that may have several values.
    pub(super) fn ambiguous_lists(
        self,
        line: Option<usize>,
        cause: impl Display,
        option: &'static str,
        mut choices: Vec<Vec<String>>,
    ) -> FileError {
        let (count, mut room) = (choices.len(), MAX_CHOICE_BYTES);
        choices.retain(|values| {
            let left = room.checked_sub(values.iter().map(|value| value.len() + 1).sum());
            let is_printable = !values.iter().any(|value| value.contains(char::is_control));
            left.filter(|_| is_printable).inspect(|&left| room = left).is_some()
        });
        choices.truncate(MAX_CHOICES);
        let shown = choices.iter().take(MAX_CHOICES_SHOWN);
        let mut ways: Vec<_> = shown.map(|values| self.setting(option, values)).collect();
        if ways.len() < count || ways.is_empty() {
            ways.push(format!("the {option} that is meant"));
        }
        let message = format!("{cause}; {} {}", self.verb(), ways.join(", or "));
        FileError::at(line, message).of_kind(Kind::Ambiguous(Ambiguity { option, choices }))
    }

    /// Such as "give --repeats mean".
    pub(super) fn hint(self, option: &str, value: &str) -> String {
        format!("{} {}", self.verb(), self.setting(option, &[value.into()]))
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Flags => "give",
            Self::Folder => "list the file in a catalog with",
            Self::Catalog | Self::Call => "set",
        }
    }

    fn setting(self, option: &str, values: &[String]) -> String {
        if self == Self::Flags {
            let flag = |value: &String| match (option, &**value) {
                ("keep-case", "true") => "--keep-case".into(),
                _ if option == "keep-case" || value.starts_with('-') => {
                    format!("--{option}={}", for_shell(value))
                }
                _ => format!("--{option} {}", for_shell(value)),
            };
            return values.iter().map(flag).collect::<Vec<_>>().join(" ");
        }
        let value = match (option, values) {
            ("where", _) if self != Self::Call => conditions_in_toml(values),
            ("header" | "keep-case" | "pad-zeros", [truth]) => truth.clone(),
            _ => in_toml(values.iter().map(String::as_str)),
        };
        format!("{option} = {value}")
    }
}

fn for_shell(value: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.=".contains(c);
    match !value.is_empty() && value.chars().all(is_plain) {
        true => value.into(),
        false => format!("'{}'", value.replace('\'', r"'\''")),
    }
}

/// One string, or a list of several.
fn in_toml<'a>(values: impl Iterator<Item = &'a str>) -> String {
    let quoted = |value: &str| format!("\"{}\"", value.replace('\\', r"\\").replace('"', "\\\""));
    let values: Vec<_> = values.map(quoted).collect();
    if values.len() == 1 { values.concat() } else { format!("[{}]", values.join(", ")) }
}

/// From texts such as "drug=x".
fn conditions_in_toml(conditions: &[String]) -> String {
    let mut pairs: Vec<_> = conditions.iter().filter_map(|text| text.split_once('=')).collect();
    pairs.sort_by_key(|&(column, _)| column);
    let members = pairs.chunk_by(|a, b| a.0 == b.0).map(|same| {
        let values = in_toml(same.iter().map(|&(_, value)| value));
        format!("{} = {values}", in_toml([same[0].0].into_iter()))
    });
    format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
}

/// Names of columns or keys, for a message.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter().map(|name| excerpt(name.as_ref()));
    let first: Vec<_> = names.by_ref().take(MAX_NAMES_SHOWN).collect();
    first.join(", ") + if names.next().is_some() { " and more" } else { "" }
}
