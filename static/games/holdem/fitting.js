/** Shortens the names in the croupier's call, so that the amount after them is never cut off. */
import { find } from "../js/dom.js";
import { cutName, LONGEST_NAME, toldApart } from "./nicknames.js";

/** @typedef {(name: string) => string} Shorten */

const FEWEST_LETTERS = 3;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * @param {"headline" | "detail"} line
 * @param {{player: string}[]} company
 * @param {(shorten: Shorten) => string} write
 * @returns {string | null} null if no names are short enough
 */
export function fitNames(line, company, write) {
  const place = find(`[data-${line}]`);
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(place);
  ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  const room = (place.parentElement?.clientWidth ?? 0) - 1;
  for (let letters = LONGEST_NAME; letters >= FEWEST_LETTERS; letters--) {
    const text = write((name) =>
      cutName(name, letters) === name ? name : cutName(toldApart(name, company), letters),
    );
    if (ruler.measureText(text).width < room) return text;
  }
  return null;
}
