/** Tells a night's guest their own news, which comes with the bulletin on any page. */
import { ask } from "../../casino/js/own.js";
import { inTurn, setCrowd } from "../../casino/js/stagger.js";
import { onWaking } from "../../casino/js/waking.js";
import { find, whenChanged } from "../../games/js/dom.js";
import { Memory } from "../../games/js/memory.js";
import { readers } from "../bulletin.js";
import { mountDeskWords } from "./desk-words.js";
import { mountStrip } from "./strip.js";
import { mountWins } from "./wins.js";

/** @import { Bulletin } from "../bulletin.js" */

/**
 * @typedef {{place: number | null, prize: string, shared: boolean}} Win
 * @typedef {object} GuestNews the `guest` of docs/socket.md
 * @property {string} night
 * @property {string} stage
 * @property {string} house_stage
 * @property {number | null} ends_at
 * @property {number | null} place
 * @property {number} placed
 * @property {string} given
 * @property {boolean} run_out
 * @property {number} replaced
 * @property {Win[]} wins
 */

/** @type {{guest: GuestNews, now: number}} */
const first = JSON.parse(find("#guest-bulletin").textContent);
const isNightsPage = "night" in document.body.dataset;
const isNightsTable = isNightsPage && document.body.classList.contains("at-table");
const hasWelcome = Boolean(document.querySelector("[data-own=welcome]")); // with the final place
const memory = new Memory("ticket", find("[data-ticket]").dataset.ticket ?? "", "localStorage");
const drawStrip = isNightsPage ? mountStrip() : () => {};
const tellOfDesk = mountDeskWords(memory, first.guest);
const tellOfWins = mountWins(memory);
let latest = first.guest;

/** What happens once waits until the page is in sight. */
function tell() {
  if (document.hidden) return;
  // A page from the browser's cache begins with old news, which would read as a top-up undone.
  if (latest !== first.guest) tellOfDesk(latest);
  tellOfWins(latest);
}

/** The server draws the chips and the welcome, and holds back what must not show yet. */
const redrawOnOwnNews = whenChanged((/** @type {unknown[]} */ ..._causes) => {
  if (latest !== first.guest) ask();
});

/** A table shows none of the night's course, apart from credit that its end collects. */
const redrawOnEveryonesNews = whenChanged((/** @type {unknown[]} */ ..._causes) => {
  const showsIt = !isNightsTable || document.querySelector(".credit-line");
  if (latest !== first.guest && showsIt) inTurn(ask);
});

/** @type {(bulletin: Partial<Bulletin>, isShutOut: boolean) => void} */
function read({ guest, now }, isShutOut) {
  if (!now || guest?.night !== first.guest.night) return;
  latest = guest;
  const isOver = guest.stage === "over";
  drawStrip(guest, now);
  tell();
  setCrowd(guest.placed);
  redrawOnOwnNews(guest.given, guest.run_out, guest.wins);
  redrawOnEveryonesNews(guest.stage, isOver && hasWelcome && guest.place);
  // The table will never let this page in again.
  if (isOver && isShutOut && isNightsTable) {
    location.replace(/** @type {HTMLAnchorElement} */ (find("[data-my-night]")).href);
  }
}

read(first, false);
readers.push(read);
onWaking(tell);
