/** Names and amounts for places too small for the longest of them. */
import { show, toWire } from "../../casino/js/money.js";

const LONGEST_NAME = 16;
/** In hundredths. From here on, an amount is rounded to four figures: 123.5K. */
const LARGE = 100_000_00;

const compact = new Intl.NumberFormat(document.documentElement.lang, {
  notation: "compact",
  maximumSignificantDigits: 4,
});

/** @type {(amount: number) => string} */
export const showCompact = (amount) => compact.format(Number(toWire(amount))).replace("-", "−");

/** @type {(amount: number) => string} */
export const showBrief = (amount) => (Math.abs(amount) < LARGE ? show : showCompact)(amount);

/** @type {(amount: number) => string} */
export const showBriefSigned = (amount) => (amount > 0 ? "+" : "") + showBrief(amount);

/**
 * Within a sentence, so that its end is not what gets cut off.
 * @type {(name: string) => string}
 */
export function briefName(name) {
  const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 4).join("")}…` : name;
}
