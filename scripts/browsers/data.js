/** MDN's browser compatibility data. A feature is a path in it, such as `css.selectors.has`. */
import { createRequire } from "node:module";

/** @import { Identifier, SupportStatement } from "@mdn/browser-compat-data/types" */

/** @type {Identifier} */
const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * @typedef {Record<string, string>} Floor the oldest version of each browser
 * @typedef {{feature: string, line: number, lacking: string[]}} Use of a feature above the floor
 */

/** @type {(feature: string) => Identifier} */
const entry = (feature) =>
  feature.split(".").reduce((node, key) => (Object.hasOwn(node, key) ? node[key] : {}), data);

/** @type {(feature: string) => boolean} */
export const isKnown = (feature) => Boolean(entry(feature).__compat);

/** @type {(feature: string) => string[]} */
export const namesUnder = (feature) =>
  Object.keys(entry(feature)).filter((name) => name !== "__compat");

/** @type {(version: string | false | undefined) => number} never, for `false` and "preview" */
function ordinal(version) {
  const [, major, minor = 0] = /(\d+)(?:\.(\d+))?/.exec(version || "") ?? [];
  return major ? Number(major) * 1000 + Number(minor) : Infinity;
}

/**
 * The browsers of the floor that lack a feature.
 * @param {string} feature
 * @param {Floor} floor
 * @param {{prefixes?: string[], wholly?: boolean}} [terms] the prefixed spellings that are also
 *   there, and whether a partial implementation counts as none
 * @returns {string[]}
 */
export function lacking(feature, floor, { prefixes = [], wholly = false } = {}) {
  /** @type {Partial<Record<string, SupportStatement>> | undefined} */
  const support = entry(feature).__compat?.support;
  if (!support) return [];
  /** @type {(browser: [string, string]) => boolean} */
  const has = ([browser, oldest]) =>
    [support[browser] ?? []]
      .flat()
      .some(
        (each) =>
          !each.flags &&
          !each.alternative_name &&
          (!each.prefix || prefixes.includes(each.prefix)) &&
          !(wholly && each.partial_implementation) &&
          ordinal(each.version_added) <= ordinal(oldest) &&
          ordinal(oldest) < ordinal(each.version_removed),
      );
  return Object.entries(floor).flatMap((browser) => (has(browser) ? [] : browser.join(" ")));
}
