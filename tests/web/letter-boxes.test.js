import assert from "node:assert/strict";
import { test } from "node:test";
import { button, holdCall, press, reload, settled, textOf, travel } from "./support/browser.js";
import { laddersOf } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { jumpTo, listedLadders } from "./support/views.js";

const site = sharedSite();
const ADDRESS = "#explore?from=cold&to=warm&dictionary=en-game-2";

/** The ladders from cold to warm that pass a test of their words. */
async function those(extraSteps, fits, rules = {}) {
  const ends = { beginWord: "cold", endWord: "warm", dictionary: "en-game-2" };
  const all = await laddersOf(site.server, { ...ends, rules, shape: { extraSteps } });
  return all.filter((ladder) => fits(ladder.split(" ")));
}

async function type(page, rung, text) {
  await page.getByLabel(`Rung ${rung}`, { exact: true }).press("End");
  await page.keyboard.type(text);
  await settled(page);
}

async function assertCount(page, ladders) {
  assert.ok(ladders.length > 0);
  assert.equal(await textOf(page, "#count"), ladders.length.toLocaleString("en"));
}

test("a box takes more letters after a reload, and a space after a whole word", async (t) => {
  const page = await site.open(t, `${ADDRESS}&extraSteps=1`);
  await type(page, 1, "b");
  await reload(page);
  await type(page, 1, "old ");
  await assertCount(page, await those(1, (words) => words[1] === "bold"));
});

test("an address with whole patterns and no extra steps keeps its length", async (t) => {
  const page = await site.open(t, `${ADDRESS}&rung=b???&rung=&rung=&rung=`);
  await assertCount(page, await those(1, (words) => words[1].startsWith("b")));
  await type(page, 1, "ol");
  await assertCount(page, await those(1, (words) => words[1].startsWith("bol")));
});

test("typing makes one entry in the history, after the screen that it began on", async (t) => {
  const page = await site.open(t, ADDRESS);
  await type(page, 1, "cor");
  await travel(page, -1);
  assert.deepEqual(
    [await textOf(page, "#count"), await page.getByLabel("Rung 1").inputValue()],
    ["6", ""],
  );
});

test("the chart counts the ladders that fit, and a bar keeps the letters", async (t) => {
  const page = await site.open(t, ADDRESS, { counts: { charted: 2 } });
  await type(page, 2, "w");
  for (const steps of [0, 2]) {
    const ladders = await those(steps, (words) => words[2].startsWith("w"));
    await press(page, `${steps} extra steps: ${ladders.length}`);
    await assertCount(page, ladders);
  }
});

test("a letter that is typed before a new length is answered keeps that length", async (t) => {
  const page = await site.open(t, ADDRESS, { counts: { charted: 2 } });
  await holdCall(page, "Solve", () => button(page, "2 extra steps: 1,553").click());
  await type(page, 1, "b");
  await assertCount(page, await those(2, (words) => words[1].startsWith("b")));
});

test("letters follow a rule that changes par, and go with a change of ends", async (t) => {
  const page = await site.open(t, "#explore?from=stop&to=post&dictionary=en-game-2");
  await type(page, 1, "s");
  await page.getByText("Rules", { exact: true }).click();
  await page.getByLabel("A step may rearrange the letters").check();
  await press(page, "Find ladders");
  assert.deepEqual(await listedLadders(page), ["stop post"]);

  const typo = await site.open(t, "#explore?from=cpld&to=warm&extraSteps=1&rung=c");
  await press(typo, "cold");
  assert.equal(await textOf(typo, "#count-title"), "Shortest ladders");
});

test("where steps add and drop letters, a box still gives the start of a word of any length", async (t) => {
  const page = await site.open(t, `${ADDRESS}&addOrDrop=1&extraSteps=1`);
  await page.getByLabel("Show masked words").check();
  await type(page, 2, "c");
  await type(page, 4, "w");
  const expected = await those(1, (words) => words[2][0] + words[4][0] === "cw", {
    addOrDrop: true,
  });
  assert.ok(new Set(expected.map((ladder) => ladder.split(" ")[2].length)).size > 1);
  await assertCount(page, expected);
  const drawn = await page.locator(".word .name").allTextContents();
  assert.deepEqual(new Set(drawn), new Set(expected.join(" ").split(" ")));

  const listed = await listedLadders(page);
  while (await button(page, "Next page").isEnabled()) {
    await press(page, "Next page");
    listed.push(...(await listedLadders(page)));
  }
  assert.deepEqual(listed.toSorted(), expected.toSorted());
  await jumpTo(page, String(listed.length - 12));
  assert.deepEqual(await listedLadders(page), listed.slice(-13, -3));
  await press(page, "One at random");
  assert.ok(expected.includes((await listedLadders(page))[0]));

  await type(page, 2, "??");
  await assertCount(
    page,
    expected.filter((ladder) => ladder.split(" ")[2].length === 3),
  );
});
