//! A client, with the words and rules that a command's flags call for.

use std::path::Path;

use tonic::Streaming;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::metadata::MetadataMap;

use super::connection::Connection;
use super::failure::Failure;
use super::options::{Pair, Remote, Scope};
use super::output::note;
use super::revision::RevisionCheck;
use crate::catalog::Entry;
use crate::engine::{DictionaryBuilder, excerpt, words};
use crate::proto::word_ladder_service_client::WordLadderServiceClient;
use crate::proto::{self, DICTIONARY_HEADER, OUTCOME_HEADER, Outcome};
use crate::wordfile;

/// The name of the dictionary that `--words` becomes in-process.
pub(super) const FILE_DICTIONARY: &str = "words";

pub(super) type Stub = WordLadderServiceClient<Connection>;

pub(super) struct Client {
    pub(super) stub: Stub,
    pub(super) revision: RevisionCheck,
    pub(super) word_list: Vec<String>,
    pub(super) dictionary: String,
    pub(super) rules: Option<proto::Rules>,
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
        let words = scope.words.as_deref().map(read_words).transpose()?;
        let (mut word_list, mut dictionary) = (Vec::new(), scope.dictionary.clone());
        let (mut extra, letters) = (None, letters.filter(|_| !scope.rules.add_or_drop));
        match (words, &scope.remote.server) {
            (None, _) => {}
            (Some(words), None) => {
                extra = Some(Entry::new(FILE_DICTIONARY, words));
                dictionary = FILE_DICTIONARY.into();
            }
            (Some(_), Some(_)) if scope.rules.need_scores() => {
                return Err(Failure::error(
                    "with --server, --words is sent without its scores; leave out --server, \
                     or have the server load the file with --dictionaries",
                ));
            }
            (Some(words), Some(_)) => {
                // Other lengths make no difference, but an empty list would mean "no words".
                words.each_sorted(|word, _| {
                    if word_list.is_empty()
                        || letters.is_none_or(|letters| words::letter_count(word) == letters)
                    {
                        word_list.push(word.to_owned());
                    }
                });
                dictionary.clear();
            }
        }
        let connection = Connection::open(&scope.remote, extra).await?;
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
        })
    }

    pub(super) async fn for_pair(pair: &Pair) -> Result<Self, Failure> {
        Self::open(&pair.scope, Some(letters_in(&pair.begin))).await
    }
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

pub(super) fn read_words(path: &Path) -> Result<DictionaryBuilder, Failure> {
    let (name, read) = match path.as_os_str() == "-" {
        true => ("standard input".into(), wordfile::read(std::io::stdin(), "")),
        false => (path.display().to_string(), wordfile::read_path(path)),
    };
    let read = read.map_err(|error| Failure::Error(format!("{name}: {error}")))?;
    for warning in read.warnings {
        note(format_args!("warning: {name}: {warning}"));
    }
    Ok(read.words)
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
pub(super) fn require_ladder(outcome: Outcome, begin: &str, end: &str) -> Result<(), Failure> {
    let (begin, end) = (excerpt(begin), excerpt(end));
    let why = match outcome {
        Outcome::Found => return Ok(()),
        Outcome::NotConnected => format!("no chain of words leads from {begin} to {end}"),
        Outcome::EndNotListed => format!(
            "{end} is not in the dictionary, or the rules exclude it; see --allow-unlisted-end"
        ),
        Outcome::NoWords => "there are no words; give --dictionary or --words".into(),
        Outcome::Unspecified => return Err(Failure::error("the server gave no outcome")),
    };
    Err(Failure::No(format!("no ladder: {why}")))
}
