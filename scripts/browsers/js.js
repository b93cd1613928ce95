/** The features that scripts use. TypeScript tells whose method a name is, where it can. */
import ts from "typescript";
import { usesInCss } from "./css.js";
import { isKnown, lacking, namesUnder } from "./data.js";

/** @import { Floor, Use } from "./data.js" */
/** @typedef {string | false | undefined} Found a feature, if there is one */

const HOMES = ["api", "javascript.builtins", "javascript.builtins.Intl"];
const OWNERS = HOMES.flatMap((home) => namesUnder(home).map((name) => `${home}.${name}`));
/** Whose an untyped `x.name` may be, if read or if called. Any other is more likely our own. */
const READ = /^api\.(Element|HTMLElement|Document|Navigator|SubmitEvent)\./;
const CALLED = /\.(Array|String|Set|Map|\w*Element|Document|Navigator|AbortSignal)\./;
/** @type {Record<string, string | undefined>} TypeScript's names for what the data calls otherwise */
const ALIASES = {
  IteratorObject: "Iterator",
  Uint8Array: "TypedArray",
  Float32Array: "TypedArray",
};
const TAKES_A_SELECTOR = /^(querySelector(All)?|matches|closest|find)$/;
/** @type {[RegExp, string][]} */
const IN_PATTERNS = [
  [/\(\?<[=!]/, "javascript.regular_expressions.lookbehind_assertion"],
  [/\(\?[ims-]+:/, "javascript.regular_expressions.modifier"],
  [/\/[a-z]*v[a-z]*$/, "javascript.builtins.RegExp.unicodeSets"],
];

/** @type {(paths: string[], floor: Floor) => Use[][]} */
export function usesInScripts(paths, floor) {
  const program = ts.createProgram(paths, {
    allowJs: true,
    noEmit: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    moduleDetection: ts.ModuleDetectionKind.Force,
    types: [],
  });
  return paths.map((path) => new Script(program, path, floor).uses());
}

class Script {
  /**
   * @param {ts.Program} program
   * @param {string} path
   * @param {Floor} floor
   */
  constructor(program, path, floor) {
    this.program = program;
    this.checker = program.getTypeChecker();
    this.file = /** @type {ts.SourceFile} */ (program.getSourceFile(path));
    this.floor = floor;
  }

  /** @returns {Use[]} */
  uses() {
    /** @type {Use[]} */
    const uses = [];
    /** @type {(node: ts.Node) => number} */
    const lineOf = (node) => this.file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    /** @type {(node: ts.Node, features: Found[], terms?: {wholly: boolean}) => void} */
    const note = (node, features, terms) => {
      for (const feature of features) {
        if (!feature) continue;
        const missing = lacking(feature, this.floor, terms);
        if (missing.length > 0) uses.push({ feature, line: lineOf(node), lacking: missing });
      }
    };
    const visit = (/** @type {ts.Node} */ node) => {
      note(node, syntaxOf(node), { wholly: true });
      const name = this.#nameUsedBy(node);
      note(node, [name, ...this.#inArguments(node), this.#inKeyframe(node)]);
      if (name && this.#needsHttps(node)) {
        uses.push({ feature: name, line: lineOf(node), lacking: ["a page on plain HTTP"] });
      }
      ts.forEachChild(node, visit);
    };
    visit(this.file);
    return uses;
  }

  /** @type {(node: ts.Node) => string | undefined} */
  #nameUsedBy(node) {
    const { parent } = node;
    if (ts.isPropertyAccessExpression(node)) {
      const isCalled = ts.isCallExpression(parent) && parent.expression === node;
      return this.#member(node.expression, node.name.text, isCalled);
    }
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(parent)) {
      return this.#member(parent, (node.propertyName ?? node.name).getText(), false);
    }
    if (ts.isIdentifier(node) && !isName(node)) {
      return this.#isOurs(this.checker.getSymbolAtLocation(node)) ? undefined : global(node.text);
    }
  }

  /** MDN's data seldom says so, but TypeScript's description of the DOM does. */
  #needsHttps(/** @type {ts.Node} */ node) {
    const { checker } = this;
    const symbol = ts.isBindingElement(node)
      ? checker
          .getTypeAtLocation(node.parent)
          .getProperty((node.propertyName ?? node.name).getText())
      : checker.getSymbolAtLocation(node);
    const description = ts.displayPartsToString(symbol?.getDocumentationComment(checker));
    return description.includes("Available only in secure contexts");
  }

  /** @type {(symbol?: ts.Symbol) => boolean} */
  #isOurs(symbol) {
    const isBuiltIn = (/** @type {ts.Node} */ each) =>
      this.program.isSourceFileDefaultLibrary(each.getSourceFile());
    const declarations = symbol?.declarations ?? [];
    return declarations.length > 0 && !declarations.some(isBuiltIn);
  }

  /** @type {(receiver: ts.Node, name: string, isCalled: boolean) => string | undefined} */
  #member(receiver, name, isCalled) {
    const { checker } = this;
    const type = checker.getApparentType(checker.getTypeAtLocation(receiver).getNonNullableType());
    const symbol = type.getProperty(name);
    if (this.#isOurs(symbol)) return undefined;
    const spelt = receiver.getText().replace(/^(window|globalThis|self)\.?/, "");
    if (!spelt) return global(name);
    const owners = symbol ? this.#lineage(type) : [];
    if (owners.includes("CSSStyleDeclaration")) return `css.properties.${kebab(name)}`;
    const known = [
      `api.${spelt}.${name}_static`,
      `javascript.builtins.${spelt}.${name}`,
      ...owners.flatMap((owner) => HOMES.map((home) => `${home}.${owner}.${name}`)),
    ].find(isKnown);
    return known ?? (symbol ? undefined : this.#byName(name, isCalled ? CALLED : READ));
  }

  /** @type {(type: ts.Type) => string[]} its name, and those of all that it inherits from */
  #lineage(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap((each) => this.#lineage(each));
    const name = type.getSymbol()?.name.replace(/^Readonly|Constructor$/, "") ?? "";
    const { target } = /** @type {ts.TypeReference} */ (type);
    const bases = (target ?? type).getBaseTypes() ?? [];
    return [name, ALIASES[name] ?? "", ...bases.flatMap((base) => this.#lineage(base))].filter(
      Boolean,
    );
  }

  /** With no type to go by, a name is too new if it is so for everything that has it. */
  #byName(/** @type {string} */ name, /** @type {RegExp} */ likely) {
    const features = OWNERS.map((owner) => `${owner}.${name}`).filter(isKnown);
    const isTooNew = features.every((feature) => lacking(feature, this.floor).length > 0);
    return isTooNew ? features.find((feature) => likely.test(feature)) : undefined;
  }

  /** Events, selectors and properties that a call names in a string. */
  #inArguments(/** @type {ts.Node} */ node) {
    if (!ts.isCallExpression(node)) return [];
    const [first] = node.arguments;
    if (!first || !ts.isStringLiteralLike(first)) return [];
    const callee = node.expression;
    const called = (ts.isPropertyAccessExpression(callee) ? callee.name : callee).getText();
    if (called === "addEventListener") return [this.#byName(`${first.text}_event`, /^api/)];
    if (called === "setProperty") return [`css.properties.${first.text}`];
    if (/^(set|toggle)Attribute$/.test(called)) return [`html.global_attributes.${first.text}`];
    if (!TAKES_A_SELECTOR.test(called)) return [];
    // An unknown selector throws here, so what is allowed in style sheets must not cover it.
    const uses = usesInCss(`${first.text} {}`, this.floor);
    return uses.map(({ feature }) => feature.split(",")[0]);
  }

  /** Keyframes are often built far from their `animate`, so any object in its file may be one. */
  #inKeyframe(/** @type {ts.Node} */ node) {
    const isEntry = ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);
    if (!isEntry || !this.file.text.includes(".animate(")) return undefined;
    const name = node.name.getText();
    return /^(translate|rotate|scale)$/.test(name) ? `css.properties.${name}` : undefined;
  }
}

