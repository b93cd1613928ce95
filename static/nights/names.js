/** The projector's lists of people: the night's leaders, and a round's players and winners. */
import { showBriefSigned } from "../games/js/brief.js";
import { chipIcon, drawPlayerChip } from "../games/js/chips.js";
import { find, html, setText, whenChanged } from "../games/js/dom.js";
import { setFitted } from "../casino/js/fitting.js";
import { gettext } from "../casino/js/i18n.js";
import { fromWire, showSigned } from "../casino/js/money.js";

/** @import { Table } from "../games/js/table.js" */

/**
 * @typedef {{player: string, figure: string}} Named
 * @typedef {{place: number, player: string, net: string}} Leader
 */

export const drawLeaders = whenChanged((/** @type {Leader[]} */ leaders) =>
  find(".leaders").replaceChildren(...leaders.map(drawLeader)),
);

/** @type {(leader: Leader) => HTMLElement} */
const drawLeader = ({ place, player, net }) =>
  html(
    "li",
    { "data-rank": place },
    html("span", { class: "rank" }, String(place)),
    setFitted(html("span", { class: "nickname" }), player),
    setFitted(html("b"), showSigned(fromWire(net))),
  );

/**
 * The last round's winners stay up until someone bets again.
 * @type {(table: Table, stakes: (table: Table) => Named[]) => void}
 */
export function mountCrowd(table, stakes) {
  const crowd = find(".crowd");
  const draw = whenChanged((/** @type {boolean} */ won, /** @type {Named[]} */ names) => {
    crowd.hidden = names.length === 0;
    crowd.classList.toggle("winners", won);
    setText(find("h2", crowd), won ? gettext("Winners") : gettext("At stake"));
    find("ul", crowd).replaceChildren(...names.map(drawNamed));
  });
  table.watch(() => {
    const staking = table.phase === "settled" ? [] : stakes(table);
    const isBetweenRounds = table.phase === "settled" || table.state.clock === null;
    if (staking.length || !isBetweenRounds) draw(false, staking);
    else draw(true, winnersAt(table));
  });
}

/** @type {(table: Table) => Named[]} */
const winnersAt = ({ finished }) =>
  (finished?.result.winners ?? []).map(({ player, net }) => ({
    player,
    figure: showBriefSigned(fromWire(net)),
  }));

/** @type {(named: Named) => HTMLElement} */
const drawNamed = ({ player, figure }) =>
  html(
    "li",
    {},
    chipIcon(drawPlayerChip(player)),
    setFitted(html("span"), player),
    setFitted(html("b"), figure),
  );
