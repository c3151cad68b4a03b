// Play: starts or resumes a game, and takes the player's turns.

/** @import { Game } from "./game.js" */
/** @import { Mode } from "./saved-games.js" */
import { onPress, part } from "./dom.js";
import { hintedLetter, say, showGame } from "./game-view.js";
import { isOver, newGame, undone, withHint, withMove } from "./game.js";
import { letters } from "./letters.js";
import { MoveInput } from "./move-input.js";
import { dailyPuzzle, levelOf, randomPuzzle, today } from "./puzzles.js";
import { hintFor, objectionTo } from "./referee.js";
import { modeNamed, savedGame, savedMode, saveGame } from "./saved-games.js";
import { Task } from "./task.js";

export class Play {
  #modeButtons = part("modes").querySelectorAll("button");
  #input = new MoveInput((word) => this.#withGame((game) => this.#move(game, word)));
  #dealing = new Task(part("puzzle-status"));
  #turn = new Task(part("move-status"));
  #mode = savedMode();
  /** @type {Game | undefined} */
  #game;

  constructor() {
    for (const button of this.#modeButtons) {
      onPress(button, () => this.#resume(modeNamed(button.value)));
    }
    /** @type {Record<string, (game: Game) => void>} */
    const actions = {
      undo: (game) => this.#undo(game),
      hint: (game) => this.#hint(game),
      "give-up": (game) => this.#advance({ ...game, givenUp: true }),
      another: (game) => this.#deal(levelOf(game.solution.length)),
    };
    for (const [id, action] of Object.entries(actions)) {
      onPress(part(id), () => this.#withGame(action));
    }
  }

  open() {
    const game = savedGame(this.#mode);
    // A game under way outlasts midnight, until the player asks for today's.
    if (game && game.moves.length > 0 && !isOver(game)) this.#begin(this.#mode, game);
    else this.#resume(this.#mode);
  }

  /** @param {Mode} mode */
  #resume(mode) {
    const game = savedGame(mode);
    if (game && (mode !== "today" || game.date === today())) this.#begin(mode, game);
    else this.#deal(mode);
  }

  /** @param {Mode} mode */
  #deal(mode) {
    this.#enter(mode);
    this.#game = undefined;
    part("game").hidden = true;
    this.#dealing.run("Setting a puzzle…", async (signal) => {
      const date = mode === "today" ? today() : "";
      const puzzle = mode === "today" ? dailyPuzzle(date, signal) : randomPuzzle(mode, signal);
      this.#begin(mode, newGame(await puzzle, date));
    });
  }

  /**
   * @param {Mode} mode
   * @param {Game} game
   */
  #begin(mode, game) {
    this.#enter(mode);
    this.#input.clear();
    this.#advance(game);
  }

  /** @param {Mode} mode */
  #enter(mode) {
    this.#mode = mode;
    this.#dealing.cancel();
    this.#turn.cancel();
    for (const button of this.#modeButtons) {
      button.setAttribute("aria-pressed", String(button.value === mode));
    }
  }

  /**
   * @param {Game} game
   * @param {string} word
   */
  #move(game, word) {
    this.#turn.run("Checking…", async (signal) => {
      const objection = await objectionTo(game, word, signal);
      if (objection) {
        say("illegal", objection);
        this.#input.focus();
        return;
      }
      // The player may have begun the next word already.
      if (this.#input.word === word) this.#input.clear();
      this.#advance(withMove(game, word));
    });
  }

  /** @param {Game} game */
  #undo(game) {
    this.#input.clear();
    this.#advance(undone(game));
  }

  /** @param {Game} game */
  #hint(game) {
    if (game.hint) {
      this.#advance(withHint(game, { ...game.hint, spelledOut: true }));
      return;
    }
    this.#turn.run("Finding a hint…", async (signal) => {
      const hint = await hintFor(game, signal);
      if (hint) this.#advance(withHint(game, hint));
      else say("hint", "There is no hint from here. Undo a move.");
    });
  }

  /** @param {Game} game */
  #advance(game) {
    this.#turn.cancel();
    this.#game = game;
    saveGame(this.#mode, game);
    showGame(game);
    this.#input.show(letters(game.goal).length, hintedLetter(game));
    if (isOver(game)) part("verdict").focus();
    else this.#input.focus();
  }

  /** @param {(game: Game) => void} action Dropped while the last turn awaits the server. */
  #withGame(action) {
    if (this.#game && !this.#turn.busy) action(this.#game);
  }
}
