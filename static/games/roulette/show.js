/** Where the wheel and the slip are. On a phone they come over the layout for the spin. */
import { measure } from "../../casino/js/measure.js";
import { find, whenChanged } from "../js/dom.js";
import { showFelt } from "../js/play-area.js";

/** @import { Table } from "../js/table.js" */

/** The room, in pixels, that the slip needs beside a wheel of full size, and below one. */
const BESIDE = 150;
const BELOW = 110;

/** @param {Table} table */
export function mountShow(table) {
  const [show, area] = [find(".show"), find(".play-area")];
  measure(show, (width, height) => {
    show.classList.toggle("wide", width - height > BESIDE);
    show.classList.toggle("tall", height - width > BELOW);
  });
  const bringBack = whenChanged((/** @type {boolean} */ isPlaying) => isPlaying && showFelt());
  // Whoever has scrolled down to the wheel finds it in its own place.
  const place = () => {
    const isOn = table.phase === "revealing" || table.phase === "settled";
    show.classList.toggle("over", isOn && area.scrollTop < area.clientHeight / 2);
  };
  area.addEventListener("scroll", place);
  table.watch(() => {
    bringBack(table.revealing && table.state.you.bets.length > 0);
    place();
  });
}
