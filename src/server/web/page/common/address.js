// Writes a query into the page's address and reads it back: "#explore?from=cold&to=warm". It is all
// after the "#", which browsers never send to a server.

/** @import { Entry } from "./navigation.js" */
/** @import { Place, Query } from "./query.js" */
import { OPENING_QUERY } from "./examples.js";
import { FIRST_PLACE, isPortable } from "./query.js";

/** What an address that names no dictionary means. People keep addresses, so this is fixed. */
const UNSTATED_DICTIONARY = { explore: "en-game", survey: "en-game-2", climb: "en-game-2" };
const TEXTS = /** @type {const} */ ([
  "dictionary",
  "avoid",
  "minScore",
  "minGain",
  "letters",
  "choice",
]);
const SWITCHES = /** @type {const} */ ([
  "addOrDrop",
  "rearrange",
  "allowUnlistedEnd",
  "uphill",
  "noShortcuts",
]);
/** The start of a field that holds a reading option, as in "read.word-column=2". */
const READING = "read.";

/** @param {string} address */
export function viewOf(address) {
  const [name] = address.slice(1).split("?");
  return name === "play" || name === "survey" || name === "climb" ? name : "explore";
}

/** @param {string} address */
export function fieldsOf(address) {
  return new URLSearchParams(address.replace(/^[^?]*/, ""));
}

/**
 * The history entry for a query. It has the fields of every view, so that a reload loses none.
 * @param {Query} query
 * @param {Place} place
 * @returns {Entry}
 */
export function entryOf(query, { after, ...place } = FIRST_PLACE) {
  const { from, to, extraSteps, rungs, list } = query;
  const fields = new URLSearchParams({ from, to });
  for (const name of TEXTS) if (query[name]) fields.set(name, query[name]);
  for (const name of SWITCHES) if (query[name]) fields.set(name, "1");
  if (extraSteps || (extraSteps === 0 && rungs.length > 0)) {
    fields.set("extraSteps", String(extraSteps));
  }
  for (const rung of rungs) fields.append("rung", rung);
  for (const [name, value] of Object.entries(place)) if (value) fields.set(name, String(value));
  if (after.length > 0 && isPortable(after.join())) fields.set("after", after.join(" "));
  const isLong = !isPortable(list);
  if (!query.dictionary) {
    for (const [name, value] of Object.entries(query.reading)) fields.set(READING + name, value);
    fields.set("list", isLong ? "" : list);
  }
  return { address: `#${query.view}?${fields}`, ...(isLong && { longList: list }) };
}

/**
 * A number that is malformed counts as absent.
 * @param {Entry} entry
 * @returns {{ query: Query, place: Place } | undefined} Nothing if the address holds no query.
 */
export function parseEntry({ address, longList }) {
  const view = viewOf(address);
  if (view === "play" || !/^#(explore\?|climb\?|survey)/.test(address)) return undefined;
  const fields = fieldsOf(address);
  const text = (/** @type {string} */ name, form = /^/) => {
    const value = fields.get(name) ?? "";
    return form.test(value) ? value : "";
  };
  const number = (/** @type {string} */ name) => (Number.isFinite(+text(name)) ? text(name) : "");
  const end = (/** @type {"from" | "to"} */ name) =>
    fields.get(name) ?? (view === "survey" ? OPENING_QUERY[name] : "");
  const [rungs, extraSteps] = [fields.getAll("rung"), text("extraSteps", /^\d{1,5}$/)];
  const reading = [...fields].filter(([name]) => name.startsWith(READING));
  return {
    query: {
      view,
      from: end("from"),
      to: end("to"),
      dictionary: fields.has("list") ? "" : text("dictionary") || UNSTATED_DICTIONARY[view],
      list: longList ?? text("list"),
      reading: Object.fromEntries(
        reading.map(([name, value]) => [name.slice(READING.length), value]),
      ),
      avoid: text("avoid"),
      minScore: number("minScore"),
      minGain: number("minGain"),
      addOrDrop: text("addOrDrop") === "1",
      rearrange: text("rearrange") === "1",
      allowUnlistedEnd: text("allowUnlistedEnd") === "1",
      uphill: text("uphill") === "1",
      noShortcuts: text("noShortcuts") === "1",
      extraSteps: extraSteps === "" && rungs.length > 0 ? null : Number(extraSteps),
      rungs,
      letters: text("letters", /^\d{1,9}$/),
      choice: text("choice", /^(equal|greedy)$/),
    },
    place: {
      offset: BigInt(text("offset", /^\d+$/)),
      after: text("after").split(" ").filter(Boolean),
      seed: text("seed", /^-?\d{1,18}$/),
      draw: text("draw", /^\d{1,18}$/),
      chosen: Number(text("chosen", /^\d+$/)),
      examples: Number(text("examples", /^\d{1,9}$/)),
      peaks: Number(text("peaks", /^\d{1,6}$/)),
    },
  };
}
