//! `word-ladder words`.

use clap::Args;
use serde_json::json;

use crate::cli::failure::Failure;
use crate::cli::output::Output;
use crate::cli::source::SourceFlags;
use crate::engine::{DictionaryBuilder, excerpt};
use crate::pin::Pin;

#[derive(Args, Debug)]
pub(super) struct Flags {
    /// The name or pin of a built-in list, or of a dictionary of --catalog
    #[arg(long, short, value_name = "NAME", default_value = "en", conflicts_with = "words")]
    dictionary: String,
    /// Print JSON Lines
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    source: SourceFlags,
}

pub(super) async fn run(flags: Flags, out: &mut Output) -> Result<(), Failure> {
    let words = flags.source.read_words()?.map_or_else(|| named(&flags), Ok)?;
    let mut printed = Ok(());
    words.each_sorted(|word, score| {
        let text = || score.map_or_else(|| word.into(), |score| format!("{word}\t{score}"));
        if printed.is_ok() {
            printed = out.result(text, || json!({"word": word, "score": score}));
        }
    });
    printed
}

fn named(Flags { dictionary: key, source, .. }: &Flags) -> Result<DictionaryBuilder, Failure> {
    let pin = Pin::parse(key);
    let all = source.load(Some(pin.name))?.snapshot();
    let cause = match all.get(pin.name) {
        Some(entry) if pin.accepts(entry.name(), entry.fingerprint()) => {
            return Ok(entry.dictionary().to_builder());
        }
        Some(entry) => format!("it is now {}", entry.pin()),
        None => format!("there are {}", all.keys().cloned().collect::<Vec<_>>().join(", ")),
    };
    Err(Failure::Error(format!("there is no dictionary {} here; {cause}", excerpt(key))))
}
