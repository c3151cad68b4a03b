// Play: takes the player's turns. Storage holds the game, so no tab undoes what another did.

/** @import { Game } from "./game.js" */
/** @import { Slot } from "./saved-games.js" */
import { byId, onPress, onSinglePress, part } from "../common/dom.js";
import { record, setLink } from "../common/navigation.js";
import { Task } from "../common/task.js";
import { today } from "./dates.js";
import { hintedLetter, object, showGame, startBoard } from "./game-view.js";
import { isOver, isUnderWay, lastWord, newGame, undone, withHint, withMove } from "./game.js";
import { MoveInput } from "./move-input.js";
import { fetchPuzzle, isLevel, levelOf } from "./puzzles.js";
import { hintFor, judge } from "./referee.js";
import { lastSlot, rememberSlot, SavedGame } from "./saved-games.js";
import { addressOfDay, dayOfAddress, SlotPicker } from "./slot-picker.js";

export class Play {
  #picker = new SlotPicker((slot) => this.#enter(slot));
  #input = new MoveInput(() => this.#move());
  #question = byId("give-up-question", HTMLDialogElement);
  #dealing = new Task(part("puzzle-status"));
  /** Any later turn cancels the one that awaits the server, so no control is ever dead. */
  #turn = new Task(part("move-status"));
  #saved = new SavedGame(lastSlot());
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
      if (this.#game) this.#advance({ ...this.#game, givenUp: true });
    });
    onSinglePress(part("another"), () => {
      const name = levelOf(this.#game?.solution.length ?? 0);
      this.#enter({ ...this.#saved.slot, name }, (game) => !isOver(game));
    });
    // Left open, it would block whichever view comes next.
    addEventListener("popstate", () => this.#question.close());
    addEventListener("storage", () => this.#game && this.#catchUp());
  }

  open() {
    const last = lastSlot();
    // A game under way outlasts midnight, until the player asks for today's.
    const goesOn = isLevel(last.name) || isUnderWay(new SavedGame(last).read());
    this.#enter(dayOfAddress(location.hash) ?? (goesOn ? last : { ...last, name: today() }));
  }

  /**
   * @param {Slot} slot
   * @param {(game: Game) => boolean} keeps Whether to go on with the game that is there.
   */
  #enter(slot, keeps = () => true) {
    const isDay = !isLevel(slot.name);
    const isOtherDay = isDay && slot.name !== today();
    const entry = { address: isOtherDay ? addressOfDay(slot) : "#play" };
    record("replaceState", entry);
    setLink(part("play-link"), entry);
    // Another day has an address of its own, so a plain "#play" never comes to mean it.
    if (!isOtherDay) rememberSlot(slot);
    this.#picker.show(slot);
    this.#dealing.cancel();
    this.#dropMoves();
    startBoard();
    [this.#saved, this.#game] = [new SavedGame(slot), undefined];
    const saved = this.#saved.read();
    if (saved && keeps(saved)) {
      this.#show(saved);
      return;
    }
    part("game").hidden = true;
    this.#dealing.run("Setting a puzzle…", async (signal) => {
      const puzzle = await fetchPuzzle(slot.name, signal);
      const game = newGame(puzzle, isDay ? slot.name : "", slot.isFillIn);
      // Until its first turn, a day's puzzle is whatever the server has for it.
      if (isDay) this.#show(game);
      else this.#advance(game);
    });
  }

  #move() {
    const word = this.#input.word;
    this.#input.focus();
    if (word !== "" && word !== this.#entered.at(-1)) this.#entered.push(word);
    this.#judgeNext();
  }

  /** A word that is refused, or that gets no answer, takes those after it along. */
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
      this.#advance(withMove(game, verdict.word));
      part("turn").scrollIntoView({ block: "nearest" });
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

  /** @param {boolean} isByKeyboard Then the focus stays, for the next press. */
  #undo(isByKeyboard) {
    this.#dropMoves();
    if (this.#game) this.#advance(undone(this.#game));
    if (isByKeyboard) part("undo").focus({ preventScroll: true });
  }

  #hint() {
    const game = this.#game;
    if (!game) return;
    this.#entered = [];
    this.#turn.run("Finding a hint…", async (signal) => {
      const hint = game.hint ? { ...game.hint, spelledOut: true } : await hintFor(game, signal);
      if (hint) this.#advance(withHint(game, hint));
      else object("There is no hint from here. Undo a move.");
      part("turn").scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {Game} game */
  #advance(game) {
    if (this.#catchUp()) return;
    this.#saved.write(game);
    this.#show(game);
  }

  /** Shows the game as another tab has left it, if one has. */
  #catchUp() {
    const newer = this.#saved.hasMovedOn && this.#saved.read();
    if (newer) {
      this.#question.close();
      this.#show(newer);
      object("This game has moved on in another tab.");
    }
    return Boolean(newer);
  }

  /** @param {Game} game */
  #show(game) {
    this.#turn.cancel();
    this.#game = game;
    showGame(game);
    this.#input.show(lastWord(game), game.rungs[game.moves.length] ?? "", hintedLetter(game));
    if (isOver(game)) part("verdict").focus();
    else this.#input.focus();
  }
}
