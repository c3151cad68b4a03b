import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  follow,
  isInView,
  multiClick,
  openTab,
  PHONE,
  press,
  pressByKeyboard,
  scrollsSideways,
  stopTimers,
  textOf,
} from "./support/browser.js";
import { detour, MONDAY, openGame, solutionOf, SUNDAY, TUESDAY } from "./support/games.js";
import { ask, BINARY, folderFor, serverFor } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { listedLadders, playedWords, playWords } from "./support/views.js";

const site = sharedSite();

test("today's puzzle is the server's, by the player's own date", async (t) => {
  const days = [
    [await openGame(site, t, MONDAY), MONDAY, "Monday, March 4 · easy"],
    [await openGame(site, t, SUNDAY), SUNDAY, "Sunday, March 10 · hard"],
    // Noon on Sunday in London is already Monday here.
    [
      await openGame(site, t, "2024-03-03", { timezoneId: "Pacific/Auckland" }),
      MONDAY,
      "Monday, March 4 · easy",
    ],
  ];
  for (const [page, date, kind] of days) {
    const words = await solutionOf(site, date);
    assert.equal(await textOf(page, "#game-kind"), kind);
    assert.equal(await textOf(page, "#game-title"), `${words[0]} to ${words.at(-1)}`);
    assert.match(await textOf(page, "#game-score"), new RegExp(`^Par is ${words.length} words`));
  }
});

test("a game played on par ends with its solution, and a result that has no word of it", async (t) => {
  const page = await openGame(site, t, TUESDAY, {
    ...PHONE,
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const words = await solutionOf(site, TUESDAY);
  assert.equal(await scrollsSideways(page), false);
  await playWords(page, words[1].toUpperCase(), ...words.slice(2));
  assert.deepEqual(await playedWords(page), words);
  assert.equal(await textOf(page, "#verdict"), "Solved on par!");
  assert.equal(await textOf(page, "#tally"), "5 words, with no hints.");
  assert.equal(await textOf(page, "#solution"), words.join(" "));

  await stopTimers(page);
  await press(page, "Copy result");
  await page.getByText("Copied").waitFor();
  const result = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(result, /^Word ladder 2024-03-05\nSolved on par!\n.*\n🟩{4}\nhttp\S+$/u);
  assert.deepEqual(
    words.filter((word) => result.includes(word)),
    [],
  );
  const shared = await openGame(site, t, SUNDAY, {
    address: new URL(result.split("\n").at(-1)).hash,
  });
  assert.deepEqual(await playedWords(shared), [words[0]]);

  await follow(page, "Explore it");
  assert.match((await listedLadders(page))[0], new RegExp(`^${words[0]} .* ${words[4]}$`));
});

test("an illegal move is explained and not played, and the hint stays", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const [begin, word] = await solutionOf(site, MONDAY);
  await playWords(page, word);
  await press(page, "Hint");
  await press(page, "Show word");
  const hint = await textOf(page, "#guidance");
  const objections = {
    [word]: `You are already on “${word}”. Change one letter.`,
    [begin]: `You have used “${begin}” already. Undo to go back to it.`,
    [`${word}s`]: `“${word}s” has 5 letters. It needs 4.`,
    [`${word.slice(0, 3)}7`]: `“${word.slice(0, 3)}7” is not in the word list.`,
    [`${word.slice(0, 2)}77`]: `“${word.slice(0, 2)}77” changes 2 letters of “${word}”. Change only one.`,
    "<b>": "“<b>” has 3 letters. It needs 4.",
  };
  for (const [typed, objection] of Object.entries(objections)) {
    await playWords(page, typed);
    assert.deepEqual(
      [await textOf(page, "#objection"), await textOf(page, "#guidance")],
      [objection, hint],
    );
  }
  assert.deepEqual(await playedWords(page), [begin, word]);
});

test("the keyboard alone can undo, and follow hints to the end", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  await playWords(page, words[1], words[2]);
  await pressByKeyboard(page, button(page, "Undo"));
  await page.keyboard.press("Enter");
  assert.deepEqual(await playedWords(page), [words[0]]);
  assert.ok(await button(page, "Undo").isDisabled());

  for (const away of ["3 steps", "2 steps", "1 step"]) {
    const before = (await playedWords(page)).at(-1);
    await pressByKeyboard(page, button(page, "Hint"));
    const nudge = await textOf(page, "#guidance");
    await pressByKeyboard(page, button(page, "Show word"));
    const [, word] = /^Try “(.+)”/.exec(await textOf(page, "#guidance"));
    const changed = [...word].findIndex((letter, at) => letter !== before[at]);
    assert.equal(nudge, `Change letter ${changed + 1}. The goal is ${away} away.`);
    await playWords(page, word);
  }
  assert.equal(await textOf(page, ":focus"), "Solved on par!");
  assert.equal(await textOf(page, "#tally"), "4 words, with 6 hints.");
});

test("a tapped tile takes the next letter, and a whole word can still be typed", async (t) => {
  const page = await openGame(site, t, TUESDAY, PHONE);
  const words = await solutionOf(site, TUESDAY);
  const tap = async (tile) => {
    const { x, y } = await page.locator(`#move-tiles ${tile}`).boundingBox();
    await page.touchscreen.tap(x + 15, y + 15);
  };
  for (const [at, word] of words.slice(1, 3).entries()) {
    await press(page, "Hint");
    await tap(".hinted");
    await playWords(
      page,
      [...word].find((letter, place) => letter !== words[at][place]),
    );
  }
  await tap(":nth-child(3)");
  await playWords(page, words[3]);
  assert.deepEqual(await playedWords(page), words.slice(0, 4));
});

