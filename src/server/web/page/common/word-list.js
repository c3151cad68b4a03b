// Reads the words that were pasted into a box.

const QUOTED = /"[^"\n]*"|'[^'\n]*'|“[^”\n]*”|‘[^’\n]*’|`[^`\n]*`/g;
const BRACKETED = /^\[([^]*)\];?$|^\(([^]*)\);?$|^\{([^]*)\};?$/;
/**
 * Matches an entry that looks like a scrap of code: it has a bracket or a double quote at one end,
 * single quotes at both, or a bar inside. One apostrophe, as in 'tis, is part of a word.
 */
const LIKE_CODE = /^[[{"“]|["”\]}]$|^'.+'$|.\|./;

/**
 * @param {string} text Words between spaces, commas or semicolons, or a list as code spells it.
 * @returns {string[]}
 */
export function wordsIn(text) {
  return jsonWords(text) ?? codeWords(text) ?? plainWords(text);
}

/**
 * The first entry that kept its quotes or brackets, which shows that the list's format was misread.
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
 * Reads a list in brackets, or with every word in quotes, or both.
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
