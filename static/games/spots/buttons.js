/** A cloth whose spots are elements with `data-spot`: buttons at a table, anything on a projector. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { show } from "../../casino/js/money.js";
import { ARROWS, nearest } from "../js/arrows.js";
import { showBrief } from "../js/brief.js";
import { chipIcon, drawChip, drawPlayerChip } from "../js/chips.js";
import { html, whenChanged } from "../js/dom.js";
import { setMeaning } from "../js/guard.js";
import { notify } from "../js/notices.js";
import { announceAcceptedBets, placeBet } from "./bets.js";
import { NO_CHIPS, stacksOn } from "./stacks.js";

/** @import { Table } from "../js/table.js" */
/** @import { Tray } from "../js/tray.js" */
/** @import { FateOf, Stack } from "./stacks.js" */

/**
 * @typedef {object} Cloth
 * @property {Tray} tray
 * @property {(spot: string) => string} spotName
 * @property {(spot: string) => string} oddsOf in words, or nothing
 * @property {FateOf} [fateOf]
 * @property {(spot: string) => string} [whyClosed] nothing, while the spot takes bets
 */

/**
 * Keep the chips on every spot as they are on the table.
 * @type {(table: Table, fateOf?: FateOf) => void}
 */
export function mountStacks(table, fateOf) {
  const painters = spotElements().map((element) => ({ element, paint: painterOf(element) }));
  table.watch(() => {
    const stacks = stacksOn(table, fateOf);
    for (const { element, paint } of painters) {
      const spot = spotOf(element);
      const fate = table.result && fateOf?.(spot, table.result);
      paint(stacks.get(spot) ?? NO_CHIPS);
      for (const name of ["won", "lost"]) element.classList.toggle(name, fate === name);
    }
  });
}

/**
 * The same, and a tap on a spot bets the chip in hand, or says why it cannot. Arrows move among them.
 * @type {(table: Table, cloth: Cloth) => void}
 */
export function mountSpots(table, cloth) {
  const { tray, whyClosed = () => "" } = cloth;
  const buttons = spotElements().filter((element) => element.matches("button"));
  mountStacks(table, cloth.fateOf);
  announceAcceptedBets(table, cloth.spotName);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const spot = spotOf(button);
      const why = table.takesBets ? whyClosed(spot) : gettext("No bets are being taken just now.");
      if (why) notify(why);
      else placeBet(table, [{ spot, stake: tray.chip }]);
    });
    button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
      event.preventDefault();
      const shown = buttons.filter((each) => each.offsetWidth > 0);
      nearest(shown, button, ARROWS[event.key])?.focus();
    });
  }
  table.watch(() => {
    const stacks = stacksOn(table);
    for (const button of buttons) {
      const spot = spotOf(button);
      const why = whyClosed(spot);
      const label = labelOf(spot, stacks.get(spot) ?? NO_CHIPS, cloth, why);
      if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
      button.classList.toggle("closed", why !== "");
      setMeaning(button, table.state.round, table.phase, spot, why !== "");
    }
  });
}

const spotElements = () =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-spot]")]);

/** @type {(element: HTMLElement) => string} */
const spotOf = ({ dataset }) => dataset.spot ?? "";

/** @type {(spot: string, stack: Stack, cloth: Cloth, whyClosed: string) => string} */
function labelOf(spot, { yours }, { spotName, oddsOf }, whyClosed) {
  const odds = oddsOf(spot);
  return [
    spotName(spot),
    odds && fill(gettext("pays %(odds)s"), { odds }),
    yours && fill(gettext("%(stake)s of yours on it"), { stake: show(yours) }),
    whyClosed,
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * Yours and others' are drawn apart, so that your chip lands only when your stake changes.
 * @type {(element: HTMLElement) => (stack: Stack) => void}
 */
function painterOf(element) {
  const own = html("span", { class: "spot-yours", "aria-hidden": "true" });
  const crowd = html("span", { class: "spot-others", "aria-hidden": "true" });
  element.append(crowd, own);
  const drawOwn = whenChanged((/** @type {number} */ stake) =>
    own.replaceChildren(...(stake ? [chipIcon(drawChip(stake))] : [])),
  );
  const drawCrowd = whenChanged(
    (/** @type {Stack["others"]} */ players, /** @type {number} */ total) =>
      crowd.replaceChildren(
        ...players.map((player) => chipIcon(drawPlayerChip(player))),
        ...(total ? [html("small", {}, showBrief(total))] : []),
      ),
  );
  return ({ yours, pending, others, othersStake }) => {
    drawOwn(yours);
    drawCrowd(others, others.length ? othersStake : 0);
    element.classList.toggle("pending", pending);
    element.classList.toggle("staked", yours > 0);
  };
}
