/** A plan as an address. It holds every field, so that a damaged one never passes for another. */
import { fill, gettext } from "../casino/js/i18n.js";
import { fieldsOf, namesFor, SUFFIXES, suffixesIn } from "./fields.js";
import { readPlan } from "./plan.js";

/** @import {Fault, Fields, Offers, Plan} from "./shapes.js" */

/** @type {(plan: Plan) => string} */
export const queryOf = (plan) => `?${new URLSearchParams(fieldsOf(plan))}`;

/**
 * Other fields are passed over, since chat apps add their own.
 * @param {string} query
 * @param {Offers} offers
 * @returns {{fields: Fields, faults: Fault[], plan: Plan | null} | null} null if it asks for nothing
 */
export function readAddress(query, offers) {
  const given = new URLSearchParams(query);
  const names = namesFor(SUFFIXES).filter((name) => given.has(name));
  if (names.length === 0 && !/seed\b|rounds\b|game\b/i.test(query)) return null;
  const fields = Object.fromEntries(names.map((name) => [name, given.get(name) ?? ""]));
  const missing = namesFor(suffixesIn(fields)).filter((name) => !(name in fields));
  const repeated = names.filter((name) => new Set(given.getAll(name)).size > 1);
  const twice = gettext("It gives “%(name)s” twice, with different values.");
  const faults = repeated.map((name) => ({ name, message: fill(twice, { name }) }));
  if (missing.length > 0) {
    const lacking = gettext("It lacks %(names)s, so it may have been cut short or rewritten.");
    const quoted = missing.map((name) => `“${name}”`).join(", ");
    faults.unshift({ name: "", message: fill(lacking, { names: quoted }) });
  }
  const read = readPlan(fields, offers);
  faults.push(...read.faults.filter(({ name }) => !missing.includes(name)));
  return { fields, faults, plan: faults.length > 0 ? null : read.plan };
}
