// Draws a game: its heading, its board, and then either the next turn or the result.

/** @import { Game } from "./game.js" */
import { html, part, setAvailable } from "../common/dom.js";
import { counted, quoted } from "../common/format.js";
import { letters, newLetter } from "../common/letters.js";
import { spoken } from "./dates.js";
import { isOver, lastWord, playedWords } from "./game.js";
import { levelOf } from "./levels.js";
import { showResult } from "./result-view.js";
import { tile } from "./tile.js";

/**
 * Hides the card, and lets it shrink for a new game. During a game it only grows: if Undo shortened the page, the
 * page would scroll, and the button would move from under the pointer.
 */
export function startBoard() {
  part("game").style.minHeight = "";
  part("game").hidden = true;
}

/** @param {Game} game */
export function showGame(game) {
  const { date, begin, goal, solution, moves, rungs } = game;
  const card = part("game");
  card.style.minHeight = isOver(game) || !card.style.minHeight ? "0" : `${card.offsetHeight}px`;
  card.style.setProperty("--letters", String(letters(goal).length));
  const occasion = date ? spoken(date) : "Practice";
  part("game-kind").textContent = `${occasion} · ${levelOf(solution.length)}`;
  part("game-title").textContent = `${begin} to ${goal}`;
  part("game-score").textContent =
    rungs.length > 0
      ? "Only one ladder fits the letters that are shown"
      : `Par is ${counted(solution.length, "word")}, both ends included`;
  part("played").replaceChildren(
    ...playedWords(game).map((word) => html("li", {}, tiles(word, goal))),
  );
  part("blanks").replaceChildren(
    ...rungs.slice(moves.length + 1).map((pattern) => html("li", {}, tiles(pattern, ""))),
  );
  part("goal").replaceChildren(html("span", { class: "unseen" }, "Goal: "), tiles(goal, ""));
  part("goal").hidden = lastWord(game) === goal;
  for (const id of ["tools", "move", "blanks", "turn"]) part(id).hidden = isOver(game);
  part("result").hidden = !isOver(game);
  part("objection").textContent = "";
  card.hidden = false;
  if (isOver(game)) showResult(game);
  else showTurn(game);
}

/**
 * Says why a move or a hint was refused. Any hint that is already shown stays.
 * @param {string} text
 */
export function object(text) {
  part("objection").textContent = text;
  revealTurn();
}

/** Scrolls to the row that is being typed and the messages below it. If not both fit, the row wins. */
export function revealTurn() {
  for (const id of ["turn", "move"]) part(id).scrollIntoView({ block: "nearest" });
}

/**
 * The position of the letter that the hint changes, or -1.
 * @param {Game} game
 */
export function hintedLetter(game) {
  return game.hint && !isWayBack(game) ? newLetter(lastWord(game), game.hint.word) : -1;
}

/** @param {Game} game */
function isWayBack(game) {
  return game.hint !== null && playedWords(game).includes(game.hint.word);
}

/** @param {Game} game */
function showTurn(game) {
  const { hint, moves } = game;
  setAvailable(part("undo"), moves.length > 0);
  setAvailable(part("hint"), !hint?.spelledOut);
  part("hint").textContent = hint ? "Show word" : "Hint";
  part("guidance").classList.toggle("hint", hint !== null);
  part("guidance").textContent = guidance(game);
}

/** @param {Game} game */
function guidance(game) {
  const { hint, rungs, moves } = game;
  if (!hint) {
    const pattern = rungs[moves.length] ?? "";
    const aim = /[^?]/.test(pattern) ? `a word like ${quoted(pattern)}` : "another word";
    return `Change one letter of ${quoted(lastWord(game))} to make ${aim}.`;
  }
  if (isWayBack(game)) return `Undo, back to ${quoted(hint.word)}.`;
  const advice = hint.spelledOut
    ? `Try ${quoted(hint.word)}.`
    : `Change letter ${hintedLetter(game) + 1}.`;
  return `${advice} The goal is ${counted(hint.stepsLeft, "step")} away.`;
}

/**
 * @param {string} word A word, or a pattern in which "?" is an empty tile.
 * @param {string} goal Letters that match this word's are highlighted.
 */
function tiles(word, goal) {
  const wanted = letters(goal);
  const row = letters(word).map((letter, at) => {
    const made = tile(letter.replace("?", ""));
    made.classList.toggle("placed", letter === wanted[at]);
    return made;
  });
  const label = word.replaceAll("?", " blank ");
  return html("div", { class: "tiles", role: "img", "aria-label": label }, ...row);
}
