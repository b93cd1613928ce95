/** Fold, check or call, and raise: at the player's turn or, the first two, ahead of it. */
import { fill, gettext, pgettext } from "../../casino/js/i18n.js";
import { fromWire, show, toWire } from "../../casino/js/money.js";
import { find } from "../js/dom.js";
import { notify } from "../js/notices.js";
import { potRaise } from "./amounts.js";
import { mountButton } from "./buttons.js";
import { costOfCall, inTheMiddle } from "./picture.js";
import { Sizer } from "./sizer.js";

/** @import { Table } from "../js/table.js" */
/** @import { Face } from "./buttons.js" */
/** @import { Player, Question, Scene } from "./shapes.js" */

/**
 * @typedef {object} Ahead a choice made before the turn
 * @property {string} street the only one for which it holds
 * @property {number | null} call the only cost for which it holds; null to check or fold
 */

const WORDS = {
  fold: pgettext("poker action", "Fold"),
  check: pgettext("poker action", "Check"),
  checkOrFold: pgettext("poker action", "Check/fold"),
  call: pgettext("poker action", "Call"),
  callAllIn: pgettext("poker action", "Call all in"),
  bet: pgettext("poker action", "Bet"),
  raise: pgettext("poker action", "Raise to"),
  allIn: pgettext("poker", "All in"),
};

/** Milliseconds. Or a slow second tap on the check that ended one street would choose for the next. */
const AFTER_ACTING = 1200;

export class Choices {
  #table;
  #group = find(".choices");
  #buttons = ["fold", "call", "raise"].map(mountButton);
  #sizer;
  /** @type {Ahead | null} */
  #ahead = null;
  /** @type {(() => void) | null} */
  #raise = null;
  /** The timer that runs just after the player has acted, or 0. */
  #pause = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#sizer = new Sizer(
      find("[data-sizes=raise]"),
      () => table.refresh(),
      () => this.#raise?.(),
    );
  }

  /**
   * @param {Scene} scene
   * @returns {"none" | "ahead" | "sent" | "turn"} what the player has before them
   */
  draw(scene) {
    const { you, asked } = scene;
    const mayChoose = you && canStillBet(you, scene) && this.#table.state.phase !== "settled";
    const question = mayChoose && asked?.seat === you.seat ? asked : null;
    if (mayChoose) this.#keepToChoice(scene, question?.call ?? this.#cost(scene, you), question);
    else this.#ahead = null;
    const isOpen = question && !this.#sent(question);
    this.#group.hidden = !mayChoose;
    this.#group.classList.toggle("ahead", !question);
    this.#sizer.draw(you && isOpen ? this.#raises(scene, you, question) : null);
    this.#raise = null;
    if (!mayChoose) return "none";
    const faces = question ? this.#atTurn(scene, you, question) : this.#inAdvance(scene, you);
    for (const [at, draw] of this.#buttons.entries()) draw(faces[at] ?? null);
    if (!question) return "ahead";
    return isOpen ? "turn" : "sent";
  }

  /** @type {(scene: Scene, you: Player) => number} */
  #cost(scene, you) {
    return costOfCall(scene, you, fromWire(this.#table.state.settings?.big_blind));
  }

  /** @param {Scene} scene */
  #street({ board }) {
    return `${this.#table.state.round} ${board.length}`;
  }

  /** @param {Question} question */
  #sent({ turn }) {
    return this.#table.underWay.find(({ command }) => command.turn === turn)?.command;
  }

  /** @type {(question: Question, action: string, amount?: number) => void} */
  #act({ turn }, action, amount) {
    const { round } = this.#table.state;
    this.#table.send({ type: "act", round, turn, action, amount: amount && toWire(amount) });
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#pause = 0;
      this.#table.refresh();
    }, AFTER_ACTING);
  }

  /** @type {(scene: Scene, cost: number, question: Question | null) => void} */
  #keepToChoice(scene, cost, question) {
    const ahead = this.#ahead;
    if (!ahead) return;
    // Once the bets are gathered nothing is owed, which is no change of price.
    const isGathered = scene.told[scene.told.length - 1].type === "gathered";
    if (ahead.street !== this.#street(scene) || isGathered) {
      this.#ahead = null;
    } else if (ahead.call !== null && ahead.call !== cost) {
      this.#ahead = null;
      const words = gettext("It now costs %(cost)s to call, so choose again.");
      notify(fill(words, { cost: show(cost) }));
    } else if (question) {
      this.#ahead = null;
      const facingABet = ahead.call === null ? "fold" : "call";
      this.#act(question, cost ? facingABet : "check");
    }
  }

  /** @type {(scene: Scene, you: Player) => Face[]} */
  #inAdvance(scene, you) {
    const [street, cost] = [this.#street(scene), this.#cost(scene, you)];
    /** @type {(words: string, call: number | null) => Face} */
    const face = (words, call) => {
      const isPressed = this.#ahead?.call === call;
      const choose = () => {
        this.#ahead = isPressed ? null : { street, call };
        this.#table.refresh();
      };
      const press = this.#pause ? null : choose;
      return { words, amount: call, press, isPressed, meaning: ["ahead", street, call] };
    };
    const call = face(callWords(cost, you), cost);
    // Whoever has spoken gets another turn on this street only to face a bet.
    if (!cost && you.last?.type === "choice") call.press = null;
    return [face(WORDS.checkOrFold, null), call];
  }

  /** @type {(scene: Scene, you: Player, question: Question) => Face[]} */
  #atTurn({ players }, you, question) {
    const { call, raise, turn } = question;
    const sent = this.#sent(question);
    /** @type {(action: string, isLegal: unknown, press?: () => void) => Omit<Face, "words">} */
    const offer = (action, isLegal, press = () => this.#act(question, action)) => ({
      press: isLegal && !sent ? press : null,
      isBusy: sent?.action === action,
      meaning: [this.#table.state.round, turn],
    });
    const raising = offer("raise", raise, () => {
      const total = this.#sizer.take();
      if (total !== null) this.#act(question, "raise", total);
    });
    this.#raise = raising.press;
    const chosen = raise && this.#sizer.amount;
    const amount = sent?.amount ? fromWire(sent.amount) : chosen;
    const verb = players.some(({ bet }) => bet) ? WORDS.raise : WORDS.bet;
    return [
      { words: WORDS.fold, ...offer("fold", call) },
      {
        words: callWords(call, you),
        amount: call,
        isMain: true,
        ...offer(call ? "call" : "check", true),
      },
      { words: amount === raise?.most ? WORDS.allIn : verb, amount, isMain: true, ...raising },
    ];
  }

  /** @type {(scene: Scene, you: Player, question: Question) => import("./sizer.js").Offer | null} */
  #raises(scene, { bet }, { raise, call, turn }) {
    if (!raise) return null;
    const { round, settings } = this.#table.state;
    const facing = { middle: inTheMiddle(scene), bet, call };
    return {
      topic: `${round} ${turn}`,
      span: raise,
      usual: raise.least,
      unit: fromWire(settings?.small_blind),
      presets: { half: potRaise(0.5, facing), pot: potRaise(1, facing), most: raise.most },
    };
  }
}

/** @type {(you: Player, scene: Scene) => boolean} */
const canStillBet = ({ folded, stack }, { isDealt }) => isDealt && !folded && stack > 0;

/** @type {(cost: number, you: Player) => string} */
function callWords(cost, { stack }) {
  if (cost === 0) return WORDS.check;
  return cost === stack ? WORDS.callAllIn : WORDS.call;
}
