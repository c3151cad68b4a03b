// The end of a game: its score, its solution, and a text to share that gives no word away.

/** @import { Game } from "./game.js" */
import { entryOf } from "../common/address.js";
import { chain } from "../common/chain.js";
import { copyButton } from "../common/clipboard.js";
import { part } from "../common/dom.js";
import { counted } from "../common/format.js";
import { letters } from "../common/letters.js";
import { setLink } from "../common/navigation.js";
import { BLANK_QUERY } from "../common/query.js";
import { playedWords } from "./game.js";
import { levelOf } from "./puzzles.js";
import { addressOfDay } from "./slot-picker.js";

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
  part("share").textContent = shareText(game, givenUp ? ["Given up"] : [score, tally]);
  part("share-action").replaceChildren(copyButton("Copy result", part("share")));
  const query = { ...BLANK_QUERY, dictionary, avoid: avoid.join(", "), from: begin, to: goal };
  setLink(part("explore-puzzle"), entryOf(query));
}

/**
 * Each word is a row of squares, green where it has the goal's letter.
 * @param {Game} game
 * @param {string[]} score
 */
function shareText(game, score) {
  const [slot, goal] = [{ name: game.date, isFillIn: game.rungs.length > 0 }, letters(game.goal)];
  const rows = playedWords(game).map((word) =>
    letters(word)
      .map((letter, at) => (letter === goal[at] ? "🟩" : "⬜"))
      .join(""),
  );
  const occasion = game.date || `practice, ${levelOf(game.solution.length)}`;
  const title = `Word ladder ${occasion}${slot.isFillIn ? ", fill-in" : ""}`;
  const link = new URL(game.date ? addressOfDay(slot) : "#play", location.href).href;
  return [title, ...score, ...rows, link].join("\n");
}
