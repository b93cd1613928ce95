/** The half-moon: the croupier's hand, and the seven places round it. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { measure } from "../../casino/js/measure.js";
import { fromWire } from "../../casino/js/money.js";
import { showBrief } from "../js/brief.js";
import { chipIcon, drawChip } from "../js/chips.js";
import { find, html, whenChanged } from "../js/dom.js";
import { setMeaning } from "../js/guard.js";
import { seatingSender } from "../js/seats.js";
import { drawHand, drawHands, drawNet, hasGained } from "./hands.js";

/** @import { Seat } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Box, Hand, Question, Scene } from "./shapes.js" */

/**
 * @typedef {object} Place
 * @property {number} seat
 * @property {Seat} [sitter]
 * @property {Box} [box] it stays when its player leaves in mid-hand
 * @property {Question} [question]
 * @property {boolean} yours
 */

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountFelt(table) {
  const drawCroupier = whenChanged((/** @type {Hand | null} */ hand) =>
    find(".croupier").replaceChildren(...(hand ? [drawHand(hand)] : [])),
  );
  const places = [...document.querySelectorAll(".place")].map((element) =>
    whenChanged((/** @type {Place} */ place) => drawPlace(table, element, place)),
  );
  fitHalfMoon();
  if (table.player !== null) mountSitting(table);
  return (scene) => {
    drawCroupier(scene.croupier);
    places.forEach((draw, index) => draw(placeAt(index + 1, table, scene)));
  };
}

/** felt.css has a plan of the table for each of three sizes. */
function fitHalfMoon() {
  const halfMoon = find(".half-moon");
  measure(halfMoon, (width, height) => {
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const isLarge = width > 36 * rem && height > 21 * rem;
    halfMoon.classList.toggle("large", isLarge);
    halfMoon.classList.toggle("compact", !isLarge);
    halfMoon.classList.toggle("low", height < 19 * rem);
  });
}

/** @param {Table} table */
function mountSitting(table) {
  const send = seatingSender(table);
  for (const element of document.querySelectorAll(".place")) {
    const place = /** @type {HTMLElement} */ (element);
    place.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) send(target, { type: "sit", seat: Number(target.value) });
    });
    // The circle that seated the player takes their bets next.
    table.watch(() => {
      const { seat } = table.state.you;
      setMeaning(place, String(seat) === place.dataset.seat && table.phase);
    });
  }
}

/** @type {(seat: number, table: Table, scene: Scene) => Place} */
function placeAt(seat, table, { boxes, asked }) {
  const isHere = (/** @type {{seat?: number | null}} */ thing) => thing.seat === seat;
  const [sitter, box] = [table.state.seats.players.find(isHere), boxes.find(isHere)];
  const yours = (box ?? sitter)?.player === table.player;
  // Readiness is only news while bets are taken.
  const ready = table.phase === "betting" && Boolean(sitter?.ready);
  return { seat, sitter: sitter && { ...sitter, ready }, box, question: asked.find(isHere), yours };
}

/** @type {(table: Table, element: Element, place: Place) => void} */
function drawPlace(table, element, place) {
  const { seat, sitter, box, question, yours } = place;
  element.classList.toggle("yours", yours);
  element.classList.toggle("asked", question !== undefined);
  element.classList.toggle("dealt", Boolean(box?.hands.length));
  element.classList.toggle("paid", box?.net !== undefined);
  element.classList.toggle("won", hasGained(box));
  if (!sitter && !box) return element.replaceChildren(drawFreeSeat(table, seat));
  const chips = box ? [chipIcon(drawChip(fromWire(box.staked)))] : [];
  element.replaceChildren(
    drawPlate(place),
    html("div", { class: "circle" }, ...chips),
    ...(box?.hands.length ? [drawHands(box, question?.hand)] : []),
  );
}

/** @type {(table: Table, seat: number) => HTMLElement} */
function drawFreeSeat(table, seat) {
  if (table.player === null) return html("div", { class: "circle free" }, String(seat));
  const label = fill(gettext("Sit in seat %(seat)s"), { seat });
  const attributes = { class: "circle", type: "button", value: seat, "aria-label": label };
  return html("button", attributes, gettext("Sit"));
}

/** @type {(place: Place) => HTMLElement} */
function drawPlate({ sitter, box, yours }) {
  const player = (box ?? sitter)?.player ?? "";
  const figures = html("small", {}, ...(box ? [html("span", {}, showBrief(fromWire(box.staked)))] : []));
  if (box?.net !== undefined) figures.append(" ", drawNet(box.net));
  else if (sitter?.ready) figures.append(" ", html("i", { class: "gain" }, gettext("ready")));
  else if (sitter?.player !== player || sitter.quiet)
    figures.append(" ", html("i", {}, gettext("away")));
  else if (box?.insurance) figures.append(" ", html("i", {}, gettext("insured")));
  return html("p", { class: "plate" }, html("span", {}, yours ? gettext("You") : player), figures);
}
