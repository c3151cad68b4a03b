// Words and letters as the server sees them.

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** @param {string} text */
export function normalWord(text) {
  return text.trim().toLowerCase().normalize("NFC");
}

/** @param {string} word */
export function letters(word) {
  return Array.from(graphemes.segment(word), ({ segment }) => segment);
}

/**
 * The position in `word` of the letter that a step changed or added, or -1 if it dropped one.
 * @param {string} before
 * @param {string} word
 */
export function newLetter(before, word) {
  const [old, now] = [letters(before), letters(word)];
  return now.length < old.length ? -1 : now.findIndex((letter, at) => letter !== old[at]);
}
