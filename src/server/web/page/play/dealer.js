// Decides which game is open. It follows the address and the picker, finds the slot's saved game or
// fetches a puzzle for it, and notices when a day's puzzle has changed since its game was saved.

/** @import { Game } from "./game.js" */
/** @import { Slot } from "./slots.js" */
import { button, onSinglePress, part } from "../common/dom.js";
import { record, setLink } from "../common/navigation.js";
import { notice } from "../common/notices.js";
import { randomSeed } from "../common/random.js";
import { Task } from "../common/task.js";
import { hasBegun, playableDays, puzzleOfDay } from "./calendar.js";
import { today } from "./dates.js";
import { isOver, isUnderWay, newGame, updated } from "./game.js";
import { isLevel, levelOf } from "./levels.js";
import { noBlanks, noPractice, noSuchDay } from "./no-game.js";
import { Play } from "./play.js";
import { practicePuzzle } from "./practice.js";
import { lastSlot, rememberSlot, SavedGame } from "./saved-games.js";
import { SlotPicker } from "./slot-picker.js";
import { addressOf, slotOf } from "./slots.js";

export class Dealer {
  #choose = (/** @type {Slot} */ slot) => this.#enter(slot, "pushState");
  #picker = new SlotPicker(this.#choose);
  #play = new Play();
  #dealing = new Task(part("puzzle-status"));
  /** Its status is hidden: a saved game opens whether or not the server answers. */
  #checking = new Task(part("check-status"));

  constructor() {
    onSinglePress(part("another"), () => {
      const { solution = [], rungs = [] } = this.#play.game ?? {};
      const slot = { name: levelOf(solution.length), isFillIn: rungs.length > 0 };
      this.#enter(slot, "pushState", (game) => !isOver(game));
    });
  }

  open() {
    const [named, last] = [slotOf(location.hash), lastSlot()];
    // An unfinished game stays open after midnight, until the player asks for today's.
    const isUnfinished = !isLevel(last.name) && isUnderWay(new SavedGame(last).read());
    const { name, isFillIn } = named ?? last;
    const isDaily = named ? name === "today" : !isLevel(name);
    const day = isUnfinished && isFillIn === last.isFillIn ? last.name : today();
    this.#enter(isDaily ? { name: day, isFillIn } : (named ?? last), "replaceState");
  }

  /**
   * @param {Slot} asked
   * @param {"pushState" | "replaceState"} how
   * @param {(game: Game) => boolean} keeps Whether to go on with the saved game.
   */
  #enter(asked, how, keeps = () => true) {
    // A player who follows their own shared link is shown the game that it came from.
    /** @type {Slot} */
    const own = { name: asked.name, isFillIn: asked.isFillIn };
    const slot = new SavedGame(own).read()?.seed === asked.seed ? own : asked;
    const entry = { address: addressOf(slot) };
    record(how, entry);
    setLink(part("play-link"), entry);
    // A plain "#play" opens the remembered slot.
    if (slot.name === today() || (isLevel(slot.name) && !slot.seed)) rememberSlot(slot);
    this.#picker.show(slot);
    this.#dealing.cancel();
    this.#checking.cancel();
    part("puzzle-news").replaceChildren();

    const saved = new SavedGame(slot);
    const game = isLevel(slot.name) || hasBegun(slot.name) ? saved.read() : undefined;
    this.#play.clear(saved);
    if (game && keeps(game)) {
      this.#play.show(game);
      if (!isLevel(slot.name)) this.#checking.run("", (signal) => this.#check(slot, signal));
    } else {
      this.#dealing.run("Setting a puzzle…", (signal) => this.#deal(slot, signal));
    }
  }

  /**
   * @param {Slot} slot
   * @param {AbortSignal} signal
   */
  async #deal(slot, signal) {
    const { name, isFillIn, seed = randomSeed() } = slot;
    const news = part("puzzle-news");
    if (isLevel(name)) {
      const puzzle = await practicePuzzle(name, seed, signal);
      if (puzzle) this.#play.advance({ ...newGame(puzzle, "", isFillIn), seed });
      else news.append(noPractice(slot, this.#choose));
      return;
    }
    const puzzle = await puzzleOfDay(name, signal);
    if (!puzzle) news.append(noSuchDay(slot, await playableDays(signal), this.#choose));
    else if (isFillIn && !puzzle.rungs) news.append(noBlanks(slot, this.#choose));
    // A day's game is not saved until its first turn.
    else this.#play.show(newGame(puzzle, name, isFillIn));
  }

  /**
   * Compares the open game with the puzzle that the calendar has for its day now.
   * @param {Slot} slot
   * @param {AbortSignal} signal
   */
  async #check(slot, signal) {
    const [puzzle, game] = [await puzzleOfDay(slot.name, signal), this.#play.game];
    if (!puzzle || !game) return;
    const fresh = newGame(puzzle, slot.name, slot.isFillIn);
    const same = updated(game, fresh);
    const replace = () => {
      part("puzzle-news").replaceChildren();
      this.#play.restart(fresh);
    };
    if (same) {
      if (JSON.stringify(same) !== JSON.stringify(game)) this.#play.advance(same);
    } else if (game.moves.length === 0 && !game.givenUp) {
      replace();
    } else {
      const text = `It is now ${fresh.begin} to ${fresh.goal}, with a par of ${fresh.solution.length}. Your game below is of the earlier one, and playing the new one replaces it.`;
      const offer = button("Play the new puzzle", replace);
      part("puzzle-news").append(notice("warning", "This day’s puzzle has changed", text, offer));
    }
  }
}
