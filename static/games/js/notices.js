/** Words for the player: a notice that passes, and announcements for screen readers. */
import { find, html } from "./dom.js";

const NOTICE_LASTS = 5000;
const ANNOUNCEMENTS_KEPT = 3;

/** @type {(text: string, tone?: "error" | "plain") => HTMLElement} */
export function notify(text, tone = "plain") {
  const notice = html("p", { class: `toast ${tone}` }, text);
  find(".toasts").replaceChildren(notice);
  notice.addEventListener("click", () => notice.remove());
  setTimeout(() => notice.remove(), NOTICE_LASTS);
  return notice;
}

/** What the server had to say as the page loaded, such as a receipt. */
export function showPageMessages() {
  const messages = [...document.querySelectorAll(".notices .notice")];
  if (messages.length === 0) return;
  const tone = messages.some((message) => message.matches(".error")) ? "error" : "plain";
  notify(messages.map(({ textContent }) => textContent).join(" "), tone);
}

/** Each is a new line of a log, so that the same words twice are read out twice. */
export function announce(/** @type {string} */ text) {
  const log = find("[data-announcements]");
  log.append(html("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstElementChild?.remove();
}
