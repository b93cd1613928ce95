/** The list of the player's bets: what each is waiting for, and the way to take it down. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { show } from "../../casino/js/money.js";
import { totalOf } from "../js/betting.js";
import { find, html, whenChanged } from "../js/dom.js";
import { allow, setMeaning } from "../js/guard.js";
import { announce } from "../js/notices.js";
import { stakesBySpot, takeDown } from "../spots/bets.js";
import { spotName } from "./names.js";
import { needsOf } from "./needs.js";
import { roomOn } from "./offers.js";
import { isBound, isOff, numberOf, oddsBehind, puckAt } from "./rules.js";
import { betsInPlay, noteOnRounding, paidInFull, restake, stakeChip } from "./staking.js";

/** @import { Table } from "../js/table.js" */
/** @import { Tray } from "../js/tray.js" */
/** @import { Stake } from "../spots/bets.js" */

/**
 * @typedef {{rounding: string, whole?: number}} Loss what rounding takes, and a stake that it spares
 * @typedef {Stake & Loss & {notes: string[], isBound: boolean, odds?: string}} Line
 */

/** @type {(table: Table, tray: Tray) => void} */
export function mountYourBets(table, tray) {
  const slip = find(".slip.yours");
  const [total, list] = [html("span"), html("ul", { tabindex: 0 })];
  const none = html("p", {}, gettext("You have nothing on the table."));
  slip.append(html("header", {}, html("h2", {}, gettext("Your bets")), total), none, list);

  /** @type {(spot: string, deed: string, words: string, label: string) => HTMLElement} */
  const button = (spot, deed, words, label) =>
    html("button", { type: "button", name: deed, value: spot, "aria-label": label }, words);
  /** @type {(line: Line) => HTMLElement} */
  const drawLine = ({ spot, stake, notes, isBound, odds, rounding, whole }) => {
    const named = { spot: spotName(spot) };
    const oddsLabel = fill(gettext("+ Odds: put a chip behind %(spot)s"), named);
    const downLabel = fill(gettext("Take down %(spot)s"), named);
    const mend = fill(gettext("Make it %(stake)s"), { stake: show(whole ?? 0) });
    const mending = whole ? [button(spot, "whole", mend, `${mend}: ${named.spot}`)] : [];
    return html(
      "li",
      {},
      html(
        "div",
        {},
        html("span", {}, `${named.spot} `, html("b", {}, show(stake))),
        ...notes.map((note) => html("small", {}, note)),
      ),
      ...(odds ? [button(odds, "odds", gettext("+ Odds"), oddsLabel)] : []),
      ...(isBound ? [] : [button(spot, "down", gettext("Take down"), downLabel)]),
      ...(rounding || whole ? [html("p", {}, html("small", {}, rounding), ...mending)] : []),
    );
  };
  const draw = whenChanged((/** @type {Line[]} */ lines) => {
    const focused = list.contains(document.activeElement) && document.activeElement;
    list.replaceChildren(...lines.map(drawLine));
    [none.hidden, list.hidden] = [lines.length > 0, lines.length === 0];
    total.textContent = lines.length ? show(totalOf(lines)) : "";
    if (!focused) return;
    const same = [...list.querySelectorAll("button")].find(
      (each) => each.getAttribute("aria-label") === focused.getAttribute("aria-label"),
    );
    (same ?? slip).focus({ preventScroll: true });
  });

  list.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.name === "odds") stakeChip(table, target.value, tray.chip);
    else if (target.name === "whole") restake(table, target.value);
    else takeDown(table, target.value);
  });
  table.on("ack", (_, { type, spot }) => {
    if (type !== "withdraw" || !spot) return;
    announce(fill(gettext("Taken down: %(spot)s"), { spot: spotName(spot) }));
  });
  table.watch(() => {
    draw(linesOf(table));
    for (const each of list.querySelectorAll("button")) {
      setMeaning(each, table.state.round, table.phase, each.textContent);
      allow(each, each.name === "down" ? table.phase === "betting" : table.takesBets);
    }
  });
}

/** @type {(table: Table, spot: string) => string | undefined} */
function oddsWithRoom(table, spot) {
  const odds = oddsBehind(spot);
  return odds && roomOn(table, odds).largest ? odds : undefined;
}

/** @type {(table: Table) => Line[]} */
function linesOf(table) {
  const [point, bets] = [puckAt(table), betsInPlay(table)];
  return [...stakesBySpot(bets)].map(([spot, stake]) => ({
    spot,
    stake,
    isBound: isBound(spot, point),
    odds: numberOf(spot, point) ? oddsWithRoom(table, spot) : undefined,
    whole: paidInFull(table, spot),
    notes: [
      isOff(spot, point)
        ? gettext("Off until there is a point")
        : needsOf([{ spot, stake }], point),
      isBound(spot, point) ? gettext("It has its number, so it must stay") : "",
    ].filter(Boolean),
    rounding:
      bets.map((bet) => (bet.spot === spot ? noteOnRounding(table, bet) : "")).find(Boolean) ?? "",
  }));
}
