// Dates, written as "2027-01-31". Today is the date in the player's own time zone.

const SPOKEN = new Intl.DateTimeFormat("en", {
  weekday: "long",
  month: "long",
  day: "numeric",
  timeZone: "UTC",
});
const DAY_MS = 86_400_000;

export function today() {
  const now = new Date();
  return written(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/**
 * @param {string} date
 * @param {number} days
 */
export function daysBefore(date, days) {
  return written(Date.parse(date) - days * DAY_MS);
}

/**
 * Browsers read February 30 as a day in March, so the date must also read back the same.
 * @param {string} text
 */
export function isDate(text) {
  const time = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time) && written(time) === text;
}

/** @param {number} time */
function written(time) {
  return new Date(time).toISOString().slice(0, 10);
}

/** @param {string} date */
export function spoken(date) {
  const year = date.slice(0, 4);
  return SPOKEN.format(new Date(date)) + (today().startsWith(year) ? "" : `, ${year}`);
}
