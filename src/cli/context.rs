//! A client, with the words and rules that a command's flags call for.

use std::time::Duration;

use super::connection;
use super::failure::Failure;
use super::options::{CommonFlags, Pair};
use super::output::note;
use super::source::FILE_DICTIONARY;
use super::upload::Upload;
use crate::catalog::{Catalog, Entry};
use crate::client::Client;
use crate::engine::{DictionaryBuilder, Folding, excerpt, words};
use crate::pin::Pin;
use crate::proto::{self, Outcome};
use crate::service::Limits;

const ADVICE_TIMEOUT: Duration = Duration::from_secs(5);
const TURKISH: &str = "; İ is i only in a Turkish dictionary, which takes --language tr beside \
                       --words, or language = \"tr\" in a catalog";

pub(super) struct Context {
    pub(super) client: Client,
    pub(super) upload: Upload,
    pub(super) dictionary: String,
    pub(super) rules: Option<proto::Rules>,
    /// That of the dictionary, if it is in this process.
    folding: Folding,
    /// All the words of a file that is sent to a server.
    file: Option<DictionaryBuilder>,
}

/// A request with the context's words and rules, and the fields given.
macro_rules! request {
    ($context:expr, $request:ident { $($fields:tt)* }) => {
        $crate::proto::$request {
            word_list: $context.upload.words.clone(),
            word_scores: $context.upload.scores.clone(),
            dictionary: $context.dictionary.clone(),
            rules: $context.rules.clone(),
            $($fields)*
        }
    };
}
pub(super) use request;

impl Context {
    /// `letters` is the length of the words that the command is about, if there is just one.
    pub(super) async fn open(
        common: &CommonFlags,
        letters: Option<usize>,
    ) -> Result<Self, Failure> {
        let (mut upload, mut dictionary) = (Upload::default(), common.dictionary.clone());
        let (mut folding, mut file) = (Folding::default(), None);
        let client = match &common.remote.server {
            None => {
                if common.source.words.is_some() {
                    dictionary = FILE_DICTIONARY.into();
                }
                let name = Pin::parse(&dictionary).name;
                let catalog = common.source.load((!common.needs_whole_catalog).then_some(name))?;
                if let Some(entry) = catalog.snapshot().get(name) {
                    folding.clone_from(entry.folding());
                }
                connection::in_process(catalog, &common.remote)?
            }
            Some(server) => {
                file = common.source.read_for_server()?;
                if let Some(words) = &file {
                    upload = Upload::new(words, common, letters)?;
                    dictionary.clear();
                }
                connection::remote(server, &common.remote).await?
            }
        };
        common.rules.avoided_phrase().inspect(|phrase| note(format_args!("warning: {phrase}")));
        Ok(Self { client, upload, dictionary, rules: Some(common.rules.message()), folding, file })
    }

    /// For a command about the words `ends`, which warns of each that is not listed.
    pub(super) async fn for_ends(
        common: &CommonFlags,
        ends: [Option<&str>; 2],
        letters: usize,
    ) -> Result<Self, Failure> {
        let letters = ends[0].or(ends[1]).map_or(letters, letters_in);
        let mut context = Self::open(common, Some(letters)).await?;
        let (client, dictionary) = match context.file.take() {
            Some(words) => {
                let catalog = Catalog::new([Entry::new(FILE_DICTIONARY, words)], 0);
                (Client::of_catalog(catalog, Limits::defaults()), FILE_DICTIONARY)
            }
            None => (context.client.clone(), &*context.dictionary),
        };
        // This is only advice: it is not tried again, and the command's own call reports any fault.
        let timeout = common.remote.timeout.map_or(ADVICE_TIMEOUT, |own| own.min(ADVICE_TIMEOUT));
        let client = client.retries(0).timeout(Some(timeout));
        for typed in ends.into_iter().flatten().take(if ends[0] == ends[1] { 1 } else { 2 }) {
            let Ok(suggestions) = client.suggestions(dictionary, typed).await else { break };
            suggestions.inspect(|meant| warn_unlisted(typed, meant));
        }
        Ok(context)
    }

    pub(super) async fn for_pair(pair: &Pair) -> Result<Self, Failure> {
        Self::for_ends(&pair.common, [Some(&pair.begin), Some(&pair.end)], 0).await
    }

    /// Fails, saying why, unless there is a ladder.
    pub(super) async fn require_ladder(
        &self,
        outcome: Outcome,
        pair: &Pair,
    ) -> Result<(), Failure> {
        let (begin, end) = (excerpt(&pair.begin), excerpt(&pair.end));
        let why = match outcome {
            Outcome::Found => return Ok(()),
            Outcome::NotConnected => format!("no chain of words leads from {begin} to {end}"),
            Outcome::EndNotListed => format!(
                "{end} is not in the dictionary, or the rules exclude it; see --allow-unlisted-end"
            ),
            Outcome::NoWords => "there are no words; give --dictionary or --words".into(),
            Outcome::NoneOfThatShape => {
                let (begin_word, end_word) = (pair.begin.clone(), pair.end.clone());
                let shortest =
                    self.client.call(request!(self, LengthRequest { begin_word, end_word }));
                let length = shortest.await?.length();
                let rungs = match pair.rung_count {
                    0 => String::new(),
                    count => format!(
                        "; --rungs asks for length {} with the ends, and its blank is ?",
                        count + 2
                    ),
                };
                format!(
                    "none from {begin} to {end} has that shape; the shortest has length {length}{rungs}"
                )
            }
            Outcome::Unspecified => return Err(Failure::error("the server gave no outcome")),
        };
        let is_dotted =
            words::has_dotted_capital(&pair.begin) || words::has_dotted_capital(&pair.end);
        let hint = if is_dotted && !self.folding.has_language() { TURKISH } else { "" };
        Err(Failure::No(format!("no ladder: {why}{hint}")))
    }
}

fn warn_unlisted(typed: &str, meant: &[String]) {
    let question = match meant.split_last() {
        None => String::new(),
        Some((only, [])) => format!("; did you mean {only}?"),
        Some((last, others)) => format!("; did you mean {} or {last}?", others.join(", ")),
    };
    note(format_args!("warning: {} is not listed{question}", excerpt(typed)));
}

fn letters_in(text: &str) -> usize {
    words::letter_count(&words::fold(text))
}
