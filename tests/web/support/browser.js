// Chromium, and ways to read and drive a page as its user would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { chromium } from "playwright-core";
import { steadyCounts } from "./counts.js";

export function launchBrowser() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * A page with storage of its own. The test `t` fails if the page throws, breaks its
 * Content-Security-Policy or calls another origin.
 */
export async function openPage(t, browser, url, { prepare, counts, ...options } = {}) {
  const context = await browser.newContext(options);
  await steadyCounts(context, counts);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  page.on("console", (message) => {
    if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await prepare?.(page);
  await page.goto(url);
  await settled(page);
  return page;
}

/** Waits until the page has no call in progress. */
export function settled(page) {
  return page.waitForFunction(() => !document.querySelector(".loading"));
}

/** From now on the page starts no timer, so a passing message stays until the test has read it. */
export function stopTimers(page) {
  return page.evaluate(() => void (window.setTimeout = () => 0));
}

/**
 * Runs `action`, and returns the call of `method` that it causes, which is never answered. The
 * page may cancel a call before it is sent, so this waits until the call has been caught.
 */
export async function hangCall(page, method, action) {
  return (await caughtCall(page, method, action)).request();
}

async function caughtCall(page, method, action) {
  const routes = new EventEmitter();
  await page.route(`**/${method}`, (route) => routes.emit("caught", route), { times: 1 });
  const [[route]] = await Promise.all([once(routes, "caught"), action()]);
  return route;
}

/** From now on each call takes this much longer, as on a slow network. */
export function delayCalls(page, milliseconds) {
  return page.evaluate((delay) => {
    const prompt = window.fetch;
    window.fetch = async (...call) => {
      await new Promise((arrived) => setTimeout(arrived, delay));
      return prompt(...call);
    };
  }, milliseconds);
}

/** Holds the next call of `method` that `action` causes, and returns a function that lets it go. */
export async function holdCall(page, method, action) {
  const route = await caughtCall(page, method, action);
  return () => route.fallback();
}

/** Another tab of the same browser, with the same storage. */
export async function openTab(page, address) {
  const tab = await page.context().newPage();
  await tab.goto(new URL(address, page.url()).href);
  await settled(tab);
  return tab;
}

/** Moves through the history, as Back does for -1, and waits for the page to show that entry. */
export async function travel(page, entries) {
  await page.evaluate(
    (delta) =>
      new Promise((arrived) => {
        addEventListener("popstate", () => arrived(), { once: true });
        history.go(delta);
      }),
    entries,
  );
  await settled(page);
}

/** Clicks `times` in one spot, as a double click does for 2. The page finishes with each click. */
export async function multiClick(page, target, times) {
  await target.hover();
  for (let clickCount = 1; clickCount <= times; clickCount++) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await settled(page);
  }
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export async function press(page, name) {
  await button(page, name).click();
  await settled(page);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** The text of a visible element. */
export function textOf(page, selector) {
  return page.locator(selector).filter({ visible: true }).textContent();
}

export function noticeTitle(page) {
  return textOf(page, ".notice h3 >> nth=0");
}

/** Presses Tab, or Shift+Tab, until `target` has the focus. */
export async function tabTo(page, target, key = "Tab") {
  for (let presses = 0; presses < 60; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  assert.fail(`the keyboard does not reach ${target}`);
}

export function scrollsSideways(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true };

/** Presses a control as someone with no pointer would. */
export async function pressByKeyboard(page, target, key = "Enter") {
  await tabTo(page, target);
  await page.keyboard.press(key);
  await settled(page);
}

export async function follow(page, name) {
  await page.getByRole("link", { name, exact: true }).click();
  await settled(page);
}

export function isInView(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
  });
}
