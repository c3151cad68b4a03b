// The query that the page opens with, and the examples that it offers.

/** @import { Query } from "./query.js" */
import { BLANK_QUERY } from "./query.js";

/** @type {Query} */
export const OPENING_QUERY = { ...BLANK_QUERY, from: "cold", to: "warm" };

/** @type {Record<string, Query>} */
export const EXAMPLES = {
  "head to tail": { ...BLANK_QUERY, from: "head", to: "tail" },
  "black to white, longer": { ...BLANK_QUERY, from: "black", to: "white", extraSteps: 5 },
  "pup to hound": { ...BLANK_QUERY, from: "pup", to: "hound", addOrDrop: true },
  "12! ladders": cube(12),
};

/**
 * A query from "aa…a" to "bb…b" through every string of a and b. The letters can turn to b in any
 * order, so it has `size` factorial ladders.
 * @param {number} size
 * @returns {Query}
 */
function cube(size) {
  let words = [""];
  for (let made = 0; made < size; made++) words = words.flatMap((word) => [`${word}a`, `${word}b`]);
  const [from, to] = ["a".repeat(size), "b".repeat(size)];
  return { ...BLANK_QUERY, from, to, dictionary: "", list: words.join(" ") };
}
