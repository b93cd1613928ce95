/** What the last roll did to each of the player's bets. It stays until the next one is shown. */
import { fill, gettext, pgettext } from "../../casino/js/i18n.js";
import { fromWire, show, showSigned } from "../../casino/js/money.js";
import { find, html, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";
import { settledBySpot } from "../spots/slip.js";
import { verdict } from "../spots/status.js";
import { drawDice } from "./die.js";
import { spotName } from "./names.js";
import { isOff, sumOf } from "./rules.js";
import { rollName } from "./words.js";

/** @import { Table } from "../js/table.js" */
/** @import { Settled } from "../spots/slip.js" */
/** @import { Rolled } from "./words.js" */

/** @typedef {{roll: Rolled, verdict: string, net: number, bets: Settled[],
 *   isEarlier?: boolean}} Account */

/**
 * The latest roll that the page watched or, if it missed that, the last that decided a bet of theirs.
 * @type {(table: Table) => Account | null}
 */
export function lastRoll({ recent: [roll], finished, last, memory }) {
  if (!roll) return null;
  if (finished?.result.round === roll.round) return accountOf(roll, finished.you);
  // A snapshot tells nothing of a roll that only moved bets, so the tab keeps it across a reload.
  const kept = memory.recall("roll", /** @type {Account | null} */ (null));
  if (kept?.roll.round === roll.round) return kept;
  if (last?.own) return { ...accountOf(last, last), isEarlier: last.round !== roll.round };
  return { roll, verdict: "", net: 0, bets: [] };
}

/** @type {(roll: Rolled, you: any) => Account} */
function accountOf({ round, dice, point, next_point }, you) {
  const bets = settledBySpot(you);
  return {
    roll: { round, dice, point, next_point },
    verdict: verdict(you),
    net: fromWire(you.net ?? "0.00"),
    bets: [...bets.filter(({ net }) => net), ...bets.filter(({ net }) => !net)],
  };
}

/** @param {Table} table */
export function mountLastRoll(table) {
  const slip = find(".last-roll");
  const draw = whenChanged((/** @type {Account | null} */ account) => {
    if (account) table.memory.keep("roll", account);
    slip.replaceChildren(...drawAccount(account));
    slip.classList.toggle("won", (account?.net ?? 0) > 0);
  });
  const tell = whenChanged((/** @type {string} */ text) => void (text && announce(text)));
  table.watch(() => {
    const account = lastRoll(table);
    draw(account);
    tell(account && table.result ? inWords(account) : "");
  });
}

/** @type {(account: Account) => string} */
const inWords = ({ roll, verdict, bets }) =>
  [rollName(roll), verdict, ...bets.map((bet) => `${spotName(bet.spot)}: ${fateIn(roll, bet)}`)]
    .filter(Boolean)
    .join(". ");

/** @type {(account: Account | null) => HTMLElement[]} */
function drawAccount(account) {
  const title = html("h2", {}, account?.verdict || gettext("Last roll"));
  if (!account) return [html("header", {}, title), html("p", {}, gettext("No rolls yet."))];
  const { roll, bets, isEarlier } = account;
  const when = gettext("An earlier roll: the last that decided a bet of yours.");
  const lines = bets.map((bet) =>
    html(
      "li",
      { class: bet.net > 0 ? "paid" : "" },
      html("span", {}, spotName(bet.spot)),
      html("small", {}, fateIn(roll, bet)),
      html("b", {}, bet.net ? showSigned(bet.net) : show(bet.stake)),
    ),
  );
  return [
    html("header", {}, title, drawDice(roll.dice)),
    ...(isEarlier ? [html("p", {}, when)] : []),
    lines.length ? html("ul", { tabindex: 0 }, ...lines) : html("p", {}, rollName(roll)),
  ];
}

/** @type {(roll: Rolled, bet: Settled) => string} */
function fateIn({ dice, point }, { spot, fate, standing }) {
  if (fate === "moved") return fill(gettext("moved to the %(number)s"), { number: sumOf(dice) });
  if (fate === "lost") return pgettext("a bet", "lost");
  if (fate === "returned") return gettext("stake back");
  if (fate === "won") {
    return standing ? pgettext("a bet", "won, and stays up") : pgettext("a bet", "won");
  }
  return isOff(spot, point) ? gettext("was off, and stands") : gettext("still standing");
}
