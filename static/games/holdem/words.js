/** What has happened in a hand, in sentences. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { potName, winningHand } from "./names.js";

/** @import { Award, Entry, Pot } from "./shapes.js" */

/** @type {Record<string, string>} */
const SENTENCES = {
  small: gettext("%(player)s posts the small blind, %(bet)s."),
  big: gettext("%(player)s posts the big blind, %(bet)s."),
  dealt: gettext("Each player gets two cards."),
  fold: gettext("%(player)s folds."),
  check: gettext("%(player)s checks."),
  call: gettext("%(player)s calls %(bet)s."),
  bet: gettext("%(player)s bets %(bet)s."),
  raise: gettext("%(player)s raises to %(bet)s."),
  "all in": gettext("%(player)s is all in for %(bet)s."),
  "call all in": gettext("%(player)s calls %(bet)s, and is all in."),
  "late fold": gettext("%(player)s runs out of time, and folds."),
  "late check": gettext("%(player)s runs out of time, and checks."),
  flop: gettext("The flop: %(cards)s."),
  turn: gettext("The turn: %(cards)s."),
  river: gettext("The river: %(cards)s."),
  unmatched: gettext("%(player)s takes back %(amount)s, which nobody matched."),
  shown: gettext("%(player)s shows %(cards)s."),
};

/** @type {Record<string, string>} each asks for its plain form, not an emoji */
const SUITS = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };

const symbolOf = (/** @type {string} */ card) => card[0].replace("T", "10") + SUITS[card[1]];

/** @type {(round: string) => string} */
export const titleOf = (round) =>
  fill(gettext("Hand %(number)s"), { number: round.split("-").pop() ?? "" });

/**
 * Empty for an entry that needs no words.
 * @type {(entry: Entry, pots: Pot[], nameCard?: (card: string) => string) => string}
 */
export function sentence(entry, pots, nameCard = symbolOf) {
  if (entry.type === "awarded") return verdict(pots, entry.pot);
  const { player, bet = "0.00", amount = "0.00", cards = [] } = entry;
  return fill(SENTENCES[kindOf(entry)] ?? "", {
    player,
    bet: show(entry.action === "call" ? entry.paid : fromWire(bet)),
    amount: show(fromWire(amount)),
    cards: cards.map(nameCard).join(nameCard === symbolOf ? " " : ", "),
  });
}

/** @type {(entry: Entry) => string} */
function kindOf({ type, blind, street, action, opens, stack, by_clock }) {
  if (type !== "choice") return blind ?? street ?? type;
  if (by_clock) return `late ${action}`;
  if (fromWire(stack) === 0) return action === "call" ? "call all in" : "all in";
  return opens ? "bet" : action;
}

/** @type {(pots: Pot[], number: number) => string} */
export function verdict(pots, number) {
  const { amount, award } = /** @type {Required<Pot>} */ (pots[number]);
  const pot = potName(number, pots.length);
  return `${pot}: ${whoWins(award, amount)}. ${winningHand(award)}.`;
}

/** @type {(award: Award, amount: number, shorten?: (name: string) => string) => string} */
export function whoWins({ takers }, amount, shorten = String) {
  const names = takers.map(({ player }) => shorten(player));
  const values = { player: names.pop() ?? "", others: names.join(", "), amount: show(amount) };
  const words = values.others
    ? gettext("%(others)s and %(player)s share %(amount)s")
    : gettext("%(player)s wins %(amount)s");
  return fill(words, values);
}
