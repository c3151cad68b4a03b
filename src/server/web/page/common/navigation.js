// The browser's history. An entry is an address, and any list that is too long to be in it.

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
    // Some browsers limit an entry's size. The list is still in the form.
    history[how](null, "", entry.address);
  }
}

/**
 * Points a link at an entry. Opened in another tab, it has only the address.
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
