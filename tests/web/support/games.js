// Opening Play on a day of one's choice.

import { ask } from "./server.js";

export const [MONDAY, TUESDAY, SUNDAY] = ["2024-03-04", "2024-03-05", "2024-03-10"];

export function setDate(page, date) {
  return page.clock.setFixedTime(`${date}T12:00Z`);
}

export function openGame(site, t, date, { address = "#play", ...options } = {}) {
  const prepare = (page) => setDate(page, date);
  return site.open(t, address, { timezoneId: "UTC", prepare, ...options });
}

export async function solutionOf(site, date) {
  return (await ask(site.server, "DailyPuzzle", { date })).solution.words;
}

/** A legal move from the last of `played` that is not on `solution`. */
export async function detour(site, played, solution = []) {
  const request = { word: played.at(-1), dictionary: "en-game-2", rules: { minScore: 3 } };
  const { neighbors } = await ask(site.server, "Neighbors", request);
  return neighbors.find(({ word }) => ![...played, ...solution].includes(word)).word;
}
