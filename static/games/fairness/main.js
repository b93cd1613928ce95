/**
 * "Check this round": brings templates/games/_check.html to life. A draw that is no round names
 * its own module of checks, which may have its own verdicts.
 */
import { gettext } from "../../casino/js/i18n.js";
import { timeLimit } from "../../casino/js/time-limit.js";
import { find, html } from "../js/dom.js";
import { notebook } from "./notebook.js";

/** @import { Step } from "./checks.js" */

const PATIENCE = 20_000;

const root = find("#check");
const { round, recordUrl, redrawUrl, checksUrl, position, cards, salts } =
  /** @type {Record<string, string>} */ (root.dataset);
/** The viewer's own cards of a sealed deal, as this page has them. */
const hole = cards && { position: Number(position), cards: cards.split(" "), salts: salts.split(" ") };

const OUTCOMES = {
  passed: { sign: "✓", name: gettext("Holds") },
  failed: { sign: "✕", name: gettext("Differs") },
  unchecked: { sign: "?", name: gettext("Not checked") },
};

const VERDICTS = {
  failed: gettext("This round does not check out. Keep its record, and show it to the staff."),
  unchecked: gettext("Nothing differs, but not everything could be checked here."),
  passed: gettext("Every step holds: the draw was not changed after your bet."),
};

let lacksScripts = false;

async function check() {
  if (lacksScripts) return checkAfresh();
  drawVerdict("", gettext("Checking…"));
  try {
    const [record, [checks, game]] = await Promise.all([fetchRecord(), fetchScripts()]);
    const steps = await checks.checkRound(record, { round, game, hole, note: notebook.noteOn(round) });
    drawSteps(steps, checks.VERDICTS ?? VERDICTS);
  } catch {
    drawFailure();
  }
}

/** Only now, since most who open a round's page do not check it. */
async function fetchScripts() {
  try {
    const checks = checksUrl ? import(checksUrl) : import("./checks.js");
    return await Promise.all([checks, redrawUrl && import(redrawUrl)]);
  } catch (error) {
    lacksScripts = true;
    throw error;
  }
}

/** A browser does not ask again for a module that failed to come, until the page is reloaded. */
async function checkAfresh() {
  try {
    await fetchRecord(); // without the casino, a reload would lose the page
    location.hash = "#check";
    location.reload();
  } catch {
    drawFailure();
  }
}

function drawFailure() {
  find(".steps", root).replaceChildren();
  drawVerdict("error", gettext("The record could not be fetched or read. Try again."));
}

async function fetchRecord() {
  const response = await fetch(recordUrl, { signal: timeLimit(PATIENCE) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** @type {(steps: Step[], verdicts: Record<string, string>) => void} */
function drawSteps(steps, verdicts) {
  const [outcome, verdict] = Object.entries(verdicts).find(([worst]) =>
    steps.some((step) => step.outcome === worst),
  );
  find(".steps", root).replaceChildren(...steps.map(drawStep));
  drawVerdict(outcome, verdict);
}

/** @type {(outcome: string, text: string) => void} */
function drawVerdict(outcome, text) {
  find(".verdict", root).replaceChildren(html("p", { class: `notice ${outcome}` }, text));
}

/** @type {(step: Step) => HTMLElement} */
function drawStep({ title, outcome, text, values = [], picture }) {
  const { sign, name } = OUTCOMES[outcome];
  const evidence = values.flatMap(([term, value]) => [
    html("dt", {}, term),
    html("dd", {}, html("code", {}, value)),
  ]);
  return html(
    "li",
    { class: outcome },
    html("span", { class: "sign", "aria-hidden": "true" }, sign),
    html("h3", {}, title, " ", html("small", {}, name)),
    html("p", {}, text),
    ...(values.length > 0 ? [html("dl", { class: "proof" }, ...evidence)] : []),
    ...(picture ? [picture] : []),
  );
}

find("button", root).addEventListener("click", check);
if (location.hash === "#check") check();
