/** The player's two cards and what they make, which can be kept from the neighbours. */
import { gettext } from "../../casino/js/i18n.js";
import { cardName, drawCard } from "../cards/playing-card.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { nameOf } from "./names.js";
import { holdingOf } from "./ranking.js";

/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

/** For a screen reader's tap, which cannot be held. */
const GLANCE = 3000;
const PEEK_KEYS = [" ", "Enter"];

export class OwnHand {
  #table;
  #root = find(".own");
  #cards = find(".own-cards");
  #peek = find("[data-peek]");
  #switch = find("[data-hide-cards]");
  #isKeptDown;
  #isPeeking = false;
  #glance = 0;
  #inWords = "";
  /** The hand whose cards a screen reader has been told. */
  #toldOf = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#isKeptDown = table.preferences.recall("face-down", false);
    this.#switch.addEventListener("click", () => {
      this.#isKeptDown = !this.#isKeptDown;
      table.preferences.keep("face-down", this.#isKeptDown);
      table.refresh();
    });
    this.#listenForPeeks();
  }

  /** @param {Scene} scene */
  draw({ you, isDealt, board, yourSeat }) {
    /** @type {string[]} */
    const cards = (you && isDealt && this.#table.state.you.cards) || [];
    const mayPeek = cards.length > 0 && this.#isKeptDown && !you?.shown;
    const isDown = mayPeek && !this.#isPeeking;
    const name = cards.length ? nameOf(holdingOf([...board, ...cards])) : "";
    this.#inWords = `${cards.map(cardName).join(", ")}. ${name}`;
    this.#root.hidden = !(you || yourSeat);
    this.#root.classList.toggle("folded", Boolean(you?.folded));
    this.#root.classList.toggle("face-down", isDown);
    this.#switch.setAttribute("aria-pressed", String(this.#isKeptDown));
    this.#peek.hidden = !mayPeek;
    this.#drawCards(isDown ? cards.map(() => null) : cards);
    setText(find("[data-holding]"), isDown ? gettext("Hold your cards to peek") : name);
    if (cards.length && !isDown && this.#toldOf !== this.#table.state.round) this.#tell();
  }

  #drawCards = whenChanged((/** @type {(string | null)[]} */ cards) =>
    this.#cards.replaceChildren(...cards.map(drawCard)),
  );

  #tell() {
    this.#toldOf = this.#table.state.round ?? "";
    announce(this.#inWords);
  }

  #listenForPeeks() {
    const peek = this.#peek;
    peek.addEventListener("pointerdown", () => this.#look(true));
    peek.addEventListener("contextmenu", (event) => event.preventDefault());
    peek.addEventListener("keydown", (event) => {
      if (!PEEK_KEYS.includes(event.key)) return;
      event.preventDefault();
      if (!event.repeat) this.#look(true);
    });
    peek.addEventListener("keyup", (event) => event.preventDefault()); // or it would click
    peek.addEventListener("click", ({ detail }) => {
      if (detail > 0) return;
      this.#look(true);
      this.#glance = setTimeout(() => this.#look(false), GLANCE);
    });
    // Wherever the press ends, and also when the phone is put away in the middle of it.
    for (const end of ["pointerup", "pointercancel", "keyup", "blur", "visibilitychange"]) {
      addEventListener(end, () => this.#isPeeking && this.#look(false));
    }
  }

  /** @param {boolean} isPeeking */
  #look(isPeeking) {
    clearTimeout(this.#glance);
    this.#isPeeking = isPeeking;
    if (isPeeking) this.#tell();
    this.#table.refresh();
  }
}
