/** Odds, offered behind each bet that can bear them, at the largest stake that is paid in full. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { betsAsSent, totalOf } from "../js/betting.js";
import { find, html, setText } from "../js/dom.js";
import { allow, setMeaning } from "../js/guard.js";
import { notify } from "../js/notices.js";
import { placeBet, yourStakes } from "../spots/bets.js";
import { oddsOf, priceOf, spotName } from "./names.js";
import { isOff, layout, numberOf, pointAt } from "./rules.js";
import { isEnding, whyClosed } from "./words.js";

/** @import { Table } from "../js/table.js" */

const ODDS = Object.keys(layout.spots).filter((spot) => layout.spots[spot].behind);

/**
 * How much more the player can put on these odds and, if nothing, whether for want of chips.
 * @type {(table: Table, spot: string) => {largest: number, isShort: boolean}}
 */
export function roomOn(table, spot) {
  const { settings } = table.state;
  const price = priceOf(layout, spot, pointAt(table));
  if (!settings || !price?.times) return { largest: 0, isShort: false };
  const stakes = yourStakes(table);
  const [there, flat] = [spot, layout.spots[spot].behind ?? ""].map((at) => stakes.get(at) ?? 0);
  const room = Math.min(price.times * flat, fromWire(settings.max_stake)) - there;
  const chips = (table.chips ?? 0) - totalOf(betsAsSent(table).filter(({ pending }) => pending));
  const [step, most] = [fromWire(price.whole_at), Math.max(0, Math.min(room, chips))];
  const largest = most - (most % step);
  const isEnough = there + largest >= fromWire(settings.min_stake);
  return { largest: isEnough ? largest : 0, isShort: chips < room };
}

/** @param {Table} table */
export function mountOffers(table) {
  const row = find(".odds-offers");
  const hint = find("p", row);
  const buttons = ODDS.map((spot) => {
    const button = html("button", { type: "button", value: spot }, html("small"), html("b"));
    button.addEventListener("click", () => {
      const { largest, isShort } = roomOn(table, spot);
      if (largest) placeBet(table, [{ spot, stake: largest }]);
      else notify(whyNoMore(spot, isShort));
    });
    return button;
  });
  row.append(...buttons);
  table.watch(() => {
    const [point, stakes] = [pointAt(table), yourStakes(table)];
    const open = isEnding(table) ? [] : ODDS.filter((spot) => !whyClosed(spot, point, stakes));
    ODDS.forEach((spot, place) => {
      buttons[place].hidden = !open.includes(spot);
      if (open.includes(spot)) drawOffer(buttons[place], table, spot, open.length);
    });
    hint.hidden = open.length > 0;
    setText(hint, hintFor(table, point, stakes.size));
  });
}

/** @type {(table: Table, point: number | null, bets: number) => string} */
function hintFor(table, point, bets) {
  if (table.state.round === null) return "";
  if (isEnding(table)) return gettext("The dice roll on for the bets that must stay.");
  if (point) return gettext("Or tap a number: it wins if it comes before a 7.");
  return bets
    ? gettext("Any of the six numbers above sets the point.")
    : gettext("New to craps? Put a chip on the pass line.");
}

/** @type {(spot: string, isShort: boolean) => string} */
const whyNoMore = (spot, isShort) =>
  fill(
    isShort
      ? gettext("You have too few chips for more on %(spot)s.")
      : gettext("%(spot)s is as high as it can go and still be paid in full."),
    { spot: spotName(spot) },
  );

/**
 * For one offer, two, and more: the more there are, the fewer words each has room for.
 * @type {(spot: string, point: number | null) => string[]}
 */
function titlesOf(spot, point) {
  if (isOff(spot, point)) {
    return [
      gettext("%(spot)s: off until there is a point"),
      gettext("Odds %(number)s: off until a point"),
      gettext("Odds %(number)s: off"),
    ];
  }
  const brief = spot.startsWith("dont-") ? gettext("Lay %(number)s") : gettext("Odds %(number)s");
  return [gettext("%(spot)s, paid at %(odds)s"), "%(spot)s", brief];
}

/** @type {(button: HTMLElement, table: Table, spot: string, count: number) => void} */
function drawOffer(button, table, spot, count) {
  const point = pointAt(table);
  const { largest, isShort } = roomOn(table, spot);
  const values = {
    spot: spotName(spot),
    number: numberOf(spot, point) ?? "",
    odds: oddsOf(layout, spot, point),
    stake: show(largest),
  };
  const full = isShort ? gettext("No chips") : gettext("At the limit");
  const titles = titlesOf(spot, point);
  const title = titles[Math.min(count, titles.length) - 1];
  const figure = count > 2 ? "+%(stake)s" : gettext("Add %(stake)s");
  setText(find("small", button), fill(title, values));
  setText(find("b", button), largest ? fill(figure, values) : full);
  const label = fill(gettext("Add %(stake)s to %(spot)s, paid at %(odds)s"), values);
  const caveat = isOff(spot, point) ? `. ${gettext("Off until there is a point")}` : "";
  button.setAttribute("aria-label", largest ? label + caveat : whyNoMore(spot, isShort));
  button.classList.toggle("full", largest === 0);
  setMeaning(button, table.state.round, table.phase, largest);
  allow(button, table.takesBets);
}
