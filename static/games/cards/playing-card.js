/**
 * `<playing-card card="AS">`, for any card game's templates and scripts. Without `card` it lies
 * face down. It is as wide as `--card-width`, and needs cards.css.
 */
import { fill, gettext } from "../../casino/js/i18n.js";
import { html } from "../js/dom.js";
import { drawBack, drawFace, drawJoker } from "./faces.js";

const JOKER = "JK";
/** In pixels: the widest card whose pips could not be counted. */
const SMALL = 50;

const sizes = new ResizeObserver((cards) => {
  for (const { target, contentRect } of cards) {
    target.toggleAttribute("small", contentRect.width < SMALL);
  }
});

/** @type {(card: string | null) => string} */
export function cardName(card) {
  if (card === null) return gettext("a card face down");
  if (card === JOKER) return gettext("a joker");
  const [rank, suit] = card;
  /** @type {Record<string, string>} */
  const ranks = {
    A: gettext("ace"),
    T: "10",
    J: gettext("jack"),
    Q: gettext("queen"),
    K: gettext("king"),
  };
  /** @type {Record<string, string>} */
  const suits = {
    C: gettext("clubs"),
    D: gettext("diamonds"),
    H: gettext("hearts"),
    S: gettext("spades"),
  };
  return fill(gettext("the %(rank)s of %(suit)s"), {
    rank: ranks[rank] ?? rank,
    suit: suits[suit],
  });
}

/** @type {(card: string | null) => HTMLElement} */
export const drawCard = (card) => html("playing-card", card === null ? {} : { card });

customElements.define(
  "playing-card",
  class extends HTMLElement {
    connectedCallback() {
      const card = this.getAttribute("card");
      this.setAttribute("role", "img");
      this.setAttribute("aria-label", cardName(card));
      if (card === null) this.replaceChildren(drawBack());
      else this.replaceChildren(card === JOKER ? drawJoker() : drawFace(card[0], card[1]));
      sizes.observe(this);
    }

    disconnectedCallback() {
      sizes.unobserve(this);
    }
  },
);
