/** The features that a style sheet uses. */
import { parse, walk } from "css-tree";
import { isKnown, lacking, namesUnder } from "./data.js";

/** @import { Floor, Use } from "./data.js" */

/** The units that the data files under another name. */
const UNITS = {
  container_query_length_units: /^cq(w|h|i|b|min|max)$/,
  viewport_percentage_units_dynamic: /^dv(w|h|i|b|min|max)$/,
  viewport_percentage_units_large: /^lv(w|h|i|b|min|max)$/,
  viewport_percentage_units_small: /^sv(w|h|i|b|min|max)$/,
};
const TYPES = ["css.types", ...namesUnder("css.types").map((name) => `css.types.${name}`)];
const GRADIENT = /-gradient$/;
const COLOURS = namesUnder("css.types.color");

/** @type {(source: string, floor: Floor) => Use[]} */
export function usesInCss(source, floor) {
  const uses = [];
  const sheet = parse(source, {
    positions: true,
    parseCustomProperty: true,
    onParseError: ({ line }) => uses.push({ feature: "css.unreadable", line, lacking: ["any"] }),
  });
  const around = [];
  walk(sheet, {
    enter(node) {
      const tested = around.filter(isSupports).flatMap(({ prelude }) => featuresUnder(prelude));
      for (const feature of featuresOf(node, around)) {
        const missing = lacking(feature, floor, { prefixes: prefixesBeside(node, around) });
        if (missing.length === 0 || tested.includes(feature)) continue;
        const name = dropsOthers(feature, around) ? `${feature}, in a list` : feature;
        uses.push({ feature: name, line: node.loc.start.line, lacking: missing });
      }
      around.push(node);
    },
    leave: () => void around.pop(),
  });
  return uses;
}

const isSupports = ({ type, name }) => type === "Atrule" && name === "supports";
const nearest = (around, type) => around.findLast((node) => node.type === type);

/** @type {(root: object) => string[]} */
function featuresUnder(root) {
  const [features, around] = [[], []];
  walk(root, {
    enter(node) {
      features.push(...featuresOf(node, around));
      around.push(node);
    },
    leave: () => void around.pop(),
  });
  return features;
}

/** @type {(node: any, around: any[]) => string[]} */
function featuresOf(node, around) {
  const name = String(node.name).toLowerCase();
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
      return [
        `css.types.length.${Object.keys(UNITS).find((key) => UNITS[key].test(unit)) ?? unit}`,
      ];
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

const functionNamed = (name) => TYPES.map((type) => `${type}.${name}`).find(isKnown) ?? "";

const isGrid = (around) =>
  /-(content|items)$/.test(nearest(around, "Declaration")?.property) &&
  nearest(around, "Block").children.some(
    ({ property, value }) => property === "display" && value.children.first.name === "grid",
  );

/** `-webkit-mask` beside `mask` serves the browsers that know only the first. */
function prefixesBeside({ type, property }, around) {
  const name = type === "Declaration" ? property : nearest(around, "Declaration")?.property;
  const siblings = nearest(around, "Block")?.children.toArray() ?? [];
  return siblings.some((each) => each.property === `-webkit-${name}`) ? ["-webkit-"] : [];
}

/** A browser drops a whole rule for one selector that it does not know, unless `:is` forgives it. */
function dropsOthers(feature, around) {
  const list = around.find(({ type }) => type === "SelectorList");
  if (!list || around.some(({ name }) => name === "is" || name === "where")) return false;
  return list.children.some((selector) => !featuresUnder(selector).includes(feature));
}
