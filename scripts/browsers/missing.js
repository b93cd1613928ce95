/** Reads a floor as JSON, and writes each `[owner, name]` of script that one of its browsers lacks. */
import { readFileSync } from "node:fs";
import { lacking, namesUnder } from "./data.js";

const floor = JSON.parse(readFileSync(0, "utf8"));
/** @type {(feature: string) => string[]} */
const missingUnder = (feature) =>
  namesUnder(feature).filter((name) => lacking(`${feature}.${name}`, floor).length > 0);

const missing = ["api", "javascript.builtins"].flatMap((home) => [
  ...namesUnder(home).flatMap((owner) =>
    missingUnder(`${home}.${owner}`).map((name) => [owner, name]),
  ),
  ...missingUnder(home).map((name) => ["Window", name]),
]);
console.log(JSON.stringify(missing));
