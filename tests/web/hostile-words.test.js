import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { noticeTitle, textOf } from "./support/browser.js";
import { folderFor } from "./support/server.js";
import { sharedSite } from "./support/site.js";
import { listedLadders, search, shownCommand } from "./support/views.js";

const site = sharedSite();
const MARKUP = "<img/src/onerror=alert(1)>";
// Each part would make a file, if a shell read it as anything but data.
const SHELL = "'$(>a)'\"`>b`\";>c;\\'>d!#&%é\u202e";

test("the page comes with a policy that allows only its own files", async () => {
  const policy = (await fetch(site.server.url)).headers.get("content-security-policy");
  assert.match(policy, /default-src 'none'; script-src 'self'; style-src 'self';/);
});

test("markup in words stays text in the list, the graph and the notices", async (t) => {
  const page = await site.open(t);
  const [from, to] = ["<i>a</i>", "<i>b</i>"];
  await search(page, { from, to, list: JSON.stringify([to]) });
  assert.deepEqual(await listedLadders(page), [`${from} ${to}`]);
  assert.deepEqual(await page.locator(".word .name").allTextContents(), [from, to]);
  await search(page, { from, to, list: "other" });
  assert.equal(await noticeTitle(page), `No ladder: “${to}” is not listed`);
  assert.equal(await page.locator("main i").count(), 0);

  const fields = new URLSearchParams({
    from: MARKUP,
    to: MARKUP,
    dictionary: MARKUP,
    avoid: MARKUP,
  });
  const shared = await site.open(t, `#explore?${fields}`);
  assert.match(await textOf(shared, ".notice p"), /<img/);
  assert.equal(await shared.locator("main img").count(), 0);
});

test("the shown commands give the page's answer, and a shell runs nothing in the words", async (t) => {
  const page = await site.open(t);
  const words = [`${SHELL}x`, `${SHELL}y`];
  await search(page, { from: words[0], to: words[1], list: JSON.stringify(words) });
  const shared = await site.open(t, new URL(page.url()).hash);
  assert.deepEqual(await listedLadders(shared), [words.join(" ")]);

  const cwd = folderFor(t);
  for (const tool of ["curl", "grpcurl"]) {
    const command = await shownCommand(page, tool);
    assert.doesNotMatch(command, /\u202e/);
    const env = { ...process.env, no_proxy: "127.0.0.1" };
    const { stdout } = await promisify(execFile)("sh", ["-c", command], { cwd, env });
    const [, ladder] = /"words":\s*(\[[^\]]*\])/.exec(stdout);
    assert.deepEqual(JSON.parse(ladder), words, tool);
  }
  assert.deepEqual(readdirSync(cwd), []);
});
