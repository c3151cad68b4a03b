import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  follow,
  noticeTitle,
  PHONE,
  press,
  reload,
  scrollsSideways,
  settled,
  stopTimers,
  tabTo,
  textOf,
  travel,
} from "./support/browser.js";
import { sharedSite } from "./support/site.js";
import { highlightedLadder, jumpTo, listedLadders, search, shownCommand } from "./support/views.js";

const site = sharedSite();
const CLASSIC = { from: "hit", to: "cog", list: "hot dot dog lot log cog" };
const CLASSIC_LADDERS = ["hit hot dot dog cog", "hit hot lot log cog"];

/** A ladder of the 12-letter cube, from the order in which its letters turn to b. */
function cubeLadder(positions) {
  const word = Array(12).fill("a");
  return [word.join(""), ...positions.map((at) => word.fill("b", at, at + 1).join(""))].join(" ");
}

/** Diamonds in a row, each of which doubles the count. */
function diamonds(count) {
  const words = Array.from({ length: count }, (_, done) =>
    ["ab", "ba", "bb"].map((pair) => "bb".repeat(done) + pair + "aa".repeat(count - 1 - done)),
  );
  return { from: "aa".repeat(count), to: "bb".repeat(count), list: words.flat().join("\n") };
}

test("it opens on par, the count, the graph and the ladders of an example", async (t) => {
  const page = await site.open(t);
  assert.equal(await textOf(page, "#par"), "5 words");
  assert.equal(await textOf(page, "#count"), "6");
  const ladders = await listedLadders(page);
  assert.equal(ladders.length, 6);
  assert.equal(ladders[0], "cold cord card ward warm");

  const drawn = await page.locator(".word").evaluateAll((boxes) =>
    boxes.map((box) => ({
      word: box.querySelector(".name").textContent,
      share: box.querySelector(".share").textContent,
      standsOut: box.classList.contains("most"),
      top: box.transform.baseVal[0].matrix.f,
    })),
  );
  const rows = [...new Set(drawn.map(({ top }) => top))].toSorted((a, b) => a - b);
  assert.equal(drawn.length, new Set(ladders.join(" ").split(" ")).size);
  for (const { word, share, standsOut, top } of drawn) {
    const through = ladders.filter(
      (ladder) => ladder.split(" ")[rows.indexOf(top)] === word,
    ).length;
    assert.equal(share, `${Math.round((100 * through) / 6)}%`, word);
    assert.equal(standsOut, through > 3, word);
  }

  assert.equal(await highlightedLadder(page), ladders[0]);
  await page.getByRole("radio").nth(5).check();
  assert.equal(await highlightedLadder(page), ladders[5]);
  assert.equal(await page.locator(".step.chosen").count(), 4);
});

test("a pasted list is plain or JSON, and obeys the rules", async (t) => {
  const page = await site.open(t);
  await search(page, CLASSIC);
  assert.deepEqual(await listedLadders(page), CLASSIC_LADDERS);
  await page.getByText("Rules", { exact: true }).click();
  await page.getByLabel("Words to avoid").fill("dot");
  await search(page, { ...CLASSIC, list: '["hot", "dot", "dog", "lot", "log", "cog"]' });
  assert.deepEqual(await listedLadders(page), CLASSIC_LADDERS.slice(1));
});

