// Handles the player's moves, hints and undos. The saved game is checked before each change,
// so that no tab overwrites what another did.

/** @import { Game } from "./game.js" */
/** @import { SavedGame } from "./saved-games.js" */
import { byId, onPress, onSinglePress, part } from "../common/dom.js";
import { Task } from "../common/task.js";
import { hintedLetter, object, revealTurn, showGame, startBoard } from "./game-view.js";
import { isOver, lastWord, undone, withHint, withMove } from "./game.js";
import { MoveInput } from "./move-input.js";
import { hintFor, judge } from "./referee.js";

export class Play {
  #input = new MoveInput(() => this.#move());
  #question = byId("give-up-question", HTMLDialogElement);
  /**
   * The move or hint that awaits the server. A later one cancels it, so the controls always work.
   */
  #turn = new Task(part("move-status"));
  /** @type {SavedGame | undefined} */
  #saved;
  /** @type {Game | undefined} */
  #game;
  /** Words that were entered and are not yet judged, oldest first. @type {string[]} */
  #entered = [];

  constructor() {
    onPress(part("undo"), (event) => this.#undo(event.detail === 0));
    onSinglePress(part("hint"), () => this.#hint());
    onPress(part("give-up"), () => this.#question.showModal());
    onSinglePress(part("keep-playing"), () => this.#question.close());
    onSinglePress(part("show-solution"), () => {
      this.#question.close();
      if (this.#game) this.advance({ ...this.#game, givenUp: true });
    });
    // The dialog is modal, so if it stayed open it would block the next view.
    addEventListener("popstate", () => this.#question.close());
    // A phone's keyboard takes away the lower part of the screen.
    visualViewport?.addEventListener("resize", () => this.#input.hasFocus && revealTurn());
    part("move").addEventListener("input", revealTurn);
    addEventListener("storage", () => this.#game && this.#catchUp());
  }

  get game() {
    return this.#game;
  }

  /**
   * Puts the board away until `show` or `advance` is given a game.
   * @param {SavedGame} saved Where that game is kept.
   */
  clear(saved) {
    this.#dropMoves();
    startBoard();
    [this.#saved, this.#game] = [saved, undefined];
  }

  /** @param {Game} game It takes the place of the saved one. */
  restart(game) {
    this.#dropMoves();
    startBoard();
    this.advance(game);
  }

  #move() {
    const word = this.#input.word;
    this.#input.focus();
    if (word !== "" && word !== this.#entered.at(-1)) this.#entered.push(word);
    this.#judgeNext();
  }

  /**
   * Checks the oldest entered word. If it is illegal or the call fails, the later ones are dropped.
   */
  #judgeNext() {
    const [game, [word]] = [this.#game, this.#entered];
    this.#turn.cancel();
    if (!game || isOver(game) || word === undefined) return;
    const check = async (/** @type {AbortSignal} */ signal) => {
      const verdict = await judge(game, word, signal).catch((error) => {
        if (!signal.aborted) this.#entered = [];
        throw error;
      });
      this.#entered = "objection" in verdict ? [] : this.#entered.slice(1);
      if ("objection" in verdict) {
        object(verdict.objection);
        return;
      }
      // The player may have begun the next word already.
      if (this.#input.word === word) this.#input.clear();
      this.advance(withMove(game, verdict.word));
      revealTurn();
      this.#judgeNext();
    };
    this.#turn.run("Checking…", check, () => {
      this.#entered.pop();
      this.#move();
    });
  }

  #dropMoves() {
    this.#entered = [];
    this.#turn.cancel();
    this.#input.clear();
  }

  /** @param {boolean} isByKeyboard If true, the focus stays on Undo, so it can be pressed again. */
  #undo(isByKeyboard) {
    this.#dropMoves();
    if (this.#game) this.advance(undone(this.#game));
    if (isByKeyboard) part("undo").focus({ preventScroll: true });
  }

  #hint() {
    const game = this.#game;
    if (!game) return;
    this.#entered = [];
    this.#turn.run("Finding a hint…", async (signal) => {
      const hint = game.hint ? { ...game.hint, spelledOut: true } : await hintFor(game, signal);
      if (hint) this.advance(withHint(game, hint));
      else object("There is no hint from here. Undo a move.");
      revealTurn();
    });
  }

  /**
   * Saves the game and shows it.
   * @param {Game} game
   */
  advance(game) {
    if (this.#catchUp()) return;
    this.#saved?.write(game);
    this.show(game);
  }

  /** If another tab has changed the saved game, shows that version and returns true. */
  #catchUp() {
    const newer = this.#saved?.hasMovedOn && this.#saved.read();
    if (newer) {
      this.#question.close();
      this.show(newer);
      object("This game has moved on in another tab.");
    }
    return Boolean(newer);
  }

  /** @param {Game} game */
  show(game) {
    this.#turn.cancel();
    this.#game = game;
    showGame(game);
    this.#input.show(lastWord(game), game.rungs[game.moves.length] ?? "", hintedLetter(game));
    if (isOver(game)) part("verdict").focus();
    else this.#input.focus();
  }
}
