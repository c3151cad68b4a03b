//! Warnings about an update: what it did that the calendar's owner may not expect.

use time::Date;

use super::day::Days;
use super::file::Header;
use super::plan::Plan;
use super::settings::weekday;
use crate::pin::Pin;
use crate::proto::list_dictionaries_response::Dictionary;

pub(super) struct Update<'a> {
    pub(super) before: Option<&'a Header>,
    pub(super) header: &'a Header,
    pub(super) list: &'a Dictionary,
    pub(super) plan: &'a Plan,
}

impl Update<'_> {
    /// `picked` are the days that have just been picked.
    pub(super) fn advice(&self, days: &Days, picked: &[Date]) -> Vec<String> {
        let (Self { before, header, list, plan }, mut advice) = (self, Vec::new());
        let least = picked.iter().map(|&date| header.settings.familiarity[weekday(date)]);
        if let Some(polite) =
            list.polite_score.filter(|&polite| least.clone().flatten().any(|least| least < polite))
        {
            advice.push(format!(
                "new days may have rude words; --familiarity {polite} or more keeps those out"
            ));
        }
        let (ends, own_ends) = (Pin::parse(&header.ends_dictionary).name, &list.ends_dictionary);
        let has_moved =
            before.is_some_and(|before| Pin::parse(&before.dictionary).name != list.name);
        if has_moved
            && plan.ends_dictionary.is_none()
            && ![own_ends.as_str(), ""].contains(&ends)
            && !own_ends.is_empty()
        {
            advice.push(format!("the ends still come from {ends}; for this dictionary's own, give --ends-dictionary {own_ends}"));
        }
        for (last, next) in days.keys().zip(days.keys().skip(1)) {
            if last.next_day() != Some(*next) {
                advice.push(format!("the days between {last} and {next} have no puzzle"));
            }
        }
        if before.is_some_and(|before| before.settings.seed != header.settings.seed)
            && days.len() > picked.len()
        {
            let way_out = "to change them, remove their rows and give --days";
            advice.push(format!(
                "the days that were there are still those of the old seed; {way_out}"
            ));
        }
        for key in ["avoid", "hide"].into_iter().filter(|&key| header.other.0.contains_key(key)) {
            advice.push(format!(
                "the header's \"{key}\" bans nothing; it belongs inside \"settings\""
            ));
        }
        advice
    }
}
