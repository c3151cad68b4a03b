// Draws a game: its heading, its board, and then either the next turn or the result.

/** @import { Game } from "./game.js" */
import { addressOf } from "./address.js";
import { chain } from "./chain.js";
import { html, part, setAvailable } from "./dom.js";
import { counted, quoted } from "./format.js";
import { isOver, lastWord } from "./game.js";
import { letters, newLetter } from "./letters.js";
import { gameFacts, levelOf } from "./puzzles.js";
import { BLANK_QUERY } from "./query.js";

const DAY = new Intl.DateTimeFormat("en", {
  weekday: "long",
  month: "long",
  day: "numeric",
  timeZone: "UTC",
});

/** @param {Game} game */
export function showGame(game) {
  const { date, begin, goal, solution, moves } = game;
  const occasion = date ? DAY.format(new Date(date)) : "Practice";
  part("game-kind").textContent = `${occasion} · ${levelOf(solution.length)}`;
  part("game-title").textContent = `${begin} to ${goal}`;
  part("game-score").textContent = `Par is ${counted(solution.length, "word")}, both ends included`;
  part("played").replaceChildren(
    ...[begin, ...moves].map((word) => html("li", {}, tiles(word, goal))),
  );
  part("goal").replaceChildren(html("span", { class: "unseen" }, "Goal: "), tiles(goal, ""));
  part("goal").hidden = lastWord(game) === goal;
  part("move").hidden = part("turn").hidden = isOver(game);
  part("result").hidden = !isOver(game);
  part("game").hidden = false;
  if (isOver(game)) showResult(game);
  else showTurn(game);
}

/**
 * @param {"plain" | "hint" | "illegal"} tone
 * @param {string} text
 */
export function say(tone, text) {
  part("feedback").className = `feedback ${tone}`;
  part("feedback").textContent = text;
}

/**
 * The position of the letter that the hint changes, or -1.
 * @param {Game} game
 */
export function hintedLetter(game) {
  return game.hint ? newLetter(lastWord(game), game.hint.word) : -1;
}

/** @param {Game} game */
function showTurn(game) {
  const { hint, moves } = game;
  setAvailable(part("undo"), moves.length > 0);
  setAvailable(part("hint"), !hint?.spelledOut);
  part("hint").textContent = hint ? "Show word" : "Hint";
  if (!hint) {
    say("plain", `Change one letter of ${quoted(lastWord(game))} to make another word.`);
    return;
  }
  const wayBack = (moves.at(-2) ?? game.begin) === hint.word;
  const word = wayBack ? `Undo, back to ${quoted(hint.word)}.` : `Try ${quoted(hint.word)}.`;
  const advice = hint.spelledOut ? word : `Change letter ${hintedLetter(game) + 1}.`;
  say("hint", `${advice} The goal is ${counted(hint.stepsLeft, "step")} away.`);
}

/** @param {Game} game */
function showResult(game) {
  const { solution, moves, hintsTaken, givenUp } = game;
  const length = moves.length + 1;
  const hints = hintsTaken === 0 ? "no hints" : counted(hintsTaken, "hint");
  const overPar = length - solution.length;
  const score = overPar > 0 ? `Solved, ${overPar} over par` : "Solved on par!";
  part("verdict").textContent = givenUp ? "Here is one way" : score;
  part("tally").textContent = `${counted(length, "word")}, with ${hints}.`;
  part("tally").hidden = givenUp;
  part("solution").replaceChildren(chain(solution));
  void linkToExplore(game);
}

/**
 * The link keeps rude words out, so it shows only once the server has said which those are.
 * @param {Game} game
 */
async function linkToExplore({ dictionary, begin: from, goal: to }) {
  const link = part("explore-puzzle");
  link.hidden = true;
  const facts = await gameFacts(new AbortController().signal).catch(() => undefined);
  const words = { dictionary, minScore: String(facts?.politeScore ?? "") };
  link.setAttribute("href", addressOf({ ...BLANK_QUERY, ...words, from, to }));
  link.hidden = !facts;
}

/**
 * @param {string} word
 * @param {string} goal Letters that are already the goal's stand out.
 */
function tiles(word, goal) {
  const wanted = letters(goal);
  const row = letters(word).map((letter, at) =>
    html("span", { class: letter === wanted[at] ? "tile placed" : "tile" }, letter),
  );
  return html("div", { class: "tiles", role: "img", "aria-label": word }, ...row);
}
