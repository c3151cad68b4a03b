//! Reads the file of `--calendar`, and checks each day against this server's words.

use std::path::Path;
use std::sync::Arc;

use super::error::Cause;
use crate::calendar::{Calendar, Local, Served};
use crate::catalog::{Entry, Snapshot};
use crate::engine::{Solver, excerpt};
use crate::pin::Pin;

const RUN_THE_COMMAND: &str = "run `word-ladder calendar` on it";

/// Reads the file of `--calendar`, if it can be played on `dictionaries`.
pub(super) fn read(path: &Path, dictionaries: &Snapshot) -> Result<Served, Cause> {
    let fail = |cause: String| Cause::file("--calendar", path, cause);
    if !path.metadata().map_err(|error| fail(error.to_string()))?.is_file() {
        return Err(fail("is not a regular file".into()));
    }
    let calendar =
        Calendar::read(path).map_err(|error| Cause::Option(format!("--calendar {error}")))?;
    let pin = calendar.dictionary().ok_or_else(|| fail(format!("is empty; {RUN_THE_COMMAND}")))?;
    let entry = with_same_words(Pin::parse(pin), dictionaries).map_err(fail)?;
    let oracle = Local { solver: Solver::new(entry.dictionary()), ends: None };
    let log = |date, finding| tracing::warn!("{path:?}: {date} {finding}");
    Served::checked(&calendar, &oracle, (entry.pin(), entry.folding()), log)
        .map_err(|error| fail(error.to_string()))
}

/// The dictionary that has the fingerprint of `pin`, by whatever name.
fn with_same_words<'a>(pin: Pin, dictionaries: &'a Snapshot) -> Result<&'a Arc<Entry>, String> {
    let mut likeliest_first: Vec<_> = dictionaries.values().collect();
    // A built-in list has to be read to tell its fingerprint.
    likeliest_first.sort_by_key(|entry| (entry.name() != pin.name, !entry.is_sorted()));
    let has_same_words = |entry: &&Arc<Entry>| Some(entry.fingerprint()) == pin.fingerprint;
    likeliest_first.into_iter().find(has_same_words).ok_or_else(|| {
        let has = match dictionaries.get(pin.name) {
            Some(entry) => format!("{}; {RUN_THE_COMMAND} with those words", entry.pin()),
            None => "no dictionary with those words; give its --dictionaries or --catalog".into(),
        };
        let [name, fingerprint] = [pin.name, pin.fingerprint.unwrap_or_default()].map(excerpt);
        format!("is played on {name} with the fingerprint {fingerprint}, and this server has {has}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calendar::{Date, Plan};
    use crate::catalog::Catalog;
    use crate::client::Client;
    use crate::proto::DailyPuzzleRequest;
    use crate::proto::word_ladder_service_client::WordLadderServiceClient;
    use crate::server::middleware::Middleware;
    use crate::service::{Limits, Service};

    #[tokio::test]
    async fn a_call_in_the_middle_of_a_reload_gets_the_old_calendar_with_its_own_words() {
        let (mut calendar, date) = (Calendar::default(), Date::from_ordinal_date(2020, 1).unwrap());
        let plan = Plan { from: Some(date), days: Some(1), ..Plan::default() };
        calendar.update(&Client::in_process([]), &plan).await.unwrap();
        let begin_word = calendar.puzzle(date).unwrap().begin_word.clone();
        let service = Service::new(Catalog::new(None, 0), Limits::defaults(), false);
        let (file, dictionaries) =
            (tempfile::NamedTempFile::new().unwrap(), service.catalog().snapshot());
        calendar.write(file.path()).unwrap();
        service.schedule().serve(read(file.path(), &dictionaries).unwrap(), dictionaries);
        service.catalog().serve(Snapshot::new());
        let mut client = WordLadderServiceClient::new(Middleware::in_process(service));
        let answer =
            client.daily_puzzle(DailyPuzzleRequest { date: date.to_string() }).await.unwrap();
        assert_eq!(answer.into_inner().begin_word, begin_word);
    }
}
