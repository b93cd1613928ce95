/** Reads a plan from what was typed or linked, or says all that is wrong with it. */
import { fill, gettext } from "../casino/js/i18n.js";
import { fromTyped } from "../casino/js/money.js";
import { NO_GOAL, suffixesIn } from "./fields.js";
import { chips, whole } from "./figures.js";
import { WAYS } from "./trial/ways.js";

/** @import {Fault, Fields, Offers, Plan, Setup} from "./shapes.js" */

export const MOST = { players: 10_000, rounds: 1_000_000, bets: 100_000_000, seed: 999_999_999 };
const LARGEST_AMOUNT = 1_000_000_00;
const LONGEST_QUOTE = 24;
const MOST_LISTED = 8;

/** @type {(fields: Fields, offers: Offers) => {plan: Plan | null, faults: Fault[]}} */
export function readPlan(fields, offers) {
  /** @type {Fault[]} */
  const faults = [];
  const setups = suffixesIn(fields).map((suffix) =>
    readSetup(new Reader(fields, faults, suffix), offers),
  );
  const reader = new Reader(fields, faults);
  const rounds = reader.count("rounds", 1, MOST.rounds);
  const players = reader.count("players", 1, MOST.players);
  const seed = reader.count("seed", 0, MOST.seed);
  if (rounds * players > MOST.bets) {
    const message = gettext(
      "Players times rounds is %(bets)s, and the most is %(most)s. Lower one of them.",
    );
    reader.refuse("rounds", message, { bets: whole(rounds * players), most: whole(MOST.bets) });
  }
  const plan = { seed, rounds, players, setups: setups.filter((setup) => setup !== null) };
  return { plan: faults.length > 0 ? null : plan, faults };
}

/** @type {(reader: Reader, offers: Offers) => Setup | null} */
function readSetup(reader, { games, leftOut }) {
  const barred = leftOut.find(
    ({ game, rules }) =>
      game === reader.text("game") && [null, reader.text("rules")].includes(rules),
  );
  if (barred) {
    const message = gettext("The lab leaves out %(title)s. %(reason)s");
    const { title, reason } = barred;
    reader.refuse(barred.rules ? "rules" : "game", message, { title, reason });
  }
  const game = barred ? undefined : reader.choice("game", games);
  const rules = game && reader.choice("rules", game.rules);
  const bet = rules && reader.choice("bet", rules.bets);
  const [bankroll, stake, min, max] = ["bankroll", "stake", "min", "max"].map((name) =>
    reader.amount(name, name === "bankroll" ? 1 : (rules?.step ?? 1)),
  );
  const goal = ["", NO_GOAL].includes(reader.text("goal")) ? null : reader.amount("goal", 1);
  const ways = Object.keys(WAYS).map((name) => ({ name }));
  const way = reader.choice("way", ways)?.name;
  checkAmounts(reader, { bankroll, stake, min, max, goal });
  return game && rules && bet && way
    ? { game, rules, bet, bankroll, stake, min, max, goal, way }
    : null;
}

/**
 * An amount that could not be read is NaN, and so offends against nothing here.
 * @type {(reader: Reader, amounts: Omit<Setup, "game" | "rules" | "bet" | "way">) => void}
 */
function checkAmounts(reader, { bankroll, stake, min, max, goal }) {
  /** @type {(name: string, message: string, limit: number) => number} */
  const refuse = (name, message, limit) => reader.refuse(name, message, { limit: chips(limit) });
  if (min > max) refuse("max", gettext("That is below the table’s minimum, %(limit)s."), min);
  else if (stake < min)
    refuse("stake", gettext("That is below the table’s minimum, %(limit)s."), min);
  else if (stake > max)
    refuse("stake", gettext("That is above the table’s maximum, %(limit)s."), max);
  else if (stake > bankroll)
    refuse("stake", gettext("That is more than the bankroll, %(limit)s."), bankroll);
  if (goal !== null && goal <= bankroll) {
    refuse("goal", gettext("The goal must be more than the bankroll, %(limit)s."), bankroll);
  }
}

/** Reads one field at a time, and notes its fault if it has one. */
class Reader {
  /**
   * @param {Fields} fields
   * @param {Fault[]} faults
   */
  constructor(fields, faults, suffix = "") {
    this.fields = fields;
    this.faults = faults;
    this.suffix = suffix;
  }

  /** @param {string} name */
  text(name) {
    return (this.fields[name + this.suffix] ?? "").trim();
  }

  /**
   * @param {string} name
   * @param {string} message
   * @param {Record<string, string>} [details]
   */
  refuse(name, message, details = {}) {
    const text = this.text(name);
    const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
    const words = text
      ? fill(message, { text: `“${short}”`, ...details })
      : gettext("It is empty.");
    this.faults.push({ name: name + this.suffix, message: words });
    return Number.NaN;
  }

  /**
   * @template {{name: string, alike?: string[]}} T
   * @param {string} name
   * @param {T[]} choices
   */
  choice(name, choices) {
    const chosen = named(this.text(name), choices);
    const message = gettext("There is no %(text)s. Choose from: %(known)s.");
    const names = choices.map((each) => each.name);
    const known = (names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED), "…"] : names).join(
      ", ",
    );
    if (!chosen) this.refuse(name, message, { known });
    return chosen;
  }

  /**
   * @param {string} name
   * @param {number} least
   * @param {number} most
   */
  count(name, least, most) {
    const text = this.text(name);
    if (!/^(\d+|[1-9]\d{0,2}([.,\s])\d{3}(\2\d{3})*)$/.test(text)) {
      return this.refuse(name, gettext("%(text)s is not a whole number."));
    }
    const count = Number(text.replace(/\D/g, ""));
    if (count >= least && count <= most) return count;
    const message = gettext("It must be from %(least)s to %(most)s, not %(text)s.");
    return this.refuse(name, message, { least: whole(least), most: whole(most) });
  }

  /**
   * @param {string} name
   * @param {number} step
   */
  amount(name, step) {
    const amount = fromTyped(this.text(name));
    if (amount === null) {
      return this.refuse(name, gettext("%(text)s is not an amount. Write it like 1000 or 12.50."));
    }
    if (amount < step || amount > LARGEST_AMOUNT) {
      const message = gettext("It must be from %(least)s to %(most)s, not %(text)s.");
      return this.refuse(name, message, { least: chips(step), most: chips(LARGEST_AMOUNT) });
    }
    const message = gettext("Stakes here are multiples of %(step)s.");
    return amount % step ? this.refuse(name, message, { step: chips(step) }) : amount;
  }
}

/** @type {<T extends {name: string, alike?: string[]}>(name: string, choices: T[]) => T | undefined} */
export const named = (name, choices) =>
  choices.find((each) => each.name === name || each.alike?.includes(name));
