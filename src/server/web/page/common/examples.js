// The query that the page opens with, and the examples that it offers.

/** @import { Query } from "./query.js" */
import { BLANK_QUERY } from "./query.js";

/** @type {Query} */
export const OPENING_QUERY = { ...BLANK_QUERY, from: "cold", to: "warm" };

/** The scores are made up, so that a greedy walk stops on the lowest of the four peaks. */
const HEIGHTS = `word,score
cold,1
colt,2
cord,2.6
bold,3.2
coat,3.6
card,4.2
gold,4.4
bald,4.9
word,5.2
bolt,5.6
worm,6.3
ball,6.6
ward,7.2
boat,7.9
warm,9`;

/** @type {Query} */
export const LANDSCAPE = { ...OPENING_QUERY, view: "climb", dictionary: "", list: HEIGHTS };

/** @type {Record<string, Query>} */
export const EXAMPLES = {
  "head to tail": { ...BLANK_QUERY, from: "head", to: "tail" },
  "black to white, longer": { ...BLANK_QUERY, from: "black", to: "white", extraSteps: 5 },
  "pup to hound": { ...BLANK_QUERY, from: "pup", to: "hound", addOrDrop: true },
  "12! ladders": cube(12),
  "a small landscape": LANDSCAPE,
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
