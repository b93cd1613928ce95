/** The names that the form and the address share. A second set-up's end in 2. */
import { toWire } from "../casino/js/money.js";

/** @import {Fields, Plan, Setup} from "./shapes.js" */

export const SHARED = ["seed", "rounds", "players"];
// `way` is last, since no word for it begins another: an address that is cut short always shows it.
export const OF_A_SETUP = [
  "game",
  "rules",
  "bet",
  "bankroll",
  "stake",
  "min",
  "max",
  "goal",
  "way",
];
export const SUFFIXES = ["", "2"];
export const NO_GOAL = "none";

/** @type {(fields: Fields) => string[]} of the set-ups that are there */
export const suffixesIn = (fields) =>
  OF_A_SETUP.some((name) => `${name}2` in fields) ? SUFFIXES : [""];

/** @type {(suffixes: string[]) => string[]} in the address's order */
export const namesFor = (suffixes) => [
  ...SHARED,
  ...OF_A_SETUP.flatMap((name) => suffixes.map((suffix) => name + suffix)),
];

/** @type {(amount: number) => string} */
export const written = (amount) => toWire(amount).replace(/\.00$/, "");

/** @type {(setup: Setup) => Fields} */
export const fieldsOfSetup = ({ game, rules, bet, bankroll, stake, min, max, goal, way }) => ({
  game: game.name,
  rules: rules.name,
  bet: bet.name,
  bankroll: written(bankroll),
  stake: written(stake),
  min: written(min),
  max: written(max),
  goal: goal === null ? NO_GOAL : written(goal),
  way,
});

/** @type {(plan: Plan) => Fields} in the address's order */
export function fieldsOf({ seed, rounds, players, setups }) {
  const each = setups.map(fieldsOfSetup);
  return Object.fromEntries([
    ...Object.entries({ seed, rounds, players }).map(([name, count]) => [name, String(count)]),
    ...OF_A_SETUP.flatMap((name) => each.map((fields, at) => [name + SUFFIXES[at], fields[name]])),
  ]);
}
