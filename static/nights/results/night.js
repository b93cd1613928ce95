/** Keeps a night's page current. The server draws it once for all; this marks one's own line. */
import { holdStill } from "../../casino/js/still.js";
import { find, setText } from "../../games/js/dom.js";
import { follow, page, redraw } from "./live.js";

/** @param {import("./live.js").Results} results */
function draw({ stage, heading, html, raffle, own, line }) {
  const winners = page.querySelector("[data-winners]");
  const hasOpened = page.dataset.stage === "planned" && stage !== "planned";
  if (hasOpened || Boolean(raffle) !== Boolean(winners)) return location.reload(); // for its links
  page.dataset.stage = stage;
  setText(find("[data-heading]", page), heading);
  setText(find("[data-own-place]", page), own);
  page.querySelector(".leaders [aria-current]")?.removeAttribute("aria-current");
  redraw(find("[data-board]", page), html);
  if (winners) redraw(winners, raffle);
  if (line !== null)
    page.querySelectorAll(".leaders li")[line].setAttribute("aria-current", "true");
}

follow((results) => holdStill(() => draw(results)));
