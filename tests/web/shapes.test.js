import assert from "node:assert/strict";
import { test } from "node:test";
import {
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
import { ask, serverFor } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { highlightedLadder, listedLadders, search, shownCommand } from "./support/views.js";

const site = sharedSite();
const COLD_WARM = { beginWord: "cold", endWord: "warm", dictionary: "en-game-2" };

async function countOf(fields) {
  return BigInt(
    (await ask(site.server, "Count", { ...COLD_WARM, ...fields })).count,
  ).toLocaleString("en");
}

/** The chart gives up on a slow count. This has it stop after two extra steps on any machine. */
async function chartTwoSteps(page) {
  await page.addInitScript(() => (AbortSignal.timeout = () => new AbortController().signal));
  await page.route("**/Count", (route) =>
    route.request().postDataJSON().shape?.extraSteps > 2 ? route.abort() : route.continue(),
  );
}

test("the chart has the count at each length, and a bar lists and draws that length", async (t) => {
  const page = await site.open(t, "", { ...PHONE, prepare: chartTwoSteps });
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
  await press(page, "Random sample");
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
    [" ", "????"],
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
    assert.equal(await page.locator("#none-fit").isVisible(), key === "q");
  }
  const shared = await site.open(t, new URL(page.url()).hash);
  assert.equal(await shared.getByLabel("Rung 2").inputValue(), "?a??");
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

test("a length past the server's limit says so, and leaves the way back", async (t) => {
  const server = await serverFor(t, {
    flags: ["--max-memory-bytes=40MiB", "--max-request-bytes=1MiB"],
  });
  const page = await site.open(t, "#explore?from=cold&to=warm&extraSteps=30", { server });
  assert.equal(await noticeTitle(page), "That is past one of the server’s limits");
  assert.equal(await textOf(page, "#count"), "Unknown");
  await press(page, "0 extra steps: 6");
  assert.equal(await textOf(page, "#count"), "6");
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
