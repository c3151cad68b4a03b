import assert from "node:assert/strict";
import { test } from "node:test";
import { follow, noticeTitle, press, reload, settled, textOf } from "./support/browser.js";
import { sharedSite } from "./support/site.js";
import { listedLadders, offered, search, shownCommand } from "./support/views.js";

const site = sharedSite();
const ENDS = { from: "cat", to: "cog" };

async function choose(page, buffer) {
  await page
    .locator("#list-file")
    .setInputFiles({ name: "words.csv", mimeType: "text/csv", buffer });
}

test("a list is read as a word file is, and the page says what it read", async (t) => {
  const page = await site.open(t);
  for (const [list, read] of [
    ["word,count\ncat,4\ncot,5\ncog,6", "Read 3 words, with scores."],
    ["word\tcount\ncat\t4\ncot\t\ncog\t6", "Read 3 words, 2 of them with scores."],
    ["1. cat\n2. cot\n3. cog", "Read 3 words, with no scores."],
    ["['cat', 'cot', 'cog']", "Read 3 words, with no scores."],
    ["cat cot cog", "Read 3 words, with no scores."],
  ]) {
    await search(page, { ...ENDS, list });
    assert.equal(await textOf(page, "#reading .read"), read, list);
    await reload(page);
    assert.deepEqual(
      [await textOf(page, "#reading .read"), await listedLadders(page)],
      [read, ["cat cot cog"]],
    );
  }
});

test("the reader's notes are shown", async (t) => {
  const page = await site.open(t);
  const result = { wordList: ["cog", "cot"], notes: ["left out <b>a title</b>"] };
  const body = `${JSON.stringify({ result })}\n{"end":{}}\n`;
  await page.route("**/ReadWords", (route) => route.fulfill({ body }));
  await search(page, { ...ENDS, list: "anything" });
  assert.equal(await textOf(page, "#reading .left-out"), result.notes[0]);
});

test("an ambiguous table is asked about, the choice is kept, and its scores go uphill", async (t) => {
  const page = await site.open(t, "#explore?uphill=1");
  const list = "word,early,late\ncat,1,1\ncot,2,9\ncag,9,2\ncog,3,3";
  await search(page, { ...ENDS, list });
  assert.equal(await noticeTitle(page), "Which column has the scores?");
  assert.deepEqual((await offered(page)).slice(0, 2), ["early", "late"]);
  await press(page, "early");
  await reload(page);
  assert.deepEqual(await listedLadders(page), ["cat cot cog"]);
  assert.match(await shownCommand(page, "curl"), /"wordScores":\[9,1,3,2\]/);
  await press(page, "Choose again");
  await press(page, "late");
  assert.deepEqual(await listedLadders(page), ["cat cag cog"]);

  // The choice was for that text alone.
  await search(page, { ...ENDS, list: "word,score\ncat,1\ncot,2\ncog,3" });
  assert.deepEqual(await listedLadders(page), ["cat cot cog"]);
});

test("words that differ only by case are merged only if the user says so", async (t) => {
  const page = await site.open(t, "#explore");
  await search(page, { from: "ab", to: "ac", list: "ab\nAb\naB\nAB\nac" });
  assert.equal(await noticeTitle(page), "Some words differ only by their capitals");
  assert.deepEqual(await offered(page), ["Take them as one word"]);
  await press(page, "Take them as one word");
  assert.deepEqual(await listedLadders(page), ["ab ac"]);
});

test("a file can be chosen or dropped, and one that is not text says so", async (t) => {
  const page = await site.open(t, "#explore?from=cat&to=cog&list=");
  await choose(page, Buffer.from("\ufeffword\tscore\r\ncat\t1\r\ncot\t2\r\ncog\t3\r\n", "utf16le"));
  await page.getByText("Read 3 words, with scores.").waitFor();
  await choose(page, Buffer.from("caf\xe9\ncat\n", "latin1"));
  await page.getByText("It is not UTF-8 text.").waitFor();
  await settled(page);
  assert.deepEqual(await listedLadders(page), ["cat cot cog"]);

  await press(page, "head to tail");
  const dataTransfer = await page.evaluateHandle(() => {
    const dragged = new DataTransfer();
    dragged.items.add(new File(["head\ntead\nteal\ntaal\nteil\ntail\n"], "words.txt"));
    return dragged;
  });
  await page.dispatchEvent("#query", "drop", { dataTransfer });
  await page.getByText("Read 6 words").waitFor();
  await settled(page);
  assert.equal(await textOf(page, "#count"), "2");
});

test("a large file is used whole, though the box shows only its start", async (t) => {
  const page = await site.open(t, "#explore?from=cat&to=cog&list=");
  const fillers = Array.from({ length: 1000 }, (_, more) => "a".repeat(more).padEnd(1000, "b"));
  await choose(page, Buffer.from([...fillers, "cat", "cot", "cog"].join("\n")));
  await page.getByText("Read 1,003 words").waitFor();
  await settled(page);
  await reload(page);
  assert.deepEqual(await listedLadders(page), ["cat cot cog"]);
  assert.ok((await page.getByLabel("Your words").inputValue()).length < 3000);
  await follow(page, "Survey");
  assert.equal(await textOf(page, "#word-count"), "1,003");
  await press(page, "Clear this long list");
  await page.getByLabel("Your words").fill("cat");
});
