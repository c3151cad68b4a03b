import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  follow,
  noticeTitle,
  PHONE,
  press,
  pressByKeyboard,
  reload,
  scrollsSideways,
  tabTo,
  textOf,
} from "./support/browser.js";
import { ask } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { listedLadders, search, shownCommand, tableOf } from "./support/views.js";

const site = sharedSite();

test("a pasted list goes to Survey, and its hardest puzzle back to Explore", async (t) => {
  const page = await site.open(t);
  // Too long for an address.
  const filler = Array.from({ length: 101 }, () => "z".repeat(1000)).join(" ");
  await search(page, { from: "hot", to: "dot", list: `hot dot dog cog zebra up us ${filler}` });
  await follow(page, "Survey");
  assert.deepEqual(await tableOf(page, "components"), [
    ["4", "1", "4"],
    ["2", "1", "2"],
    ["1", "2", "2"],
  ]);
  assert.deepEqual(await tableOf(page, "moves"), [
    ["0", "2"],
    ["1", "4"],
    ["2", "2"],
  ]);
  assert.match(await textOf(page, "#stranded"), /^zebra z+…$/);
  assert.equal(await textOf(page, "#busiest"), "dog dot");
  await reload(page);
  await follow(page, "Open in Explore");
  assert.deepEqual(await listedLadders(page), ["cog dog dot hot"]);
});

test("a dictionary is surveyed by keyboard on a phone, and its rows add up", async (t) => {
  const page = await site.open(t, "#survey", PHONE);
  await tabTo(page, page.getByLabel("Letters in a word"));
  await page.keyboard.type("5");
  await pressByKeyboard(page, button(page, "Survey the words"));
  const survey = await ask(site.server, "Survey", { dictionary: "en-game-2", letters: 5 });
  for (const id of ["components", "moves"]) {
    const words = (await tableOf(page, id)).map((row) => Number(row.at(-1).replaceAll(",", "")));
    assert.equal(String(words.reduce((sum, each) => sum + each)), survey.wordCount);
  }
  assert.match(await shownCommand(page, "curl"), /"letters":5}'[^]*\/Survey$/);
  assert.equal(await scrollsSideways(page), false);
  await page.getByLabel("Show masked words").check();
  assert.equal(await textOf(page, "#hardest"), survey.hardest.words.join(" "));
  await pressByKeyboard(page, page.getByRole("link", { name: "Open in Explore" }));
  assert.equal(await textOf(page, "#par"), `${survey.hardest.words.length} words`);

  await follow(page, "Survey");
  await page.getByLabel("Letters in a word").fill("99");
  await press(page, "Survey the words");
  assert.equal(await noticeTitle(page), "No words are left");
  assert.ok(await page.locator("#report").isHidden());
});

test("the hardest puzzle of one length is as hard in Explore, and the length is kept", async (t) => {
  const list = "cat cot cog dog dig ca da di at";
  const fields = new URLSearchParams({ list, letters: 3, addOrDrop: 1 });
  const page = await site.open(t, `#survey?${fields}`);
  assert.equal(await textOf(page, "#hardest-length"), "4 steps");
  await follow(page, "Open in Explore");
  assert.equal(await textOf(page, "#par-unit"), "4 steps");
  assert.doesNotMatch(await shownCommand(page, "curl"), /addOrDrop/);
  await reload(page);
  await follow(page, "Survey");
  assert.equal(await page.getByLabel("Letters in a word").inputValue(), "3");
  assert.equal(await textOf(page, "#word-count"), "5");
});

test("every stranded word can be seen", async (t) => {
  const words = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => letter.repeat(3));
  const page = await site.open(t, `#survey?list=${words.join("%0A")}`);
  assert.equal(await textOf(page, "#stranded"), `${words.slice(0, 20).join(" ")} …`);
  await pressByKeyboard(page, button(page, "Show all 26"));
  assert.equal(await textOf(page, "#stranded"), words.join(" "));
  await reload(page);
  assert.equal(await textOf(page, "#stranded"), words.join(" "));
  assert.ok(await page.locator("#peaks-card").isHidden());
});
