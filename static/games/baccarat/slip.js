/** Baccarat's words on the slip, and where the slip lies. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { find, whenChanged } from "../js/dom.js";
import { showFelt } from "../js/play-area.js";
import { mountSlip } from "../spots/slip.js";
import { fateOf } from "./cloth.js";
import { layout } from "./layout.js";
import { oddsOf, resultName, scoreOf, spotName } from "./names.js";

/** @import { Table } from "../js/table.js" */
/** @import { Settled } from "../spots/slip.js" */
/** @import { Coup } from "./names.js" */

/** The most lines that leave the two hands' spots in view on a phone. */
const SHORT_SLIP = 2;

/** @type {(bet: Settled, coup: Coup) => string} */
function reasonFor({ spot, stake, net }, coup) {
  const fate = fateOf(spot, coup);
  if (fate === "returned") return gettext("A tie returns the stake");
  if (spot.endsWith("-pair")) return fate === "won" ? gettext("A pair") : gettext("No pair");
  if (spot === "tie") return fate === "won" ? resultName(coup) : gettext("No tie");
  if (fate === "lost") return fill(gettext("%(low)s loses to %(high)s"), scoreOf(coup));
  const [gain, per] = layout.spots[spot].odds;
  const words =
    net * per < stake * gain
      ? gettext("%(high)s beats %(low)s; rounded down")
      : gettext("%(high)s beats %(low)s");
  return fill(words, scoreOf(coup));
}

/** @param {Table} table */
export function mountBaccaratSlip(table) {
  mountSlip(table, {
    spotName,
    noteOn: (spot) => oddsOf(layout, spot),
    reasonFor,
    resultName,
    lastResult: gettext("Last coup"),
  });
  const [area, holder] = [find(".play-area"), find(".slip-place")];
  const hasBets = () => table.state.you.bets.length > 0;
  const bringBack = whenChanged((/** @type {boolean} */ isPlaying) => isPlaying && showFelt());
  // On a phone it comes over the spots with the result, unless the player has scrolled down to it.
  const place = () => {
    const isOver = table.phase === "settled" && hasBets() && area.scrollTop < area.clientHeight / 2;
    const spots = new Set(table.state.you.bets.map(({ spot }) => spot));
    holder.classList.toggle("over", isOver);
    holder.classList.toggle("long", spots.size > SHORT_SLIP);
  };
  area.addEventListener("scroll", place);
  table.watch(() => {
    bringBack(table.revealing && hasBets());
    place();
  });
}
