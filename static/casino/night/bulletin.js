/** Keeps the host's announcement and last orders current, above every page. */
import { Connection } from "../../games/js/connection.js";
import { find, setText } from "../../games/js/dom.js";

/** @typedef {{stage: string, announcement: string, number: number}} Bulletin */

const READ_COOKIE = "announcement-read"; // the server then leaves it out of the next page

const bar = find(".bulletin");
const line = find(".announcement", bar);

/** @param {Bulletin} bulletin */
function draw({ stage, announcement, number }) {
  bar.dataset.stage = stage;
  line.dataset.number = String(number);
  line.hidden = !announcement || document.cookie.split("; ").includes(`${READ_COOKIE}=${number}`);
  setText(find("span", line), announcement);
}

find("button", line).addEventListener("click", () => {
  document.cookie = `${READ_COOKIE}=${line.dataset.number}; path=/; max-age=43200; samesite=lax`;
  line.hidden = true;
});

// A table fills the screen, and has to leave this much of it free.
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--bulletin-height", `${bar.offsetHeight}px`),
).observe(bar);

new Connection("/ws/bulletin/", {
  anonymous: true,
  onMessage: (message) => message.type === "bulletin" && draw(message),
  onLost() {}, // the last that was heard stays up
  onShutOut() {},
}).open();
