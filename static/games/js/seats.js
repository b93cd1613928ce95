/** Who is at the table and who is ready, and the buttons to sit, leave and be ready. */
import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { chipIcon, drawPlayerChip } from "./chips.js";
import { find, html, setText, whenChanged } from "./dom.js";
import { setMeaning } from "./guard.js";

/** @import { Message, Seat, Seats } from "./protocol.js" */
/** @import { Table } from "./table.js" */

/** @param {Table} table */
export function mountSeats(table) {
  const list = find(".seats");
  const draw = whenChanged((/** @type {Seats} */ seats) =>
    list.replaceChildren(
      ...seats.players.map((seat) => drawSeat(seat, table.player)),
      ...drawRest(seats),
    ),
  );
  table.watch(() => draw(table.state.seats));
  if (document.querySelector("[data-sit]")) mountSitButton(table); // a machine has none
}

/** @param {Table} table */
function mountSitButton(table) {
  /** @type {HTMLButtonElement} */
  const button = find("[data-sit]");
  const send = seatingSender(table);
  button.addEventListener("click", () =>
    send(button, { type: table.state.you.seated ? "leave" : "sit" }),
  );
  table.watch(() => {
    button.disabled = table.state.round === null;
    setText(button, table.state.you.seated ? gettext("Leave the seat") : gettext("Sit down"));
    setMeaning(button, table.state.you.seated);
  });
}

/**
 * Sends one `sit` or `leave` at a time, and shows on its button that it is on its way.
 * @type {(table: Table) => (button: HTMLElement, command: Message) => void}
 */
export function seatingSender(table) {
  /** @type {HTMLElement | null} */
  let busy = null;
  for (const answer of ["ack", "refused"]) {
    table.on(answer, (_, { type }) => {
      if (type !== "sit" && type !== "leave") return;
      busy?.removeAttribute("aria-busy");
      busy = null;
    });
  }
  return (button, command) => {
    if (busy) return;
    busy = button;
    button.setAttribute("aria-busy", "true");
    table.send(command);
  };
}

/**
 * @param {Table} table
 * @param {HTMLButtonElement} button
 */
export function mountReadyButton(table, button) {
  const underWay = (/** @type {string} */ type) =>
    table.underWay.some(({ command }) => command.type === type);
  button.addEventListener("click", () => table.send({ type: "ready", round: table.state.round }));
  table.watch(() => {
    const betting = table.phase === "betting";
    const ready = betting && (table.state.you.ready || underWay("ready"));
    button.disabled = !betting || ready || !(table.state.you.seated || underWay("bet"));
    button.setAttribute("aria-pressed", String(ready));
    button.setAttribute("aria-busy", String(ready && !table.state.you.ready));
    setMeaning(button, table.state.round, table.phase);
  });
}

/** @type {(seat: Seat, you: string) => HTMLElement} */
function drawSeat({ player, ready, quiet }, you) {
  const seat = html("li", { class: player === you ? "seat yours" : "seat" });
  if (player === you) seat.append(fill(gettext("%(player)s (you)"), { player }));
  else seat.append(chipIcon(drawPlayerChip(player)), player);
  if (ready) seat.append(html("small", { class: "gain" }, gettext("ready")));
  else if (quiet) seat.append(html("small", { class: "muted" }, gettext("away")));
  return seat;
}

/** @type {(seats: Seats) => HTMLElement[]} */
function drawRest({ count, players }) {
  const more = count - players.length;
  if (count === 0) return [html("li", { class: "muted" }, gettext("Nobody is seated yet."))];
  if (more === 0) return [];
  return [
    html(
      "li",
      { class: "muted" },
      fill(ngettext("and %(more)s more", "and %(more)s more", more), { more }),
    ),
  ];
}
