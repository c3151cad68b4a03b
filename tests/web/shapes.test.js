import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  delayCalls,
  hangCall,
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
import { ask, laddersOf } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { highlightedLadder, listedLadders, search, shownCommand } from "./support/views.js";

const site = sharedSite();
const COLD_WARM = { beginWord: "cold", endWord: "warm", dictionary: "en-game-2" };

async function countOf(fields) {
  return BigInt(
    (await ask(site.server, "Count", { ...COLD_WARM, ...fields })).count,
  ).toLocaleString("en");
}

test("the chart has the count at each length, and a bar lists and draws that length", async (t) => {
  const page = await site.open(t, "", { ...PHONE, counts: { charted: 2 } });
  await page.getByLabel("Show masked words").check();
  const bar = async (extraSteps) => {
    const name = `${extraSteps} extra step${extraSteps === 1 ? "" : "s"}: ${await countOf({ shape: { extraSteps } })}`;
    return page.getByRole("button", { name, exact: true });
  };
  for (const steps of [0, 1, 2]) assert.ok(await (await bar(steps)).isVisible());
  await pressByKeyboard(page, await bar(1));
  assert.equal(await textOf(page, "#count"), await countOf({ shape: { extraSteps: 1 } }));
  assert.deepEqual(
    [await textOf(page, "#par"), await textOf(page, "#count-title")],
    ["5 words", "Ladders of 6 words"],
  );
  await press(page, "Shuffle");
  await press(page, "Next page");
  const ladders = await listedLadders(page);
  assert.deepEqual(new Set(ladders.map((ladder) => ladder.split(" ").length)), new Set([6]));
  await reload(page);
  await page.getByLabel("Show masked words").check();
  assert.deepEqual(
    [await listedLadders(page), await highlightedLadder(page)],
    [ladders, ladders[0]],
  );
  assert.equal(await page.locator(".step.chosen").count(), 5);
  assert.match(await shownCommand(page, "curl"), /"shape":{"extraSteps":1}.*"shuffleSeed"/);
  assert.equal(await scrollsSideways(page), false);

  await search(page, { from: "head", to: "tail" });
  assert.equal(await textOf(page, "#count-title"), "Shortest ladders");
});

test("the count follows the letters that are fixed, under any rule", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&dictionary=en-game-2&rearrange=1");
  const rules = { rearrange: true };
  await tabTo(page, page.getByLabel("Extra steps", { exact: true }));
  await page.keyboard.type("2");
  await settled(page);
  await tabTo(page, page.getByLabel("Rung 2"));
  for (const [key, pattern] of [
    [" ", ""],
    ["A", "?a??"],
    ["q", "?aq?"],
    ["Backspace", "?a??"],
  ]) {
    await page.keyboard.press(key);
    await settled(page);
    assert.equal(
      await textOf(page, "#count"),
      await countOf({ rules, shape: { rungs: ["", pattern, "", "", ""] } }),
    );
    assert.equal(await page.locator("#shape-advice .notice").isVisible(), key === "q");
  }
  const shared = await site.open(t, new URL(page.url()).hash);
  assert.equal(await shared.getByLabel("Rung 2").inputValue(), " A");
  for (const ladder of await listedLadders(shared)) assert.match(ladder, /^cold \S+ .[a•].. /);
  assert.match(
    await shownCommand(shared, "grpcurl"),
    /"rearrange":true},"shape":{"rungs":\["","\?a/,
  );

  await page.keyboard.type("ong");
  await settled(page);
  assert.equal(await noticeTitle(page), "Check rung 2");
  await press(page, "Clear letters");
  assert.equal(await textOf(page, "#count"), await countOf({ rules, shape: { extraSteps: 2 } }));
});

test("past the exact counts, the chart and the figure have estimates that say so", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&dictionary=en-game-2&extraSteps=3", {
    counts: { charted: 4, exact: 2 },
  });
  const labels = await page
    .locator("#chart button")
    .evaluateAll((bars) => bars.map((bar) => bar.ariaLabel));
  assert.deepEqual(labels.slice(0, 3), [
    "0 extra steps: 6",
    "1 extra step: 107",
    "2 extra steps: 1,553",
  ]);
  assert.match(labels[3], /^3 extra steps: about 2\dK, estimated$/);
  assert.match(labels[4], /^4 extra steps: about 3\d\dK, estimated$/);
  assert.equal(await page.locator("#chart .estimate").count(), 2);
  assert.match(await textOf(page, "#count"), /^about 2\d thousand$/);
  assert.ok(await page.getByLabel("Ladder number").isHidden());

  await page.route("**/Count", (route) => route.continue(), { times: 1 });
  await press(page, "Count exactly");
  const count = await countOf({ shape: { extraSteps: 3 } });
  assert.equal(await textOf(page, "#count"), count);
  assert.ok(await button(page, `3 extra steps: ${count}`).isVisible());
  assert.ok(await page.getByLabel("Ladder number").isVisible());
});

