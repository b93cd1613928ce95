/** A hand on the page: its cards, and a tag with its total and its fate. */
import { fromWire } from "../../casino/js/money.js";
import { drawCard } from "../cards/playing-card.js";
import { showBriefSigned } from "../js/brief.js";
import { html } from "../js/dom.js";
import { fateOf, totalOf } from "./words.js";

/** @import { Box, Hand } from "./shapes.js" */

/** @type {(hand: Hand, total?: string) => HTMLElement} */
export function drawHand(hand, total = totalOf(hand)) {
  const fate = fateOf(hand);
  const tag = html("p", { class: "tag" }, html("b", {}, total));
  if (fate) tag.append(" ", html("span", {}, fate));
  const fan = html("div", { class: "fan" }, ...hand.cards.map(drawCard));
  return html("div", { class: "hand", "data-fate": hand.outcome ?? hand.standing ?? "" }, fan, tag);
}

/**
 * @param {Box} box
 * @param {number | undefined} inPlay the position of the hand that is being asked
 * @param {(hand: Hand) => HTMLElement} [draw]
 */
export function drawHands({ seat, hands }, inPlay, draw = drawHand) {
  const drawn = hands.map((hand) => draw(hand));
  if (inPlay !== undefined) drawn[inPlay]?.setAttribute("aria-current", "true");
  return html("div", { class: "hands", "data-hands": hands.length, "data-of": seat }, ...drawn);
}

/** @type {(net: string) => HTMLElement} */
export function drawNet(net) {
  const amount = fromWire(net);
  const tone = ["loss", "", "gain"][Math.sign(amount) + 1];
  return html("b", { class: `net ${tone}` }, (amount ? "" : "±") + showBriefSigned(amount));
}

/** @type {(box: Box | undefined) => boolean} */
export const hasGained = (box) => fromWire(box?.net ?? "0.00") > 0;
