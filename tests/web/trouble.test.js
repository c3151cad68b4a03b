import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  button,
  hangCall,
  noticeTitle,
  press,
  pressByKeyboard,
  reload,
  settled,
  stopTimers,
  textOf,
} from "./support/browser.js";
import { MONDAY, openGame, solutionOf } from "./support/games.js";
import { folderFor, serverFor } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { listedLadders, playedWords, playWords, search, shownCommand } from "./support/views.js";

const site = sharedSite();
const GONE = "The server cannot be reached";

test("a slow search shows that it is loading, and a newer one cancels it", async (t) => {
  const page = await site.open(t);
  await stopTimers(page);
  const slow = await hangCall(page, "AllLadders", () => button(page, "head to tail").click());
  assert.equal(await textOf(page, ".loading"), "Finding ladders…");
  await Promise.all([
    page.waitForEvent("requestfailed", (request) => request === slow),
    search(page, { from: "cat", to: "cot" }),
  ]);
  assert.deepEqual(await listedLadders(page), ["cat cot"]);
  assert.equal(await page.locator(".notice:visible").count(), 0);
});

test("both views say when the server is gone, and carry on when it is back", async (t) => {
  const server = await serverFor(t);
  const explore = await site.open(t, "", { server });
  const play = await site.open(t, "#play", { server });
  const played = await playedWords(play);
  await server.stop();
  await search(explore, { from: "cat", to: "cot" });
  assert.equal(await noticeTitle(explore), GONE);
  assert.ok(await explore.locator("#answer").isHidden());
  await press(play, "Hint");
  assert.equal(await noticeTitle(play), GONE);

  await serverFor(t, { address: server.address });
  await explore.getByLabel("To", { exact: true }).fill("cut");
  await pressByKeyboard(explore, button(explore, "Try again"));
  assert.deepEqual(await listedLadders(explore), ["cat cut"]);
  assert.equal(await explore.locator(":focus").getAttribute("id"), "search-status");
  await press(play, "Try again");
  assert.match(await textOf(play, "#guidance"), /^Change letter \d/);
  assert.deepEqual(await playedWords(play), played);
});

test("while the server hangs the page says so, and a game's controls still work", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  await playWords(page, words[1]);
  await hangCall(page, "CheckLadder", () => page.keyboard.type(`${words[2]}\n`));
  await press(page, "Undo");
  assert.deepEqual(await playedWords(page), [words[0]]);
  await hangCall(page, "CheckLadder", () => page.keyboard.type("zzzz\n"));
  await page.getByText("Still waiting for the server…").waitFor();
  await page.keyboard.type(words[1]);
  await press(page, "Try again");
  assert.deepEqual(await playedWords(page), words.slice(0, 2));
});

test("words that are typed ahead of a slow server are all played", async (t) => {
  const page = await openGame(site, t, MONDAY);
  const words = await solutionOf(site, MONDAY);
  for (const word of words.slice(1, -1)) {
    await hangCall(page, "CheckLadder", () => page.keyboard.type(`${word}\n`));
  }
  assert.deepEqual(await playedWords(page), [words[0]]);
  await playWords(page, words.at(-1));
  assert.deepEqual(await playedWords(page), words);
});

test("a stream that is cut or fails, or a proxy's error, never passes for an answer", async (t) => {
  const page = await site.open(t);
  const first = '{"result":{"nodes":[{"word":"cold","layer":0,"count":"6"}]}}\n';
  const answers = [
    [{ body: first }, "The answer was cut short."],
    [{ body: `${first}{"resu` }, "The answer was cut short."],
    [{ body: `${first}{"error":{"code":"unavailable","message":"draining"}}\n` }, "draining"],
    [{ status: 502, body: "<h1>Bad Gateway</h1>" }, "The answer was HTTP 502."],
  ];
  for (const [answer, cause] of answers) {
    await page.route("**/LadderGraph", (route) => route.fulfill(answer), { times: 1 });
    await press(page, "Find ladders");
    assert.equal(await textOf(page, ".failure p"), cause);
    assert.equal(await page.locator("#graph svg").count(), 0);
  }
  await press(page, "Try again");
  assert.equal(await page.locator("#graph svg").count(), 1);
});

test("a server that is too old is blamed, and the query is not", async (t) => {
  const page = await site.open(t);
  await page.route("**/Solve", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), fieldToCome: true } }),
  );
  await press(page, "Find ladders");
  assert.equal(await noticeTitle(page), "The server is too old for this page");
});

test("a server's limit is named", async (t) => {
  const page = await site.open(t, "", { server: await serverFor(t, { flags: ["--max-words=2"] }) });
  await search(page, { from: "cat", to: "dog", list: "cot cog dog" });
  assert.match(await textOf(page, ".notice p"), /--max-words/);
});

test("a token is asked for, kept for the tab, and never shown", async (t) => {
  const tokens = join(folderFor(t, { tokens: "open-sesame-0123456789\n" }), "tokens");
  const server = await serverFor(t, { flags: [`--token-file=${tokens}`] });
  const page = await site.open(t, "", { server });
  assert.equal(await noticeTitle(page), "This server wants a token");
  await page.keyboard.type("wrong\n");
  await settled(page);
  assert.equal(await noticeTitle(page), "The server did not accept that token");
  await page.keyboard.type("open-sesame-0123456789\n");
  await settled(page);
  assert.equal(await textOf(page, "#count"), "6");
  await reload(page);
  assert.match(await shownCommand(page, "curl"), /-H "authorization: Bearer \$TOKEN"/);
  assert.doesNotMatch(page.url() + (await page.content()), /sesame/);

  const play = await site.open(t, "#play", { server });
  assert.equal(await noticeTitle(play), "This server wants a token");
  await play.keyboard.type("open-sesame-0123456789\n");
  await settled(play);
  assert.equal((await playedWords(play)).length, 1);
});