test("ladders far too many to count are listed at once, and paged", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&dictionary=en-game-2");
  await page.getByLabel("Show masked words").check();
  // With no answer to the count at all.
  await hangCall(page, "Count", () => page.getByLabel("Extra steps", { exact: true }).fill("200"));
  const request = { ...COLD_WARM, shape: { extraSteps: 200 }, limit: 30 };
  const expected = await laddersOf(site.server, request);
  assert.deepEqual(await listedLadders(page), expected.slice(0, 10));
  for (const [control, first] of [
    ["Next page", 10],
    ["Next page", 20],
    ["Previous page", 10],
  ]) {
    await button(page, control).click();
    await page.getByText(`${first + 1}–${first + 10}`, { exact: true }).waitFor();
    assert.deepEqual(await listedLadders(page), expected.slice(first, first + 10));
    const command = await shownCommand(page, "curl");
    assert.equal(command.includes('"after":["cold"'), control === "Next page");
  }
  assert.ok(await button(page, "Last page").isDisabled());
});

test("a page that follows a ladder is in the address, and survives a wrong ladder there", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&extraSteps=1");
  await press(page, "Next page");
  const [ladders, address] = [await listedLadders(page), new URL(page.url()).hash];
  assert.match(address, /after=cold/);
  for (const shared of [address, address.replace("after=cold", "after=bold")]) {
    assert.deepEqual(await listedLadders(await site.open(t, shared)), ladders);
  }
});

test("one ladder is drawn at random, and shortcuts can be ruled out", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&dictionary=en-game-2&extraSteps=2");
  await pressByKeyboard(page, page.getByLabel("No shortcuts"), "Space");
  const shape = { extraSteps: 2, noShortcuts: true };
  assert.equal(await textOf(page, "#count"), await countOf({ shape }));
  await press(page, "One at random");
  await reload(page);
  await page.getByLabel("Show masked words").check();
  const seed = /draw=(\d+)/.exec(page.url())[1];
  const { ladders } = await ask(site.server, "Sample", { ...COLD_WARM, shape, seed });
  assert.deepEqual(await listedLadders(page), [ladders[0].words.join(" ")]);
  await press(page, "In order");
  assert.equal((await listedLadders(page)).length, 10);
});

test("a length with no ladder, or past the server's limits, offers the way back", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&extraSteps=90000");
  assert.equal(await noticeTitle(page), "No ladder has that length");
  await press(page, "Show the shortest");
  assert.equal(await textOf(page, "#count"), "6");

  const refusal = { status: 429, json: { code: "resource_exhausted" } };
  await page.route("**/AllLadders", (route) => route.fulfill(refusal), { times: 1 });
  await page.getByLabel("Extra steps", { exact: true }).fill("2");
  await settled(page);
  assert.equal(await noticeTitle(page), "The server gave up on these ladders");
  await press(page, "Try 1 extra step");
  assert.equal(await textOf(page, "#count-title"), "Ladders of 6 words");
});

test("a slow network costs the chart no bar, and a failed bar can be counted again", async (t) => {
  const page = await site.open(t, "#explore?from=cat&to=dog", { counts: { charted: 2 } });
  await delayCalls(page, 1100);
  await search(page, { from: "cold", to: "warm" });
  assert.deepEqual(
    await page
      .locator("#chart button")
      .evaluateAll((bars) => bars.slice(0, 4).map((bar) => bar.firstChild.data === "?")),
    [false, false, false, true],
  );
  await page.route("**/Count", (route) => route.fulfill({ json: { count: "7" } }), { times: 1 });
  await press(page, "Count the rest");
  assert.ok(await button(page, "3 extra steps: 7").isVisible());
});

test("words below the polite score are masked everywhere until they are asked for", async (t) => {
  const plain = await site.open(t, "#explore?from=black&to=white&dictionary=en");
  assert.match((await listedLadders(plain)).join(), /•••••/);
  const page = await site.open(t, "#explore?from=black&to=white&dictionary=en-game-2");
  const [count, masked] = [await textOf(page, "#count"), await listedLadders(page)];
  const markup = await page.content();
  await pressByKeyboard(page, page.getByLabel("Show masked words"), "Space");
  const words = (await listedLadders(page)).join(" ").split(" ");
  const rude = words.filter((word, at) => word !== masked.join(" ").split(" ")[at]);
  assert.ok(rude.length > 0 && rude.every((word) => !markup.includes(word)), rude.join());
  const drawn = await page.locator(".word .name").allTextContents();
  assert.ok(rude.every((word) => drawn.includes(word)));
  assert.equal(await textOf(page, "#count"), count);
  const politeCount = await countOf({
    beginWord: "black",
    endWord: "white",
    rules: { minScore: 1 },
  });
  assert.equal(String(masked.filter((ladder) => !ladder.includes("•")).length), politeCount);
});
