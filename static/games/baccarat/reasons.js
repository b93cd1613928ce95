/** Why each hand drew a third card, or stood, in plain words. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { spotName } from "./names.js";

/** @import { Coup, Layout, Side } from "./names.js" */

const NATURAL = 8;
const HIGHEST_TO_DRAW = 5;
const KINDS_OF_THIRD_CARD = 10;

/** @type {(cards: string[]) => number} */
export const pointsOf = (cards) =>
  cards.reduce((sum, [rank]) => sum + "A23456789".indexOf(rank) + 1, 0) % 10;

/** @type {(coup: Coup, layout: Layout) => Record<Side, string>} */
export function reasonsFor({ player_cards, banker_cards }, { banker_draws }) {
  const [player, banker] = [player_cards, banker_cards].map((cards) => pointsOf(cards.slice(0, 2)));
  const third = player_cards.length > 2 ? pointsOf(player_cards.slice(2)) : null;
  const bankers =
    third === null ? onTwoCards(banker, player) : againstAThird(banker_draws[banker], third);
  const card = third === null ? "" : cardWorth(third);
  return {
    player: fill(onTwoCards(player, banker), { hand: spotName("player"), total: player }),
    banker: fill(bankers, { hand: spotName("banker"), total: banker, card }),
  };
}

/** @type {(own: number, other: number) => string} */
function onTwoCards(own, other) {
  if (own >= NATURAL) return gettext("%(hand)s has a natural %(total)s, so nobody draws");
  if (other >= NATURAL) return gettext("%(hand)s has %(total)s, and stands against a natural");
  return own <= HIGHEST_TO_DRAW
    ? gettext("%(hand)s has %(total)s, and draws on 0 to 5")
    : gettext("%(hand)s has %(total)s, and stands on 6 or 7");
}

/** @type {(drawsAgainst: number[], third: number) => string} */
function againstAThird(drawsAgainst, third) {
  if (drawsAgainst.length === 0) {
    return gettext("%(hand)s has %(total)s, and stands against any card");
  }
  if (drawsAgainst.length === KINDS_OF_THIRD_CARD) {
    return gettext("%(hand)s has %(total)s, and draws against any card");
  }
  return drawsAgainst.includes(third)
    ? gettext("%(hand)s has %(total)s, and draws against %(card)s")
    : gettext("%(hand)s has %(total)s, and stands against %(card)s");
}

/** @type {(points: number) => string} */
function cardWorth(points) {
  if (points === 0) return gettext("a card worth 0");
  if (points === 1) return gettext("an ace");
  return points === 8 ? gettext("an 8") : fill(gettext("a %(points)s"), { points });
}
