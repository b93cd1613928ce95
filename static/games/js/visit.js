/** The time played and the net result of the visit, wherever the page shows them. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, showSigned } from "../../casino/js/money.js";
import { onWaking } from "../../casino/js/waking.js";
import { showBriefSigned } from "./brief.js";
import { setText } from "./dom.js";
import { onOutcome } from "./outcome.js";

/** @import { Table } from "./table.js" */

const MINUTE = 60_000;

/** @param {Table} table */
export function mountVisit(table) {
  /** @type {{since: number, net: number} | undefined} */
  let visit;
  let timer = 0;

  function draw() {
    clearTimeout(timer);
    if (!visit) return;
    const played = Math.max(0, table.time.now() - visit.since);
    drawFigures(played, visit.net);
    timer = setTimeout(draw, MINUTE - (played % MINUTE));
  }

  table.on("snapshot", ({ you }) => {
    visit = you.visit && { since: you.visit.since, net: fromWire(you.visit.net) };
    draw();
  });
  onOutcome(table, (net) => {
    if (visit) visit.net += net;
    draw();
  });
  onWaking(() => table.sync()); // the player may have played in another tab meanwhile
}

/** @type {(played: number, net: number) => void} */
function drawFigures(played, net) {
  for (const figure of document.querySelectorAll("[data-played]")) setText(figure, inWords(played));
  for (const figure of document.querySelectorAll("[data-visit-net]")) {
    setText(figure, (figure.closest(".masthead") ? showBriefSigned : showSigned)(net));
    figure.classList.toggle("gain", net > 0);
    figure.classList.toggle("loss", net < 0);
  }
}

/** @param {number} played milliseconds */
function inWords(played) {
  const [hours, minutes] = [Math.floor(played / MINUTE / 60), Math.floor(played / MINUTE) % 60];
  const words = hours ? gettext("%(hours)s h %(minutes)s min") : gettext("%(minutes)s min");
  return fill(words, { hours, minutes });
}
