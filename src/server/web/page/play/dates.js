// Dates, written as "2027-01-31". Today is the date in the player's own time zone.

const SPOKEN = new Intl.DateTimeFormat("en", {
  weekday: "long",
  month: "long",
  day: "numeric",
  timeZone: "UTC",
});

/** @param {number} days */
export function daysAgo(days) {
  const now = new Date();
  const midnight = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days);
  return new Date(midnight).toISOString().slice(0, 10);
}

export function today() {
  return daysAgo(0);
}

/** @param {string} text */
export function isDate(text) {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
}

/** @param {string} date */
export function spoken(date) {
  const year = date.slice(0, 4);
  return SPOKEN.format(new Date(date)) + (today().startsWith(year) ? "" : `, ${year}`);
}
