// Finding and making elements. Strings always become text, never markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`#${id} is not an ${kind.name}`);
}

/** @param {string} id */
export function part(id) {
  return byId(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const made = html("button", { type: "button" }, label);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {HTMLElement} form
 * @param {() => void} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Enables or disables a control. Unlike `disabled`, this leaves the keyboard's focus on it.
 * @param {HTMLElement} control
 * @param {boolean} available
 */
export function setAvailable(control, available) {
  control.setAttribute("aria-disabled", String(!available));
}

/**
 * @param {HTMLElement} control
 * @param {(event: MouseEvent) => void} action Runs only while the control is available.
 */
export function onPress(control, action) {
  control.addEventListener("click", (event) => {
    if (control.getAttribute("aria-disabled") !== "true") action(event);
  });
}

/**
 * Like `onPress`, but a double click acts only once. It is for actions that cannot be undone.
 * @param {HTMLElement} control
 * @param {() => void} action
 */
export function onSinglePress(control, action) {
  onPress(control, (event) => event.detail > 1 || action());
}

/**
 * A number whose digits are grouped by commas. A line may break only after one of those.
 * @param {string} text
 */
export function breakable(text) {
  return text.split(/(?<=,)/).flatMap((group) => [group, html("wbr", {})]);
}

/**
 * A row of a table of figures, which ends in a bar.
 * @param {Node | string} name
 * @param {string[]} figures
 * @param {number} share The bar's length, from 0 to 1.
 */
export function barRow(name, figures, share) {
  const cells = figures.map((figure) => html("td", {}, figure));
  const last = html("td", { "aria-hidden": "true" }, bar(share));
  return html("tr", {}, html("th", { scope: "row" }, name), ...cells, last);
}

/**
 * The width in pixels of the widest of some texts, in an element's font.
 * @param {string[]} texts
 * @param {Element} element
 */
export function widestOf(texts, element) {
  const ruler = document.createElement("canvas").getContext("2d");
  if (!ruler) return 0;
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  return Math.max(0, ...texts.map((text) => ruler.measureText(text).width));
}

/**
 * A bar of a chart. The style sheet says which way it grows.
 * @param {number} share From 0 to 1.
 */
export function bar(share) {
  const made = html("span", { class: "bar" });
  made.style.setProperty("--share", String(share));
  return made;
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
