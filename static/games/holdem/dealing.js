/**
 * Shows a hand at the croupier's pace. The server plays each step at once, and allows each entry of
 * its account some `seconds`; so each is due at a time counted from the start of the turn's clock,
 * or back from the result. A page that reloads takes up the same deal at the same card.
 */
import { fromWire } from "../../casino/js/money.js";
import { latestStep, pictureOf, withCosts } from "./picture.js";

/** @import { Table } from "../js/table.js" */
/** @import { Entry, Player, Question, Scene, Sitter } from "./shapes.js" */

export class Dealing {
  #table;
  /** @type {string | null} */
  #round = null;
  #shown = 0;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @returns {Scene} */
  get scene() {
    const { state, phase, player } = this.#table;
    const { places = [], account = [], asked = null } = state.view;
    this.#advance(account);
    const told = withCosts(account.slice(0, this.#shown));
    const picture = pictureOf(places, told);
    // `settled` comes just before the view that goes with it.
    const isOver = phase === "settled" && told.some(isAward);
    const sitters = state.seats.players.map((seat) =>
      sitterOf(seat, isOver ? [] : picture.players),
    );
    const isAsking = asked && told.length === account.length && state.phase !== "settled";
    return {
      ...picture,
      told,
      isOver,
      sitters,
      asked: isAsking ? questionOf(asked) : null,
      you: picture.players.find((each) => each.player === player),
      yourSeat: sitters.find((each) => each.player === player),
    };
  }

  /** Never backwards: a new clock comes before the entries that it allows for. */
  #advance(/** @type {Entry[]} */ account) {
    const { state, time, phase } = this.#table;
    if (state.round !== this.#round) [this.#round, this.#shown] = [state.round, 0];
    clearTimeout(this.#timer);
    let at = phase === "settled" ? account.length : latestStep(account);
    let wait = this.#startOf(account.slice(at)) - time.now();
    while (at < account.length && (wait <= 0 || at < this.#shown)) {
      wait += account[at++].seconds * 1000;
    }
    this.#shown = Math.max(this.#shown, at);
    if (at < account.length && wait < Infinity) {
      this.#timer = setTimeout(() => this.#table.refresh(), wait + 1);
    }
  }

  /** @param {Entry[]} step */
  #startOf(step) {
    const { phase, finished, clock } = this.#table.state;
    if (phase === "settled" && finished) {
      return step.reduce((time, { seconds }) => time - seconds * 1000, finished.result.reveal_at);
    }
    if (step.some(isAward)) return Infinity;
    return clock ? clock.deadline - clock.seconds * 1000 : 0;
  }
}

const isAward = (/** @type {Entry} */ { type }) => type === "awarded";

/** @type {(asked: Record<string, any>) => Question} */
const questionOf = ({ turn, seat, call, least, most }) => ({
  turn,
  seat,
  call: fromWire(call),
  raise: least && { least: fromWire(least), most: fromWire(most) },
});

/**
 * The stack of someone who is playing is the one that has been shown.
 * @type {(seat: Record<string, any>, playing: Player[]) => Sitter}
 */
const sitterOf = ({ seat, player, stack, sitting_out, leaving, quiet }, playing) => ({
  seat,
  player,
  stack: playing.find((each) => each.player === player)?.stack ?? fromWire(stack),
  sittingOut: sitting_out,
  leaving,
  quiet,
});
