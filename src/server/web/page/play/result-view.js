// The end of a game: its score, its solution, and a text to share that gives no word away.

/** @import { Game } from "./game.js" */
import { entryOf } from "../common/address.js";
import { chain } from "../common/chain.js";
import { copyButton } from "../common/clipboard.js";
import { part } from "../common/dom.js";
import { counted } from "../common/format.js";
import { setLink } from "../common/navigation.js";
import { BLANK_QUERY } from "../common/query.js";
import { levelOf } from "./levels.js";
import { addressOf } from "./slots.js";

/** @param {Game} game */
export function showResult(game) {
  const { dictionary, avoid, begin, goal, solution, moves, hintsTaken, givenUp } = game;
  const length = moves.length + 1;
  const hints = hintsTaken === 0 ? "no hints" : counted(hintsTaken, "hint");
  const overPar = length - solution.length;
  const score = overPar > 0 ? `Solved, ${overPar} over par` : "Solved on par!";
  const tally = `${counted(length, "word")}, with ${hints}.`;
  part("verdict").textContent = givenUp ? "Here is one way" : score;
  part("tally").textContent = tally;
  part("tally").hidden = givenUp;
  part("solution").replaceChildren(chain(solution));
  part("share").textContent = shareText(
    game,
    givenUp ? ["Given up"] : [score, tally, squares(moves.length, overPar)],
  );
  part("share-action").replaceChildren(copyButton("Copy result", part("share")));
  const query = { ...BLANK_QUERY, dictionary, avoid: avoid.join(", "), from: begin, to: goal };
  setLink(part("explore-puzzle"), entryOf(query));
}

/**
 * A square for each step, yellow for those over par. They say nothing of any letter or position,
 * since with the two ends that can spell the solution.
 * @param {number} steps
 * @param {number} overPar
 */
function squares(steps, overPar) {
  const extra = Math.max(0, overPar);
  return "🟩".repeat(steps - extra) + "🟨".repeat(extra);
}

/**
 * @param {Game} game
 * @param {string[]} score
 */
function shareText({ date, solution, rungs, seed }, score) {
  const [level, isFillIn] = [levelOf(solution.length), rungs.length > 0];
  const title = `Word ladder ${date || `practice, ${level}`}${isFillIn ? ", fill-in" : ""}`;
  const address = addressOf({ name: date || level, isFillIn, ...(seed && { seed }) }, true);
  return [title, ...score, new URL(address, location.href).href].join("\n");
}
