/** The player's turn: a button and a key for each legal choice, and the hint. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { announce } from "../js/notices.js";

/** @import { Turn } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountChoices(table) {
  const [rail, group] = [find(".rail"), find(".choices")];
  const buttons = [...group.querySelectorAll("button")];
  const showHint = mountHint(table, buttons);
  /** @type {Turn | undefined} */
  let turn;
  for (const button of buttons) {
    button.addEventListener("click", () => {
      // The button is about to go, and the keyboard should not lose its place with it.
      group.focus({ preventScroll: true });
      table.send({ type: "act", round: table.state.round, turn: turn?.turn, action: button.value });
    });
  }
  return (scene) => {
    turn = yourTurn(table, scene);
    for (const button of buttons) button.hidden = !turn?.legal.includes(button.value);
    if (isInPlay(table, scene) !== rail.classList.contains("choosing")) switchRail(rail, group);
    showHint(turn);
  };
}

/** @type {(table: Table, scene: Scene) => Turn | undefined} */
function yourTurn({ state, player, underWay }, { asked }) {
  const turn = state.turns.find((each) => each.player === player);
  const isThisTurn = (/** @type {Record<string, any>} */ other) => other.turn === turn?.turn;
  const isAnswered = underWay.some(({ command }) => isThisTurn(command));
  return asked.some(isThisTurn) && !isAnswered ? turn : undefined;
}

/**
 * Between two of the player's choices, the rail does not flick back to the chips.
 * @type {(table: Table, scene: Scene) => boolean}
 */
const isInPlay = ({ phase, player }, { boxes }) =>
  !["betting", "settled"].includes(phase) && boxes.some((box) => box.player === player);

/**
 * Between the chips and the choices. A keyboard that was in the one goes to the other.
 * @type {(rail: HTMLElement, choices: HTMLElement) => void}
 */
function switchRail(rail, choices) {
  const hadFocus = rail.contains(document.activeElement);
  const next = rail.classList.toggle("choosing") ? choices : find(".tray :checked");
  if (hadFocus) next.focus({ preventScroll: true });
}

/** @type {(table: Table, buttons: HTMLButtonElement[]) => (turn: Turn | undefined) => void} */
function mountHint(table, buttons) {
  const toggle = find("[data-hint-switch]");
  let isWanted = table.memory.recall("hint", false);
  toggle.addEventListener("click", () => {
    table.memory.keep("hint", (isWanted = !isWanted));
    table.refresh();
  });
  const tell = whenChanged((/** @type {string} */ words) => words && announce(words));
  return (turn) => {
    const play = isWanted && turn ? bestPlay(table, turn) : undefined;
    for (const button of buttons) button.classList.toggle("hinted", button.value === play);
    const name = buttons.find(({ value }) => value === play)?.querySelector("span")?.textContent;
    const words = name ? fill(gettext("Best play: %(play)s"), { play: name }) : "";
    toggle.setAttribute("aria-pressed", String(isWanted));
    setText(find("[data-hint]"), words);
    tell(words);
  };
}

/** @type {(table: Table, turn: Turn) => string | undefined} */
function bestPlay({ state: { you } }, { turn, legal }) {
  const plays = you.hint?.turn === turn ? you.hint.plays : [];
  return plays.find((/** @type {string} */ play) => legal.includes(play));
}
