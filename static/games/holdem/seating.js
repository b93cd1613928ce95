/** The rail when there is nothing to decide: buying in, topping up, sitting out and leaving. */
import { openDialog } from "../../casino/js/dialogs.js";
import { fill, gettext, pgettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { sellsChips } from "../js/buying.js";
import { find, setText } from "../js/dom.js";
import { notify } from "../js/notices.js";
import { stackSpan, usualStack } from "./amounts.js";
import { mountButton, onItsWay } from "./buttons.js";
import { Sizer } from "./sizer.js";
import { isInAHand, TopUp } from "./top-up.js";

/** @import { Table } from "../js/table.js" */
/** @import { Face } from "./buttons.js" */
/** @import { Player, Scene, Sitter, Span } from "./shapes.js" */

/** @type {Record<string, string>} */
const WHY_OUT = {
  chosen: gettext("You are sitting out. Your seat is kept for ten minutes."),
  clock: gettext("Your time ran out, so you are sitting out."),
  reminder: gettext("You are sitting out because of the reminder."),
};

/** @type {Record<string, string>} */
const AFTER_THE_HAND = {
  sit_out: gettext("You will sit out from the next hand."),
  leave: gettext("You will leave when this hand is over. Until then, your turns are short."),
};

export class Seating {
  #table;
  #topUp;
  #sizer;
  #row = find(".seat-buttons");
  #footing = find(".footing");
  #draw = Object.fromEntries(
    ["rest", "top-up", "amount", "leave", "back-out", "main", "back"].map((name) => [
      name,
      mountButton(name),
    ]),
  );
  /** Whether the player is choosing the amount of a top-up. */
  #isSizing = false;
  /** @type {Face | null} */
  #main = null;
  /** @type {HTMLElement | null} the notice of what will happen after the hand */
  #promise = null;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#topUp = new TopUp(table);
    table.on("ack", (_, { type }) => {
      if (type === "sit" || type === "sit_in") this.#promise?.remove();
      const words = table.state.you.in_hand && AFTER_THE_HAND[type];
      if (words) this.#promise = notify(words);
    });
    this.#sizer = new Sizer(
      find("[data-sizes=stack]"),
      () => table.refresh(),
      () => this.#main?.press?.(),
    );
  }

  /** @param {number} seat */
  sit(seat) {
    if (!onItsWay(this.#table, "sit")) this.#table.send({ type: "sit", seat });
  }

  /** Whether the player is choosing an amount, for which both rows of the rail are needed. */
  get isSizing() {
    return this.#isSizing;
  }

  /**
   * @param {Scene} scene
   * @param {{upper: boolean, lower: boolean}} free the rows that the hand's choices leave
   */
  draw(scene, free) {
    this.#topUp.sendIfDue(scene);
    const { yourSeat } = scene;
    const span = this.#span(scene);
    const isBuyingIn = needsAStack(this.#table, scene);
    this.#isSizing &&= Boolean(span && yourSeat && free.upper && !isBuyingIn);
    const isSized = span !== null && (isBuyingIn || this.#isSizing);
    this.#sizer.draw(isSized ? this.#offer(span, stackOf(scene)) : null);
    const isHurried = isInAHand(scene) && isOnAShortClock(scene);
    find(".hurried").hidden = !isHurried;
    this.#draw.back(isHurried ? this.#comingBack() : null);
    this.#row.hidden = !(yourSeat && free.upper) || isBuyingIn || isSized;
    if (yourSeat) this.#drawRow(scene, yourSeat, span, free.lower || isHurried);
    this.#footing.hidden = !(free.lower || isSized);
    this.#main = isSized ? this.#bringing(scene, isBuyingIn) : this.#nextStep(scene);
    this.#draw.main(this.#main);
    const cancel = { words: gettext("Cancel"), press: () => this.#size(false) };
    const leave = isBuyingIn && yourSeat ? this.#leaving() : null;
    this.#draw["back-out"](this.#isSizing ? cancel : leave);
    setText(find("p", this.#footing), isSized ? "" : standing(this.#table, scene));
  }

  /** During a hand a top-up is reckoned from the stack that began it, which does not change. */
  #span(/** @type {Scene} */ scene) {
    const { state, chips, phase } = this.#table;
    if (!state.settings || phase === "closed" || state.last_orders || state.closing) return null;
    return stackSpan(state.settings, stackOf(scene), chips ?? 0);
  }

  /** @type {(span: Span, stack: number) => import("./sizer.js").Offer} */
  #offer(span, stack) {
    const settings = /** @type {import("../js/protocol.js").Settings} */ (
      this.#table.state.settings
    );
    const [usual, unit] = [usualStack(settings, stack, span), fromWire(settings.big_blind)];
    return { topic: String(stack > 0), span, usual, unit, presets: span };
  }

  /** @type {(scene: Scene, seat: Sitter, span: Span | null, offersReturn: boolean) => void} */
  #drawRow(scene, { sittingOut, leaving }, span, offersReturn) {
    const rest = this.#command(pgettext("poker", "Sit out"), "sit_out");
    // It keeps its place while the way back is offered elsewhere, so that the row does not move.
    const resting = offersReturn ? { ...rest, press: null } : this.#comingBack();
    this.#draw.rest(sittingOut ? resting : rest);
    this.#draw["top-up"](this.#toppingUp(scene, leaving ? null : span));
    const words = gettext("Choose the amount of a top-up");
    this.#draw.amount({ words, press: span && !leaving ? () => this.#size(true) : null });
    this.#draw.leave(leaving ? this.#command(pgettext("poker", "Stay"), "sit") : this.#leaving());
  }

  /** @type {(scene: Scene, span: Span | null) => Face} */
  #toppingUp(scene, span) {
    const { settings } = this.#table.state;
    const words = pgettext("poker", "Top up to");
    const { wanted } = this.#topUp;
    if (wanted)
      return { words, amount: wanted, isPressed: true, press: () => this.#topUp.cancel() };
    if (span && settings) {
      const [amount, isBusy] = [
        usualStack(settings, stackOf(scene), span),
        !!onItsWay(this.#table, "insert"),
      ];
      return { words, amount, isBusy, press: isBusy ? null : () => this.#topUp.ask(amount, scene) };
    }
    const lacksChips = this.#table.chips === 0 && stackOf(scene) < fromWire(settings?.max_buy_in);
    const press = lacksChips && sellsChips ? () => openDialog(find("dialog.buying")) : null;
    return { words: pgettext("poker", "Top up"), press };
  }

  /** @type {(scene: Scene, isBuyingIn: boolean) => Face} */
  #bringing(scene, isBuyingIn) {
    const isBusy = Boolean(onItsWay(this.#table, "insert"));
    const press = () => {
      const target = this.#sizer.take();
      if (target === null) return;
      this.#isSizing = false;
      this.#topUp.ask(target, scene);
    };
    const words = isBuyingIn ? pgettext("poker", "Buy in for") : pgettext("poker", "Top up to");
    const { amount } = this.#sizer;
    return { words, amount, meaning: words, isBusy, isMain: true, press: isBusy ? null : press };
  }

  /** @type {(scene: Scene) => Face | null} */
  #nextStep({ yourSeat }) {
    if (!yourSeat?.stack || yourSeat.leaving) return null;
    if (yourSeat.sittingOut) return this.#comingBack();
    if (this.#table.phase !== "waiting") return null;
    const press = () => openDialog(find("dialog.inviting"));
    return { words: gettext("Invite a friend"), press, isMain: true };
  }

  #comingBack() {
    return { ...this.#command(pgettext("poker", "I’m back"), "sit_in"), isMain: true };
  }

  #leaving() {
    return this.#command(pgettext("poker", "Leave"), "leave");
  }

  /** @type {(words: string, type: string) => Face} */
  #command(words, type) {
    const isBusy = Boolean(onItsWay(this.#table, type));
    return { words, isBusy, press: isBusy ? null : () => this.#table.send({ type }) };
  }

  /** @param {boolean} isSizing */
  #size(isSizing) {
    this.#isSizing = isSizing;
    this.#table.refresh();
    find(isSizing ? "[data-sizes=stack] [type=range]" : "[data-do=amount]").focus();
  }
}

/**
 * Someone who is leaving has been told of it already.
 * @type {(scene: Scene) => boolean}
 */
const isOnAShortClock = ({ you, yourSeat }) =>
  Boolean(you?.away && you.stack && !you.folded && yourSeat && !yourSeat.leaving);

/** @type {(scene: Scene) => number} */
const stackOf = (scene) => (isInAHand(scene) ? scene.you?.brought : scene.yourSeat?.stack) ?? 0;

/** @type {(table: Table, scene: Scene) => boolean} */
export function isFull({ state: { settings } }, { sitters, yourSeat }) {
  if (!settings || yourSeat) return false;
  return sitters.length >= settings.seats;
}

/** @type {(table: Table, scene: Scene) => boolean} */
export const needsAStack = (table, scene) =>
  !["connecting", "closed"].includes(table.phase) && !stackOf(scene) && !isFull(table, scene);

/**
 * Where the player stands, when they have nothing to choose.
 * @type {(table: Table, scene: Scene) => string}
 */
function standing(table, scene) {
  const { you, yourSeat } = scene;
  const isPlaying = isInAHand(scene);
  if (["connecting", "closed"].includes(table.phase)) return "";
  if (yourSeat?.leaving) return gettext("You leave with your stack when this hand is over.");
  if (table.state.last_orders || table.state.closing) return gettext("This is the last hand.");
  if (isFull(table, scene))
    return gettext("The table is full. You can watch until a seat is free.");
  if (needsAStack(table, scene)) {
    if (sellsChips) return ""; // the invitation to buy says so
    const least = show(fromWire(table.state.settings?.min_buy_in));
    return fill(gettext("It takes at least %(least)s to buy in here."), { least });
  }
  if (!yourSeat) return "";
  if (yourSeat.sittingOut) return WHY_OUT[yourSeat.sittingOut] ?? "";
  if (table.phase === "waiting") return gettext("You have a seat. It takes two to play.");
  if (isPlaying && you?.folded) return gettext("You have folded.");
  if (isPlaying) return you?.stack || you?.won ? "" : gettext("You are all in.");
  if (you) return reckoning(you);
  return scene.isDealt ? gettext("You will be dealt in at the next hand.") : "";
}

/**
 * One may win a side pot, and still lose by the hand.
 * @type {(you: Player) => string}
 */
function reckoning({ brought, stack, won }) {
  const staked = brought - stack + won;
  if (!won) return staked ? fill(gettext("You put in %(staked)s."), { staked: show(staked) }) : "";
  const words = gettext("You put in %(staked)s, and took %(won)s.");
  return fill(words, { staked: show(staked), won: show(won) });
}
