//! A client, with the words and rules that a command's flags call for.

use super::connection;
use super::failure::Failure;
use super::options::{CommonFlags, Pair};
use super::output::note;
use super::source::{FILE_DICTIONARY, name_of};
use crate::client::Client;
use crate::engine::{DictionaryBuilder, Folding, excerpt, words};
use crate::grpc::engine_rules;
use crate::proto::{self, Outcome, since};

const TURKISH: &str = "; İ is i only in a Turkish dictionary, which takes --language tr beside \
                       --words, or language = \"tr\" in a catalog";

pub(super) struct Context {
    pub(super) client: Client,
    pub(super) word_list: Vec<String>,
    pub(super) dictionary: String,
    pub(super) rules: Option<proto::Rules>,
    /// That of the dictionary, if it is in this process.
    folding: Folding,
}

/// A request with the context's words and rules, and the fields given.
macro_rules! request {
    ($context:expr, $request:ident { $($fields:tt)* }) => {
        $crate::proto::$request {
            word_list: $context.word_list.clone(),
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
        let (mut word_list, mut dictionary) = (Vec::new(), common.dictionary.clone());
        let mut folding = Folding::default();
        let client = match &common.remote.server {
            None => {
                if common.source.words.is_some() {
                    dictionary = FILE_DICTIONARY.into();
                }
                let name = name_of(&dictionary);
                let catalog = common.source.load((!common.needs_whole_catalog).then_some(name))?;
                if let Some(entry) = catalog.snapshot().get(name) {
                    folding.clone_from(entry.folding());
                }
                connection::in_process(catalog, &common.remote)?
            }
            Some(server) => {
                if let Some(words) = common.source.read_for_server()? {
                    word_list = to_send(&words, common, letters)?;
                    dictionary.clear();
                }
                connection::remote(server, &common.remote).await?
            }
        };
        common.rules.avoided_phrase().inspect(|phrase| note(format_args!("warning: {phrase}")));
        Ok(Self { client, word_list, dictionary, rules: Some(common.rules.message()), folding })
    }

    pub(super) async fn for_pair(pair: &Pair) -> Result<Self, Failure> {
        Self::open(&pair.common, Some(letters_in(&pair.begin))).await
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
                format!(
                    "none from {begin} to {end} has that shape; the shortest has length {length}"
                )
            }
            Outcome::Unspecified => return Err(Failure::error("the server gave no outcome")),
        };
        let is_dotted =
            words::has_dotted_capital(&pair.begin) || words::has_dotted_capital(&pair.end);
        let hint = if is_dotted && !self.folding.has_language() { TURKISH } else { "" };
        Err(Failure::No(format!("no ladder: {why}{hint}")))
    }

    /// Fails if `--scores` `is_given` and the server that has just answered sends no scores.
    pub(super) fn check_scores(&self, is_given: bool) -> Result<(), Failure> {
        let needed = if is_given { since::WORD_DISTANCE_SCORE } else { 0 };
        Ok(self.client.require("scores", needed)?)
    }
}

/// The `word_list` for a server.
fn to_send(
    words: &DictionaryBuilder,
    common: &CommonFlags,
    letters: Option<usize>,
) -> Result<Vec<String>, Failure> {
    let lacking = |what, flag| {
        Err(Failure::Error(format!(
            "with --server, --words is sent without its {what}; leave out --server, \
             or have the server load the file with {flag}"
        )))
    };
    let rules = engine_rules(&common.rules.message(), |_| Default::default());
    if !words.folding().is_none() {
        return lacking("folding", "--catalog");
    } else if rules.needing_scores().is_some() {
        return lacking("scores", "--dictionaries");
    }
    // Other lengths make no difference, but an empty list would mean "no words".
    let (mut list, letters) = (Vec::new(), letters.filter(|_| !rules.use_every_length()));
    words.each_sorted(|word, _| {
        if list.is_empty() || letters.is_none_or(|letters| words::letter_count(word) == letters) {
            list.push(word.to_owned());
        }
    });
    Ok(list)
}

pub(super) fn letters_in(text: &str) -> usize {
    words::letter_count(&words::fold(text))
}
