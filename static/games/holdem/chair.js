/** One place round the oval: who has it, their stack and bet, and what they last did. */
import { setFitted } from "../../casino/js/fitting.js";
import { fill, gettext, pgettext } from "../../casino/js/i18n.js";
import { drawCard } from "../cards/playing-card.js";
import { showBrief } from "../js/brief.js";
import { chipIcon, drawChip } from "../js/chips.js";
import { html, setText, whenChanged } from "../js/dom.js";
import { briefNameOf } from "./names.js";
import { toldApart } from "./nicknames.js";
import { holdingOf } from "./ranking.js";

/** @import { Player, Scene, Sitter } from "./shapes.js" */

/** @type {Record<string, string>} */
const DEEDS = {
  small: pgettext("at a seat", "Small blind"),
  big: pgettext("at a seat", "Big blind"),
  check: pgettext("at a seat", "Checked"),
  call: pgettext("at a seat", "Called"),
  bet: pgettext("at a seat", "Bet"),
  raise: pgettext("at a seat", "Raised"),
};

export class Chair {
  #seat;
  #name = html("b", { class: "who" });
  #wholeName = html("span", { class: "visually-hidden" });
  #stack = html("span", { class: "behind" });
  #button = html(
    "span",
    { class: "dealer-button", role: "img", "aria-label": gettext("Has the button") },
    "D",
  );
  #fuse = html("i", { class: "fuse" });
  #plate = html("p", { class: "name-plate" }, this.#name, this.#wholeName, this.#stack, this.#fuse);
  #notes = html("p", { class: "notes" });
  #cards = html("div", { class: "hole" });
  #tag = html("p", { class: "put-in" });
  #free;

  /**
   * @param {number} seat
   * @param {(seat: number) => void} onSit
   */
  constructor(seat, onSit) {
    this.#seat = seat;
    const label = fill(gettext("Sit in seat %(seat)s"), { seat });
    this.#free = html("button", { type: "button", "aria-label": label, "data-guard": "" }, "+");
    this.#free.addEventListener("click", () => onSit(seat));
    const parts = [this.#plate, this.#button, this.#notes, this.#cards, this.#tag, this.#free];
    this.element = html("li", { class: "chair", "data-seat": seat }, ...parts);
  }

  /**
   * @param {Scene} scene
   * @param {string | null} viewer
   */
  draw(scene, viewer) {
    const { player, sitter } = occupantOf(scene, this.#seat);
    const name = (player ?? sitter)?.player;
    const isYours = name === viewer;
    const isAllIn = Boolean(player && !player.stack && !scene.isOver);
    const states = {
      free: !name,
      yours: isYours,
      asked: scene.asked?.seat === this.#seat,
      out: player ? player.folded : Boolean(sitter?.sittingOut || scene.players.length),
      "all-in": isAllIn,
      showing: Boolean(player?.shown),
      winner: Boolean(player?.won),
    };
    for (const [state, isSo] of Object.entries(states)) this.element.classList.toggle(state, isSo);
    this.#plate.hidden = !name;
    this.#free.hidden = Boolean(name || scene.yourSeat || viewer === null);
    this.#button.hidden = !player?.hasButton;
    this.#name.title = name ?? "";
    const brief = toldApart(name ?? "", [...scene.players, ...scene.sitters]);
    setFitted(this.#name, isYours ? pgettext("at a seat", "You") : brief);
    const isAbridged = Boolean(name && !isYours && brief !== name);
    this.#name.setAttribute("aria-hidden", String(isAbridged));
    setText(this.#wholeName, isAbridged ? this.#name.title : "");
    const stack = showBrief((sitter ?? player)?.stack ?? 0);
    setFitted(this.#stack, isAllIn ? pgettext("poker", "All in") : stack);
    this.#drawNotes(name ? absenceOf(player, sitter) : "", player ? deedOf(player) : "");
    const holds = player && scene.isDealt && !player.folded && !isYours;
    this.#drawCards(holds ? (player.shown ?? [null, null]) : []);
    this.#drawTag(player?.bet ?? 0, player ? outcomeOf(player, scene) : "");
  }

  /**
   * @param {number} left milliseconds of their turn
   * @param {number} whole
   */
  burn(left, whole) {
    for (const running of this.#fuse.getAnimations()) running.cancel();
    if (left <= 0) return;
    const transform = [`scaleX(${Math.min(1, left / whole)})`, "scaleX(0)"];
    this.#fuse.animate(
      { transform },
      { duration: left, easing: `steps(${Math.ceil(left / 250)})` },
    );
  }

  #drawNotes = whenChanged((/** @type {string} */ absence, /** @type {string} */ deed) =>
    this.#notes.replaceChildren(
      ...(absence ? [html("span", { class: "absence" }, absence)] : []),
      ...(deed ? [html("span", { class: "deed" }, deed)] : []),
    ),
  );

  #drawCards = whenChanged((/** @type {(string | null)[]} */ cards) => {
    this.#cards.setAttribute("aria-hidden", String(!cards[0]));
    this.#cards.replaceChildren(...cards.map(drawCard));
  });

  #drawTag = whenChanged((/** @type {number} */ bet, /** @type {string} */ outcome) => {
    const words = setFitted(html("span"), bet ? showBrief(bet) : outcome);
    this.#tag.replaceChildren(...(bet ? [chipIcon(drawChip(bet))] : []), words);
    this.#tag.hidden = !(bet || outcome);
    this.#tag.classList.toggle("in-words", !bet);
  });
}

/**
 * Someone who has left stays in the picture of their hand, until another takes the seat.
 * @type {(scene: Scene, seat: number) => {player?: Player, sitter?: Sitter}}
 */
function occupantOf({ players, sitters }, seat) {
  const player = players.find((each) => each.seat === seat);
  const sitter = sitters.find((each) => each.seat === seat);
  return sitter && sitter.player !== player?.player ? { sitter } : { player, sitter };
}

/** @type {(player?: Player, sitter?: Sitter) => string} */
function absenceOf(player, sitter) {
  if (!sitter) return pgettext("at a seat", "Has left");
  if (sitter.leaving) return pgettext("at a seat", "Leaving");
  if (sitter.sittingOut && !player) return pgettext("at a seat", "Sitting out");
  if (sitter.quiet || player?.away) return pgettext("at a seat", "Away");
  return player || sitter.stack ? "" : pgettext("at a seat", "No chips");
}

/** @type {(player: Player) => string} */
function deedOf({ folded, last, shown, won }) {
  if (folded) return pgettext("at a seat", "Folded");
  if (!last || shown || won) return "";
  return DEEDS[last.blind ?? (last.opens ? "bet" : last.action)];
}

/**
 * With more than two pots the middle has room only for who won each, so this says with what.
 * @type {(player: Player, scene: Scene) => string}
 */
function outcomeOf({ won, shown }, { board, pots }) {
  if (won && pots.length <= 2)
    return fill(pgettext("at a seat", "Wins %(amount)s"), { amount: showBrief(won) });
  return shown ? briefNameOf(holdingOf([...board, ...shown])) : "";
}
