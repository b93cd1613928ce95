/** The table's chat: its panel, what is unread, and whom the player has muted for themselves. */
import { fill, gettext, ngettext } from "../../casino/js/i18n.js";
import { mountChatForm } from "./chat-form.js";
import { drawUnmute, drawWords, lineDrawer } from "./chat-lines.js";
import { find, setText, whenChanged } from "./dom.js";

/** @import { Line } from "./protocol.js" */
/** @import { Table } from "./table.js" */

const ASIDE_LASTS = 4000;
const MOST_COUNTED = 9;

export class Chat {
  #panel = find(".chat");
  #switch = find("[data-chat-switch]");
  #list = find(".lines");
  #table;
  #drawLines;
  /** @type {{all: boolean, players: string[]}} */
  #muted;
  #lastRead;
  /** @type {Line | undefined} passes over the table's name while the panel is shut */
  #aside;
  #asideTimer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#drawLines = lineDrawer(this.#list, table.player);
    this.#muted = table.preferences.recall("muted", { all: false, players: [] });
    this.#lastRead = table.memory.recall("last-read", 0);
    const draw = whenChanged(() => this.#draw());
    table.watch(() => {
      draw(table.state.chat.map(({ line }) => line));
      this.#list.setAttribute("aria-live", mayInterrupt(table) ? "polite" : "off");
    });
    table.on("chat", ({ lines }) => {
      const latest = table.state.chat.filter(this.#isWanted).pop();
      if (lines.includes(latest)) this.#setAside(latest);
    });
    mountChatForm(table, this.#panel);
    this.#listen();
  }

  #listen() {
    this.#switch.addEventListener("click", () => this.#show(this.#panel.hidden));
    document.addEventListener("called-to-table", () => this.#giveWay());
    find("[data-close]", this.#panel).addEventListener("click", () => this.#show(false));
    find("[data-mute-all]").addEventListener("click", () => this.#mute({ all: !this.#muted.all }));
    this.#panel.addEventListener("keydown", (event) => {
      event.stopPropagation(); // a letter here must not play the player's hand
      if (event.key === "Escape") this.#show(false);
    });
    this.#panel.addEventListener("click", ({ target }) => {
      const player = /** @type {Element} */ (target).closest("[data-mute]")?.dataset.mute;
      if (player) this.#switchMuting(player);
    });
  }

  /** @param {boolean} isOpen */
  #show(isOpen) {
    this.#panel.hidden = !isOpen;
    this.#switch.setAttribute("aria-expanded", String(isOpen));
    this.#draw();
    this.#list.scrollTop = this.#list.scrollHeight;
    // A phone's keyboard would come up over the reactions.
    const first = matchMedia("(hover: hover)").matches ? find("input", this.#panel) : this.#panel;
    (isOpen ? first : this.#switch).focus({ preventScroll: true });
  }

  /** On a phone the panel hides the cards. It stays for someone who is in the middle of a line. */
  #giveWay() {
    const isBeside = matchMedia("(min-width: 60rem)").matches;
    if (!this.#panel.hidden && !isBeside && !find("input", this.#panel).value) this.#show(false);
  }

  /** @param {string} player */
  #switchMuting(player) {
    const others = this.#muted.players.filter((each) => each !== player);
    this.#mute({ players: this.#muted.players.includes(player) ? others : [...others, player] });
    this.#panel.focus({ preventScroll: true }); // the button has gone
  }

  /** @param {{all?: boolean, players?: string[]}} change */
  #mute(change) {
    this.#muted = { ...this.#muted, ...change };
    this.#table.preferences.keep("muted", this.#muted);
    this.#draw();
  }

  #isWanted = (/** @type {Line} */ { player }) =>
    !this.#muted.all && !this.#muted.players.includes(player);

  #isUnread = (/** @type {Line} */ { line, player }) =>
    line > this.#lastRead && player !== this.#table.player;

  #drawMuted = whenChanged((/** @type {string[]} */ players) =>
    find(".unmuting").replaceChildren(...players.map(drawUnmute)),
  );

  #draw() {
    const { state, memory } = this.#table;
    const lines = state.chat.filter(this.#isWanted);
    if (!this.#panel.hidden) {
      this.#lastRead = Math.max(this.#lastRead, state.chat[state.chat.length - 1]?.line ?? 0);
      memory.keep("last-read", this.#lastRead);
    }
    this.#panel.classList.toggle("all-muted", this.#muted.all);
    find("[data-mute-all]").setAttribute("aria-pressed", String(this.#muted.all));
    this.#drawMuted(this.#muted.players);
    this.#drawLines(lines);
    drawUnread(this.#switch, lines.filter(this.#isUnread).length);
    drawAside(lines.find((line) => line === this.#aside && this.#panel.hidden));
  }

  /** @param {Line | undefined} line */
  #setAside(line) {
    clearTimeout(this.#asideTimer);
    if (line) this.#asideTimer = setTimeout(() => this.#setAside(undefined), ASIDE_LASTS);
    this.#aside = line;
    this.#draw();
  }
}

const drawAside = whenChanged((/** @type {Line | undefined} */ line) =>
  find(".aside").replaceChildren(...(line ? [drawWords(line)] : [])),
);

/** A screen reader hears chat only while bets are taken: never over a turn or a result. */
const mayInterrupt = (/** @type {Table} */ { phase, underWay }) =>
  phase === "betting" && underWay.length === 0;

/** @type {(button: HTMLElement, count: number) => void} */
function drawUnread(button, count) {
  const figure = count > MOST_COUNTED ? `${MOST_COUNTED}+` : String(count || "");
  const label = ngettext("Chat, %(count)s unread", "Chat, %(count)s unread", count);
  setText(find(".unread", button), figure);
  button.setAttribute("aria-label", count ? fill(label, { count }) : gettext("Chat"));
}
