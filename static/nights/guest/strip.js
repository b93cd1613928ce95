/** The guest's place and the time left, at the top of every page of their night. */
import { fill, gettext } from "../../casino/js/i18n.js";
import { find, setText } from "../../games/js/dom.js";
import { ServerTime } from "../../games/js/server-time.js";
import { inFigures } from "../countdown.js";

/** @import { GuestNews } from "./main.js" */

const SECOND = 1000;
const LAST_STRETCH = 5 * 60 * SECOND;

/** @returns {(news: GuestNews, now: number) => void} */
export function mountStrip() {
  const [clock, time] = [find(".time-left"), new ServerTime()];
  let timer = 0;

  /** @param {number | null} end */
  function countDown(end) {
    clearTimeout(timer);
    clock.hidden = end === null;
    if (end === null) return;
    const left = Math.max(0, end - time.now());
    setText(find("span", clock), inFigures(left));
    clock.classList.toggle("short", left <= LAST_STRETCH);
    if (left) timer = setTimeout(countDown, left % SECOND || SECOND, end);
  }

  return ({ place, placed, stage, ends_at }, now) => {
    const words = place ? fill(gettext("Place %(place)s of %(placed)s"), { place, placed }) : "";
    setText(find("[data-own-place]"), words);
    time.set(now);
    countDown(stage === "open" ? ends_at : null);
  };
}
