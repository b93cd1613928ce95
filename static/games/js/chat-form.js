/** Saying something, or reacting, and hearing why not. */
import { find, setText } from "./dom.js";
import { notify } from "./notices.js";

/** @import { Message } from "./protocol.js" */
/** @import { Table } from "./table.js" */

/** @type {(command: Message) => boolean} */
export const isRemark = ({ type }) => type === "say" || type === "react";

/** @type {(table: Table, panel: HTMLElement) => void} */
export function mountChatForm(table, panel) {
  /** @type {HTMLInputElement} */
  const input = find("input", panel);
  const problem = find("[role=alert]", panel);
  function send(/** @type {Message} */ remark) {
    setText(problem, "");
    table.send(remark);
  }
  find("form", panel).addEventListener("submit", (event) => {
    event.preventDefault();
    // A length limit can cut an emoji in half, which no JSON reader would take.
    const text = input.value.replace(/\p{Surrogate}/gu, "");
    if (text.trim()) send({ type: "say", text });
    input.value = "";
  });
  for (const button of find(".reactions", panel).querySelectorAll("button")) {
    button.addEventListener("click", () => send({ type: "react", reaction: button.value }));
  }
  table.on("refused", ({ message }, command) => {
    if (!isRemark(command)) return;
    input.value ||= command.text ?? ""; // so that it need not be typed again
    if (panel.hidden) notify(message, "error");
    else setText(problem, message);
  });
}
