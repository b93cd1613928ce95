/** The time left, or the time until the night opens. */

import { gettext } from "../../casino/js/i18n.js";
import { find, setText } from "../../games/js/dom.js";
import { inFigures } from "../countdown.js";
import { LAST_MINUTES } from "./running-order.js";

/** @import { Programme } from "./shapes.js" */

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** @type {(programme: Programme, now: number) => void} */
export function drawClock(programme, now) {
  const [root, clock] = [find(".show"), find(".clock")];
  const [label, figure] = reading(programme, now);
  clock.hidden = !figure;
  setText(find("small", clock), label);
  setText(find("b", clock), figure);
  const left = programme.stage === "open" && programme.ends_at ? programme.ends_at - now : DAY;
  if (left > LAST_MINUTES) delete root.dataset.pace;
  else root.dataset.pace = left > MINUTE ? "closing" : "final";
}

/** @type {(programme: Programme, now: number) => [string, string]} */
function reading({ stage, opens_at, ends_at, guests }, now) {
  if (stage === "last-orders") return ["", gettext("Last orders")];
  if (stage === "open" && ends_at === null) return [gettext("Guests"), String(guests)];
  if (stage === "open" && ends_at) return [gettext("Time left"), inFigures(ends_at - now)];
  const isSoon = stage === "planned" && opens_at && opens_at > now && opens_at - now < DAY;
  return isSoon ? [gettext("Opens in"), inFigures(opens_at - now)] : ["", ""];
}
