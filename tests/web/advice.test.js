import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  isInView,
  noticeTitle,
  PHONE,
  press,
  pressByKeyboard,
  textOf,
} from "./support/browser.js";
import { ask } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { listedLadders, offered, search } from "./support/views.js";

const site = sharedSite();

test("no ladder gives the reason, and a remedy that works", async (t) => {
  const page = await site.open(t);
  const cases = [
    [
      { from: "cat", to: "goat" },
      "The words differ in length",
      "Let steps add or drop a letter",
      "3 words",
    ],
    [
      { from: "cold", to: "colq" },
      "No ladder: “colq” is not listed",
      "Allow it as the end",
      "2 words",
    ],
    [
      { from: "cold", to: "warm", list: "warm" },
      "No ladder: “cold” has no move",
      "Use the dictionary en-game-2",
      "5 words",
    ],
    [
      { from: "cat", to: "cot", list: "" },
      "There are no words to step through",
      "Use the dictionary en-game-2",
      "2 words",
    ],
  ];
  for (const [query, reason, remedy, par] of cases) {
    await press(page, "head to tail");
    await search(page, query);
    assert.equal(await noticeTitle(page), reason);
    assert.ok(await page.locator("#answer").isHidden());
    await press(page, remedy);
    assert.equal(await textOf(page, "#par"), par);
  }
});

test("a refused field is marked", async (t) => {
  const page = await site.open(t, "#explore?from=cold&to=warm&dictionary=missing");
  assert.equal(await noticeTitle(page), "Choose another dictionary");
  await press(page, "Use the dictionary en-game-2");
  await search(page, { from: "cold", to: "w rm" });
  assert.equal(await noticeTitle(page), "Check the last word");
  assert.equal(await page.locator("[aria-invalid]").getAttribute("id"), "to");
});

function blankErrorMessages(page) {
  return page.route("**/{Solve,AllLadders}", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(/"message":"(\\.|[^"])*"/, '"message":"?"');
    await route.fulfill({ response, body });
  });
}

test("advice on a refused field does not depend on the error's sentence", async (t) => {
  for (const [fields, title, text] of [
    ["to=w+rm", "Check the last word", /has white space inside it\.$/],
    ["to=warm&rung=&rung=longer&rung=", "Check rung 2", /^It must have 4 letters/],
    ["to=warm&dictionary=missing", "Choose another dictionary", /no dictionary “missing”/],
    ["to=warm&dictionary=en@0123456789abcdef", "The dictionary has changed", /“en”/],
  ]) {
    const page = await site.open(t, `#explore?from=cold&${fields}`, {
      prepare: blankErrorMessages,
    });
    assert.equal(await noticeTitle(page), title);
    assert.match(await textOf(page, "#advice p >> nth=0"), text);
  }
});

test("an end that is not listed is named first, with the words that were probably meant", async (t) => {
  const page = await site.open(t);
  assert.equal(await page.locator("#advice .notice").count(), 0);
  for (const [query, title, meant] of [
    [{ from: "cpld", to: "warm" }, "“cpld” is not listed", "cold"],
    [{ from: "hosue", to: "mouse" }, "No ladder: “hosue” is not listed", "house"],
    [{ from: "head", to: "tial" }, "No ladder: “tial” is not listed", "tail"],
    [{ from: "cold", to: "wram" }, "No ladder: “wram” is not listed", "warm"],
  ]) {
    await search(page, query);
    assert.deepEqual([await noticeTitle(page), (await offered(page))[0]], [title, meant]);
    await press(page, meant);
    assert.deepEqual([await page.locator("#answer").isVisible(), await offered(page)], [true, []]);
  }
  await search(page, { from: "cold", to: "colq" });
  await press(page, "Allow it as the end");
  await search(page, { from: "cold", to: "wram" });
  assert.deepEqual(
    [await noticeTitle(page), (await offered(page))[0]],
    ["“wram” is not listed", "warm"],
  );
});

test("of the server's suggestions, those of the other end's length come first", async (t) => {
  const page = await site.open(t);
  const list = "cot cart cog cogs coat";
  for (const [from, first] of [
    ["cog", ["cot"]],
    ["cogs", ["cart", "coat"]],
  ]) {
    await search(page, { from, to: "cat", list });
    const meant = (await offered(page)).filter((label) => list.split(" ").includes(label));
    assert.deepEqual(meant.toSorted(), ["cart", "coat", "cot"]);
    assert.deepEqual(meant.slice(0, first.length).toSorted(), first);
  }
});

test("where no single change gives a ladder, a larger one is offered", async (t) => {
  for (const [from, to] of [
    ["fish", "ocean"],
    ["orange", "purple"],
  ]) {
    const page = await site.open(t, `#explore?from=${from}&to=${to}&dictionary=en-game-2`);
    assert.deepEqual(await offered(page), ["Let steps add, drop and rearrange letters"]);
    await press(page, "Let steps add, drop and rearrange letters");
    assert.match((await listedLadders(page))[0], new RegExp(`^${from} .* ${to}$`));
  }
});

