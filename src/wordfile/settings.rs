//! Options that are set by name, as a catalog and `ReadWords` set them.
//!
//! They go through the parser of the flags, so an option is declared only once.

use std::error::Error;

use clap::error::ErrorKind;
use clap::{Arg, Args, Command};

#[cfg(feature = "server")]
pub(crate) use super::options::BETWEEN_HALVES;
use super::options::{Options, parse_pair};
use crate::engine::{Folding, FoldingError, FoldingSpec};

/// The options that hold for a whole dictionary, and not for one of its files.
#[derive(Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct FoldingOptions {
    /// Lower-case by this language's rules, such as tr
    #[arg(long, value_name = "CODE")]
    language: Option<String>,
    /// Do not lower-case: Ab and aB are two words
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true")]
    keep_case: Option<bool>,
    /// Drop the accents of Latin and Greek letters
    #[arg(long)]
    ignore_accents: bool,
    /// But not those of these letters
    #[arg(long, value_name = "LETTERS")]
    keep_letters: Vec<String>,
    /// Replace letters, as in ß=ss; may be repeated
    #[arg(long = "replace", value_name = "FROM=TO", value_parser = parse_pair)]
    replacements: Vec<(String, String)>,
}

impl FoldingOptions {
    /// `options`, with this folding.
    pub(crate) fn apply_to(&self, options: Options) -> Result<Options, FoldingError> {
        let folding = Folding::new(&FoldingSpec {
            language: self.language.clone(),
            keep_case: self.keep_case == Some(true),
            ignore_accents: self.ignore_accents,
            keep_letters: self.keep_letters.concat(),
            replace: self.replacements.clone(),
        })?;
        Ok(Options { folding, merges_case: self.keep_case == Some(false), ..options })
    }
}

/// An option's name, and its values. Only an option that may be repeated has several.
pub(crate) type Setting<'a> = (&'a str, Vec<String>);

fn command<T: Args>() -> Command {
    T::augment_args(Command::new("options").no_binary_name(true).disable_help_flag(true))
}

/// The names of the options of `T`.
pub(crate) fn names<T: Args>() -> Vec<String> {
    command::<T>().get_arguments().filter_map(Arg::get_long).map(Into::into).collect()
}

/// Takes the settings that are options of `T`. An error has the name of one and its fault.
pub(crate) fn parse<'a, T: Args>(settings: &[Setting<'a>]) -> Result<T, (&'a str, String)> {
    let (mut command, mut flags) = (command::<T>(), Vec::new());
    command.build();
    let mut matches = command.try_get_matches_from_mut(&flags).expect("no option is required");
    for &(name, ref values) in settings {
        let arg = command.get_arguments().find(|arg| arg.get_long() == Some(name)).cloned();
        let Some(arg) = arg else { continue };
        for value in values {
            match (arg.get_action().takes_values(), &**value) {
                (true, _) => flags.push(format!("--{name}={value}")),
                (false, "true") => flags.push(format!("--{name}")),
                (false, "false") => {}
                (false, _) => return Err((name, "must be true or false".into())),
            }
        }
        matches = (command.try_get_matches_from_mut(&flags))
            .map_err(|error| (name, fault(&arg, &error)))?;
    }
    Ok(T::from_arg_matches(&matches).expect("the matches are those of its own options"))
}

fn fault(arg: &Arg, error: &clap::Error) -> String {
    let choices = arg.get_possible_values();
    let choices: Vec<&str> = choices.iter().map(|choice| choice.get_name()).collect();
    match error.source() {
        _ if error.kind() == ErrorKind::ArgumentConflict => "takes one value, not a list".into(),
        Some(cause) if choices.is_empty() => cause.to_string(),
        _ => format!("must be one of {}", choices.join(", ")),
    }
}
