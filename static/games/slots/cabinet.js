/** The cabinet round the reels: its meters, its lights, its explanations and its prize table. */
import { setFitted } from "../../casino/js/fitting.js";
import { fill, gettext } from "../../casino/js/i18n.js";
import { measure } from "../../casino/js/measure.js";
import { fromWire, show } from "../../casino/js/money.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { inWords } from "./fruits.js";
import { awaited, creditOf, faceOf, lastResult } from "./machine.js";
import { isWin, objectionTo, verdict } from "./verdict.js";

/** @import { Table } from "../js/table.js" */

/** @param {Table} table */
export function mountCabinet(table) {
  const markPrizes = whenChanged(drawStandings);
  let announced = "";
  measure(find(".felt"));
  table.watch(() => {
    if (table.chips === null) return;
    const result = lastResult(table);
    drawMeters(table);
    drawMood(table);
    markPrizes(faceOf(table).withholding ?? {}, result?.fruits.join("-"));
    if (result && result.round !== announced) announceResult(table);
    announced = result?.round ?? announced;
  });
}

/** @param {Table} table */
function drawMeters(table) {
  const [{ takings }, result] = [faceOf(table), lastResult(table)];
  setFitted(find("[data-takings]"), takings ? show(fromWire(takings)) : "…");
  setFitted(find("[data-credit]"), show(creditOf(table)));
  setFitted(find("[data-paid]"), result ? show(fromWire(result.prize)) : "–");
}

/** @param {Table} table */
function drawMood(table) {
  const { classList } = find(".cabinet");
  const [explanation, text, result] = [find(".explanation"), explain(table), lastResult(table)];
  classList.toggle("playing", table.revealing || awaited(table)?.type === "play");
  classList.toggle("winning", result !== undefined && isWin(result.prize));
  classList.toggle("stopped", Boolean(faceOf(table).stopped));
  setText(explanation, text);
  explanation.hidden = !text;
}

/** @type {(table: Table) => string} */
function explain(table) {
  const result = lastResult(table);
  const withheld = result?.withheld ? `${verdict(result)}. ${objectionTo(result)}` : "";
  return faceOf(table).stopped ?? withheld;
}

/** @type {(withholding: Record<string, string>, drawn?: string) => void} */
function drawStandings(withholding, drawn) {
  for (const row of find(".prize-table tbody").children) {
    const combination = row.getAttribute("data-combination") ?? "";
    row.classList.toggle("on-the-reels", combination === drawn);
    const standing = withholding[combination] ? gettext("withheld for now") : "";
    setText(find("[data-standing]", row), standing);
  }
}

/** The croupier's call has the verdict. This adds what only the eye would otherwise get. */
function announceResult(/** @type {Table} */ table) {
  const fruits = inWords(lastResult(table)?.fruits);
  const credit = show(creditOf(table));
  const summary = fill(gettext("%(fruits)s. Your credit is %(credit)s."), { fruits, credit });
  announce(`${summary} ${explain(table)}`);
}
