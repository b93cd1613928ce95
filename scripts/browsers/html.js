/** The features that a template or an SVG file uses. */
import { parse } from "parse5";
import { isKnown, lacking } from "./data.js";

/** @import { DefaultTreeAdapterTypes as Tree } from "parse5" */
/** @import { Floor, Use } from "./data.js" */

const TEMPLATE_SYNTAX = /\{%.*?%\}|\{#.*?#\}|\{\{.*?\}\}/g;

/** @type {(source: string, floor: Floor) => Use[]} */
export function usesInHtml(source, floor) {
  const page = parse(source.replace(TEMPLATE_SYNTAX, " "), {
    sourceCodeLocationInfo: true,
    scriptingEnabled: false,
  });
  return elementsIn(page).flatMap((element) =>
    featuresOf(element)
      .map((feature) => ({
        feature,
        line: element.sourceCodeLocation?.startLine ?? 1,
        lacking: lacking(feature, floor),
      }))
      .filter((use) => use.lacking.length > 0),
  );
}

/** @type {(node: Tree.ParentNode) => Tree.Element[]} */
const elementsIn = (node) =>
  ("content" in node ? node.content : node).childNodes
    .filter((child) => "tagName" in child)
    .flatMap((child) => [child, ...elementsIn(child)]);

/** @type {(element: Tree.Element) => string[]} */
function featuresOf({ tagName, namespaceURI, attrs }) {
  const language = namespaceURI.endsWith("/svg") ? "svg" : "html";
  const element = `${language}.elements.${tagName}`;
  const ofAttributes = attrs.flatMap(({ name, value }) => {
    const own = `${element}.${name}`;
    const attribute = isKnown(own) ? own : `${language}.global_attributes.${name}`;
    return [attribute, `${attribute}.${value}`, `${own}_${value}`];
  });
  return [element, ...ofAttributes];
}
