/** The craps table's page. */
import { gettext } from "../../casino/js/i18n.js";
import { find, setText } from "../js/dom.js";
import { mountReadyButton } from "../js/seats.js";
import { mountTable, roundUrl } from "../js/shell.js";
import { accompany } from "../js/sounds.js";
import { Tray } from "../js/tray.js";
import { mountBetButtons, yourStakes } from "../spots/bets.js";
import { mountSpots } from "../spots/buttons.js";
import { atStake, bettingDetail, verdict } from "../spots/status.js";
import { advance } from "./carry.js";
import { mountCloth } from "./cloth.js";
import { mountLastRoll } from "./last-roll.js";
import { oddsOf, spotName } from "./names.js";
import { mountOffers } from "./offers.js";
import { mountPanels } from "./panels.js";
import { mountRolls } from "./rolls.js";
import { fateOf, isOff, layout, oddsBehind, pointAt } from "./rules.js";
import { dice } from "./sounds.js";
import { stakeChip, toRepeat, warnOfRounding } from "./staking.js";
import { mountThrow } from "./throw.js";
import { isEnding, isShooter, rollName, whyClosed } from "./words.js";
import { mountYourBets } from "./your-bets.js";

/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  const { phase, finished } = table;
  if (phase === "settled" && finished) {
    return { headline: rollName(finished.result), detail: verdict(finished.you) };
  }
  if (phase === "revealing") return { headline: gettext("No more bets"), detail: atStake(table) };
  return { headline: gettext("Place your bets"), detail: bettingDetail(table) };
}

/**
 * For the shooter, the dice are a second Ready.
 * @param {Table} table
 */
function mountReadiness(table) {
  const [ready, thrown] = /** @type {HTMLButtonElement[]} */ ([
    find('[data-action="ready"]'),
    find(".thrown"),
  ]);
  mountReadyButton(table, ready);
  mountReadyButton(table, thrown);
  table.watch(() => {
    const isToThrow = isShooter(table) && ready.getAttribute("aria-pressed") === "false";
    thrown.disabled ||= !isToThrow;
    setText(ready, isToThrow ? gettext("Throw") : gettext("Ready"));
  });
}

/**
 * A tap on a come bet's chips puts odds behind them. The list of bets does the same for a keyboard.
 * @type {(table: Table, tray: Tray) => void}
 */
function mountLanes(table, tray) {
  for (const lane of document.querySelectorAll(".lane")) {
    const { spot = "" } = find("[data-spot]", lane).dataset;
    lane.setAttribute("data-guard", spot);
    lane.addEventListener("click", () => {
      const odds = yourStakes(table).has(spot) && oddsBehind(spot);
      if (table.takesBets) stakeChip(table, odds || spot, tray.chip);
    });
  }
}

/** @type {(table: Table, spot: string) => string} */
function paysNow(table, spot) {
  const odds = oddsOf(layout, spot, pointAt(table));
  return isOff(spot, pointAt(table)) ? `${odds}. ${gettext("Off until there is a point")}` : odds;
}

const table = mountTable({
  rules: layout.rules,
  call,
  advance,
  // The player may have been in later rounds, which decided none of their bets.
  recall: (last) => ({ caption: gettext("Your last result"), detail: rollName(last) }),
});
const tray = new Tray(table);
mountThrow(table);
mountCloth(table);
mountSpots(table, {
  tray,
  spotName,
  fateOf,
  oddsOf: (spot) => paysNow(table, spot),
  whyClosed: (spot) =>
    isEnding(table)
      ? gettext("No bets are being taken just now.")
      : whyClosed(spot, pointAt(table), yourStakes(table)),
});
mountLanes(table, tray);
mountOffers(table);
mountYourBets(table, tray);
mountLastRoll(table);
mountPanels(table);
mountRolls(table, roundUrl);
mountBetButtons(table, () => toRepeat(table));
mountReadiness(table);
warnOfRounding(table);
accompany(table, dice);
table.open();
