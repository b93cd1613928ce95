/** A place on the podium or a raffle prize takes over the screen, until the winner puts it away. */
import { isOpen, openDialog } from "../../casino/js/dialogs.js";
import { fill, gettext } from "../../casino/js/i18n.js";
import { find, html, setText } from "../../games/js/dom.js";
import { SUSPENSE } from "../suspense.js";

/** @import { Memory } from "../../games/js/memory.js" */
/** @import { GuestNews, Win } from "./main.js" */

const CONFETTI = 48;

/** @type {HTMLDialogElement} */
const dialog = find("dialog.win");

/** A guest has at most one of each. */
const kindOf = (/** @type {Win} */ { place }) => (place ? "podium" : "raffle");

/** @type {(memory: Memory) => (news: GuestNews) => void} */
export function mountWins(memory) {
  /** @type {Set<string>} beside the memory, which may be switched off */
  const told = new Set();
  /** @type {Win[]} */
  let wins = [];

  /** @param {boolean} [isUrgent] it is being told in the room now, so nothing may cover it */
  function tellNext(isUrgent = false) {
    const next = wins.find((win) => !(told.has(kindOf(win)) || memory.recall(kindOf(win), false)));
    if (next && (isUrgent || !isOpen(dialog))) {
      told.add(kindOf(next));
      celebrate(next);
    }
  }

  dialog.addEventListener("close", () => {
    for (const kind of told) memory.keep(kind, true);
    tellNext();
  });
  return (news) => {
    const hasGrown = news.wins.length > wins.length;
    const take = () => {
      wins = news.wins;
      tellNext(hasGrown);
    };
    if (hasGrown && news.wins.some(({ place }) => !place)) setTimeout(take, SUSPENSE);
    else take();
  };
}

/** @param {Win} win */
function celebrate({ place, prize, shared }) {
  dialog.dataset.win = String(place ?? "raffle");
  setText(find("text", dialog), String(place ?? ""));
  setText(find("h2", dialog), headline(place));
  const words = prize && shared ? fill(gettext("%(prize)s (shared)"), { prize }) : prize;
  setText(find(".prize", dialog), words);
  find("[data-claim]", dialog).hidden = !prize;
  find(".confetti", dialog).replaceChildren(...Array.from({ length: CONFETTI }, scrap));
  openDialog(dialog);
}

/** @type {(place: number | null) => string} */
function headline(place) {
  if (!place) return gettext("You have won in the raffle!");
  const podium = [gettext("First place!"), gettext("Second place!"), gettext("Third place!")];
  return podium[place - 1] ?? fill(gettext("Place %(place)s wins a prize!"), { place });
}

function scrap() {
  const piece = html("i");
  for (const name of ["--across", "--lag", "--drift"]) {
    piece.style.setProperty(name, Math.random().toFixed(3));
  }
  return piece;
}
