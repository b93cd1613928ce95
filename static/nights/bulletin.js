/** Keeps the host's announcement and last orders current, above every page. */
import { Connection, pageSocket } from "../games/js/connection.js";
import { find, setText } from "../games/js/dom.js";
import { timeLimit } from "../casino/js/time-limit.js";

/** @import { GuestNews } from "./guest/main.js" */

/**
 * @typedef {{stage: string, announcement: string, number: number, guest?: GuestNews,
 *   now?: number}} Bulletin
 */

const READ_COOKIE = "announcement-read"; // the server then leaves it out of the next page
const PATIENCE = 4000;

const bar = find(".bulletin");
const line = find(".announcement", bar);
let drawings = 0;
/** @type {((bulletin: Bulletin, isShutOut: boolean) => void)[]} */
export const readers = [];

/** A player who is at a night may have pages of the house's open too. */
function stageHere(/** @type {Bulletin} */ { stage, guest }) {
  const { night } = document.body.dataset;
  if (!night) return guest?.house_stage ?? stage;
  return guest?.night === night ? guest.stage : bar.dataset.stage;
}

/**
 * @param {Bulletin} bulletin
 * @param {boolean} [isShutOut] it had to be asked for, as the page's socket is not let in
 */
function draw(bulletin, isShutOut = false) {
  const { announcement, number } = bulletin;
  drawings++;
  bar.dataset.stage = stageHere(bulletin);
  line.dataset.number = String(number);
  line.hidden = !announcement || document.cookie.split("; ").includes(`${READ_COOKIE}=${number}`);
  setText(find("span", line), announcement);
  for (const read of readers) read(bulletin, isShutOut);
}

find("button", line).addEventListener("click", () => {
  document.cookie = `${READ_COOKIE}=${line.dataset.number}; path=/; max-age=43200; samesite=lax`;
  line.hidden = true;
});

// A table fills the screen, and has to leave this much of it free.
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--bulletin-height", `${bar.offsetHeight}px`),
).observe(bar);

/** While the socket is not let in. An answer that has been overtaken is dropped. */
async function ask() {
  if (document.hidden) return;
  const before = drawings;
  try {
    const response = await fetch(bar.dataset.url, { signal: timeLimit(PATIENCE) });
    const bulletin = await response.json();
    if (response.ok && drawings === before) draw(bulletin, true);
  } catch {
    // The last that was heard stays up.
  }
}

pageSocket.onBulletin = draw;
pageSocket.onFailing = ask;

// By then every module of the page has run, and opened its socket if it has one.
document.addEventListener("DOMContentLoaded", () => {
  if (pageSocket.isTaken) return;
  new Connection("/ws/bulletin/", { anonymous: true, onMessage() {}, onLost() {}, onShutOut() {} }).open();
});
