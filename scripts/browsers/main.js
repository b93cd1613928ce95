/** Reads `{floor, paths}` as JSON, and writes each file's uses of features above that floor. */
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { usesInCss } from "./css.js";
import { usesInHtml } from "./html.js";
import { usesInScripts } from "./js.js";

/** @import { Floor, Use } from "./data.js" */

/** @type {Record<string, ((source: string, floor: Floor) => Use[]) | undefined>} */
const READERS = { ".css": usesInCss, ".html": usesInHtml, ".svg": usesInHtml };

/** @type {{floor: Floor, paths: string[]}} */
const { floor, paths } = JSON.parse(readFileSync(0, "utf8"));
const scripts = paths.filter((path) => !READERS[extname(path)]);
const inScripts = usesInScripts(scripts, floor);
/** @type {(path: string) => Use[]} */
const usesIn = (path) =>
  READERS[extname(path)]?.(readFileSync(path, "utf8"), floor) ?? inScripts[scripts.indexOf(path)];
console.log(JSON.stringify(paths.map(usesIn)));
