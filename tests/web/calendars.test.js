// Play on a server with a calendar of its own.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  hangCall,
  noticeTitle,
  press,
  reload,
  settled,
  textOf,
} from "./support/browser.js";
import { MONDAY, openGame, solutionOf, SUNDAY, TUESDAY } from "./support/games.js";
import { BINARY, folderFor, serverFor } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { playedWords, playWords } from "./support/views.js";

const site = sharedSite();

/** Serves a calendar of these pairs, the first on Monday. */
function serveDays(t, pairs, { address, words = [], flags = [] } = {}) {
  const file = join(folderFor(t), "days.jsonl");
  const days = pairs.map((pair, at) => `--set=${[MONDAY, TUESDAY][at]}=${pair}`);
  const span = [`--from=${MONDAY}`, `--days=${pairs.length}`];
  execFileSync(BINARY, ["calendar", file, ...span, ...days, ...words, ...flags], { stdio: "pipe" });
  return serverFor(t, { address, flags: ["--calendar", file, ...words] });
}

test("a day after the player's own cannot be played, though the server has it", async (t) => {
  const page = await openGame(site, t, MONDAY, { address: `#play?day=${TUESDAY}` });
  assert.equal(await noticeTitle(page), "Tuesday, March 5 has not yet begun");
  assert.ok(await page.locator("#game").isHidden());
  await press(page, "Play today’s puzzle");
  assert.deepEqual(await playedWords(page), (await solutionOf(site, MONDAY)).slice(0, 1));
});

test("only days that exist are listed, and any other says what can be played", async (t) => {
  const server = await serveDays(t, ["cold,warm", "cold,cord"]);
  const pastDays = async (date) => {
    const page = await openGame(site, t, date, { server });
    await page.getByText("Past days").click();
    await page.locator("#past-range:not(:empty)").waitFor();
    return [
      await textOf(page, "#past-range"),
      ...(await page.locator("#past-days button").allTextContents()),
    ];
  };
  assert.deepEqual(await pastDays(MONDAY), ["The only day that can be played is today."]);
  assert.deepEqual(await pastDays("2024-04-01"), [
    "The puzzles run from Monday, March 4 to Tuesday, March 5.",
    "Tuesday, March 5 not played",
    "Monday, March 4 not played",
  ]);

  for (const [day, title, way] of [
    ["2024-03-01", "Friday, March 1 has no puzzle", "Play Monday, March 4"],
    ["today", "Sunday, March 10 has no puzzle", "Play Tuesday, March 5"],
    ["2024-02-30", "“2024-02-30” is not a date", "Play a practice puzzle"],
    ["soon", "“soon” is not a date", "Play Tuesday, March 5"],
    [`${TUESDAY}&fillIn=1`, "This puzzle has no blanks to fill in", "Play it without blanks"],
  ]) {
    const page = await openGame(site, t, SUNDAY, { server, address: `#play?day=${day}` });
    assert.equal(await noticeTitle(page), title);
    await press(page, way);
    assert.equal((await playedWords(page)).length, 1);
  }
});

test("a changed puzzle is offered to a player who has moved, and given to one who has not", async (t) => {
  const server = await serveDays(t, ["cold,warm"]);
  const [moved, undone] = [
    await openGame(site, t, MONDAY, { server }),
    await openGame(site, t, MONDAY, { server }),
  ];
  for (const page of [moved, undone]) await playWords(page, "cord");
  await press(undone, "Undo");
  await reload(moved);
  assert.equal(await moved.locator("#puzzle-news .notice").count(), 0);
  await server.stop();
  await serveDays(t, ["head,tail"], { address: server.address });

  await reload(undone);
  assert.deepEqual(await playedWords(undone), ["head"]);
  await hangCall(moved, "DailyPuzzle", () => moved.reload());
  assert.deepEqual(await playedWords(moved), ["cold", "cord"]);
  await reload(moved);
  assert.equal(await noticeTitle(moved), "This day’s puzzle has changed");
  assert.deepEqual(await playedWords(moved), ["cold", "cord"]);
  await press(moved, "Play the new puzzle");
  await reload(moved);
  assert.deepEqual(await playedWords(moved), ["head"]);
});

// A few German words with made-up counts for scores.
const COUNTS = {
  Füße: 900,
  Muße: 800,
  masse: 700,
  Kasse: 600,
  kaste: 500,
  Kiste: 400,
  // Ways round: one that is rude, one that is hidden and one that is banned.
  fasse: 2,
  kusse: 5000,
  paste: 250,
  piste: 240,
  passe: 230,
  liste: 220,
};
const CATALOG = `version = 1
[dictionaries.de]
file = "de.csv"
ignore-accents = true
replace = { "ß" = "ss" }
polite-score = 100
ends-dictionary = "de-ends"
[dictionaries.de-ends]
file = "ends.txt"
`;
const ENDS = ["fusse", "musse", "masse", "kaste", "kiste", "liste", "fasse", "kusse", "piste"];

test("a calendar in another language gives a game that is wholly in its words", async (t) => {
  const folder = folderFor(t, {
    "de.csv": ["word,count", ...Object.entries(COUNTS)].join("\n"),
    "ends.txt": ENDS.join("\n"),
    "catalog.toml": CATALOG,
  });
  const server = await serveDays(t, ["muße,kiste"], {
    words: ["--catalog", join(folder, "catalog.toml")],
    flags: ["--dictionary=de", "--letters=5", "--hide=kusse", "--avoid=piste"],
  });
  const page = await openGame(site, t, MONDAY, { server });
  assert.equal(await textOf(page, "#game-title"), "musse to kiste");
  await press(page, "Hint");
  await press(page, "Show word");
  assert.match(await textOf(page, "#guidance"), /^Try “masse”/);
  await playWords(page, "Maße", "KÄSSE");
  assert.deepEqual(await playedWords(page), ["musse", "masse", "kasse"]);

  const unfit = ["fasse", "kusse", "piste"];
  for (let seed = 1; seed <= 4; seed++) {
    await page.goto(`${server.url}/#play?level=easy&seed=${seed}`);
    await page.getByText("Practice · easy").waitFor();
    await settled(page);
    await press(page, "Give up");
    await press(page, "Show the solution");
    const words = (await textOf(page, "#solution")).split(" ");
    assert.ok(
      [words[0], words.at(-1)].every((end) => ENDS.includes(end)),
      words.join(),
    );
    assert.deepEqual(
      words.filter((word) => unfit.includes(word)),
      [],
    );
  }
  await press(page, "Easy");
  const game = await page.evaluate(() => JSON.parse(localStorage.getItem("word-ladder.game.easy")));
  assert.deepEqual(
    [game.dictionary.split("@")[0], game.avoid, game.hidden],
    ["de", ["piste"], ["kusse"]],
  );
  await press(page, "Hard");
  assert.equal(await noticeTitle(page), "These words have no hard puzzle");
  assert.ok(await button(page, "Play today’s puzzle").isVisible());
});
