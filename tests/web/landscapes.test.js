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
  settled,
  tabTo,
  textOf,
} from "./support/browser.js";
import { sharedSite } from "./support/site.js";
import { shownCommand, tableOf } from "./support/views.js";

const site = sharedSite();
// From aa, the gains are 1 to ab and 3 to ba. Only ab leads on, to the highest peak.
const FORK = new URLSearchParams({ list: "word,score\naa,0\nab,1\nba,3\ncb,9\nxyz,5" });

function routesOf(page) {
  return page.locator("#routes label").allTextContents();
}

function boxesOf(page) {
  return page.locator("#routes-drawing .word").evaluateAll((words) =>
    words.map((word) => ({
      word: word.querySelector(".name").textContent,
      ...word.querySelector("rect").getBoundingClientRect().toJSON(),
    })),
  );
}

function meet(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

test("height is score, width is chance, and each stop has its bar", async (t) => {
  const page = await site.open(t, `#climb?from=aa&${FORK}`);
  assert.deepEqual(await routesOf(page), ["75% aa ba", "25% aa ab cb"]);
  assert.deepEqual(await tableOf(page, "stops"), [
    ["ba", "3", "75%"],
    ["cb", "9", "25%"],
  ]);
  const top = Object.fromEntries((await boxesOf(page)).map((box) => [box.word, box.top]));
  const heights = ["ab", "ba", "cb"].map((word) => (top.aa - top[word]) / (top.aa - top.ab));
  assert.deepEqual(heights.map(Math.round), [1, 3, 9]);
  const widthOf = (step) => page.locator(".flow", { hasText: step }).getAttribute("stroke-width");
  assert.equal(Math.round((await widthOf("aa to ba")) / (await widthOf("aa to ab"))), 3);
});

test("the way of choosing and the least gain act at once, and are in the address", async (t) => {
  const page = await site.open(t, `#climb?from=aa&${FORK}`);
  for (const [choice, chances] of [
    ["greedy", ["100%"]],
    ["equal", ["50%", "50%"]],
  ]) {
    await page.getByLabel("The walk takes").selectOption(choice);
    await settled(page);
    assert.deepEqual(
      (await tableOf(page, "stops")).map((row) => row[2]),
      chances,
    );
  }
  const setGain = async (gain) => {
    await page.getByLabel("Least gain").fill(gain);
    await page.keyboard.press("Tab");
    await settled(page);
  };
  await setGain("1.5");
  await reload(page);
  assert.deepEqual(await routesOf(page), ["100% aa ba"]);
  assert.match(await shownCommand(page, "curl"), /"minGain":1.5},"choice":"CHOICE_EQUAL"/);
  await setGain("5");
  assert.equal(await noticeTitle(page), "The walk stops at once, on “aa”");
  await press(page, "Take any gain");
  assert.equal((await routesOf(page)).length, 2);
});

test("Survey has the peaks with their basins, of the length that it surveys", async (t) => {
  const page = await site.open(t, `#survey?${FORK}`);
  const peaks = [
    ["cb", "9", "3"],
    ["xyz", "5", "1"],
    ["ba", "3", "2"],
  ];
  assert.deepEqual(await tableOf(page, "peaks"), peaks);
  await page.getByLabel("Letters in a word").fill("2");
  await press(page, "Survey the words");
  assert.deepEqual(await tableOf(page, "peaks"), [peaks[0], peaks[2]]);
  await follow(page, "Open in Climb");
  assert.deepEqual((await tableOf(page, "stops"))[0], ["cb", "9", "45%"]);
});

test("more peaks can be shown", async (t) => {
  const rows = [..."abcdefghijkl"].map((letter, at) => `${letter.repeat(3)},${at}`);
  const page = await site.open(
    t,
    `#survey?${new URLSearchParams({ list: ["word,score", ...rows].join("\n") })}`,
  );
  assert.equal(await textOf(page, "#peaks-title"), "The 10 highest peaks");
  await press(page, "Show more peaks");
  await reload(page);
  assert.equal((await tableOf(page, "peaks")).length, 12);
});

test("the example is one click away, and reads on a phone and by keyboard", async (t) => {
  const page = await site.open(t, "", PHONE);
  await pressByKeyboard(page, button(page, "a small landscape"));
  assert.equal(await page.locator("[aria-current=page]").textContent(), "Climb");
  assert.equal((await tableOf(page, "stops")).length, 4);
  const boxes = await boxesOf(page);
  for (const box of boxes) {
    assert.deepEqual(
      boxes.filter((other) => meet(box, other)),
      [box],
    );
    assert.ok(box.left >= 0 && box.right <= PHONE.viewport.width, box.word);
  }
  assert.equal(await scrollsSideways(page), false);

  await tabTo(page, page.getByRole("radio").first());
  await page.keyboard.press("ArrowDown");
  await reload(page);
  const [, ...words] = (await routesOf(page))[1].split(" ");
  const marked = await page.locator("#routes-drawing .chosen .name").allTextContents();
  assert.deepEqual(marked.toSorted(), words.toSorted());
});
