// Words and letters as the server sees them: a word is trimmed, lower-case and in NFC, and a letter
// is a grapheme cluster.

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
 * The position in `word` of the letter that a step changed or added, or -1 if it dropped one or
 * rearranged them.
 * @param {string} before
 * @param {string} word
 */
export function newLetter(before, word) {
  const [old, now] = [letters(before), letters(word)];
  if (now.length < old.length || (now.length === old.length && changes(before, word) > 1))
    return -1;
  return now.findIndex((letter, at) => letter !== old[at]);
}

/**
 * In how many places two words of the same length differ.
 * @param {string} before
 * @param {string} word
 */
export function changes(before, word) {
  const old = letters(before);
  return letters(word).filter((letter, at) => letter !== old[at]).length;
}
