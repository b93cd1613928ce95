/** The baccarat table's page. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { cardName } from "../cards/playing-card.js";
import { find } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { mountReadyButton } from "../js/seats.js";
import { mountTable } from "../js/shell.js";
import { play } from "../js/sounds.js";
import { Tray } from "../js/tray.js";
import { mountBetButtons } from "../spots/bets.js";
import { mountSpots } from "../spots/buttons.js";
import { atStake, bettingDetail, verdict } from "../spots/status.js";
import { fateOf, printCloth } from "./cloth.js";
import { mountCoup } from "./coup.js";
import { mountLastCoups } from "./last-coups.js";
import { layout } from "./layout.js";
import { oddsOf, resultName, spotName } from "./names.js";
import { mountScoreboard } from "./scoreboard.js";
import { mountBaccaratSlip } from "./slip.js";
import { mountSmallPrint } from "./small-print.js";

/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Move, ShownHand } from "./deal.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  const { result, revealing, finished } = table;
  if (result && finished) return { headline: resultName(result), detail: verdict(finished.you) };
  if (revealing) return { headline: gettext("No more bets"), detail: atStake(table) };
  return { headline: gettext("Place your bets"), detail: bettingDetail(table) };
}

/**
 * The first four cards are not read out, or the voice would fall behind: the reasons give totals.
 * @type {(move: Move, hand: ShownHand) => void}
 */
function narrate({ does, side }, { cards: [, , third], total, reason }) {
  if (does === "explain") announce(reason);
  else play(does === "deal" ? "card" : "tick");
  if (does !== "turn" || !third) return;
  const words = gettext("%(hand)s draws %(card)s, and has %(total)s");
  announce(fill(words, { hand: spotName(side), card: cardName(third), total: String(total) }));
}

const table = mountTable({
  rules: layout.rules,
  call,
  recall: (last) => ({ detail: resultName(last) }),
});
printCloth();
mountSpots(table, {
  tray: new Tray(table),
  spotName,
  oddsOf: (spot) => oddsOf(layout, spot),
  fateOf,
});
mountBetButtons(table);
mountReadyButton(table, find('[data-action="ready"]'));
mountCoup(table, narrate);
mountSmallPrint(table);
mountBaccaratSlip(table);
mountLastCoups(table);
mountScoreboard(table);
table.open();
