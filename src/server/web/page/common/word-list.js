// Reads the words that were pasted into a box.

const QUOTED = /"[^"\n]*"|'[^'\n]*'|“[^”\n]*”|‘[^’\n]*’|`[^`\n]*`/g;
const BRACKETED = /^\[([^]*)\];?$|^\(([^]*)\);?$|^\{([^]*)\};?$/;
/** Brackets or quotes around a whole entry, or bars in it. An apostrophe at one end belongs to a word. */
const LIKE_CODE = /^[[{"“]|["”\]}]$|^'.+'$|.\|./;

/**
 * @param {string} text Words between spaces, commas or semicolons, or a list as code spells it.
 * @returns {string[]}
 */
export function wordsIn(text) {
  return jsonWords(text) ?? codeWords(text) ?? plainWords(text);
}

/**
 * An entry that is still wrapped in quotes or brackets, since the text is no list that is known.
 * @param {string} text
 */
export function strayEntry(text) {
  if (jsonWords(text) ?? codeWords(text)) return undefined;
  return plainWords(text).find((word) => LIKE_CODE.test(word));
}

/** @param {string} text */
function plainWords(text) {
  return text.split(/[\s,;]+/).filter((word) => word !== "");
}

/**
 * @param {string} text
 * @returns {string[] | undefined}
 */
function jsonWords(text) {
  try {
    const parsed = JSON.parse(text);
    const isList = Array.isArray(parsed) && parsed.every((word) => typeof word === "string");
    return isList ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/**
 * A list in brackets, or with every word in quotes, or both.
 * @param {string} text
 */
function codeWords(text) {
  const inside = BRACKETED.exec(text.trim())?.slice(1).join("");
  const entries = inside ?? text;
  if (plainWords(entries.replace(QUOTED, " ")).length === 0) {
    return (entries.match(QUOTED) ?? []).map((word) => word.slice(1, -1));
  }
  const bare = inside === undefined ? undefined : plainWords(inside);
  return bare?.some((word) => LIKE_CODE.test(word)) ? undefined : bare;
}
