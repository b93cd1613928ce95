/** The player's stake: adding a chip to it, taking chips back, and staking the same again. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show, toWire } from "../../casino/js/money.js";
import { betsAsSent, mountBetButton, sendBet, totalOf, withdraw } from "../js/betting.js";
import { chipIcon, drawChip } from "../js/chips.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { Tray } from "../js/tray.js";

/** @import { Table } from "../js/table.js" */

const PILE_SHOWN = 6;

/** @param {Table} table */
export function mountBets(table) {
  const tray = new Tray(table);
  const bets = () => betsAsSent(table);
  const bet = (/** @type {number} */ stake) => sendBet(table, { stake: toWire(stake) });
  const hasBets = () => bets().length > 0;
  const lastStake = () =>
    totalOf((table.last?.bets ?? []).map(({ stake }) => ({ stake: fromWire(stake) })));
  const canRepeat = () => hasRoom(table) && !hasBets() && lastStake() > 0;
  mountBetButton(
    table,
    "bet",
    () => hasRoom(table),
    () => bet(tray.chip),
  );
  mountBetButton(table, "undo", hasBets, () => withdraw(table, bets().slice(-1)));
  mountBetButton(table, "clear", hasBets, () => withdraw(table, bets()));
  mountBetButton(table, "repeat", canRepeat, () => bet(lastStake()));
  find(".places").addEventListener("click", ({ target }) => {
    const isYourCircle = target instanceof Element && target.closest(".yours .circle");
    if (isYourCircle) find('[data-action="bet"]').click();
  });
  mountPile(table, tray);
}

/** @type {(table: Table) => boolean} */
const hasRoom = ({ state: { you, seats } }) =>
  you.seated || seats.count < document.querySelectorAll(".place").length;

/** @type {(table: Table, tray: Tray) => void} */
function mountPile(table, tray) {
  const pile = find(".pile");
  const draw = whenChanged((/** @type {number[]} */ stakes) =>
    pile.replaceChildren(...stakes.slice(-PILE_SHOWN).map((stake) => chipIcon(drawChip(stake)))),
  );
  find(".tray").addEventListener("change", () => table.refresh());
  table.on("ack", (_, { type, stake }) => {
    if (type !== "bet") return;
    announce(fill(gettext("Bet accepted: %(stake)s"), { stake: show(fromWire(stake)) }));
  });
  table.watch(() => {
    const bets = betsAsSent(table);
    const words = bets.length ? gettext("Add %(chip)s") : gettext("Bet %(chip)s");
    draw(bets.map(({ stake }) => stake));
    pile.classList.toggle(
      "pending",
      bets.some(({ pending }) => pending),
    );
    setText(find("[data-stake]"), bets.length ? show(totalOf(bets)) : "");
    setText(find("[data-offer]"), fill(words, { chip: show(tray.chip) }));
    find(".close-up").classList.toggle("full", !hasRoom(table));
  });
}
