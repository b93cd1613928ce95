/** What pockets, spots and call bets are called. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { colourOf, ruleSet } from "./rules.js";

/** @type {Record<string, string>} */
const OUTSIDE_SPOTS = {
  red: gettext("Red"),
  black: gettext("Black"),
  even: gettext("Even"),
  odd: gettext("Odd"),
  low: gettext("1 to 18"),
  high: gettext("19 to 36"),
  "dozen-1": gettext("1st dozen"),
  "dozen-2": gettext("2nd dozen"),
  "dozen-3": gettext("3rd dozen"),
  "column-1": gettext("1st column"),
  "column-2": gettext("2nd column"),
  "column-3": gettext("3rd column"),
};

/** @type {Record<string, string>} */
const INSIDE_KINDS = {
  single: gettext("Number %(numbers)s"),
  split: gettext("Split %(numbers)s"),
  street: gettext("Street %(numbers)s"),
  corner: gettext("Corner %(numbers)s"),
  first_four: gettext("First four %(numbers)s"),
  top_line: gettext("Top line %(numbers)s"),
  six_line: gettext("Six line %(numbers)s"),
};

const POCKETS = {
  red: gettext("%(pocket)s red"),
  black: gettext("%(pocket)s black"),
  green: gettext("%(pocket)s green"),
};

/** @type {Record<string, string>} */
export const CALL_NAMES = {
  zero: gettext("Jeu zéro"),
  voisins: gettext("Voisins"),
  orphelins: gettext("Orphelins"),
  tiers: gettext("Tiers"),
};

/** @type {(spot: string) => string} */
export const spotName = (spot) =>
  OUTSIDE_SPOTS[spot] ?? fill(INSIDE_KINDS[ruleSet.spots[spot].kind], { numbers: spot });

/** @type {(pocket: string) => string} */
export const pocketName = (pocket) => fill(POCKETS[colourOf(pocket)], { pocket });

/** @type {(spot: string) => string} */
export const oddsOf = (spot) => fill(gettext("%(odds)s to 1"), { odds: ruleSet.spots[spot].odds });
