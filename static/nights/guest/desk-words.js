/** Says what the desk has done since this phone last looked: a top-up, or a new ticket. */
import { doorStatus } from "../../casino/js/door.js";
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show } from "../../casino/js/money.js";
import { find, html } from "../../games/js/dom.js";
import { notify } from "../../games/js/notices.js";

/** @import { Memory } from "../../games/js/memory.js" */
/** @import { GuestNews } from "./main.js" */

const WORD_LASTS = 8000;

const place = find(".night-word");

/** @type {(memory: Memory, first: GuestNews) => (news: GuestNews) => void} */
export function mountDeskWords(memory, first) {
  let known = memory.recall("desk", { given: first.given, replaced: first.replaced });
  memory.keep("desk", known);
  return ({ given, replaced }) => {
    const more = fromWire(given) - fromWire(known.given);
    if (more) say(aboutTopUp(more));
    if (replaced > known.replaced) tellOfReplacement();
    known = { given, replaced };
    memory.keep("desk", known);
  };
}

/** @type {(more: number) => string} */
function aboutTopUp(more) {
  const words =
    more > 0
      ? gettext("The desk has topped you up with %(chips)s in chips.")
      : gettext("The desk has taken back a top-up of %(chips)s in chips.");
  return fill(words, { chips: show(Math.abs(more)) });
}

/** A login that the old ticket gave has ended with it, and the lobby then says so. */
async function tellOfReplacement() {
  const status = await doorStatus();
  if (status?.presence === "anonymous") location.replace(place.dataset.lobbyUrl ?? "");
  else say(gettext("The desk has replaced your ticket. The old one no longer works."));
}

/** @param {string} news */
function say(news) {
  // A page of the house's shows other chips, so there the night is named.
  const isNightsPage = "night" in document.body.dataset;
  const words = isNightsPage ? news : `${find(".win .eyebrow").textContent}: ${news}`;
  if (document.querySelector(".toasts")) {
    notify(words);
    return;
  }
  const word = html("p", {}, words);
  place.replaceChildren(word);
  word.addEventListener("click", () => word.remove());
  setTimeout(() => word.remove(), WORD_LASTS);
}
