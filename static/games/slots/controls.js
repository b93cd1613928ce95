/** Insert, Play and Collect: one command at a time, and none that repeats by itself. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { fromWire, show, toWire } from "../../casino/js/money.js";
import { sendWager } from "../fairness/wager.js";
import { chipIcon, DENOMINATIONS, drawChip } from "../js/chips.js";
import { find, html } from "../js/dom.js";
import { allow } from "../js/guard.js";
import { announce, notify } from "../js/notices.js";
import { showFelt } from "../js/play-area.js";
import { awaited, creditOf, faceOf, putResultAway } from "./machine.js";
import { price } from "./settings.js";

/** @import { Table } from "../js/table.js" */

/** One play, and then the usual chips that buy a few at least. */
const COINS = [price, ...DENOMINATIONS.filter((value) => value > 2 * price)].slice(0, 4);
const LARGEST_AMOUNT = 1_000_000_000_00;

/** @param {Table} table */
export function mountControls(table) {
  mountInsert(table);
  mountPlay(table);
  mountCollect(table);
}

/** While the reels turn, a balance that moved would tell the result. */
const isAtRest = (/** @type {Table} */ table) =>
  table.chips !== null && !table.offline && !table.revealing && !awaited(table);

/** @type {(table: Table) => boolean} */
const takesMoney = (table) => isAtRest(table) && table.phase !== "closed" && !faceOf(table).stopped;

/** @param {Table} table */
function mountInsert(table) {
  const offer = (/** @type {HTMLElement} */ button, /** @type {() => number} */ amount) => {
    const affordable = () => takesMoney(table) && amount() > 0 && amount() <= (table.chips ?? 0);
    const insert = () => table.send({ type: "insert", amount: toWire(amount()) });
    const isOnItsWay = () => awaited(table)?.amount === toWire(amount());
    wire(table, button, { allowed: affordable, act: insert, isOnItsWay });
    find(".slot").append(button);
  };
  for (const value of COINS) offer(drawCoin(value), () => value);
  offer(drawAllChips(), () => Math.min(table.chips ?? 0, LARGEST_AMOUNT));
  table.on("ack", ({ credit }, { type }) => {
    if (type !== "insert") return;
    announce(fill(gettext("Your credit is %(credit)s."), { credit: show(fromWire(credit)) }));
  });
}

/** @param {Table} table */
function mountPlay(table) {
  const canPlay = () => takesMoney(table) && table.phase === "betting" && creditOf(table) >= price;
  const play = () => {
    putResultAway(table);
    sendWager(table, { type: "play" });
    showFelt();
  };
  const isOnItsWay = () => awaited(table)?.type === "play";
  for (const control of [find('[data-action="play"]'), find(".lever")]) {
    wire(table, control, { allowed: canPlay, act: play, isOnItsWay });
  }
}

/** @param {Table} table */
function mountCollect(table) {
  wire(table, find('[data-action="collect"]'), {
    allowed: () => isAtRest(table) && creditOf(table) > 0,
    act: () => table.send({ type: "collect" }),
    isOnItsWay: () => awaited(table)?.type === "collect",
  });
  table.on("ack", (_, { type }) => {
    if (type === "collect") notify(gettext("Your credit is back in your chips."));
  });
}

/**
 * Not `disabled`, which would take the keyboard's focus off Play at every spin.
 * @param {Table} table
 * @param {HTMLElement} control
 * @param {{allowed: () => boolean, act: () => void, isOnItsWay: () => boolean}} use
 */
function wire(table, control, { allowed, act, isOnItsWay }) {
  control.addEventListener("click", () => allowed() && act());
  control.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // a held key would play on
  });
  table.watch(() => {
    allow(control, allowed());
    control.setAttribute("aria-busy", String(isOnItsWay()));
  });
}

/** @type {(value: number) => HTMLElement} */
function drawCoin(value) {
  const label = fill(gettext("Insert %(amount)s"), { amount: show(value) });
  return html("button", { type: "button", "aria-label": label }, chipIcon(drawChip(value)));
}

/** @returns {HTMLElement} */
const drawAllChips = () =>
  html(
    "button",
    { type: "button", class: "all", "aria-label": gettext("Insert all your chips") },
    gettext("All"),
  );
