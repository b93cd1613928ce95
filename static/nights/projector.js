/** Brings templates/nights/projector.html to life: all that is the same for every game. */
import { mountCountdown } from "../games/js/countdown.js";
import { find, setText } from "../games/js/dom.js";
import { advance as advanceTable, UNKNOWN } from "../games/js/state.js";
import { Table } from "../games/js/table.js";
import { fillTheScreen, keepAwake } from "../casino/js/awake.js";
import { setFitted } from "../casino/js/fitting.js";
import { gettext } from "../casino/js/i18n.js";
import { lookOutForLoss } from "../casino/js/loss.js";
import { drawLeaders, mountCrowd } from "./names.js";

/** @import { Message } from "../games/js/protocol.js" */
/** @import { Call } from "../games/js/shell.js" */
/** @import { Named } from "./names.js" */

const root = find(".projector");
const page = /** @type {Record<string, string>} */ (root.dataset);

/**
 * The game adds its own watchers to the table that this returns, and then opens it.
 * @param {object} game
 * @param {string} game.rules the rule set for which the page was drawn
 * @param {(table: Table) => Call} game.call
 * @param {(table: Table) => Named[]} [game.stakes] whose chips are on the table
 * @param {typeof advanceTable} [game.advance] in place of state.js's
 */
export function mountProjector({ rules, call, stakes = () => [], advance = advanceTable }) {
  const table = new Table({
    slug: page.slug,
    path: page.socket,
    player: null,
    recentKept: Number(page.recentKept),
    onShutOut: () => location.replace(page.darkUrl),
    advance: (state, message) => advance(state, { you: UNKNOWN.you, ...message }),
  });
  lookOutForLoss(() => table.heldUp || table.offline);
  let stage = "open";
  table.watch(() => {
    drawStage(stage, table);
    page.phase = table.offline ? "offline" : table.phase;
    const { headline, detail } = houseCall(table) ?? call(table);
    setFitted(find("[data-headline]"), headline);
    setText(find("[data-detail]"), detail);
  });
  // Only ever on hearing from the server: a reload without one would strand the page on an error.
  for (const type of ["snapshot", "opened"]) {
    table.on(type, ({ settings }) => settings.rules === rules || location.reload());
  }
  table.on("night", (night) => {
    if (night.edition !== page.edition) return location.reload();
    stage = night.stage;
    drawNight(night);
  });
  mountCountdown(table);
  mountCrowd(table, stakes);
  root.addEventListener("click", fillTheScreen);
  keepAwake();
  return table;
}

/** @type {(table: Table) => Call | null} */
function houseCall({ offline, heldUp, turnedAway, phase, state }) {
  if (turnedAway) return { headline: gettext("One moment"), detail: turnedAway };
  if (heldUp) return { headline: gettext("One moment"), detail: "" };
  if (state.halted) return { headline: gettext("Table halted"), detail: "" };
  if (offline) return { headline: gettext("Reconnecting…"), detail: "" };
  if (phase === "connecting") return { headline: gettext("Joining the table…"), detail: "" };
  if (phase !== "closed" && phase !== "voided") return null;
  return state.last_orders
    ? { headline: gettext("No more rounds"), detail: gettext("The standings follow shortly") }
    : { headline: gettext("Table closed"), detail: gettext("Try another in the lobby") };
}

/**
 * The last result has its time on the wall before the final standings take over.
 * @type {(stage: string, table: Table) => void}
 */
function drawStage(stage, { phase }) {
  const isOver = stage === "over" && phase === "closed";
  root.classList.toggle("is-over", isOver);
  root.classList.toggle("last-rounds", stage !== "open" && !isOver);
}

/** @param {Message} night */
function drawNight({ announcement, leaders }) {
  const line = find(".announcement");
  line.hidden = !announcement;
  setText(line, announcement);
  drawLeaders(leaders);
}
