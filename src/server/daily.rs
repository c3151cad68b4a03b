//! Reads the file of `--calendar`, and checks that this server can play it.

use std::collections::HashSet;
use std::path::Path;

use time::OffsetDateTime;

use super::error::Cause;
use crate::calendar::{Calendar, StoredPuzzle};
use crate::catalog::{Snapshot, standby};
use crate::engine::excerpt;
use crate::pin::Pin;

/// Reads the file of `--calendar`, if it can be played on `dictionaries`.
pub(super) fn read(path: &Path, dictionaries: &Snapshot) -> Result<Calendar, Cause> {
    let fail = |cause: String| Cause::file("--calendar", path, cause);
    if !path.metadata().map_err(|error| fail(error.to_string()))?.is_file() {
        return Err(fail("is not a regular file".into()));
    }
    let calendar =
        Calendar::read(path).map_err(|error| Cause::Option(format!("--calendar {error}")))?;
    let advice = "run `word-ladder calendar` on it";
    let pin = calendar.dictionary().ok_or_else(|| fail(format!("is empty; {advice}")))?;
    if let Some((date, _)) = calendar.days().find(|(_, puzzle)| !puzzle.is_filled_in()) {
        return Err(fail(format!("{date} has no solution for its ends; {advice}")));
    }
    let bans: HashSet<_> =
        calendar.banned_words().chain(calendar.hidden_words()).map(str::to_lowercase).collect();
    let today = OffsetDateTime::now_utc().date();
    let shows_a_ban =
        |day: &StoredPuzzle| day.solution.words.iter().any(|word| bans.contains(word));
    if let Some((date, _)) = calendar.days().find(|&(date, day)| date > today && shows_a_ban(day)) {
        tracing::warn!("{path:?}: {date} shows a word that the header bans; {advice}");
    }
    let Pin { name, fingerprint } = Pin::parse(pin);
    let cause = match dictionaries.get(name) {
        Some(entry) if entry.pin() == pin || standby(dictionaries, pin).is_some() => {
            return Ok(calendar);
        }
        Some(entry) => format!("has {}; {advice} with those words", entry.pin()),
        None => "has no dictionary of that name; give its --dictionaries or --catalog".into(),
    };
    Err(fail(format!(
        "is played on {} with the fingerprint {}, and this server {cause}",
        excerpt(name),
        excerpt(fingerprint.unwrap_or_default())
    )))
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
        service.schedule().serve(calendar, service.catalog().snapshot());
        service.catalog().serve(Snapshot::new());
        let mut client = WordLadderServiceClient::new(Middleware::in_process(service));
        let answer =
            client.daily_puzzle(DailyPuzzleRequest { date: date.to_string() }).await.unwrap();
        assert_eq!(answer.into_inner().begin_word, begin_word);
    }
}
