// Does each job in a page of headless Chromium. Its first line is the page's origin.

import { execSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";

const entryPoints = [fileURLToPath(new URL("job.js", import.meta.url))];
const bundle = buildSync({ entryPoints, bundle: true, globalName: "job", write: false });
const site = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
await once(site, "listening");
const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"],
});
const page = await browser.newPage();
page.on("console", (message) => message.text() === "receiving" && console.log("receiving"));
await page.goto(origin);
await page.addScriptTag({ content: bundle.outputFiles[0].text });

console.log(origin);
for await (const line of createInterface(process.stdin)) {
  console.log(await page.evaluate(`job.run(${line}, () => console.log("receiving"))`));
}
await browser.close();
site.close();
