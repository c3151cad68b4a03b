// What must also work behind a proxy. The tests of the deployment run these through nginx.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser, openPage } from "./support/browser.js";
import { ask, proxyOrServer } from "./support/server.js";
import { listedLadders, search } from "./support/views.js";

let server;
before(async () => (server = await proxyOrServer()));
after(() => server?.stop());

test("JSON and the health check answer", async () => {
  const request = { beginWord: "cold", endWord: "warm", dictionary: "en" };
  assert.equal((await ask(server, "Length", request)).length, 5);
  assert.equal((await fetch(`${server.url}/healthz`)).status, 200);
});

test("the page lists ladders", async (t) => {
  const browser = await launchBrowser();
  const page = await openPage(t, browser, `${server.url}/`);
  t.after(() => browser.close());
  await search(page, { from: "cold", to: "warm" });
  assert.equal((await listedLadders(page)).length, 6);
});
