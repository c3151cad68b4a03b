import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  multiClick,
  openTab,
  press,
  reload,
  settled,
  textOf,
  travel,
} from "./support/browser.js";
import { detour, MONDAY, openGame, setDate, solutionOf, TUESDAY } from "./support/games.js";
import { sharedSite } from "./support/site.js";
import { playedWords, playWords } from "./support/views.js";

const site = sharedSite();
const MONDAY_KEY = `word-ladder.game.${MONDAY}`;

async function reloadWith(page, stored) {
  await page.evaluate(
    (items) => items.forEach(([key, text]) => localStorage.setItem(`word-ladder.${key}`, text)),
    Object.entries(stored),
  );
  // The address that those releases gave to the game that was open.
  await page.evaluate(() => history.replaceState(null, "", "#play"));
  await reload(page);
}

test("each level has a game of its own, which Another puzzle does not replace", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const kept = {};
  for (const level of ["Easy", "Medium", "Hard"]) {
    await press(page, level);
    assert.equal(await textOf(page, "#game-kind"), `Practice · ${level.toLowerCase()}`);
    kept[level] = await playedWords(page);
  }
  await press(page, "Easy");
  kept.Easy.push(await detour(site, kept.Easy));
  await playWords(page, kept.Easy[1]);
  await press(page, "Today");
  await playWords(page, ...(await solutionOf(site, MONDAY)).slice(1));
  await press(page, "Another puzzle");
  assert.deepEqual(await playedWords(page), kept.Easy);
  await press(page, "Hard");
  await reload(page);
  assert.deepEqual(await playedWords(page), kept.Hard);
  await press(page, "Give up");
  await press(page, "Show the solution");
  await press(page, "Another puzzle");
  assert.ok(await page.locator("#result").isHidden());
  await press(page, "Today");
  assert.equal(await textOf(page, "#verdict"), "Solved on par!");
});

test("an older tab follows a newer one, and cannot undo it even if it missed the news", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  await playWords(page, words[1]);
  const [told, untold] = [await page.context().newPage(), await page.context().newPage()];
  await untold.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  for (const tab of [told, untold]) {
    await setDate(tab, MONDAY);
    await tab.goto(page.url());
    await settled(tab);
  }
  await playWords(page, ...words.slice(2));
  await told.getByText("Solved on par!", { exact: true }).waitFor();
  // A write reaches each tab's copy of the storage in its own time.
  await untold.waitForFunction(
    ([key, text]) => localStorage.getItem(key) === text,
    [MONDAY_KEY, await page.evaluate((key) => localStorage.getItem(key), MONDAY_KEY)],
  );
  await press(untold, "Undo");
  assert.deepEqual(await playedWords(untold), words);
  await reload(page);
  assert.deepEqual(await playedWords(page), words);
});

test("a game outlasts midnight under its own date, and stays among the past days", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  await playWords(page, words[1]);
  await press(page, "Hint");
  const hint = await textOf(page, "#guidance");
  await setDate(page, TUESDAY);
  await reload(page);
  assert.deepEqual(await playedWords(page), words.slice(0, 2));
  assert.equal(await button(page, "Today").getAttribute("aria-pressed"), "false");
  await press(page, "Today");
  assert.match(await textOf(page, "#game-kind"), /^Tuesday/);
  await playWords(page, (await solutionOf(site, TUESDAY))[1]);
  await page.getByText("Past days").click();
  await press(page, "Monday, March 4 under way");
  assert.deepEqual(
    [await playedWords(page), await textOf(page, "#guidance")],
    [words.slice(0, 2), hint],
  );
});

test("giving up asks first, and a double click takes one hint", async (t) => {
  const page = await openGame(site, t, MONDAY);
  await multiClick(page, button(page, "Hint"), 2);
  assert.match(await textOf(page, "#guidance"), /^Change letter/);
  await multiClick(page, button(page, "Give up"), 2);
  assert.equal(await textOf(page, "dialog h2"), "Give up?");
  await press(page, "Keep playing");
  await reload(page);
  assert.ok(await page.locator("#result").isHidden());
  await press(page, "Give up");
  await press(page, "Show the solution");
  await reload(page);
  assert.equal(await textOf(page, "#solution"), (await solutionOf(site, MONDAY)).join(" "));
});

// Players have these in their browsers. If a test of them fails, mend the code and not the text.
const FIRST_FORMAT = `"begin":"pray","goal":"tree","solution":["pray","prey","trey","tree"],"moves":["gray"],"hint":{"word":"pray","stepsLeft":4,"spelledOut":true},"hintsTaken":2,"givenUp":false}`;
const SECOND_FORMAT = `{"date":"2024-03-04","dictionary":"en-game-2","avoid":["core"],"hidden":["word"],"rungs":["??r?","?a??","w???"],"begin":"cold","goal":"warm","solution":["cold","cord","card","ward","warm"],"moves":["cord"],"hint":{"word":"card","stepsLeft":3,"spelledOut":false},"hintsTaken":1,"givenUp":false}`;

