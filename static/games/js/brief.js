/** Names and amounts for places too small for the longest of them. */
import { show, toWire } from "../../casino/js/money.js";

/** In ems: some sixteen ordinary letters, or eight of the widest. */
const WIDEST_NAME = 8;
/** In hundredths. From here on, an amount is rounded to four figures: 123.5K. */
const LARGE = 100_000_00;

const compact = new Intl.NumberFormat(document.documentElement.lang, {
  notation: "compact",
  maximumSignificantDigits: 4,
});

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
ruler.font = "100px serif";
const emsOf = (/** @type {string} */ text) => ruler.measureText(text).width / 100;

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
  if (emsOf(name) <= WIDEST_NAME) return name;
  const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
  while (emsOf(`${letters.join("")}…`) > WIDEST_NAME) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}
