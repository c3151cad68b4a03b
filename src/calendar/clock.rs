//! Which days are being played. Every player has their own date, so that is two or three of them.

use std::ops::RangeInclusive;

use time::{Date, Duration, OffsetDateTime};

/// From the date at UTC-12, where a day ends last, to that at UTC+14, where it begins first.
pub(crate) fn days_in_play() -> RangeInclusive<Date> {
    let now = OffsetDateTime::now_utc();
    (now - Duration::hours(12)).date()..=(now + Duration::hours(14)).date()
}

pub(super) fn has_begun(date: Date) -> bool {
    date <= *days_in_play().end()
}
