/** Keeps a guest's own page current. It is theirs alone, so it is fetched when the socket has news. */
import { holdStill } from "../../casino/js/still.js";
import { timeLimit } from "../../casino/js/time-limit.js";
import { onWaking } from "../../casino/js/waking.js";
import { find } from "../../games/js/dom.js";
import { follow, page, redraw } from "./live.js";

const PATIENCE = 10_000;
const PAUSE = 3000; // a place changes with everyone's results

/** @type {(page: HTMLElement) => string} */
const newsOn = (page) => `${page.dataset.stage} ${find("[data-own-place]", page).textContent}`;

let [heard, shown] = [newsOn(page), newsOn(page)];
let isBusy = false;

async function catchUp() {
  if (isBusy || document.hidden || heard === shown) return;
  isBusy = true;
  try {
    const asked = heard;
    await fetchAgain();
    shown = asked;
  } catch {
    // What was last known stays up, until the next try.
  }
  await new Promise((resume) => setTimeout(resume, PAUSE));
  isBusy = false;
  catchUp();
}

async function fetchAgain() {
  const response = await fetch(location.pathname, { signal: timeLimit(PATIENCE) });
  if (response.redirected) return location.replace(response.url); // logged out in another tab
  const fresh = find(
    ".results",
    new DOMParser().parseFromString(await response.text(), "text/html"),
  );
  page.dataset.stage = fresh.dataset.stage;
  holdStill(() => redraw(page, fresh.innerHTML));
}

follow(({ stage, own }) => {
  heard = `${stage} ${own}`;
  catchUp();
});
onWaking(catchUp);
