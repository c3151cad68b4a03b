// A query as the fragment of the page's address, which browsers never send to a server.

/** @import { Place, Query } from "./query.js" */
import { FIRST_PLACE, isPortable } from "./query.js";

const PREFIX = "#explore?";
/** People keep addresses, so what one means may not change. */
const UNSTATED_DICTIONARY = "en-game";
const SWITCHES = /** @type {const} */ (["addOrDrop", "allowUnlistedEnd", "uphill"]);

/**
 * @param {Query} query
 * @param {Place} place
 */
export function addressOf(query, { offset, seed, chosen } = FIRST_PLACE) {
  const fields = new URLSearchParams({ from: query.from, to: query.to });
  if (query.dictionary) fields.set("dictionary", query.dictionary);
  if (query.avoid) fields.set("avoid", query.avoid);
  if (query.minScore) fields.set("minScore", query.minScore);
  for (const name of SWITCHES) if (query[name]) fields.set(name, "1");
  if (offset > 0n) fields.set("offset", String(offset));
  if (seed) fields.set("seed", seed);
  if (chosen > 0) fields.set("chosen", String(chosen));
  if (!query.dictionary)
    fields.set("list", isPortable(query) ? query.list.replace(/\s+/g, " ") : "");
  return PREFIX + fields.toString();
}

/**
 * A number that is malformed counts as absent.
 * @param {string} address
 * @returns {{ query: Query, place: Place } | undefined}
 */
export function parseAddress(address) {
  if (!address.startsWith(PREFIX)) return undefined;
  const fields = new URLSearchParams(address.slice(PREFIX.length));
  const text = (/** @type {string} */ name, form = /^/) => {
    const value = fields.get(name) ?? "";
    return form.test(value) ? value : "";
  };
  return {
    query: {
      from: text("from"),
      to: text("to"),
      dictionary: fields.has("list") ? "" : text("dictionary") || UNSTATED_DICTIONARY,
      list: text("list"),
      avoid: text("avoid"),
      minScore: Number.isFinite(Number(text("minScore"))) ? text("minScore") : "",
      addOrDrop: text("addOrDrop") === "1",
      allowUnlistedEnd: text("allowUnlistedEnd") === "1",
      uphill: text("uphill") === "1",
    },
    place: {
      offset: BigInt(text("offset", /^\d+$/)),
      seed: text("seed", /^-?\d{1,18}$/),
      chosen: Number(text("chosen", /^\d+$/)),
    },
  };
}
