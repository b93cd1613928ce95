/** What the lab says of a bet, a set-up and a finding. */
import { fill, gettext } from "../casino/js/i18n.js";
import { chips, percent, share, signedChips, twoPlaces, whole } from "./figures.js";
import { meanOf } from "./trial/bets.js";

/** @import {Bet, Finding, Setup, Side} from "./shapes.js" */

/** @type {() => Record<string, {title: string, rule: string}>} */
export const waysInWords = () => ({
  flat: { title: gettext("Flat"), rule: gettext("The same stake every round.") },
  martingale: {
    title: gettext("Martingale"),
    rule: gettext("Double after a loss, and start again after a win."),
  },
  dalembert: {
    title: gettext("D’Alembert"),
    rule: gettext("One stake more after a loss, and one less after a win."),
  },
  fibonacci: {
    title: gettext("Fibonacci"),
    rule: gettext("One step up 1, 1, 2, 3, 5, 8… after a loss, and two down after a win."),
  },
  paroli: {
    title: gettext("Paroli"),
    rule: gettext("Double after a win, and start again after a loss or three wins."),
  },
});

/** @type {(way: string, stake: number, max: number) => string} a warning, if one is due */
export const unlessCapped = (way, stake, max) =>
  way !== "flat" && stake === max
    ? gettext("The first stake is already the table’s maximum, so it can never rise.")
    : "";

/** @type {(from: number, to: number) => string} */
export const fromTo = (from, to) =>
  from === to
    ? signedChips(from)
    : fill(gettext("%(from)s to %(to)s"), { from: signedChips(from), to: signedChips(to) });

/** @type {(at: number) => string} */
export const letterOf = (at) => "AB"[at];

/** @type {(bet: Bet) => string} */
export function aboutBet({ results, simulated }) {
  const figures = { returns: percent(1 + meanOf(results)) };
  if (!simulated) {
    return fill(gettext("It returns %(returns)s in the long run. Its chances are exact."), figures);
  }
  const message = gettext(
    "It returns %(returns)s in the long run, which is exact. The chance of each result is simulated, from %(rounds)s rounds, with an error of at most %(error)s percentage points, 95 times in 100.",
  );
  const margin = twoPlaces(Math.ceil(simulated.margin * 10_000) / 100);
  return fill(message, { ...figures, rounds: whole(simulated.rounds), error: margin });
}

/** @type {(setup: Setup) => Record<string, string>} */
function partsOf({ game, rules, bet, bankroll, stake, min, max, goal, way }) {
  return {
    game: game.title,
    rules: rules.title,
    bet: bet.title,
    way: waysInWords()[way].title,
    stake: fill(gettext("stake %(stake)s"), { stake: chips(stake) }),
    bankroll: fill(gettext("bankroll %(bankroll)s"), { bankroll: chips(bankroll) }),
    limits: fill(gettext("limits %(min)s to %(max)s"), { min: chips(min), max: chips(max) }),
    goal:
      goal === null ? gettext("no goal") : fill(gettext("goal %(goal)s"), { goal: chips(goal) }),
  };
}

/** @type {(setup: Setup) => string} */
export const described = (setup) => Object.values(partsOf(setup)).join(" · ");

/**
 * A short name for each set-up. Two are named by what tells them apart.
 * @type {(setups: Setup[]) => string[]}
 */
export function namesOf(setups) {
  const parts = setups.map(partsOf);
  const differing = Object.keys(parts[0]).filter((key) =>
    parts.some((each) => each[key] !== parts[0][key]),
  );
  const telling = differing.filter((key) => key !== "rules" || !differing.includes("game"));
  const keys = telling.length > 0 ? telling.slice(0, 3) : ["game", "bet", "way"];
  return parts.map((each) => {
    const name = keys.map((key) => each[key]).join(" · ");
    return name[0].toUpperCase() + name.slice(1);
  });
}

/** @type {(side: Side) => string} */
export function sentenceOn({ setup, found }) {
  const players = found.crowd.fortunes.length;
  const figures = {
    rounds: whole(found.last.round),
    players: whole(players),
    ahead: share(found.ahead),
    ruined: share(found.ruined),
    reached: share(found.reached),
    fortune: chips(found.crowd.fortunes[0]),
    actual: onAHundred(found.loss),
    compared: comparedToTheLongRun(found),
  };
  return fill(players === 1 ? ofOnePlayer() : ofACrowd(setup), figures);
}

const ofOnePlayer = () =>
  gettext(
    "By round %(rounds)s the player had %(fortune)s, and every 100 chips staked had brought %(actual)s, %(compared)s.",
  );

/** @type {(setup: Setup) => string} */
const ofACrowd = ({ goal }) =>
  goal === null
    ? gettext(
        "By round %(rounds)s, %(ahead)s of %(players)s players were ahead and %(ruined)s were ruined, and every 100 chips staked had brought %(actual)s, %(compared)s.",
      )
    : gettext(
        "By round %(rounds)s, %(reached)s of %(players)s players had reached the goal and %(ruined)s were ruined, and every 100 chips staked had brought %(actual)s, %(compared)s.",
      );

/** @type {(found: Finding) => string} */
function comparedToTheLongRun({ loss, trueLoss, margin }) {
  const expected = onAHundred(trueLoss);
  if (expected === onAHundred(loss)) return gettext("just as in the long run");
  const words =
    Math.abs(loss - trueLoss) <= margin
      ? gettext("against %(expected)s in the long run: a gap that chance explains")
      : gettext("against %(expected)s in the long run: a gap that chance seldom leaves");
  return fill(words, { expected });
}

/** @type {(loss: number) => string} */
function onAHundred(loss) {
  const hundredths = Math.round(loss * 100_00);
  if (!hundredths) return gettext("neither loss nor gain");
  const words = hundredths > 0 ? gettext("a loss of %(chips)s") : gettext("a gain of %(chips)s");
  return fill(words, { chips: chips(Math.abs(hundredths)) });
}
