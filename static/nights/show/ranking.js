/** The live standings and the big wins. */

import { setFitted } from "../../casino/js/fitting.js";
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show, showSigned } from "../../casino/js/money.js";
import { showBrief, showBriefSigned } from "../../games/js/brief.js";
import { chipIcon, drawPlayerChip } from "../../games/js/chips.js";
import { find, html, whenChanged } from "../../games/js/dom.js";
import { fitted, layOut, setWords } from "./fitting.js";

/** @import { BigWin, Ranked } from "./shapes.js" */

const IN_THE_WING = 5;
const MOVING = { duration: 800, easing: "ease-in-out" };
const FLASH_TIME = 5000;

export const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(score: string, rankBy: string) => string} */
export const showScore = (score, rankBy) => (rankBy === "net" ? showSigned : show)(fromWire(score));

/** @param {number} place */
export const medal = (place) =>
  html("span", { class: "medal", "data-place": place }, String(place));

/**
 * Each row slides from where the one with its key was, and a new one comes in from the side.
 * @type {(list: HTMLElement, rows: HTMLElement[]) => void}
 */
function rearrange(list, rows) {
  const top = (/** @type {Element} */ row) => row.getBoundingClientRect().top;
  const before = new Map([...list.children].map((row) => [row.getAttribute("data-key"), top(row)]));
  list.replaceChildren(...rows);
  layOut(list);
  if (lessMotion.matches) return;
  for (const row of rows) {
    const was = before.get(row.getAttribute("data-key"));
    if (was === undefined) {
      row.animate({ opacity: [0, 1], transform: ["translateX(-1rem)", "none"] }, MOVING);
    } else if (was !== top(row)) {
      row.animate({ transform: [`translateY(${was - top(row)}px)`, "none"] }, MOVING);
    }
  }
}

export const drawRanking = whenChanged(
  (/** @type {Ranked[]} */ ranking, /** @type {string} */ rankBy) => {
    const row = (/** @type {Ranked} */ { place, player, score }) =>
      html(
        "li",
        { "data-key": player, "data-place": place },
        medal(place),
        chipIcon(drawPlayerChip(player)),
        fitted("nickname", player),
        setFitted(html("b"), showScore(score, rankBy)),
      );
    rearrange(find(".standings .ranking"), ranking.map(row));
    rearrange(find(".wing .ranking"), ranking.slice(0, IN_THE_WING).map(row));
  },
);

/** @type {Set<number> | null} none are news to a page that has just opened */
let known = null;
let flashing = 0;

export const drawBigWins = whenChanged((/** @type {BigWin[]} */ wins) => {
  rearrange(find(".big-wins"), wins.map(drawBigWin));
  const [best] = wins
    .filter(({ number }) => known && !known.has(number))
    .sort((one, other) => fromWire(other.net) - fromWire(one.net));
  known = new Set([...(known ?? []), ...wins.map(({ number }) => number)]);
  if (best) flash(best);
});

/** @param {BigWin} win */
function drawBigWin({ number, player, staked, net }) {
  const stake = fill(gettext("staked %(stake)s"), { stake: showBrief(fromWire(staked)) });
  return html(
    "li",
    { "data-key": number },
    fitted("nickname", player, " ", html("small", {}, stake)),
    setFitted(html("b", { class: "gain" }), showBriefSigned(fromWire(net))),
  );
}

/** @param {BigWin} win */
function flash({ player, net }) {
  const banner = find(".flash");
  const words = gettext("Big win! %(player)s wins %(amount)s");
  setWords(banner, fill(words, { player, amount: show(fromWire(net)) }));
  banner.classList.add("on");
  clearTimeout(flashing);
  flashing = setTimeout(() => banner.classList.remove("on"), FLASH_TIME);
}
