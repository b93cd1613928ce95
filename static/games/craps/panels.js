/** A phone shows a part of the table at a time. Each switch says what the player has in its part. */
import { showSigned } from "../../casino/js/money.js";
import { showBrief } from "../js/brief.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { setMeaning } from "../js/guard.js";
import { lastRoll } from "./last-roll.js";
import { betsInPlay } from "./staking.js";

/** @import { Table } from "../js/table.js" */

/** With more bets than this to account for, the numbers give up their room. */
const FEW_BETS = 4;

/** @param {Table} table */
export function mountPanels(table) {
  const felt = find(".felt");
  const switches = [...find(".panels").querySelectorAll("button")];
  const more = [...felt.querySelectorAll(".more[data-spot], .more [data-spot]")].map((spot) =>
    spot.getAttribute("data-spot"),
  );
  let chosen = "main";
  /** @type {string | undefined} the round from whose result the player has turned away */
  let dismissed;
  for (const button of switches) {
    setMeaning(button, button.value);
    button.addEventListener("click", () => {
      [chosen, dismissed] = [button.value, table.result?.round];
      table.refresh();
    });
  }
  const show = keepingFocus(felt);
  // So that each round begins with something to bet on.
  table.on("opened", () => (chosen = chosen === "more" ? chosen : "main"));
  table.watch(() => {
    const { bets = [], net = 0 } = lastRoll(table) ?? {};
    const isNews = table.result && table.result.round !== dismissed && bets.length > 0;
    const shown = isNews ? "last-roll" : chosen;
    /** @type {Record<string, number>} */
    const staked = { main: 0, more: 0, yours: 0 };
    for (const { spot, stake } of betsInPlay(table)) {
      staked[more.includes(spot) ? "more" : "main"] += stake;
      staked.yours += stake;
    }
    show(shown);
    felt.classList.toggle("long-account", bets.length > FEW_BETS);
    for (const button of switches) {
      const [figure, write] =
        button.value in staked ? [staked[button.value], showBrief] : [net, showSigned];
      button.setAttribute("aria-pressed", String(button.value === shown));
      setText(find("b", button), figure ? write(figure) : "");
    }
  });
}

/**
 * A result hides the spots for a while. Whichever had the focus gets it back with its panel.
 * @type {(felt: HTMLElement) => (panel: string) => void}
 */
function keepingFocus(felt) {
  /** @type {Element | null} */
  let focused = null;
  return whenChanged((/** @type {string} */ panel) => {
    const [before, now] = [focused, document.activeElement];
    felt.dataset.panel = panel;
    focused = now;
    if (now === document.body && before instanceof HTMLElement)
      before.focus({ preventScroll: true });
  });
}