/** Whether it names a declaration or a member, and so refers to nothing. */
function isName(/** @type {ts.Identifier} */ node) {
  const parent = /** @type {{name?: ts.Node, propertyName?: ts.Node}} */ (node.parent);
  return parent.name === node || parent.propertyName === node;
}

/** @type {(name: string) => string} */
const kebab = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
/** @type {(name: string) => string | undefined} */
const global = (name) =>
  [`api.${name}`, `javascript.builtins.${name}`, `api.Window.${name}`].find(isKnown);

/** @type {(node: ts.Node) => Found[]} the syntax that is newer than ES2021, or was broken then */
function syntaxOf(node) {
  if (ts.isRegularExpressionLiteral(node)) {
    return IN_PATTERNS.filter(([sign]) => sign.test(node.text)).map(([, feature]) => feature);
  }
  const awaits = ts.isAwaitExpression(node) || (ts.isForOfStatement(node) && node.awaitModifier);
  /** @type {(each: ts.Node) => boolean} */
  const isOwner = (each) => ts.isFunctionLike(each) || ts.isPropertyDeclaration(each);
  const owner = () => ts.findAncestor(node.parent, isOwner);
  return [
    awaits && !owner() && "javascript.operators.await.top_level",
    // Safari 15 has fields, but can lose sight of a variable that stands in brackets in one.
    ts.isParenthesizedExpression(node) &&
      ts.isPropertyDeclaration(owner() ?? node) &&
      "javascript.classes.public_class_fields",
    ts.isClassStaticBlockDeclaration(node) && "javascript.classes.static.initialization_blocks",
    ts.isImportAttributes(node) && "javascript.statements.import.import_attributes",
    ts.isVariableDeclarationList(node) &&
      Boolean(node.flags & ts.NodeFlags.Using) &&
      "javascript.statements.using",
    ts.isMetaProperty(node) &&
      ts.isPropertyAccessExpression(node.parent) &&
      node.parent.name.text === "resolve" &&
      "javascript.operators.import_meta.resolve",
  ];
}
