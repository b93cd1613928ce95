/** The features that a style sheet uses. */
import { parse, walk } from "css-tree";
import { isKnown, lacking, namesUnder } from "./data.js";

/** @import { CssNode } from "css-tree" */
/** @import { Floor, Use } from "./data.js" */

/** The units that the data files under another name. */
const UNITS = Object.entries({
  container_query_length_units: /^cq(w|h|i|b|min|max)$/,
  viewport_percentage_units_dynamic: /^dv(w|h|i|b|min|max)$/,
  viewport_percentage_units_large: /^lv(w|h|i|b|min|max)$/,
  viewport_percentage_units_small: /^sv(w|h|i|b|min|max)$/,
});
const TYPES = ["css.types", ...namesUnder("css.types").map((name) => `css.types.${name}`)];
const GRADIENT = /-gradient$/;
const COLOURS = namesUnder("css.types.color");

/** @type {(source: string, floor: Floor) => Use[]} */
export function usesInCss(source, floor) {
  /** @type {Use[]} */
  const uses = [];
  const sheet = parse(source, {
    positions: true,
    parseCustomProperty: true,
    onParseError: ({ line }) => uses.push({ feature: "css.unreadable", line, lacking: ["any"] }),
  });
  /** @type {CssNode[]} */
  const around = [];
  walk(sheet, {
    enter(/** @type {CssNode} */ node) {
      const tested = around.flatMap(featuresTestedBy);
      for (const feature of featuresOf(node, around)) {
        const missing = lacking(feature, floor, { prefixes: prefixesBeside(node, around) });
        if (missing.length === 0 || tested.includes(feature)) continue;
        const name = dropsOthers(feature, around) ? `${feature}, in a list` : feature;
        uses.push({ feature: name, line: node.loc?.start.line ?? 1, lacking: missing });
      }
      around.push(node);
    },
    leave: () => void around.pop(),
  });
  return uses;
}

/** @type {(node: CssNode) => string[]} */
const featuresTestedBy = (node) =>
  node.type === "Atrule" && node.name === "supports" && node.prelude
    ? featuresUnder(node.prelude)
    : [];

/**
 * @template {CssNode["type"]} T
 * @param {CssNode[]} around
 * @param {T} type
 */
const nearest = (around, type) =>
  /** @type {Extract<CssNode, {type: T}> | undefined} */ (
    around.findLast((node) => node.type === type)
  );

/** @type {(node: CssNode) => string} */
const nameOf = (node) => ("name" in node ? String(node.name) : "");

/** The declarations of the nearest block. */
const declarations = (/** @type {CssNode[]} */ around) =>
  (nearest(around, "Block")?.children.toArray() ?? []).filter(
    (node) => node.type === "Declaration",
  );

/** @type {(root: CssNode) => string[]} */
function featuresUnder(root) {
  /** @type {[string[], CssNode[]]} */
  const [features, around] = [[], []];
  walk(root, {
    enter(/** @type {CssNode} */ node) {
      features.push(...featuresOf(node, around));
      around.push(node);
    },
    leave: () => void around.pop(),
  });
  return features;
}

/** @type {(node: CssNode, around: CssNode[]) => string[]} */
function featuresOf(node, around) {
  const name = nameOf(node).toLowerCase();
  const property = nearest(around, "Declaration")?.property;
  switch (node.type) {
    case "Atrule":
      return [
        `css.at-rules.${name}`,
        ...(nearest(around, "Rule") ? ["css.selectors.nesting"] : []),
      ];
    case "Rule":
      return nearest(around, "Rule") ? ["css.selectors.nesting"] : [];
    case "Feature":
      return [`css.at-rules.media.${name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Dimension": {
      const unit = node.unit.toLowerCase();
      const [filedAs] = UNITS.find(([, units]) => units.test(unit)) ?? [unit];
      return [`css.types.length.${filedAs}`];
    }
    case "Function":
      if (property === "clip") return []; // its `rect()` is as old as CSS 2
      return [
        name === "linear" ? "css.types.easing-function.linear-function" : functionNamed(name),
      ];
    case "Identifier": {
      const within = nearest(around, "Function")?.name ?? "";
      if (name === "from" && COLOURS.includes(within))
        return ["css.types.color.rgb.relative_syntax"];
      if (name === "in" && GRADIENT.test(within)) {
        return [`css.types.gradient.${within}.interpolation_color_space`];
      }
      if (/^(start|end)$/.test(name)) {
        if (isGrid(around)) return []; // only flex came late to them
        if (property === "align-items")
          return [`css.properties.${property}.context_flex.${name}_in_flex`];
      }
      return [`css.properties.${property}.${name}`, `css.types.global_keywords.${name}`];
    }
    default:
      return [];
  }
}

/** @type {(name: string) => string} */
const functionNamed = (name) => TYPES.map((type) => `${type}.${name}`).find(isKnown) ?? "";

/** @type {(around: CssNode[]) => boolean} */
const isGrid = (around) =>
  /-(content|items)$/.test(nearest(around, "Declaration")?.property ?? "") &&
  declarations(around).some(({ property, value }) => {
    const first = value.type === "Value" && value.children.first;
    return property === "display" && first && nameOf(first) === "grid";
  });

/**
 * `-webkit-mask` beside `mask` serves the browsers that know only the first.
 * @type {(node: CssNode, around: CssNode[]) => string[]}
 */
function prefixesBeside(node, around) {
  const name = nearest([...around, node], "Declaration")?.property;
  return declarations(around).some((each) => each.property === `-webkit-${name}`)
    ? ["-webkit-"]
    : [];
}

/**
 * A browser drops a whole rule for one selector that it does not know, unless `:is` forgives it.
 * @type {(feature: string, around: CssNode[]) => boolean}
 */
function dropsOthers(feature, around) {
  const list = around.find((node) => node.type === "SelectorList");
  if (!list || around.some((node) => /^(is|where)$/.test(nameOf(node)))) return false;
  return list.children.some((selector) => !featuresUnder(selector).includes(feature));
}
