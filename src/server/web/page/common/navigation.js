// The browser's history. An entry is an address, plus the pasted word list if that is too long
// to go in the address.

/** @typedef {{ address: string, longList?: string }} Entry */

/** @returns {Entry} */
export function currentEntry() {
  const longList = history.state;
  return { address: location.hash, ...(typeof longList === "string" && { longList }) };
}

/**
 * @param {Entry} one
 * @param {Entry} other
 */
export function isSameEntry(one, other) {
  return one.address === other.address && one.longList === other.longList;
}

/**
 * @param {"pushState" | "replaceState"} how
 * @param {Entry} entry
 */
export function record(how, entry) {
  if (isSameEntry(entry, currentEntry())) return;
  try {
    history[how](entry.longList, "", entry.address);
  } catch {
    // Some browsers limit an entry's size. Only the address is then kept; the form still has the
    // list.
    history[how](null, "", entry.address);
  }
}

/**
 * Points a link at an entry. If it is opened in another tab, a long list does not go with it.
 * @param {HTMLElement} link
 * @param {Entry} entry
 */
export function setLink(link, entry) {
  if (!destinations.has(link)) link.addEventListener("click", (event) => follow(link, event));
  destinations.set(link, entry);
  link.setAttribute("href", entry.address);
}

/** @type {WeakMap<HTMLElement, Entry>} */
const destinations = new WeakMap();

/**
 * @param {HTMLElement} link
 * @param {MouseEvent} event
 */
function follow(link, event) {
  const entry = destinations.get(link);
  if (!entry || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  record("pushState", entry);
  dispatchEvent(new PopStateEvent("popstate"));
}
