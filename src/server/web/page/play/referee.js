// Asks the server whether a move is legal, and which move is best.

/** @import { Game, Hint } from "./game.js" */
import { call, CallError } from "../common/api.js";
import { factsOf, loadDictionaries, nameOf } from "../common/dictionaries.js";
import { counted, quoted } from "../common/format.js";
import { changes, letters } from "../common/letters.js";
import { rowOf, shownIn } from "./blanks.js";
import { lastWord, playedWords } from "./game.js";

/**
 * @param {Game} game
 * @param {string} typed
 * @param {AbortSignal} signal
 * @returns {Promise<{ word: string } | { objection: string }>} A legal word as the list spells it.
 */
export async function judge(game, typed, signal) {
  const [before, shown] = [lastWord(game), shownIn(game.rungs[game.moves.length] ?? "")];
  const check = (/** @type {string} */ word) => {
    const request = { words: [before, word], rules: { avoid: game.avoid } };
    return withGameDictionary(game, (dictionary) =>
      call("CheckLadder", { ...request, dictionary }, signal),
    );
  };
  // Folding can change the number of letters, so shown ones are put in after it. With none, the
  // two calls need not wait for each other.
  const [spelt, checked] = await Promise.all([
    listedSpelling(game, typed, signal),
    shown.some(Boolean) ? undefined : check(typed),
  ]);
  const row = rowOf(spelt, shown);
  if (!checked && row.includes("")) return { objection: "Type a letter for every blank." };
  const word = row.join("");
  const [fault] = (checked ?? (await check(word))).faults ?? [];
  if (fault?.excluded) return { objection: `${quoted(word)} is not allowed in this puzzle.` };
  if (fault?.reason === "REASON_NOT_LISTED") {
    return { objection: `${quoted(word)} is not in the word list.` };
  }
  if (fault) return { objection: whyNoStep(before, word) };
  const objection = objectionToStep(game, word);
  return objection ? { objection } : { word };
}

/**
 * The hint for the present position, or nothing if every way to the goal needs a rude or hidden
 * word.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<Hint | undefined>}
 */
export async function hintFor(game, signal) {
  const played = playedWords(game);
  const [, ...ahead] = await bestWayOn(game, signal);
  // No word may be played twice, so if the best way passes a played word, the hint is to undo to
  // it.
  const wayBack = ahead.findLast((word) => played.includes(word));
  const word = wayBack ?? ahead[0];
  return word ? { word, stepsLeft: ahead.length, spelledOut: word === wayBack } : undefined;
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 * @returns {Promise<string[]>} The best ladder on from the last word played, which is its first
 *   word.
 */
async function bestWayOn(game, signal) {
  if (game.rungs.length > 0) {
    // Only the solution fits the blanks.
    const played = playedWords(game);
    const wrong = played.findIndex((word, at) => word !== game.solution[at]);
    if (wrong < 0) return game.solution.slice(game.moves.length);
    return [lastWord(game), game.solution[wrong - 1] ?? game.begin];
  }
  await loadDictionaries(signal);
  const minScore = factsOf(game.dictionary)?.politeScore;
  const request = {
    beginWord: lastWord(game),
    endWord: game.goal,
    rules: {
      avoid: [...game.avoid, ...game.hidden],
      allowUnlistedEnd: true,
      ...(minScore !== undefined && { minScore }),
    },
  };
  const answer = await withGameDictionary(game, (dictionary) =>
    call("Solve", { ...request, dictionary }, signal),
  );
  return answer.ladder?.words ?? [];
}

/**
 * @param {string} before
 * @param {string} word
 */
function whyNoStep(before, word) {
  const [needed, size] = [letters(before).length, letters(word).length];
  if (size !== needed) return `${quoted(word)} has ${counted(size, "letter")}. It needs ${needed}.`;
  const changed = changes(before, word);
  if (changed <= 1) return `You are already on ${quoted(before)}. Change one letter.`;
  return `${quoted(word)} changes ${changed} letters of ${quoted(before)}. Change only one.`;
}

/**
 * Checks what the server does not: that the word is not a repeat, and that it fits the blanks.
 * @param {Game} game
 * @param {string} word
 */
function objectionToStep(game, word) {
  if (playedWords(game).includes(word)) {
    return `You have used ${quoted(word)} already. Undo to go back to it.`;
  }
  const [pattern, played] = [letters(game.rungs[game.moves.length] ?? ""), letters(word)];
  const clash = pattern.findIndex((letter, at) => letter !== "?" && letter !== played[at]);
  if (clash >= 0) return `Letter ${clash + 1} of this rung is ${quoted(pattern[clash] ?? "")}.`;
  if (game.moves.length + 1 === game.rungs.length && changes(word, game.goal) !== 1) {
    return `This is the last rung, and ${quoted(word)} is not one step from ${quoted(game.goal)}.`;
  }
  return undefined;
}

/**
 * The word as the game's dictionary spells it. One that ignores accents has "cafe" for "café".
 * Text that is no word at all comes back as it is.
 * @param {Game} game
 * @param {string} word
 * @param {AbortSignal} signal
 */
async function listedSpelling(game, word, signal) {
  const answer = await withGameDictionary(game, (dictionary) =>
    call("Neighbors", { word, dictionary }, signal),
  ).catch((error) => {
    if (!(error instanceof CallError && error.field === "word")) throw error;
  });
  return answer?.word ?? word;
}

/**
 * Makes a call with the game's dictionary. A saved game may name a version of it that the server no
 * longer has, and then goes on with the present version.
 * @template Answer
 * @param {Game} game
 * @param {(dictionary: string) => Promise<Answer>} ask
 */
async function withGameDictionary({ dictionary }, ask) {
  try {
    return await ask(dictionary);
  } catch (error) {
    if (!(error instanceof CallError && error.reason === "DICTIONARY_CHANGED")) throw error;
    return ask(nameOf(dictionary));
  }
}
