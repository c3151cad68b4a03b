//! A client, with the words and rules that a command's flags call for.

use tonic::Streaming;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::metadata::MetadataMap;

use super::connection::Connection;
use super::failure::Failure;
use super::options::{Pair, Remote, Scope};
use super::output::note;
use super::revision::RevisionCheck;
use super::source::{FILE_DICTIONARY, name_of};
use crate::engine::{DictionaryBuilder, Folding, excerpt, words};
use crate::proto::word_ladder_service_client::WordLadderServiceClient;
use crate::proto::{self, DICTIONARY_HEADER, OUTCOME_HEADER, Outcome};

const TURKISH: &str = "; İ is i only in a Turkish dictionary, which takes --language tr beside \
                       --words, or language = \"tr\" in a catalog";

pub(super) type Stub = WordLadderServiceClient<Connection>;

pub(super) struct Client {
    pub(super) stub: Stub,
    pub(super) revision: RevisionCheck,
    pub(super) word_list: Vec<String>,
    pub(super) dictionary: String,
    pub(super) rules: Option<proto::Rules>,
    /// That of the dictionary, if it is in this process.
    pub(super) folding: Folding,
}

/// A request with the client's words and rules, and the fields given.
macro_rules! request {
    ($client:expr, $request:ident { $($fields:tt)* }) => {
        $crate::proto::$request {
            word_list: std::mem::take(&mut $client.word_list),
            dictionary: $client.dictionary.clone(),
            rules: $client.rules.clone(),
            $($fields)*
        }
    };
}
pub(super) use request;

impl Client {
    /// `letters` is the length of the words that the command is about, if there is just one.
    pub(super) async fn open(scope: &Scope, letters: Option<usize>) -> Result<Self, Failure> {
        let (mut word_list, mut dictionary) = (Vec::new(), scope.dictionary.clone());
        let mut folding = Folding::default();
        let connection = match &scope.remote.server {
            None => {
                if scope.source.words.is_some() {
                    dictionary = FILE_DICTIONARY.into();
                }
                let name = name_of(&dictionary);
                let catalog = scope.source.load((!scope.needs_whole_catalog).then_some(name))?;
                if let Some(entry) = catalog.snapshot().get(name) {
                    folding.clone_from(entry.folding());
                }
                Connection::in_process(catalog, &scope.remote)?
            }
            Some(server) => {
                if let Some(words) = scope.source.read_for_server()? {
                    word_list = to_send(&words, scope, letters)?;
                    dictionary.clear();
                }
                Connection::remote(server, &scope.remote).await?
            }
        };
        scope.rules.avoided_phrase().inspect(|phrase| note(format_args!("warning: {phrase}")));
        let revision = connection.revision.clone();
        if scope.rules.add_or_drop {
            revision.needed_for("--add-or-drop");
        }
        Ok(Self {
            stub: stub(connection, &scope.remote),
            revision,
            word_list,
            dictionary,
            rules: Some(scope.rules.message()),
            folding,
        })
    }

    pub(super) async fn for_pair(pair: &Pair) -> Result<Self, Failure> {
        Self::open(&pair.scope, Some(letters_in(&pair.begin))).await
    }
}

/// The `word_list` for a server.
fn to_send(
    words: &DictionaryBuilder,
    scope: &Scope,
    letters: Option<usize>,
) -> Result<Vec<String>, Failure> {
    let lacking = |what, flag| {
        Err(Failure::Error(format!(
            "with --server, --words is sent without its {what}; leave out --server, \
             or have the server load the file with {flag}"
        )))
    };
    if !words.folding().is_none() {
        return lacking("folding", "--catalog");
    } else if scope.rules.need_scores() {
        return lacking("scores", "--dictionaries");
    }
    // Other lengths make no difference, but an empty list would mean "no words".
    let (mut list, letters) = (Vec::new(), letters.filter(|_| !scope.rules.add_or_drop));
    words.each_sorted(|word, _| {
        if list.is_empty() || letters.is_none_or(|letters| words::letter_count(word) == letters) {
            list.push(word.to_owned());
        }
    });
    Ok(list)
}

pub(super) fn stub(connection: Connection, remote: &Remote) -> Stub {
    // One ladder is one item, however long it is.
    let stub = Stub::new(connection).max_decoding_message_size(usize::MAX);
    match remote.compress {
        true => stub.send_compressed(Gzip).accept_compressed(Gzip),
        false => stub,
    }
}

pub(super) fn letters_in(text: &str) -> usize {
    words::letter_count(&words::fold(text))
}

/// The next message, or none if the server has said that the stream is whole.
pub(super) async fn next<M>(stream: &mut Streaming<M>) -> Result<Option<M>, tonic::Status> {
    let message = stream.message().await?;
    // tonic takes a stream that just stops, as a proxy may leave it, for a whole one.
    if message.is_none() && stream.trailers().await?.is_none() {
        return Err(tonic::Status::unavailable("the stream ended without a status"));
    }
    Ok(message)
}

pub(super) fn pin_of(headers: &MetadataMap) -> Option<String> {
    Some(headers.get(DICTIONARY_HEADER)?.to_str().ok()?.into())
}

pub(super) fn outcome_of(headers: &MetadataMap) -> Outcome {
    let name = headers.get(OUTCOME_HEADER).and_then(|value| value.to_str().ok());
    name.and_then(Outcome::from_str_name).unwrap_or_default()
}

/// Fails, saying why, unless there is a ladder.
pub(super) fn require_ladder(
    outcome: Outcome,
    pair: &Pair,
    folding: &Folding,
) -> Result<(), Failure> {
    let (begin, end) = (excerpt(&pair.begin), excerpt(&pair.end));
    let why = match outcome {
        Outcome::Found => return Ok(()),
        Outcome::NotConnected => format!("no chain of words leads from {begin} to {end}"),
        Outcome::EndNotListed => format!(
            "{end} is not in the dictionary, or the rules exclude it; see --allow-unlisted-end"
        ),
        Outcome::NoWords => "there are no words; give --dictionary or --words".into(),
        Outcome::Unspecified => return Err(Failure::error("the server gave no outcome")),
    };
    let is_dotted = words::has_dotted_capital(&pair.begin) || words::has_dotted_capital(&pair.end);
    let hint = if is_dotted && !folding.has_language() { TURKISH } else { "" };
    Err(Failure::No(format!("no ladder: {why}{hint}")))
}
