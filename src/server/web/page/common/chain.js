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
 * A row of a list of ladders, of which one is chosen.
 * @param {string} group The name that the list's radio buttons share.
 * @param {boolean} isChosen
 * @param {() => void} choose
 * @param {HTMLElement} label Such as the ladder's number.
 * @param {HTMLElement} ladder
 */
export function ladderRow(group, isChosen, choose, label, ladder) {
  const radio = html("input", { type: "radio", name: group });
  radio.checked = isChosen;
  radio.addEventListener("change", choose);
  return html("label", {}, radio, label, " ", ladder);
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
