import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  press,
  reload,
  scrollsSideways,
  settled,
  tabTo,
  textOf,
} from "./support/browser.js";
import { ask } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { listedLadders, playedWords, playWords } from "./support/views.js";

const site = sharedSite();
const [MONDAY, TUESDAY, SUNDAY] = ["2027-03-01", "2027-03-02", "2027-03-07"];

function setDate(page, date) {
  return page.clock.setFixedTime(`${date}T12:00Z`);
}

function openGame(t, date, options) {
  return site.open(t, "#play", {
    timezoneId: "UTC",
    prepare: (page) => setDate(page, date),
    ...options,
  });
}

/** The server's own answer to the puzzle on the page. */
async function solve(page) {
  const [beginWord, endWord] = (await textOf(page, "#game-title")).split(" to ");
  const answer = await ask(site.server, "Solve", { beginWord, endWord, dictionary: "en-game-2" });
  return { words: answer.ladder.words, lowestScore: answer.lowestScore };
}

test("the date fixes a familiar puzzle, easy on Monday and hardest on Sunday", async (t) => {
  const monday = await openGame(t, MONDAY);
  assert.equal(await textOf(monday, "#game-kind"), "Monday, March 1 · easy");
  const sunday = await openGame(t, SUNDAY);
  assert.equal(await textOf(sunday, "#game-kind"), "Sunday, March 7 · hard");
  for (const [page, par] of [
    [monday, 4],
    [sunday, 8],
  ]) {
    const { words, lowestScore } = await solve(page);
    assert.equal(words.length, par);
    assert.ok(lowestScore >= 3, words.join(" "));
    assert.match(await textOf(page, "#game-score"), new RegExp(`^Par is ${par} words`));
  }
  // Noon on Sunday in London is already Monday here.
  const elsewhere = await openGame(t, "2027-02-28", { timezoneId: "Pacific/Auckland" });
  assert.equal(await textOf(elsewhere, "#game-title"), await textOf(monday, "#game-title"));
});

test("a game played on par ends with the friendliest solution", async (t) => {
  const page = await openGame(t, TUESDAY, { viewport: { width: 320, height: 640 } });
  const { words } = await solve(page);
  assert.equal(await scrollsSideways(page), false);
  await playWords(page, words[1].toUpperCase(), ...words.slice(2));
  assert.deepEqual(await playedWords(page), words);
  assert.equal(await textOf(page, "#verdict"), "Solved on par!");
  assert.equal(await textOf(page, "#tally"), "5 words, with no hints.");
  assert.equal(await textOf(page, "#solution"), words.join(" "));

  await page.getByRole("link", { name: "Explore it" }).click();
  await page.locator("#answer").waitFor();
  assert.match((await listedLadders(page))[0], new RegExp(`^${words[0]} .* ${words[4]}$`));
});

test("an illegal move is explained and not played, and a detour costs", async (t) => {
  const page = await openGame(t, MONDAY);
  const { words } = await solve(page);
  const [begin] = words;
  const objections = {
    [begin]: `You are already on “${begin}”. Change one letter.`,
    [`${begin.slice(0, 3)}7`]: `“${begin.slice(0, 3)}7” is not in the word list.`,
    [`${begin.slice(0, 2)}77`]: `“${begin.slice(0, 2)}77” changes 2 letters of “${begin}”. Change only one.`,
    "<b>": "“<b>” has 3 letters. It needs 4.",
  };
  for (const [word, objection] of Object.entries(objections)) {
    await playWords(page, word);
    assert.equal(await textOf(page, "#feedback"), objection);
  }
  assert.deepEqual(await playedWords(page), [begin]);
  await playWords(page, words[1], ...words);
  assert.equal(await textOf(page, "#verdict"), "Solved, 2 over par");
});

