/** Totals, outcomes and the running account, in words. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { cardName } from "../cards/playing-card.js";

/** @import { Box, Entry, Hand } from "./shapes.js" */

/**
 * The kind of total is left out where it no longer matters, or does not yet.
 * @type {(hand: Hand) => string}
 */
export function softOrHard({ total, soft, standing, outcome, cards }) {
  if (total >= 21 || standing || outcome || cards.filter(Boolean).length < 2) return String(total);
  return fill(soft ? gettext("soft %(total)s") : gettext("hard %(total)s"), { total });
}

/**
 * In short, a total is hard unless it is said to be soft.
 * @type {(hand: Hand) => string}
 */
export const totalOf = (hand) => (hand.soft ? softOrHard(hand) : String(hand.total));

/** @type {(hand: Hand) => string} */
export const fateOf = ({ outcome, standing }) =>
  ({
    natural: gettext("Blackjack"),
    five_cards: gettext("Five cards"),
    win: gettext("Win"),
    tie: gettext("Tie"),
    surrender: gettext("Surrendered"),
    lose: gettext("Lost"),
    bust: gettext("Bust"),
  })[outcome ?? standing ?? ""] ?? "";

/** @type {(hand: Hand) => string} */
export function croupiersResult({ standing, total }) {
  if (standing === "natural") return gettext("Croupier has blackjack");
  const words =
    standing === "bust"
      ? gettext("Croupier busts with %(total)s")
      : gettext("Croupier has %(total)s");
  return fill(words, { total });
}

/** @type {(box: Box) => string} */
export function settlement({ player, net = "0.00" }) {
  const words = [
    gettext("%(player)s loses %(amount)s."),
    gettext("%(player)s breaks even."),
    gettext("%(player)s wins %(amount)s."),
  ];
  const amount = fromWire(net);
  return fill(words[Math.sign(amount) + 1], { player, amount: show(Math.abs(amount)) });
}

/** @type {(entry: Entry) => string} */
export function sentence(entry) {
  const hand = entry.croupier ?? entry.box.hands[entry.hand];
  const values = { player: entry.player, card: cardName(entry.card ?? null), total: totalOf(hand) };
  if (entry.type === "choice") return fill(choiceWords(entry), values);
  const words = fill(entry.seat === null ? croupiersWords(entry) : cardWords(hand), values);
  return hand.standing ? `${words} ${fateOf(hand)}.` : words;
}

/** @type {(hand: Hand) => string} */
const cardWords = ({ cards }) =>
  cards.length === 1
    ? gettext("%(player)s gets %(card)s.")
    : gettext("%(player)s gets %(card)s: %(total)s.");

/** @type {(entry: Entry) => string} */
function croupiersWords({ type, croupier: { cards } }) {
  if (type === "peeked") return gettext("The croupier looks, and has no blackjack.");
  if (type === "turned") return gettext("The croupier turns %(card)s: %(total)s.");
  return cards.length > 2
    ? gettext("The croupier draws %(card)s: %(total)s.")
    : gettext("The croupier takes %(card)s.");
}

/** @type {(entry: Entry) => string} */
function choiceWords({ action, by_clock }) {
  /** @type {Record<string, string>} */
  const byClock = {
    stand: gettext("%(player)s runs out of time, and stands on %(total)s."),
    decline: gettext("%(player)s runs out of time, and takes no insurance."),
  };
  /** @type {Record<string, string>} */
  const chosen = {
    hit: gettext("%(player)s hits."),
    stand: gettext("%(player)s stands on %(total)s."),
    double: gettext("%(player)s doubles."),
    split: gettext("%(player)s splits."),
    surrender: gettext("%(player)s surrenders."),
    insure: gettext("%(player)s takes insurance."),
    decline: gettext("%(player)s takes no insurance."),
  };
  return (by_clock ? byClock : chosen)[action];
}
