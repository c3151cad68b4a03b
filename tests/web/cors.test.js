import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { launchBrowser } from "./support/browser.js";
import { serverFor, SERVICE } from "./support/server.js";

const otherSite = createServer((_, response) => response.end("Another site"));
let browser, page, origin;

before(async () => {
  await once(otherSite.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${otherSite.address().port}`;
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.goto(origin);
});
after(async () => {
  await browser?.close();
  otherSite.close();
});

/** What the other site's script can read of a stream in JSON, and of one in gRPC-Web. */
function callsFromOtherSite(server) {
  return page.evaluate((url) => {
    const request = { beginWord: "a", endWord: "a", dictionary: "en" };
    // The same request in protobuf, after its flag and length.
    const frame = ["\0\0\0\0\x0a", "\x0a\x01a", "\x12\x01a", "\x22\x02en"].join("");
    const traceparent = `00-${"1".repeat(32)}-${"2".repeat(16)}-01`;
    const calls = [
      [
        { "content-type": "application/json", authorization: "Bearer any", traceparent },
        JSON.stringify(request),
      ],
      [
        {
          "content-type": "application/grpc-web+proto",
          "x-grpc-web": "1",
          "grpc-timeout": "60S",
          traceparent,
        },
        frame,
      ],
    ];
    return Promise.all(
      calls.map(([headers, body]) =>
        fetch(url, { method: "POST", headers, body }).then(
          (response) => response.headers.get("wordladder-dictionary"),
          () => "blocked",
        ),
      ),
    );
  }, `${server.url}/${SERVICE}/AllLadders`);
}

test("another origin cannot call by default", async (t) => {
  assert.deepEqual(await callsFromOtherSite(await serverFor(t)), ["blocked", "blocked"]);
});

test("nor when the server allows only a different origin", async (t) => {
  const flags = [`--allow-origin=${origin.replace("127.0.0.1", "localhost")}`];
  assert.deepEqual(await callsFromOtherSite(await serverFor(t, { flags })), ["blocked", "blocked"]);
});

test("an allowed origin can call, and read our headers", async (t) => {
  const server = await serverFor(t, { flags: [`--allow-origin=${origin}`] });
  const pin = "en@6b8e005d181e3fc0";
  assert.deepEqual(await callsFromOtherSite(server), [pin, pin]);
});

test("a GET that needs no CORS, as from an image, is refused", async (t) => {
  const url = `${(await serverFor(t)).url}/${SERVICE}/ListDictionaries?message={}`;
  const answered = page.waitForResponse(/ListDictionaries/);
  await page.evaluate((address) => fetch(address, { mode: "no-cors" }).catch(() => {}), url);
  assert.equal((await answered).status(), 403);
});