test("the keyboard alone can undo, and follow hints to the end", async (t) => {
  const page = await openGame(t, MONDAY);
  const { words } = await solve(page);
  const use = async (name) => {
    await tabTo(page, button(page, name));
    await page.keyboard.press("Enter");
    await settled(page);
  };
  await playWords(page, words[1]);
  await use("Undo");
  assert.deepEqual(await playedWords(page), [words[0]]);
  assert.ok(await button(page, "Undo").isDisabled());

  for (const away of ["3 steps", "2 steps", "1 step"]) {
    const before = (await playedWords(page)).at(-1);
    await use("Hint");
    const nudge = await textOf(page, "#feedback");
    await use("Show word");
    const [, word] = /^Try “(.+)”/.exec(await textOf(page, "#feedback"));
    const changed = [...word].findIndex((letter, at) => letter !== before[at]);
    assert.equal(nudge, `Change letter ${changed + 1}. The goal is ${away} away.`);
    await playWords(page, word);
  }
  assert.equal(await textOf(page, ":focus"), "Solved on par!");
  assert.equal(await textOf(page, "#tally"), "4 words, with 6 hints.");
});

test("hints are asked for without rude words", async (t) => {
  const page = await openGame(t, MONDAY);
  const [request] = await Promise.all([page.waitForRequest("**/Solve"), press(page, "Hint")]);
  assert.deepEqual(request.postDataJSON().rules, { minScore: 1 });
});

test("a reload keeps the game, even past midnight, until today's is asked for", async (t) => {
  const page = await openGame(t, MONDAY);
  const { words } = await solve(page);
  await playWords(page, words[1]);
  await press(page, "Hint");
  const hint = await textOf(page, "#feedback");
  await setDate(page, TUESDAY);
  await reload(page);
  assert.deepEqual(await playedWords(page), words.slice(0, 2));
  assert.equal(await textOf(page, "#feedback"), hint);
  await press(page, "Today");
  assert.match(await textOf(page, "#game-kind"), /^Tuesday/);
  assert.equal((await playedWords(page)).length, 1);
});

test("each difficulty has a game of its own, which can be given up", async (t) => {
  const page = await openGame(t, MONDAY);
  const daily = (await solve(page)).words;
  await playWords(page, daily[1]);
  for (const [level, pars] of Object.entries({ Easy: [4, 5], Medium: [6], Hard: [7, 8] })) {
    await press(page, level);
    assert.ok(pars.includes((await solve(page)).words.length), level);
  }
  const { words } = await solve(page);
  await press(page, "Give up");
  await reload(page);
  assert.equal(await textOf(page, "#solution"), words.join(" "));
  await press(page, "Another puzzle");
  assert.equal(await textOf(page, "#game-kind"), "Practice · hard");
  assert.ok(await page.locator("#result").isHidden());
  await press(page, "Today");
  assert.deepEqual(await playedWords(page), daily.slice(0, 2));
});

test("damaged or forbidden storage does not stop a game", async (t) => {
  const page = await openGame(t, MONDAY);
  const { words } = await solve(page);
  await page.evaluate(() => localStorage.setItem("word-ladder.game.today", '{"moves":[7]}'));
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
  await playWords(page, ...words.slice(1));
  assert.equal(await textOf(page, "#verdict"), "Solved on par!");
});

test("a game that names no dictionary is played on en-game, where its par was set", async (t) => {
  const page = await openGame(t, MONDAY);
  const game = {
    date: MONDAY,
    begin: "gray",
    goal: "prey",
    solution: ["gray", "pray", "prey"],
    moves: [],
    hint: null,
    hintsTaken: 0,
    givenUp: false,
  };
  for (const [saved, played] of [
    [game, ["gray"]],
    [{ ...game, dictionary: "en-game-2" }, ["gray", "grey"]],
  ]) {
    const text = JSON.stringify(saved);
    await page.evaluate((value) => localStorage.setItem("word-ladder.game.today", value), text);
    await reload(page);
    await playWords(page, "grey");
    assert.deepEqual(await playedWords(page), played);
  }
});
