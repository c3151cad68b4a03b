// What the server says of a position: whether a move is legal, and which is best.

/** @import { Game, Hint } from "./game.js" */
import { call } from "./api.js";
import { counted, quoted } from "./format.js";
import { lastWord } from "./game.js";
import { letters } from "./letters.js";
import { gameFacts } from "./puzzles.js";

/**
 * Why the move is illegal, if it is.
 * @param {Game} game
 * @param {string} word
 * @param {AbortSignal} signal
 */
export async function objectionTo(game, word, signal) {
  const before = lastWord(game);
  const request = { words: [before, word], dictionary: game.dictionary };
  const [fault] = (await call("CheckLadder", request, signal)).faults ?? [];
  if (!fault) return undefined;
  if (fault.reason === "REASON_NOT_LISTED") return `${quoted(word)} is not in the word list.`;

  const [old, now] = [letters(before), letters(word)];
  if (now.length !== old.length) {
    return `${quoted(word)} has ${counted(now.length, "letter")}. It needs ${old.length}.`;
  }
  const changed = now.filter((letter, at) => letter !== old[at]).length;
  if (changed === 0) return `You are already on ${quoted(word)}. Change one letter.`;
  return `${quoted(word)} changes ${changed} letters of ${quoted(before)}. Change only one.`;
}

/**
 * Nothing, if only rude words lead on from here.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Hint | undefined>}
 */
export async function hintFor(game, signal) {
  const { politeScore } = await gameFacts(signal);
  const request = {
    beginWord: lastWord(game),
    endWord: game.goal,
    dictionary: game.dictionary,
    rules: politeScore === undefined ? {} : { minScore: politeScore },
  };
  const { ladder, length } = await call("Solve", request, signal);
  const word = ladder?.words[1];
  return word === undefined ? undefined : { word, stepsLeft: length - 1, spelledOut: false };
}
