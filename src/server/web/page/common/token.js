// The bearer token, kept for as long as the tab is open.

import { Stored } from "./storage.js";

const stored = new Stored("sessionStorage", "token");

export function token() {
  return stored.read();
}

/** @param {string} text */
export function setToken(text) {
  stored.write(text.trim());
}
