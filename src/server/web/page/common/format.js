// Numbers and words as they read in a sentence.

import { letters } from "./letters.js";

const LONGEST_EXCERPT = 24;
const LONGEST_BRIEF_NUMBER = 15;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
const SCORE = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 6,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** @param {bigint | number} number */
export function grouped(number) {
  const digits = String(number);
  const head = digits.length % 3 || 3;
  return digits.slice(0, head) + digits.slice(head).replace(/\d{3}/g, ",$&");
}

/**
 * A count can have thousands of digits, so this leaves out the middle of a long one.
 * @param {bigint} number
 */
export function brief(number) {
  const text = grouped(number);
  return text.length > LONGEST_BRIEF_NUMBER
    ? `${text.slice(0, text.indexOf(","))}…${text.slice(-7)}`
    : text;
}

/**
 * A count in a few characters, such as 5.7M or 1e21.
 * @param {string} count
 */
export function rough(count) {
  if (count.length <= LONGEST_BRIEF_NUMBER) return COMPACT.format(BigInt(count));
  return scientific(count, 0).join("e");
}

/**
 * A count as a rounded mantissa and a power of ten.
 * @param {string} count It may be too large for a Number.
 * @param {number} decimals
 * @returns {[string, string]}
 */
export function scientific(count, decimals) {
  const [mantissa = "", power] = Number(`0.${count}`).toExponential(decimals).split("e");
  return [mantissa, String(count.length + Number(power))];
}

/** @param {number} score */
export function scoreText(score) {
  return SCORE.format(score);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * A share as a percentage. A small one is never rounded to 0%, nor a large one to 100%.
 * @param {number} share From 0 to 1.
 */
export function percent(share) {
  if (share < 0.01) return "<1%";
  return `${share < 1 - 1e-9 ? Math.min(99, Math.round(share * 100)) : 100}%`;
}

/** @param {string} word */
export function excerpt(word) {
  const all = letters(word);
  return all.length > LONGEST_EXCERPT ? `${all.slice(0, LONGEST_EXCERPT - 1).join("")}…` : word;
}

/** @param {string} word */
export function quoted(word) {
  return `“${excerpt(word)}”`;
}
