//! `ListDictionaries`.

use super::request::Request;
use crate::catalog::{by_name, sort_first};
use crate::proto::list_dictionaries_response::Dictionary;
use crate::proto::{ListDictionariesRequest, ListDictionariesResponse};
use crate::service::wire::Error;

pub(super) fn answer(
    request: &mut Request<ListDictionariesRequest>,
) -> Result<ListDictionariesResponse, Error> {
    sort_first(request.dictionaries.values(), request.job)?;
    let dictionaries = by_name(request.dictionaries).map(|entry| Dictionary {
        name: entry.name().into(),
        fingerprint: entry.fingerprint().into(),
        word_count: entry.dictionary().len() as i64,
        scored: Some(entry.dictionary().is_scored()),
        ends_dictionary: entry.facts.ends_dictionary.clone(),
        polite_score: entry.facts.polite_score,
    });
    Ok(ListDictionariesResponse { dictionaries: dictionaries.collect() })
}
