//! Why a file cannot be read, and how a message tells a user the way out.

use std::fmt::Display;

use crate::engine::{Halt, excerpt};

/// These keep an error well inside the 8 KiB that gRPC clients allow for it.
const MAX_CHOICES: usize = 20;
const MAX_CHOICE_BYTES: usize = 400;
const MAX_CHOICES_SHOWN: usize = 4;
const MAX_NAMES_SHOWN: usize = 12;

pub(super) type Result<T, E = FileError> = std::result::Result<T, E>;

/// The cause, with the way out, and the line if there is one to blame.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct FileError {
    message: String,
    pub(crate) kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    /// The file has to be mended.
    Fault,
    Ambiguous(Ambiguity),
    /// The meter refused to go on.
    Halted,
    TooManyWords,
    /// It has this many bytes.
    WordTooLong(usize),
}

/// The option that settles which reading of a file is meant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// Its key in a catalog, such as "score-column".
    pub option: &'static str,
    /// What it may be set to. A choice has several values if the option takes a list.
    pub choices: Vec<Vec<String>>,
}

impl FileError {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self::at(None, cause)
    }

    pub(crate) fn at(line: impl Into<Option<usize>>, cause: impl Display) -> Self {
        let place = line.into().map_or(String::new(), |line| format!("line {line}: "));
        Self { message: format!("{place}{cause}"), kind: Kind::Fault }
    }

    /// Blames `text`, which is quoted before the cause.
    pub(super) fn quoting(line: usize, text: &str, cause: &str) -> Self {
        Self::at(line, format!("{} {cause}", excerpt(text)))
    }

    pub(super) fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    /// Adds the way out to a cause: `option`, with any one of `choices`.
    pub(super) fn ask(self, origin: Origin, option: &'static str, choices: &[&str]) -> Self {
        self.offer(origin, option, choices.iter().map(|&choice| vec![choice.into()]).collect())
    }

    /// The same, for choices that may have several values.
    pub(super) fn offer(self, origin: Origin, option: &'static str, all: Vec<Vec<String>>) -> Self {
        let (count, mut room) = (all.len(), MAX_CHOICE_BYTES);
        let fits = |values: &Vec<String>| {
            let left = room.checked_sub(values.iter().map(|value| value.len() + 1).sum());
            let is_printable = !values.iter().any(|value| value.contains(char::is_control));
            left.filter(|_| is_printable).inspect(|&left| room = left).is_some()
        };
        let choices: Vec<_> = all.into_iter().filter(fits).take(MAX_CHOICES).collect();
        let shown = choices.iter().take(MAX_CHOICES_SHOWN);
        let mut ways: Vec<_> = shown.map(|values| origin.setting(option, values)).collect();
        ways.extend((ways.len() < count).then(|| format!("the {option} that is meant")));
        let message = format!("{self}; {} {}", origin.verb(), ways.join(", or "));
        Self { message, kind: Kind::Ambiguous(Ambiguity { option, choices }) }
    }

    /// Adds another way out to the message.
    pub(super) fn or(self, way_out: &str) -> Self {
        Self { message: format!("{self}; or, {way_out}"), ..self }
    }

    /// The option to set, if the file has several readings.
    pub fn ambiguity(&self) -> Option<&Ambiguity> {
        if let Kind::Ambiguous(ambiguity) = &self.kind { Some(ambiguity) } else { None }
    }
}

impl From<std::io::Error> for FileError {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(format!("cannot be read: {error}")))
    }
}

impl From<Halt> for FileError {
    fn from(_: Halt) -> Self {
        Self::new("was not read to its end").of_kind(Kind::Halted)
    }
}

/// Where the options come from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
        let flag = |value: &String| {
            let is_joined = option == "keep-case" || value.starts_with('-');
            format!("--{option}{}{}", if is_joined { '=' } else { ' ' }, for_shell(value))
        };
        match (option, values) {
            _ if self == Self::Flags => values.iter().map(flag).collect::<Vec<_>>().join(" "),
            ("where", _) if self != Self::Call => format!("where = {}", conditions_in_toml(values)),
            ("header" | "keep-case" | "pad-zeros", [truth]) => format!("{option} = {truth}"),
            _ => format!("{option} = {}", in_toml(values)),
        }
    }
}

fn for_shell(value: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-.=".contains(c);
    let needs_quotes = value.is_empty() || !value.chars().all(is_plain);
    if needs_quotes { format!("'{}'", value.replace('\'', r"'\''")) } else { value.into() }
}

/// One string, or a list of several. TOML writes both as JSON does.
fn in_toml(values: &[impl serde::Serialize]) -> String {
    if let [one] = values { serde_json::json!(one) } else { serde_json::json!(values) }.to_string()
}

/// From texts such as "drug=x".
fn conditions_in_toml(conditions: &[String]) -> String {
    let mut columns = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (column, value) in conditions.iter().filter_map(|text| text.split_once('=')) {
        columns.entry(in_toml(&[column])).or_default().push(value);
    }
    let members = columns.iter().map(|(column, values)| format!("{column} = {}", in_toml(values)));
    format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
}

/// Names of columns or keys, for a message.
pub(super) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter().map(|name| excerpt(name.as_ref()));
    let first: Vec<_> = names.by_ref().take(MAX_NAMES_SHOWN).collect();
    first.join(", ") + if names.next().is_some() { " and more" } else { "" }
}