test("an end with no move is named, and there is still a next step", async (t) => {
  for (const ends of ["from=abbey&to=house", "from=house&to=abbey"]) {
    const page = await site.open(t, `#explore?${ends}&dictionary=en-game-2`);
    assert.equal(await noticeTitle(page), "No ladder: “abbey” has no move");
    await press(page, (await offered(page))[0]);
    assert.equal(await page.locator("#advice .warning").count(), 0);
  }
});

test("a spelling that gives a ladder comes before a likelier one that gives none", async (t) => {
  const list = "dog dig cat cut cup";
  const { suggestions } = await ask(site.server, "Neighbors", {
    word: "dut",
    wordList: ["dot", "cut"],
  });
  assert.equal(suggestions.length, 2);
  for (const [from, first] of [
    ["cup", "cut"],
    ["dig", "dot"],
  ]) {
    const page = await site.open(t, `#explore?from=${from}&to=dut&list=${list} dot`);
    assert.equal((await offered(page))[0], first);
  }
});

test("no message names a field of the request", async (t) => {
  const scored = encodeURIComponent("word,score\ncat,1\ncot,2\ncut,");
  for (const [address, title, remedy] of [
    ["explore?from=haed&to=that&uphill=1", "No ladder: “haed” is not listed", "head"],
    ["explore?from=cold&to=wrod&uphill=1", "No ladder: “wrod” is not listed", "word"],
    ["climb?from=haed", "“haed” is not listed", "head"],
    [
      `explore?from=cat&to=cut&uphill=1&list=${scored}`,
      "“cut” has no score",
      "Drop the rules on scores",
    ],
    [
      "explore?from=cat&to=cot&uphill=1&list=cat+cot",
      "There are no scores in your list",
      "Drop the rules on scores",
    ],
    [
      "explore?from=cat&to=cot&minScore=2&dictionary=en",
      "There are no scores in the dictionary en",
      "Drop the rules on scores",
    ],
    [
      "climb?from=cat&dictionary=en",
      "There are no scores in the dictionary en",
      "Show a small example",
    ],
    ["climb?from=cat&minGain=-1", "Check the least gain", undefined],
  ]) {
    const page = await site.open(t, `#${address}`);
    assert.deepEqual([await noticeTitle(page), (await offered(page))[0]], [title, remedy], address);
    assert.doesNotMatch(await textOf(page, "#advice"), /[a-z]_[a-z]|rules\./, address);
  }
});

test("a rule or a blank that is the cause is named as the cause", async (t) => {
  for (const [fields, title, remedies] of [
    ["from=cold&to=warm&avoid=Warm,cord", "No ladder: you avoid “warm”", ["Stop avoiding it"]],
    ["from=cold&to=warm&avoid=crod", "Avoiding “crod” does nothing", []],
    ["from=cold&to=warm&avoid=cold", "Avoiding “cold” does nothing", []],
    [
      "from=cold&to=wold&minScore=4",
      "No ladder: your rules exclude “wold”",
      ["Lift those rules", "Allow it as the end"],
    ],
    ["from=+&to=warm", "Type the first word", []],
    ["from=cold&to=", "Type the last word", []],
    [
      "from=ab&to=xy&list=ab+ac+xy+xz",
      "No ladder joins “ab” to “xy”",
      ["See which words are connected"],
    ],
  ]) {
    const page = await site.open(t, `#explore?${fields}`, PHONE);
    if (!title.startsWith("Avoiding")) assert.ok(await isInView(page, "#advice h3"), fields);
    assert.deepEqual([await noticeTitle(page), await offered(page)], [title, remedies], fields);
  }
});

test("a remedy takes the words as they are typed now, and the focus stays near", async (t) => {
  const page = await site.open(t, "#explore?from=cat&to=goat");
  await page.getByLabel("To", { exact: true }).fill("coat");
  await pressByKeyboard(page, button(page, "Let steps add or drop a letter"));
  assert.deepEqual(await listedLadders(page), ["cat coat"]);
  assert.equal(await page.locator(":focus").getAttribute("id"), "advice");
});

test("an answer is marked for as long as the form differs from its query", async (t) => {
  const page = await site.open(t);
  const isMarked = () => page.locator("#stale").isVisible();
  await page.getByText("Rules", { exact: true }).click();
  await page.getByLabel("A step may rearrange the letters").check();
  assert.ok(await isMarked());
  await page.getByLabel("A step may rearrange the letters").uncheck();
  assert.ok(!(await isMarked()));
  await page.locator("#dictionary").selectOption("en-common");
  await press(page, "Update it");
  assert.deepEqual([await isMarked(), await textOf(page, "#count")], [false, "3"]);
});
