/** The five spots: what is printed on them, and what a coup makes of them. */
import { html } from "../js/dom.js";
import { layout } from "./layout.js";
import { oddsOf, SIDES, spotName } from "./names.js";

/** @import { Coup } from "./names.js" */

/** @type {(spot: string, coup: Coup) => "won" | "lost" | "returned"} */
export function fateOf(spot, { winner, pairs }) {
  if (spot === winner || pairs.some((/** @type {string} */ side) => spot === `${side}-pair`)) {
    return "won";
  }
  return winner === "tie" && SIDES.some((side) => side === spot) ? "returned" : "lost";
}

export function printCloth() {
  for (const element of document.querySelectorAll("[data-spot]")) {
    const spot = element.getAttribute("data-spot") ?? "";
    element.prepend(html("strong", {}, spotName(spot)), " ", html("em", {}, oddsOf(layout, spot)));
  }
}