test("12! ladders are counted, paged, entered anywhere and sampled, but not drawn", async (t) => {
  const page = await site.open(t);
  await press(page, "12! ladders");
  assert.equal(await textOf(page, "#count"), "479,001,600");
  assert.equal(await noticeTitle(page), "This graph is too large to draw");
  assert.equal(await page.locator("#graph svg").count(), 0);
  const inOrder = await listedLadders(page);
  assert.equal(inOrder[0], cubeLadder([11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]));

  await press(page, "Next page");
  assert.equal(await textOf(page, "#range"), "11–20 of 479,001,600");
  await press(page, "Previous page");
  assert.deepEqual(await listedLadders(page), inOrder);
  await press(page, "Last page");
  assert.equal((await listedLadders(page))[9], cubeLadder([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]));
  assert.ok(await button(page, "Next page").isDisabled());

  // The first 11! ladders turn the first letter last.
  await jumpTo(page, "39,916,801");
  assert.equal((await listedLadders(page))[0], cubeLadder([11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 0, 1]));
  await jumpTo(page, "479001601");
  const complaint = await page
    .getByLabel("Ladder number")
    .evaluate((input) => input.validationMessage);
  assert.equal(complaint, "Enter a number from 1 to 479,001,600.");

  await press(page, "Shuffle");
  const sample = await listedLadders(page);
  assert.equal(new Set([...sample, ...inOrder]).size, 20);
  await reload(page);
  assert.deepEqual(await listedLadders(page), sample);
  await press(page, "In order");
  assert.deepEqual(await listedLadders(page), inOrder);
});

test("counts and offsets beyond 64 bits stay exact", async (t) => {
  const page = await site.open(t);
  await search(page, diamonds(70));
  assert.equal(await textOf(page, "#count"), (2n ** 70n).toLocaleString("en"));
  await jumpTo(page, String(2n ** 70n - 1n));
  assert.equal((await listedLadders(page)).length, 2);
  assert.match(await shownCommand(page, "curl"), new RegExp(`"offset":"${2n ** 70n - 2n}"`));
});

test("a shared address restores the query, the page and the chosen ladder", async (t) => {
  const page = await site.open(t);
  await page.getByText("Rules", { exact: true }).click();
  await page.getByLabel("Words to avoid").fill("zinc, zone");
  await page.getByLabel("Lowest score allowed").fill("-1.5");
  await page.getByLabel("A step may add or drop a letter").check();
  await page.locator("#dictionary").selectOption("en-game");
  await search(page, { from: "acorn", to: "oak" });
  await jumpTo(page, "2");
  await page.getByRole("radio").nth(1).check();

  const shared = await site.open(t, new URL(page.url()).hash);
  assert.deepEqual(await listedLadders(shared), await listedLadders(page));
  assert.equal(await highlightedLadder(shared), (await listedLadders(page))[1]);
  await press(shared, "Find ladders");
  assert.match(
    await shownCommand(shared, "curl"),
    /"dictionary":"en-game","rules":{"avoid":\["zinc","zone"\],"minScore":-1.5,"addOrDrop":true}/,
  );
});

test("Back returns to the earlier query, and Play leaves the query as it was", async (t) => {
  const page = await site.open(t);
  await search(page, CLASSIC);
  await follow(page, "Play");
  assert.ok(await page.locator("#game").isVisible());
  await follow(page, "Explore");
  assert.equal(await textOf(page, "#count"), "2");
  await travel(page, -3);
  assert.equal(await textOf(page, "#count"), "6");
  assert.equal(await page.getByLabel("From", { exact: true }).inputValue(), "cold");
});

test("an address that names no dictionary means en-game", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&offset=2&chosen=1");
  assert.match(await shownCommand(page, "curl"), /"dictionary":"en-game",.*"offset":"2"/);
  assert.equal(await highlightedLadder(page), (await listedLadders(page))[1]);
});

test("a mangled address falls back on what it can", async (t) => {
  const page = await site.open(
    t,
    "#explore?from=cold&to=warm&offset=99&chosen=77&seed=%zz&minScore=x",
  );
  assert.equal(await textOf(page, "#range"), "1–6 of 6");
  assert.equal(await highlightedLadder(page), "cold cord card ward warm");
});

