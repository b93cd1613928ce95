/** Brings templates/games/table.html to life: all that is the same at every game's table. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { lookOutForLoss } from "../../casino/js/loss.js";
import { fromWire, show } from "../../casino/js/money.js";
import { mountFairness } from "../fairness/at-table.js";
import { showBrief } from "./brief.js";
import { mountBuying, sellsChips } from "./buying.js";
import { isRemark } from "./chat-form.js";
import { Chat } from "./chat.js";
import { mountCountdown } from "./countdown.js";
import { find, setText } from "./dom.js";
import { mountGuard } from "./guard.js";
import { Missed } from "./missed.js";
import { notify, showPageMessages } from "./notices.js";
import { mountPlayArea } from "./play-area.js";
import { mountReleases } from "./released.js";
import { Reminder } from "./reminder.js";
import { mountSeats } from "./seats.js";
import { mountSounds } from "./sounds.js";
import { Table } from "./table.js";
import { mountVisit } from "./visit.js";

/** @import { Last, Message } from "./protocol.js" */
/** @import { State } from "./state.js" */

/** @typedef {{headline: string, detail: string}} Call what the croupier says */

/** In hundredths. From here on, a phone's masthead must make room for the balance. */
const WEALTHY = 1_000_000_00;

const root = find(".table");
const page = /** @type {Record<string, string>} */ (root.dataset);

/** @type {(round: string) => string} */
export const roundUrl = (round) => page.roundUrl.replace("round-0", encodeURIComponent(round));

/**
 * The game adds its own watchers to the table that this returns, and then opens it.
 * @param {object} game
 * @param {(table: Table) => Call} game.call
 * @param {(last: Last) => import("./missed.js").Recalled} [game.recall] its words for a missed result
 * @param {string} [game.rules] the rule set for which the page was drawn
 * @param {(round: Message) => boolean} [game.fits] for a page that depends on more than that
 * @param {(state: State, message: Message) => State} [game.advance] in place of state.js's
 * @param {(table: Table) => boolean} [game.isOutOfChips] in place of buying.js's
 */
export function mountTable({
  call,
  recall = () => ({}),
  rules,
  fits = ({ settings }) => settings.rules === rules,
  advance,
  isOutOfChips,
}) {
  const onShutOut = () => location.assign(page.lobbyUrl);
  const table = new Table({
    slug: page.slug,
    player: page.player,
    recentKept: Number(page.recentKept),
    onShutOut,
    advance,
  });
  lookOutForLoss(() => table.heldUp || table.offline);
  table.watch(() => {
    root.dataset.phase = table.phase;
    root.classList.toggle("offline", table.offline || table.heldUp);
    root.classList.toggle("turned-away", table.turnedAway !== null);
    drawCall(houseCall(table) ?? call(table));
    drawFigures(table);
  });
  const missed = new Missed(table, roundUrl, recall);
  for (const type of ["snapshot", "opened"]) {
    table.on(type, (round) => {
      if (fits(round)) return;
      missed.putOff();
      location.reload();
    });
  }
  mountGuard();
  mountPlayArea();
  showPageMessages();
  mountNotices(table);
  mountReleases(table);
  mountCountdown(table);
  mountSeats(table);
  mountFairness(table, roundUrl);
  mountBuying(table, isOutOfChips);
  mountSounds(table);
  mountVisit(table);
  new Reminder(table);
  new Chat(table);
  return table;
}

/** @param {Table} table */
function mountNotices(table) {
  table.on("refused", ({ error, message }, command) => {
    if (command.type === "seed") return; // the page's own doing, not the player's
    // The chat and the reminder answer their own.
    if (!isRemark(command) && error !== "reminder_due") notify(message, "error");
  });
  table.on("voided", ({ round, reason }) => {
    if (table.state.you.bets?.length) table.sync(); // for what came back, and what stands
    if (table.last?.round === round) return; // their stake came back, which `Missed` tells
    const calledOff = fill(gettext("The round was called off. %(reason)s"), { reason });
    const isAtNight = "night" in document.body.dataset; // where every table ends so
    notify(isAtNight ? reason : calledOff);
  });
}

/**
 * What is said when no game is going on.
 * @type {(table: Table) => Call | null}
 */
function houseCall({ offline, heldUp, turnedAway, phase, state, takesBets }) {
  if (turnedAway) return { headline: gettext("One moment"), detail: turnedAway };
  if (heldUp) {
    return {
      headline: gettext("One moment"),
      detail: gettext("The casino is held up. Please wait."),
    };
  }
  if (offline) return { headline: gettext("You are offline"), detail: gettext("Reconnecting…") };
  switch (phase) {
    case "connecting":
      return { headline: gettext("Joining the table…"), detail: "" };
    case "betting":
      if (takesBets) return null;
      return { headline: gettext("No more bets"), detail: gettext("Standing bets are played out") };
    case "voided":
      return {
        headline: gettext("Round called off"),
        detail: gettext("Nobody has lost a chip"),
      };
    case "closed":
      if (state.halted) {
        return {
          headline: gettext("Table halted"),
          detail: gettext("Staff have been told. Your stakes are safe."),
        };
      }
      if (state.last_orders) {
        const detail = sellsChips ? gettext("Cash out at the cashier") : gettext("Thank you for playing");
        return { headline: gettext("No more rounds"), detail };
      }
      return { headline: gettext("Table closed"), detail: gettext("Try another in the lobby") };
    default:
      return null;
  }
}

/** @param {Call} call */
function drawCall({ headline, detail }) {
  setText(find("[data-headline]"), headline);
  setText(find("[data-detail]"), detail);
}

/** @param {Table} table */
function drawFigures({ chips, state: { settings, commitment } }) {
  if (chips === null || settings === null) return;
  setText(find("[data-chips]"), show(chips));
  find(".masthead").classList.toggle("wealthy", chips >= WEALTHY);
  setText(find("[data-commitment]"), commitment ?? "");
  find(".commitment").hidden = commitment === null;
  if (!settings.min_stake) return; // a machine has a price instead
  const [min, max] = [settings.min_stake, settings.max_stake].map(fromWire).map(showBrief);
  setText(find("[data-limits]"), fill(gettext("%(min)s to %(max)s"), { min, max }));
}
