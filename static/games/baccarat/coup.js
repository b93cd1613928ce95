/** The two hands on the felt: the coup that is being dealt, or else the last one. */
import { pgettext } from "../../casino/js/i18n.js";
import { measure } from "../../casino/js/measure.js";
import { slideFrom, turnOver } from "../cards/motion.js";
import { drawCard } from "../cards/playing-card.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { handAfter, movesOf } from "./deal.js";
import { layout } from "./layout.js";
import { SIDES } from "./names.js";

/** @import { Table } from "../js/table.js" */
/** @import { Move, ShownHand } from "./deal.js" */
/** @import { Side } from "./names.js" */

/** Milliseconds for which a move is news. A page that comes later finds the card lying still. */
const FRESH = 500;

/** @type {ShownHand} */
const NO_HAND = { cards: [], total: null, isPair: false, reason: "" };

/**
 * @param {Table} table
 * @param {(move: Move, hand: ShownHand) => void} [onMove] as the croupier makes it
 */
export function mountCoup(table, onMove = () => {}) {
  const felt = find(".coup");
  const boxes = { player: new Box("player"), banker: new Box("banker") };
  let [timer, heard] = [0, 0];
  const draw = () => {
    const coup = table.revealing ? table.state.finished?.result : table.recent[0];
    const { made, fresh, wait } = progressOf(table, coup ? movesOf(coup) : []);
    for (const side of SIDES) {
      const hand = coup ? handAfter(side, coup, made, layout) : NO_HAND;
      const isWinner = !table.revealing && [side, "tie"].includes(coup?.winner);
      boxes[side].draw(hand, isWinner, fresh.length > 0);
      for (const move of made.slice(heard)) {
        if (move.side === side && fresh.includes(move)) onMove(move, hand);
      }
    }
    heard = table.revealing ? made.length : 0;
    felt.classList.toggle("past", Boolean(coup) && !table.revealing && !table.result);
    clearTimeout(timer);
    if (wait !== undefined) timer = setTimeout(draw, wait);
  };
  measure(felt);
  table.watch(draw);
  // A phone's timers stand still while it is locked.
  document.addEventListener("visibilitychange", () => table.refresh());
}

/** @type {(table: Table, moves: Move[]) => {made: Move[], fresh: Move[], wait?: number}} */
function progressOf({ revealing, state, time }, moves) {
  if (!revealing || !state.finished) return { made: moves, fresh: [] };
  const { settled_at, reveal_at } = state.finished.result;
  const elapsed = time.now() - settled_at;
  /** @type {(move: Move) => number} */
  const age = ({ at }) => elapsed - at * (reveal_at - settled_at);
  const made = moves.filter((move) => age(move) >= 0);
  const next = moves[made.length];
  return { made, fresh: made.filter((move) => age(move) < FRESH), wait: next && -age(next) };
}

/** Where one hand lies. */
class Box {
  #box;
  #places;
  #isMoving = false;

  /** @param {Side} side */
  constructor(side) {
    this.#box = find(`[data-side="${side}"]`);
    this.#places = [...find(".places", this.#box).children].map((place) =>
      whenChanged((/** @type {(string | null)[]} */ cards) => this.#lay(place, cards)),
    );
  }

  /** @type {(hand: ShownHand, isWinner: boolean, isMoving: boolean) => void} */
  draw({ cards, total, isPair, reason }, isWinner, isMoving) {
    this.#isMoving = isMoving;
    for (const [place, lay] of this.#places.entries()) lay(cards.slice(place, place + 1));
    setText(find("b", this.#box), String(total ?? ""));
    setText(find("small", this.#box), isPair ? pgettext("baccarat", "pair") : "");
    setText(find("p", this.#box), reason);
    this.#box.classList.toggle("winning", isWinner);
  }

  /** @type {(place: Element, cards: (string | null)[]) => void} */
  #lay(place, cards) {
    place.replaceChildren(...cards.map(drawCard));
    const drawn = place.firstElementChild;
    if (!drawn || !this.#isMoving) return;
    if (cards[0]) turnOver(drawn);
    else slideFrom(drawn, find(".shoe playing-card"));
  }
}