test("a very long list is used, but left out of the address and the commands", async (t) => {
  const fillers = Array.from({ length: 101 }, (_, more) =>
    "z".repeat(1000 - more).padEnd(1000, "y"),
  );
  const page = await site.open(t);
  await search(page, { ...CLASSIC, list: [CLASSIC.list, ...fillers].join(" ") });
  assert.deepEqual(await listedLadders(page), CLASSIC_LADDERS);
  assert.equal(new URL(page.url()).hash, "#explore?from=hit&to=cog&list=");
  assert.match(await shownCommand(page, "curl"), /"wordList":\["YOUR","WORDS"\]/);
  assert.match(await textOf(page, "#list-left-out"), /too long/);

  // The second has the same address, so only its entry in the history tells them apart.
  const list = await page.getByLabel("Your words").inputValue();
  await search(page, { ...CLASSIC, list: list.replace("lot", "") });
  await press(page, "head to tail");
  for (const count of ["1", "2"]) {
    await travel(page, -1);
    assert.equal(await textOf(page, "#count"), count);
  }
  await reload(page);
  assert.equal(await page.getByLabel("Your words").inputValue(), list);
});

test("the keyboard alone can search, choose a ladder and turn the page", async (t) => {
  const page = await site.open(t);
  await tabTo(page, page.getByLabel("From", { exact: true }));
  await page.keyboard.type("head");
  await tabTo(page, page.getByLabel("To", { exact: true }));
  await page.keyboard.type("tail\n");
  await settled(page);
  const ladders = await listedLadders(page);
  assert.match(ladders[1], /^head .* tail$/);
  await tabTo(page, page.getByRole("radio").first());
  await page.keyboard.press("ArrowDown");
  assert.equal(await highlightedLadder(page), ladders[1]);
  await tabTo(page, page.getByLabel("Ladder number"), "Shift+Tab");
  await page.keyboard.type("2\n");
  await settled(page);
  assert.equal((await listedLadders(page))[0], ladders[1]);
  await tabTo(page, button(page, "First page"), "Shift+Tab");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.deepEqual(await listedLadders(page), ladders);
  assert.equal(await page.locator(":focus").getAttribute("id"), "first-page");
});

test("it fits a narrow phone", async (t) => {
  const page = await site.open(t, "", { viewport: { width: 320, height: 640 } });
  for (const example of ["pup to hound", "black to white, longer", "12! ladders"]) {
    await press(page, example);
    assert.ok(await page.locator("#answer").isVisible());
    assert.equal(await scrollsSideways(page), false, example);
  }
});

test("on a phone a wide graph opens with its ends in view, and digits break only in threes", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&extraSteps=1&chosen=9", PHONE);
  const frame = await page.locator("#graph .drawing").boundingBox();
  assert.ok((await page.locator("#graph svg").boundingBox()).width > 2 * frame.width);
  for (const end of [page.locator("#graph .word").first(), page.locator("#graph .word").last()]) {
    const { x, width } = await end.boundingBox();
    assert.ok(x >= frame.x && x + width <= frame.x + frame.width);
  }

  await search(page, diamonds(70));
  const tops = await page.locator("#count").evaluate((figure) =>
    [...figure.childNodes]
      .filter((node) => node instanceof Text)
      .map((group) => {
        const range = new Range();
        range.selectNode(group);
        return [...range.getClientRects()].map(({ top }) => top);
      }),
  );
  assert.ok(new Set(tops.flat()).size > 1 && tops.every((lines) => new Set(lines).size === 1));
  assert.equal(await scrollsSideways(page), false);
});

test("Copy puts a command on the clipboard", async (t) => {
  const page = await site.open(t, "", { permissions: ["clipboard-read", "clipboard-write"] });
  await stopTimers(page);
  await page.getByRole("button", { name: "Copy" }).first().click();
  await page.getByText("Copied").waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, await shownCommand(page, "curl"));
});

test("a list that was typed and never asked about can be brought back", async (t) => {
  const page = await site.open(t);
  await page.locator("#dictionary").selectOption({ label: "Paste a list…" });
  await page.getByLabel("Your words").fill(CLASSIC.list);
  await press(page, "12! ladders");
  await press(page, "Bring back the list that you typed");
  await search(page, { from: "hit", to: "cog" });
  assert.deepEqual(await listedLadders(page), CLASSIC_LADDERS);
});