test("games of the first stored format open whole, on the words that their par was set on", async (t) => {
  const page = await openGame(site, t, TUESDAY);
  const stored = {
    mode: "today",
    "game.today": `{"date":"${MONDAY}",${FIRST_FORMAT}`,
    "game.hard": `{"date":"",${FIRST_FORMAT}`,
  };
  await reloadWith(page, stored);
  for (const kind of [/^Monday/, /^Practice/]) {
    assert.match(await textOf(page, "#game-kind"), kind);
    assert.equal(await textOf(page, "#guidance"), "Undo, back to “pray”.");
    await playWords(page, "grey");
    assert.equal(await textOf(page, "#objection"), "“grey” is not in the word list.");
    await playWords(page, "grab");
    await reload(page);
    assert.deepEqual(await playedWords(page), ["pray", "gray", "grab"]);
    await press(page, "Hard");
  }
});

test("a game of the second stored format opens whole, and is saved with every field", async (t) => {
  const page = await openGame(site, t, TUESDAY);
  const slot = `${MONDAY}.fill-in`;
  await reloadWith(page, { mode: slot, [`game.${slot}`]: SECOND_FORMAT });
  assert.match(await textOf(page, "#game-kind"), /^Monday/);
  assert.equal(await textOf(page, "#guidance"), "Change letter 2. The goal is 3 steps away.");
  await playWords(page, "core");
  assert.equal(await textOf(page, "#objection"), "“core” is not allowed in this puzzle.");
  await playWords(page, "corn");
  assert.equal(await textOf(page, "#objection"), "Letter 2 of this rung is “a”.");
  await playWords(page, "card", "ward");
  assert.equal(await textOf(page, "#tally"), "5 words, with 1 hint.");
  const saved = await page.evaluate((key) => localStorage.getItem(key), `${MONDAY_KEY}.fill-in`);
  const moves = ["cord", "card", "ward", "warm"];
  assert.deepEqual(JSON.parse(saved), { ...JSON.parse(SECOND_FORMAT), moves, hint: null });
});

test("a game goes on when the server no longer has the words of its pin", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  await playWords(page, words[1]);
  await page.evaluate(
    (key) =>
      localStorage.setItem(key, localStorage.getItem(key).replace(/@\w+/, "@0123456789abcdef")),
    MONDAY_KEY,
  );
  await reload(page);
  await playWords(page, ...words.slice(2));
  assert.deepEqual(await playedWords(page), words);
});

test("damaged or forbidden storage does not stop a game", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  await page.evaluate((key) => localStorage.setItem(key, '{"moves":[7]}'), MONDAY_KEY);
  await reload(page);
  assert.deepEqual(await playedWords(page), [words[0]]);

  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("forbidden", "SecurityError");
      },
    }),
  );
  await reload(page);
  await playWords(page, words[1]);
  await press(page, "Easy");
  await press(page, "Today");
  await playWords(page, ...words.slice(2));
  assert.equal(await textOf(page, "#verdict"), "Solved on par!");
});

test("Back leaves no question open, and returns from another day to today", async (t) => {
  const page = await openGame(site, t, TUESDAY);
  await page.evaluate((day) => (location.hash = `#play?day=${day}`), MONDAY);
  await page.getByText("Monday, March 4 ·").waitFor();
  await press(page, "Hint");
  await press(page, "Give up");
  await travel(page, -1);
  assert.match(await textOf(page, "#game-kind"), /^Tuesday/);
  assert.ok(await page.locator("dialog").isHidden());
});

test("each tab's address says which game it has, and Back goes through the games", async (t) => {
  const daily = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  await playWords(daily, words[1]);
  const other = await openTab(daily, "#play");
  assert.equal(await other.locator(":focus").getAttribute("id"), "move-word");
  await press(other, "Easy");
  await reload(daily);
  assert.deepEqual(await playedWords(daily), words.slice(0, 2));
  await reload(other);
  assert.equal(await textOf(other, "#game-kind"), "Practice · easy");

  await press(other, "Today");
  for (const kind of [/^Practice/, /^Monday/]) {
    await travel(other, -1);
    assert.match(await textOf(other, "#game-kind"), kind);
  }
});

test("a practice result links to its own puzzle, which replaces nobody's game", async (t) => {
  const [page, friend] = [await openGame(site, t, MONDAY), await openGame(site, t, TUESDAY)];
  for (const player of [page, friend]) await press(player, "Medium");
  const [title, own] = [await textOf(page, "#game-title"), await textOf(friend, "#game-title")];
  await press(page, "Give up");
  await press(page, "Show the solution");
  const link = (await textOf(page, "#share")).split("\n").at(-1);
  assert.equal(await textOf(await openTab(page, link), "#verdict"), "Here is one way");
  const shared = await openTab(friend, link);
  assert.equal(await textOf(shared, "#game-title"), title);
  await press(shared, "Medium");
  assert.equal(await textOf(shared, "#game-title"), own);
});
