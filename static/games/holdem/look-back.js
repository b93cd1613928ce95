/** The end of a hand that the player missed, or that took their stack, until they move on. */
import { gettext, pgettext } from "../../casino/js/i18n.js";
import { toWire } from "../../casino/js/money.js";
import { drawCard } from "../cards/playing-card.js";
import { find, html, setText } from "../js/dom.js";
import { Memory } from "../js/memory.js";
import { verdictOn } from "../js/outcome.js";
import { roundUrl } from "../js/shell.js";
import { fetchEnding } from "./ending.js";
import { nameOf } from "./names.js";
import { holdingOf } from "./ranking.js";
import { isInAHand } from "./top-up.js";
import { titleOf, verdict } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Ending } from "./ending.js" */
/** @import { Scene } from "./shapes.js" */

/** @typedef {{round: string, isMissed: boolean}} Owed */

const RETRY = 3000;

export class LookBack {
  #table;
  #card = find(".look-back");
  #memory;
  /** @type {Owed | null} kept beyond a reload */
  #owed;
  #asked = "";
  #drawn = "";
  #stayedToTheEnd = false;
  #isSeen = false;
  #isWanted = false;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#memory = new Memory(table.slug, String(table.player), "localStorage");
    this.#owed = this.#memory.recall("look-back", null);
    table.on("ack", (_, { type }) => {
      const isMovingOn = type === "insert" || type === "act";
      if (isMovingOn && (this.#isSeen || !this.#stayedToTheEnd)) this.#owe(null);
    });
    // The slip's link would lead away from a running clock.
    const slip = find(".missed a");
    slip.addEventListener("click", (event) => {
      const isAtHand = this.#owed?.round === this.#drawn && this.#card.hidden;
      if (!isAtHand || slip.getAttribute("href") !== roundUrl(this.#drawn)) return;
      event.preventDefault();
      this.#isWanted = true;
      table.refresh();
    });
    find("button", this.#card).addEventListener("click", () => {
      this.#owe(null);
      table.refresh();
      find(".placard a").focus({ preventScroll: true });
    });
  }

  /** A hand in which they were all in matters more than any that the clock then folded. */
  miss(/** @type {string} */ round) {
    const isEarlierOwed = this.#owed && this.#owed.round !== this.#drawn;
    this.#owe({ round: (isEarlierOwed && this.#owed?.round) || round, isMissed: true });
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { state, phase } = this.#table;
    this.#follow(scene);
    const round = this.#owed?.round;
    const isPast = round && round !== state.round && phase !== "connecting";
    if (isPast && round !== this.#asked) this.#fetch(round);
    const mayCover = this.#isWanted || !this.#isInTheWay(scene);
    const isShown = Boolean(isPast && round === this.#drawn && mayCover);
    this.#isSeen ||= isShown;
    if (this.#card.hidden === isShown) this.#card.hidden = !isShown;
  }

  /** Of the player's turn; or of any of their hand, if they had folded the one that it tells of. */
  #isInTheWay(/** @type {Scene} */ scene) {
    const { you, asked } = scene;
    if (!(you && isInAHand(scene)) || you.folded) return false;
    if (!this.#stayedToTheEnd) return true;
    return asked ? asked.seat === you.seat : !this.#isSeen; // no flash between two turns
  }

  /** It is owed from the moment of going all in, since the page may not live to see the end. */
  #follow(/** @type {Scene} */ { you, isOver }) {
    const { round } = this.#table.state;
    if (!(you && round)) return;
    if (this.#owed?.round !== round) {
      if (you.stack === 0) this.#owe({ round, isMissed: false });
    } else if (isOver && you.stack && !this.#owed.isMissed && !document.hidden) this.#owe(null);
  }

  /** @param {Owed | null} owed */
  #owe(owed) {
    this.#owed = owed;
    this.#isSeen = false;
    this.#isWanted = false;
    this.#memory.keep("look-back", owed);
  }

  /** @param {string} round */
  async #fetch(round) {
    this.#asked = round;
    try {
      const ending = await fetchEnding(round);
      if (round !== this.#owed?.round) return;
      if (ending) this.#fill(round, ending);
      else this.#owe(null);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      this.#asked = "";
    }
    this.#table.refresh();
  }

  /** @type {(round: string, ending: Ending) => void} */
  #fill(round, { players, board, pots, cards }) {
    const you = players.find(({ player }) => player === this.#table.player);
    const link = find("a", this.#card);
    const net = you ? [verdictOn(toWire(you.stack - you.brought))] : [];
    setText(link, [titleOf(round), ...net].join(" · "));
    link.setAttribute("href", roundUrl(round));
    const lines = [];
    if (you) {
      const isDown = !you.shown && this.#table.preferences.recall("face-down", false);
      const held = isDown ? [] : [nameOf(holdingOf([...board, ...cards]))];
      const name = you.folded ? [pgettext("at a seat", "Folded")] : held;
      lines.push(line([gettext("Your cards"), ...name].join(": "), isDown ? [null, null] : cards));
    }
    if (board.length > 0) lines.push(line(gettext("The board"), board));
    for (const [number, { award }] of pots.entries()) {
      const [taker, ...sharers] = award?.takers ?? [];
      const shown = players.find(({ player }) => player === taker?.player)?.shown;
      lines.push(line(verdict(pots, number), (sharers.length === 0 && shown) || []));
    }
    find("ul", this.#card).replaceChildren(...lines);
    this.#drawn = round;
    this.#stayedToTheEnd = Boolean(you && !you.folded);
  }
}

/** @type {(words: string, cards: (string | null)[]) => HTMLElement} */
const line = (words, cards) => html("li", {}, html("span", {}, words), ...cards.map(drawCard));
