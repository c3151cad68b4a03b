// Play: handles the player's moves, hints and undos. The saved game is checked before each change,
// so that no tab overwrites what another did.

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
  /**
   * The move or hint that awaits the server. A later one cancels it, so the controls always work.
   */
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
    // The dialog is modal, so if it stayed open it would block the next view.
    addEventListener("popstate", () => this.#question.close());
    addEventListener("storage", () => this.#game && this.#catchUp());
  }

  open() {
    const last = lastSlot();
    // An unfinished game stays open after midnight, until the player asks for today's.
    const goesOn = isLevel(last.name) || isUnderWay(new SavedGame(last).read());
    this.#enter(dayOfAddress(location.hash) ?? (goesOn ? last : { ...last, name: today() }));
  }

  /**
   * Opens the saved game of a day or a level, or else fetches a puzzle for it.
   * @param {Slot} slot
   * @param {(game: Game) => boolean} keeps Whether to go on with the saved game.
   */
  #enter(slot, keeps = () => true) {
    const isDay = !isLevel(slot.name);
    const isOtherDay = isDay && slot.name !== today();
    const entry = { address: isOtherDay ? addressOfDay(slot) : "#play" };
    record("replaceState", entry);
    setLink(part("play-link"), entry);
    // A plain "#play" opens the remembered slot. Days other than today have their own addresses.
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
      // A day's game is not saved until its first turn, so until then it follows the server's
      // calendar.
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

  /** @param {boolean} isByKeyboard If true, the focus stays on Undo, so it can be pressed again. */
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

  /** If another tab has changed the saved game, shows that version and returns true. */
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
