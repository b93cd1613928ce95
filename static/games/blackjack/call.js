/** What the croupier says: whose turn it is, and what has just happened. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { briefName } from "../js/brief.js";
import { verdictOn } from "../js/outcome.js";
import { croupiersResult, sentence } from "./words.js";

/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

/** @type {(table: Table, scene: Scene) => Call} */
export function call(table, scene) {
  const { phase, finished } = table;
  if (phase === "betting") return { headline: gettext("Place your bets"), detail: betting(table) };
  if (phase === "settled" && finished) {
    const next = table.state.last_orders ? "" : gettext("The next round opens in a moment");
    const detail = verdictOn(finished.you.box?.net) || next;
    return { headline: croupiersResult(finished.result.croupier), detail };
  }
  if (phase === "insurance" && scene.asked.some(({ seat }) => seat === table.state.you.seat)) {
    return { headline: gettext("Insurance?"), detail: gettext("Half your stake, paid 2 to 1") };
  }
  const last = scene.account[scene.account.length - 1];
  const detail = last ? sentence({ ...last, player: briefName(last.player ?? "") }) : "";
  return { headline: whoseTurn(table, scene), detail };
}

/** @type {(table: Table, scene: Scene) => string} */
function whoseTurn({ phase, player: you }, { asked, boxes, croupier }) {
  if (asked.length === 0) {
    const isTurned = croupier && croupier.cards.length > 1 && !croupier.cards.includes(null);
    return isTurned ? gettext("The croupier plays") : gettext("Dealing…");
  }
  if (phase === "insurance") return gettext("Waiting for insurance");
  const player = boxes.find(({ seat }) => seat === asked[0].seat)?.player ?? "";
  if (player === you) return gettext("Your turn");
  return fill(gettext("%(player)s’s turn"), { player: briefName(player) });
}

/** @type {(table: Table) => string} */
function betting({ state: { you, seats, clock }, finished }) {
  const { ready, count } = seats;
  if (you.ready) return fill(gettext("%(ready)s of %(count)s ready"), { ready, count });
  if (you.bets.length > 0) return gettext("Press Ready to be dealt sooner");
  return verdictOn(finished?.you.box?.net) || (clock ? "" : gettext("A bet starts the clock"));
}
