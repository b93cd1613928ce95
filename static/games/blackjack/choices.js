/** The player's turn: a button and a key for each choice, and the hint. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { find, setText, whenChanged } from "../js/dom.js";
import { setMeaning } from "../js/guard.js";
import { announce } from "../js/notices.js";
import { callToTable } from "../js/play-area.js";

/** @import { Turn } from "../js/protocol.js" */
/** @import { Table } from "../js/table.js" */
/** @import { Scene } from "./shapes.js" */

/** @type {(table: Table) => (scene: Scene) => void} */
export function mountChoices(table) {
  const [rail, group, insuring] = [find(".rail"), find(".choices"), find(".insuring")];
  const buttons = [group, insuring].flatMap((each) => [...each.querySelectorAll("button")]);
  const showHint = mountHint(table, buttons);
  const callOnce = whenChanged((/** @type {number | undefined} */ turn) => turn && callToTable());
  /** @type {Turn | undefined} */
  let turn;
  for (const button of buttons) {
    button.addEventListener("click", () => {
      // The button is about to be disabled, and the keyboard should not lose its place with it.
      group.focus({ preventScroll: true });
      table.send({ type: "act", round: table.state.round, turn: turn?.turn, action: button.value });
    });
  }
  return (scene) => {
    const asked = yourTurn(table, scene);
    const sent = asked && table.underWay.find(({ command }) => command.turn === asked.turn);
    turn = sent ? undefined : asked;
    for (const button of buttons) drawChoice(button, turn, sent?.command.action);
    if (isInPlay(table, scene) !== rail.classList.contains("choosing")) switchRail(rail, group);
    if (Boolean(asked?.legal.includes("decline")) === insuring.hidden) switchInsuring(insuring, group);
    callOnce(turn?.turn);
    showHint(turn);
  };
}

/** @type {(table: Table, scene: Scene) => Turn | undefined} */
function yourTurn({ state, player }, { asked }) {
  const turn = state.turns.find((each) => each.player === player);
  return asked.some((question) => question.turn === turn?.turn) ? turn : undefined;
}

/**
 * One that is not on offer keeps its place, dimmed. A screen reader has no use for that.
 * @type {(button: HTMLButtonElement, turn: Turn | undefined, sent: string | undefined) => void}
 */
function drawChoice(button, turn, sent) {
  const isSent = button.value === sent;
  button.disabled = !turn?.legal.includes(button.value);
  button.setAttribute("aria-busy", String(isSent));
  button.setAttribute("aria-hidden", String(button.disabled && !isSent));
  setMeaning(button, turn?.turn);
}

/**
 * Insurance is asked on its own line of the felt, where no other button ever is.
 * @type {(insuring: HTMLElement, choices: HTMLElement) => void}
 */
function switchInsuring(insuring, choices) {
  const [from, to] = insuring.hidden ? [choices, insuring] : [insuring, choices];
  const hadFocus = from.contains(document.activeElement);
  insuring.hidden = !insuring.hidden;
  if (hadFocus) to.focus({ preventScroll: true });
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
