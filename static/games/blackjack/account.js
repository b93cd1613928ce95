/** The running account: written beside the table, read out, and acted by the cards. */
import { gettext } from "../../casino/js/i18n.js";
import { slideFrom, turnOver } from "../cards/motion.js";
import { find, html, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { roundUrl } from "../js/shell.js";
import { sentence, settlement } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Entry, Scene } from "./shapes.js" */

/**
 * It goes after the parts that draw cards, so that it finds the new ones in their places.
 * @type {(table: Table) => (scene: Scene) => void}
 */
export function mountAccount(table) {
  const list = find(".account ol");
  const sayTurn = whenChanged(
    (/** @type {number} */ turn) => turn && announce(gettext("Your turn")),
  );
  let round = "";
  mountLastRound(table);
  return ({ account, boxes, asked }) => {
    const seat = boxes.find(({ player }) => player === table.player)?.seat;
    // The last round's account stays until the next deal, unless the page missed its end.
    const mayStay = account.length === 0 && round === table.state.finished?.result.round;
    if (round !== table.state.round && !mayStay) {
      round = table.state.round ?? "";
      list.replaceChildren();
    }
    const written = list.children.length;
    const settled = boxes.filter(({ net }) => net !== undefined);
    const news = [...account, ...settled].slice(written);
    for (const item of news) write(list, item, item.seat === seat);
    if (account.length === written + 1) act(account[written]);
    sayTurn(asked.find((question) => question.seat === seat)?.turn ?? 0);
  };
}

/** @param {Table} table */
function mountLastRound(table) {
  /** @type {HTMLAnchorElement} */
  const link = find("[data-last-round]");
  table.watch(() => {
    const [last] = table.recent;
    link.hidden = !last;
    if (last) link.href = roundUrl(last.round);
  });
}

/** @type {(list: HTMLElement, item: any, isYours: boolean) => void} */
function write(list, item, isYours) {
  const words = "type" in item ? sentence(item) : settlement(item);
  list.append(html("li", { class: isYours ? "yours" : "" }, words));
  list.scrollTop = list.scrollHeight;
  // Reading out every card of seven seats would outlast the player's turn.
  if (isYours || item.seat === null || item.type === "choice") announce(words);
}

/** @param {Entry} entry */
function act({ type, seat, hand }) {
  const place = seat === null ? ".croupier" : `.hands[data-of="${seat}"] > :nth-child(${hand + 1})`;
  for (const card of document.querySelectorAll(`${place} playing-card:last-child`)) {
    if (type === "card") slideFrom(card, find(".shoe"));
    if (type === "turned") turnOver(card);
  }
}
