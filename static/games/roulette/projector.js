/** Roulette on the projector: the table's own wheel and layout, with nothing to press. */
import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { measure } from "../../casino/js/measure.js";
import { fromWire } from "../../casino/js/money.js";
import { mountProjector } from "../../nights/projector.js";
import { showBrief } from "../js/brief.js";
import { find, html, whenChanged } from "../js/dom.js";
import { Layout } from "./layout.js";
import { pocketName } from "./names.js";
import { colourOf, ruleSet } from "./rules.js";
import { Wheel } from "./wheel.js";

/** @import { Named } from "../../nights/names.js" */
/** @import { Call } from "../js/shell.js" */
/** @import { Table } from "../js/table.js" */

/** @type {(table: Table) => Call} */
function call(table) {
  const { phase, result } = table;
  if (result) {
    const detail = result.winners.length ? "" : gettext("No winners this time");
    return { headline: pocketName(result.pocket), detail };
  }
  const headline = phase === "revealing" ? gettext("No more bets") : gettext("Place your bets");
  return { headline, detail: onTheTable(table) };
}

/** @type {(table: Table) => string} */
function onTheTable({ state: { view, seats } }) {
  const total = Object.values(view.spots ?? {}).reduce((sum, stake) => sum + fromWire(stake), 0);
  if (!total) return gettext("A bet starts the clock");
  const words = ngettext(
    "%(count)s player · %(stake)s on the table",
    "%(count)s players · %(stake)s on the table",
    seats.count,
  );
  return fill(words, { count: seats.count, stake: showBrief(total) });
}

/** @type {(table: Table) => Named[]} */
const stakes = ({ state: { view } }) =>
  (view.players ?? []).map(({ player, staked }) => ({
    player,
    figure: showBrief(fromWire(staked)),
  }));

const drawNumbers = whenChanged((/** @type {string[]} */ pockets) =>
  find(".numbers").replaceChildren(
    ...pockets.map((pocket) =>
      html("li", { class: `pocket ${colourOf(pocket)}`, "aria-label": pocketName(pocket) }, pocket),
    ),
  ),
);

const table = mountProjector({ rules: ruleSet.rules, call, stakes });
measure(find(".wheel-stand"));
new Wheel(table);
new Layout(table);
table.watch(() => drawNumbers(table.recent.map(({ pocket }) => pocket)));
table.open();
