/** Brings what the server drew up to date, without the reload that would end full screen. */

import { timeLimit } from "../../casino/js/time-limit.js";
import { find } from "../../games/js/dom.js";
import { layOut } from "./fitting.js";

const PATIENCE = 8000;
const PAUSE = 2000;

let drawn = find(".show").dataset.edition;
let isAsking = false;

/** @param {string} edition is asked for until it comes, as often as this is called */
export async function keepPlaybill(edition) {
  if (edition === drawn || isAsking) return;
  isAsking = true;
  try {
    const response = await fetch(location.href, { signal: timeLimit(PATIENCE) });
    if (response.ok) {
      takeOver(new DOMParser().parseFromString(await response.text(), "text/html"));
      drawn = edition;
    }
  } catch {
    // What is on the wall stays up.
  }
  setTimeout(() => (isAsking = false), drawn === edition ? 0 : PAUSE);
}

/** @param {Document} page */
function takeOver(page) {
  const fresh = page.querySelectorAll("[data-playbill]");
  const stale = document.querySelectorAll("[data-playbill]");
  if (fresh.length !== stale.length) return location.reload(); // the casino has been upgraded
  stale.forEach((part, at) => {
    if (!part.isEqualNode(fresh[at])) part.replaceWith(fresh[at]);
  });
  document.title = page.title;
  layOut(find(".show"));
}
