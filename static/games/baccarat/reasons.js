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

/**
 * @param {Side} side
 * @param {Coup} coup
 * @param {Layout} layout
 * @param {boolean} hasDrawn whether its third card is face up, so that its total has moved on
 */
export function reasonOf(side, coup, { banker_draws }, hasDrawn) {
  const [total, other] = [side, side === "player" ? "banker" : "player"].map((each) =>
    pointsOf(coup[`${each}_cards`].slice(0, 2)),
  );
  const hand = spotName(side);
  if (side === "player" || coup.player_cards.length === 2) {
    return fill(onTwoCards(total, other, hasDrawn), { hand, total });
  }
  const third = pointsOf(coup.player_cards.slice(2));
  const drawsAgainst = banker_draws[total];
  const matters = drawsAgainst.length > 0 && drawsAgainst.length < KINDS_OF_THIRD_CARD;
  const card = matters ? cardWorth(third) : gettext("any card");
  return fill(againstAThird(drawsAgainst, third, hasDrawn), { hand, total, card });
}

/** @type {(own: number, other: number, hasDrawn: boolean) => string} */
function onTwoCards(own, other, hasDrawn) {
  if (own >= NATURAL) return gettext("%(hand)s has a natural %(total)s, so nobody draws");
  if (other >= NATURAL) return gettext("%(hand)s has %(total)s, and stands against a natural");
  if (own > HIGHEST_TO_DRAW) return gettext("%(hand)s has %(total)s, and stands on 6 or 7");
  return hasDrawn
    ? gettext("%(hand)s had %(total)s, and drew on 0 to 5")
    : gettext("%(hand)s has %(total)s, and draws on 0 to 5");
}

/** @type {(drawsAgainst: number[], third: number, hasDrawn: boolean) => string} */
function againstAThird(drawsAgainst, third, hasDrawn) {
  if (!drawsAgainst.includes(third)) {
    return gettext("%(hand)s has %(total)s, and stands against %(card)s");
  }
  return hasDrawn
    ? gettext("%(hand)s had %(total)s, and drew against %(card)s")
    : gettext("%(hand)s has %(total)s, and draws against %(card)s");
}

/** @type {(points: number) => string} */
function cardWorth(points) {
  if (points === 0) return gettext("a card worth 0");
  if (points === 1) return gettext("an ace");
  return points === 8 ? gettext("an 8") : fill(gettext("a %(points)s"), { points });
}
