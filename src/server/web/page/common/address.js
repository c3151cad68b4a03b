// Writes a query into the page's address and reads it back: "#explore?from=cold&to=warm". It is all
// after the "#", which browsers never send to a server.

/** @import { Entry } from "./navigation.js" */
/** @import { Place, Query } from "./query.js" */
import { FIRST_PLACE, isPortable } from "./query.js";

/** What an address that names no dictionary means. People keep addresses, so this is fixed. */
const UNSTATED_DICTIONARY = { explore: "en-game", survey: "en-game-2" };
const MOVES = /** @type {const} */ (["addOrDrop", "rearrange"]);
const LADDER_RULES = /** @type {const} */ (["allowUnlistedEnd", "uphill"]);

/** @param {string} address */
export function viewOf(address) {
  const [name] = address.slice(1).split("?");
  return name === "play" || name === "survey" ? name : "explore";
}

/** @param {string} address */
export function fieldsOf(address) {
  return new URLSearchParams(address.replace(/^[^?]*/, ""));
}

/**
 * The history entry for a query. Its address has only the fields that the query's view uses.
 * @param {Query} query
 * @param {Place} place
 * @returns {Entry}
 */
export function entryOf(query, { offset, seed, chosen } = FIRST_PLACE) {
  const isSurvey = query.view === "survey";
  const fields = new URLSearchParams(isSurvey ? {} : { from: query.from, to: query.to });
  if (query.dictionary) fields.set("dictionary", query.dictionary);
  if (query.avoid) fields.set("avoid", query.avoid);
  if (query.minScore) fields.set("minScore", query.minScore);
  for (const name of MOVES) if (query[name]) fields.set(name, "1");
  if (isSurvey) {
    if (query.letters) fields.set("letters", query.letters);
  } else {
    for (const name of LADDER_RULES) if (query[name]) fields.set(name, "1");
    if (query.extraSteps > 0) fields.set("extraSteps", String(query.extraSteps));
    for (const rung of query.rungs) fields.append("rung", rung);
    if (offset > 0n) fields.set("offset", String(offset));
    if (seed) fields.set("seed", seed);
    if (chosen > 0) fields.set("chosen", String(chosen));
  }
  const isLong = !isPortable(query);
  if (!query.dictionary) fields.set("list", isLong ? "" : query.list.replace(/\s+/g, " "));
  return { address: `#${query.view}?${fields}`, ...(isLong && { longList: query.list }) };
}

/**
 * A number that is malformed counts as absent.
 * @param {Entry} entry
 * @returns {{ query: Query, place: Place } | undefined} Nothing if the address holds no query.
 */
export function parseEntry({ address, longList }) {
  if (!/^#(explore\?|survey)/.test(address)) return undefined;
  const view = viewOf(address) === "survey" ? "survey" : "explore";
  const fields = fieldsOf(address);
  const text = (/** @type {string} */ name, form = /^/) => {
    const value = fields.get(name) ?? "";
    return form.test(value) ? value : "";
  };
  const rungs = fields.getAll("rung");
  return {
    query: {
      view,
      from: text("from"),
      to: text("to"),
      dictionary: fields.has("list") ? "" : text("dictionary") || UNSTATED_DICTIONARY[view],
      list: longList ?? text("list"),
      avoid: text("avoid"),
      minScore: Number.isFinite(Number(text("minScore"))) ? text("minScore") : "",
      addOrDrop: text("addOrDrop") === "1",
      rearrange: text("rearrange") === "1",
      allowUnlistedEnd: text("allowUnlistedEnd") === "1",
      uphill: text("uphill") === "1",
      extraSteps: rungs.length > 0 ? 0 : Number(text("extraSteps", /^\d{1,3}$/)),
      rungs,
      letters: text("letters", /^\d{1,9}$/),
    },
    place: {
      offset: BigInt(text("offset", /^\d+$/)),
      seed: text("seed", /^-?\d{1,18}$/),
      chosen: Number(text("chosen", /^\d+$/)),
    },
  };
}
