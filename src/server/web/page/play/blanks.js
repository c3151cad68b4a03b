// Puts typed letters into a row that already shows some: in "???r", "dea" and "dear" are both DEAR.

import { letters } from "../common/letters.js";

/**
 * The tile that each typed letter goes in. Typing skips the letters that are shown, but someone who
 * spells out the whole word types those too. So a letter that matches the next shown one is taken
 * for it, unless the typed letters are just enough for the blanks.
 * @param {string[]} typed
 * @param {string[]} shown A letter for each tile, or "" for a blank.
 */
export function tilesFor(typed, shown) {
  const fillsBlanks = typed.length === shown.filter((letter) => letter === "").length;
  let next = 0;
  const tiles = typed.map((letter) => {
    const takes = (/** @type {string} */ own) =>
      own === "" || (!fillsBlanks && own === letter.toLowerCase());
    while (!takes(shown[next] ?? "")) next++;
    return next++;
  });
  // Letters that do not fit in that way are a whole word, right or wrong.
  return next > shown.length ? typed.map((_, at) => at) : tiles;
}

/** @param {string} pattern */
export function shownIn(pattern) {
  return letters(pattern).map((letter) => letter.replace("?", ""));
}

/**
 * The letters of the row, typed and shown, with "" for a blank that is left.
 * @param {string} text
 * @param {string[]} shown
 */
export function rowOf(text, shown) {
  const [typed, row] = [letters(text), [...shown]];
  tilesFor(typed, shown).forEach((tile, at) => (row[tile] = typed[at] ?? ""));
  return row;
}
