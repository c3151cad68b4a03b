// Reading and filling in the views.

import { press, settled } from "./browser.js";

export async function search(page, { from, to, list }) {
  await page.getByLabel("From", { exact: true }).fill(from);
  await page.getByLabel("To", { exact: true }).fill(to);
  if (list !== undefined) {
    await page.locator("#dictionary").selectOption({ label: "Paste a list…" });
    await page.getByLabel("Your words").fill(list);
  }
  await press(page, "Find ladders");
}

export async function jumpTo(page, number) {
  await page.getByLabel("Ladder number").fill(number);
  await press(page, "Go");
}

/** The text of each row of a table, less its bar. */
export function tableOf(page, id) {
  return page
    .locator(`#${id} tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].slice(0, -1).map((cell) => cell.textContent)),
    );
}

export function listedLadders(page) {
  return page.locator("#ladders .chain").allTextContents();
}

export async function highlightedLadder(page) {
  return (await page.locator(".word.chosen .name").allTextContents()).join(" ");
}

export function shownCommand(page, tool) {
  return page.getByLabel(`${tool} command`, { exact: true }).textContent();
}

/** Types into whatever has the focus, which should be the next move. */
export async function playWords(page, ...words) {
  for (const word of words) {
    await page.keyboard.type(word);
    await page.keyboard.press("Enter");
    await settled(page);
  }
}

export function playedWords(page) {
  return page.locator("#played li").allTextContents();
}

/** The labels of the remedies and spellings that are offered. */
export function offered(page) {
  return page.locator("#advice button").allTextContents();
}
