// The large figure that says how many ladders there are.

/** @import { Total } from "./counter.js" */
import { breakable, html, part } from "../common/dom.js";
import { grouped, scientific } from "../common/format.js";

const MOST_LARGE_DIGITS = 15;
const IN_WORDS = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});

/** @param {Total | string} total A text stands in for a total that is not known. */
export function showCount(total) {
  const isExact = typeof total !== "string" && total.isExact;
  const figure = part("count");
  if (typeof total === "string") figure.replaceChildren(total);
  else figure.replaceChildren(...(isExact ? breakable(grouped(total.count)) : about(total.count)));
  figure.className = isExact && String(total.count).length > MOST_LARGE_DIGITS ? "long" : "";
  part("count-note").hidden = typeof total === "string" || isExact;
}

/**
 * An estimate's standard error is at most a hundredth of it, so two digits are worth showing.
 * @param {bigint} count
 */
function about(count) {
  const digits = String(count);
  if (digits.length <= MOST_LARGE_DIGITS) return [`about ${IN_WORDS.format(count)}`];
  const [mantissa, power] = scientific(digits, 1);
  return [`about ${mantissa}\u00a0×\u00a010`, html("sup", {}, power)];
}
