/** The last rolls, marked where they set the point, made it or sevened out. */
import { find, html, whenChanged } from "../js/dom.js";
import { drawDice } from "./die.js";
import { sumOf } from "./rules.js";
import { rollName } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Rolled } from "./words.js" */

/** @type {(table: Table, roundUrl?: (round: string) => string) => void} */
export function mountRolls(table, roundUrl) {
  const list = find(".rolls");
  /** @type {(roll: Rolled, age: number) => HTMLElement} */
  const drawRoll = (roll, age) => {
    const total = String(sumOf(roll.dice));
    const look = { class: `roll ${markOf(roll)}` };
    if (!roundUrl) return html("li", {}, html("b", look, total), drawDice(roll.dice));
    const link = { ...look, href: roundUrl(roll.round), "aria-label": rollName(roll) };
    // Only the newest is a stop for Tab, since they all come before the cloth.
    return html("li", {}, html("a", { ...link, tabindex: age ? -1 : 0 }, total));
  };
  const draw = whenChanged((/** @type {Rolled[]} */ rolls) =>
    list.replaceChildren(...rolls.map(drawRoll)),
  );
  table.watch(() => draw(table.recent));
}

/** @type {(roll: Rolled) => string} */
function markOf({ dice, point, next_point }) {
  if (point === next_point) return "";
  if (next_point) return "set";
  return sumOf(dice) === point ? "made" : "out";
}
