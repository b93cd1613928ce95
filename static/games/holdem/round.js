/** Steps through a finished hand: brings templates/games/holdem/_steps.html to life. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { cardName, drawCard } from "../cards/playing-card.js";
import { find, html, setText } from "../js/dom.js";
import { toldApart } from "./nicknames.js";

/**
 * @typedef {{stack: string, bet: string, won: string, cards: string, acts: boolean}} Standpoint
 *
 * @typedef {object} Moment in the reader's language already
 * @property {string[]} words
 * @property {string[]} cards those that it turns up
 * @property {number} board how many of its cards are out
 * @property {string[]} marked the cards that win a pot
 * @property {{name: string, amount: string}[]} pots
 * @property {Standpoint[]} players
 */

const NAMED_POTS = 2;

const root = find(".stepper");
/** @type {Moment[]} */
const moments = JSON.parse(find("#moments").textContent ?? "");
const last = moments.length - 1;
const account = find(".stepper-account ol", root);
const lines = all("li", account);
let step = last;

/** @type {Record<string, () => number>} */
const GOALS = {
  first: () => 0,
  back: () => Math.max(0, step - 1),
  next: () => Math.min(last, step + 1),
  last: () => last,
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

/** @type {(selector: string, within?: Element) => HTMLElement[]} */
function all(selector, within = root) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** @param {number} goal */
function goTo(goal) {
  if (goal === step) return;
  step = goal;
  draw();
  const { words, cards } = moments[step];
  const count = fill(gettext("Step %(step)s of %(steps)s"), { step: step + 1, steps: last + 1 });
  setText(find("[role=status]", root), [...words, ...cards.map(cardName), count].join(". "));
}

function draw() {
  const { words, cards } = moments[step];
  drawTable(moments[step]);
  const said = words.map((text) => html("span", {}, text));
  find(".stepper-caption", root).replaceChildren(...said, ...cards.map(drawCard));
  setText(find(".stepper-count", root), `${step + 1} / ${last + 1}`);
  // Not `disabled`, which would take the keyboard's focus away.
  for (const button of all("[data-go]")) {
    button.setAttribute("aria-disabled", String(GOALS[button.dataset.go ?? ""]() === step));
  }
  for (const [at, line] of lines.entries()) {
    line.setAttribute("aria-current", at === step ? "step" : "false");
  }
}

/** @param {Moment} moment */
function drawTable({ players, board, marked, pots }) {
  for (const [at, seat] of all(".replay-seat").entries()) {
    seat.dataset.cards = players[at].cards;
    seat.classList.toggle("acts", players[at].acts);
    for (const name of /** @type {const} */ (["stack", "bet", "won"])) {
      setText(find(`[data-figure=${name}]`, seat), players[at][name]);
    }
  }
  for (const [at, card] of all(".replay-board playing-card").entries()) {
    card.classList.toggle("to-come", at >= board);
  }
  for (const card of all(".replay playing-card")) {
    card.classList.toggle("marked", marked.includes(card.getAttribute("card") ?? ""));
  }
  find(".replay", root).classList.toggle("marking", marked.length > 0);
  // More names would take a second line, and move the buttons from under a finger.
  const drawn = pots.map(({ name, amount }, at) => {
    const named = at > 0 && pots.length > NAMED_POTS ? { class: "visually-hidden" } : undefined;
    return html("li", {}, html("span", named, name), " ", html("b", {}, amount));
  });
  find(".replay-pots", root).replaceChildren(...drawn);
}

/** The arrows work from the bare page too, where Home and End still scroll it. */
function press(/** @type {KeyboardEvent} */ event) {
  const { key, target, altKey, ctrlKey, metaKey, shiftKey } = event;
  const isOurs = root.contains(/** @type {Node} */ (target));
  const isFree = target === document.body && key.startsWith("Arrow");
  if (!(key in KEYS && (isOurs || isFree)) || altKey || ctrlKey || metaKey || shiftKey) return;
  event.preventDefault();
  goTo(GOALS[KEYS[key]]());
}

for (const button of all("[data-go]")) {
  button.addEventListener("click", () => goTo(GOALS[button.dataset.go ?? ""]()));
}
for (const [at, line] of lines.entries()) {
  line.addEventListener("click", () => {
    goTo(at);
    find(".stepper-table", root).scrollIntoView({ block: "nearest" });
  });
}
const plates = all(".replay-plate bdi");
const company = plates.map((plate) => ({ player: plate.textContent ?? "" }));
for (const [at, plate] of plates.entries()) setText(plate, toldApart(company[at].player, company));
document.addEventListener("keydown", press);
for (const part of all("[hidden]")) part.hidden = false;
draw();
