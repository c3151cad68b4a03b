// The levels of difficulty, by par: the number of words in a shortest ladder.

/** @typedef {keyof typeof PARS} Level */

export const PARS = {
  easy: { minLength: 4, maxLength: 5 },
  medium: { minLength: 6, maxLength: 6 },
  hard: { minLength: 7, maxLength: 8 },
};

/**
 * @param {string} name
 * @returns {name is Level}
 */
export function isLevel(name) {
  return Object.hasOwn(PARS, name);
}

/**
 * @param {number} par
 * @returns {Level}
 */
export function levelOf(par) {
  if (par <= PARS.easy.maxLength) return "easy";
  return par <= PARS.medium.maxLength ? "medium" : "hard";
}
