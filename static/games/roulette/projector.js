/** Roulette on the projector: the table's own wheel and layout, with nothing to press. */
import { gettext } from "../../casino/js/i18n.js";
import { measure } from "../../casino/js/measure.js";
import { mountProjector } from "../../nights/projector.js";
import { find, html, whenChanged } from "../js/dom.js";
import { onTheTable, stakesByPlayer } from "../spots/status.js";
import { Layout } from "./layout.js";
import { pocketName } from "./names.js";
import { colourOf, ruleSet } from "./rules.js";
import { Wheel } from "./wheel.js";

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

const drawNumbers = whenChanged((/** @type {string[]} */ pockets) =>
  find(".numbers").replaceChildren(
    ...pockets.map((pocket) =>
      html("li", { class: `pocket ${colourOf(pocket)}`, "aria-label": pocketName(pocket) }, pocket),
    ),
  ),
);

const table = mountProjector({ rules: ruleSet.rules, call, stakes: stakesByPlayer });
measure(find(".wheel-stand"));
new Wheel(table);
new Layout(table);
table.watch(() => drawNumbers(table.recent.map(({ pocket }) => pocket)));
table.open();
