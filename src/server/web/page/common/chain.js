// A ladder as a line of words, with the letter that each step changed or added in bold.

import { html } from "./dom.js";
import { letters, newLetter } from "./letters.js";
import { masked } from "./mask.js";

/**
 * @param {string[]} words
 * @param {Set<string>} impolite
 */
export function chain(words, impolite = new Set()) {
  const line = html("span", { class: "chain mono" });
  words.forEach((word, step) => {
    if (step > 0) line.append(" ");
    const changed = newLetter(words[step - 1] ?? word, word);
    line.append(html("bdi", {}, ...marked(masked(word, impolite), changed)));
  });
  return line;
}

/**
 * @param {string} word
 * @param {number} at
 */
function marked(word, at) {
  const all = letters(word);
  const letter = all[at];
  if (letter === undefined) return [word];
  return [all.slice(0, at).join(""), html("b", {}, letter), all.slice(at + 1).join("")];
}