test("far down a long ladder the reason is in view, and Undo stays under the finger", async (t) => {
  const page = await openGame(site, t, SUNDAY, PHONE);
  const solution = await solutionOf(site, SUNDAY);
  const played = [solution[0]];
  while (played.length < 9) played.push(await detour(site, played, solution));
  await playWords(page, ...played.slice(1));
  await page.evaluate(() => scrollTo(0, 0));
  await playWords(page, "zzzz");
  assert.ok((await isInView(page, "#objection")) && (await isInView(page, "#move")));
  await page.route("**/CheckLadder", (route) => route.abort(), { times: 1 });
  await playWords(page, "zzzz");
  assert.ok(await isInView(page, "#move-status .notice"));

  await multiClick(page, button(page, "Undo"), 7);
  assert.deepEqual(await playedWords(page), played.slice(0, 2));
});

test("a fill-in game shows the server's letters, and takes only words that fit them", async (t) => {
  const page = await openGame(site, t, MONDAY, PHONE);
  let day;
  // A day whose first rung shows a letter, and can be filled wrongly in both ways.
  for (let number = 1; !day; number++) {
    const date = new Date(Date.UTC(2024, 0, number)).toISOString().slice(0, 10);
    const puzzle = await ask(site.server, "DailyPuzzle", { date });
    const { neighbors } = await ask(site.server, "Neighbors", {
      word: puzzle.beginWord,
      dictionary: "en-game-2",
    });
    const fits = (word) => new RegExp(puzzle.rungs[0].replaceAll("?", ".")).test(word);
    const others = neighbors
      .map(({ word }) => word)
      .filter((word) => word !== puzzle.solution.words[1]);
    const [misfit, deadEnd] = [others.find((word) => !fits(word)), others.find(fits)];
    if (misfit && deadEnd) day = { ...puzzle, misfit, deadEnd };
  }
  await pressByKeyboard(page, page.getByText("Past days"));
  await page.getByLabel("An earlier day").fill(day.date);
  await press(page, "Open");
  await pressByKeyboard(page, page.getByLabel("Fill in blanks"), "Space");
  const shown = await page.locator("#move-tiles, #blanks li").allTextContents();
  assert.deepEqual(
    shown,
    day.rungs.map((rung) => rung.replaceAll("?", "")),
  );
  assert.equal(await scrollsSideways(page), false);

  await playWords(page, day.misfit);
  assert.match(await textOf(page, "#objection"), /^Letter \d of this rung is/);
  await playWords(page, day.deadEnd);
  await press(page, "Hint");
  assert.equal(await textOf(page, "#guidance"), `Undo, back to “${day.beginWord}”.`);
  await press(page, "Undo");
  await playWords(page, ...day.solution.words.slice(1, -1));
  assert.deepEqual(await playedWords(page), day.solution.words);
  assert.equal(await textOf(page, "#verdict"), "Solved on par!");
});

test("a calendar's bans hold in moves, and its hidden words stay out of hints", async (t) => {
  const file = join(folderFor(t), "days.jsonl");
  const flags = `--from ${MONDAY} --days 1 --set ${MONDAY}=cold,warm --avoid bold --hide card`;
  execFileSync(BINARY, ["calendar", file, "--seed=1", ...flags.split(" ")]);
  const server = await serverFor(t, { flags: ["--calendar", file] });
  const page = await openGame(site, t, MONDAY, { server });
  await playWords(page, "bold");
  assert.equal(await textOf(page, "#objection"), "“bold” is not allowed in this puzzle.");
  await playWords(page, "cord");
  const [request] = await Promise.all([page.waitForRequest("**/Solve"), press(page, "Hint")]);
  const { avoid, minScore } = request.postDataJSON().rules;
  assert.deepEqual([avoid, minScore], [["bold", "card"], 1]);
  await playWords(page, "card", "care", "ware", "warm");
  assert.equal(await textOf(page, "#verdict"), "Solved, 1 over par");
});

test("shown letters count, and typing skips them", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const game = {
    date: "",
    dictionary: "en-game-2",
    begin: "bear",
    goal: "keen",
    hint: null,
    hintsTaken: 0,
    solution: ["bear", "dear", "deer", "peer", "peen", "keen"],
    rungs: ["???r", "?e?r", "p???", "????"],
    moves: [],
  };
  await page.evaluate(
    (text) => localStorage.setItem("word-ladder.game.easy.fill-in", text),
    JSON.stringify(game),
  );
  const tab = await openTab(page, "#play?level=easy&fillIn=1");
  await playWords(tab, "d");
  assert.equal(await textOf(tab, "#objection"), "Type a letter for every blank.");
  for (const [typed, word] of [
    ["dea", "dear"],
    ["de", "deer"],
    ["peer", "peer"],
  ]) {
    await tab.keyboard.type(typed);
    assert.equal(await textOf(tab, "#move-tiles"), word);
    await playWords(tab, "");
    assert.equal((await playedWords(tab)).at(-1), word);
  }
});

test("under a phone's keyboard, the row being typed is in view and clear of the tools", async (t) => {
  const page = await openGame(site, t, SUNDAY, {
    address: "#play?day=today&fillIn=1",
    viewport: { width: 390, height: 360 },
  });
  const assertClear = async () => {
    const [tools, row] = await Promise.all(
      ["#tools", "#move"].map((id) => page.locator(id).boundingBox()),
    );
    assert.ok(row.y >= tools.y + tools.height && (await isInView(page, "#move")));
  };
  for (const word of ["zzzz", ...(await solutionOf(site, SUNDAY)).slice(1, 4)]) {
    await page.keyboard.type(word);
    await assertClear();
    await playWords(page, "");
    await assertClear();
  }
});
