/** What is written on the cloth and changes with the point: the puck, the prices, how bets win. */
import { gettext } from "../../casino/js/i18n.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { yourStakes } from "../spots/bets.js";
import { oddsOf } from "./names.js";
import { needsOf } from "./needs.js";
import { layout, pointAt, puckAt } from "./rules.js";

/** @import { Table } from "../js/table.js" */
/** @import { Point } from "./rules.js" */

const ANY_STAKE = 100;

/** @param {Table} table */
export function mountCloth(table) {
  const cloth = find(".cloth");
  const spots = /** @type {HTMLElement[]} */ ([...cloth.querySelectorAll(".spot")]);
  for (const spot of spots) {
    const how = spot.querySelector("[data-how]");
    if (!how) continue;
    how.id = `how-${spot.dataset.spot}`;
    spot.setAttribute("aria-describedby", how.id);
  }
  const write = whenChanged((/** @type {Point} */ point, /** @type {string[]} */ playing) => {
    cloth.classList.toggle("point-on", point !== null);
    cloth.dataset.playing = playing.join(" ");
    for (const element of spots) {
      const spot = element.dataset.spot ?? "";
      const [price, how] = ["[data-price]", "[data-how]"].map((it) => element.querySelector(it));
      if (price) setText(price, oddsOf(layout, spot, point));
      if (how)
        setText(how, howItWins(spot, point, table.player === null || playing.includes(spot)));
    }
  });
  table.watch(() => {
    const stakes = yourStakes(table);
    const playing = ["pass", "dont-pass"].filter((spot) => stakes.has(spot));
    write(pointAt(table), playing);
    for (const lane of cloth.querySelectorAll(".lane")) {
      const { spot = "" } = find("[data-spot]", lane).dataset;
      lane.classList.toggle("occupied", spot in (table.state.view.spots ?? {}));
    }
    movePuck(cloth, puckAt(table));
  });
}

/** @type {(spot: string, point: Point, isPlayed: boolean) => string} */
function howItWins(spot, point, isPlayed) {
  if (spot === "field") return gettext("One roll: all but 5–8 win");
  if (/(come|odds)$/.test(spot) && !point) return gettext("Opens with a point");
  if (spot.endsWith("pass") && point && !isPlayed) return gettext("Closed during a point");
  return needsOf([{ spot, stake: ANY_STAKE }], point);
}

/** @type {(cloth: HTMLElement, point: Point) => void} */
function movePuck(cloth, point) {
  const puck = find(".puck", cloth);
  puck.classList.toggle("on", point !== null);
  puck.style.setProperty("--box", String(point ? layout.numbers.indexOf(point) : 0));
  const isCrowded = cloth.querySelector(`[data-number="${point}"] .against.occupied`) !== null;
  find(".boxes", cloth).classList.toggle("crowded", isCrowded);
  for (const number of layout.numbers) {
    find(`[data-number="${number}"]`, cloth).classList.toggle("point", number === point);
  }
}
