/** What every page does. */
import { keepPlace } from "./door.js";
import { measureScreen } from "./measure.js";
import { watchTheLine } from "./offline.js";
import "./sending.js";

measureScreen();
keepPlace();
if (document.querySelector(".offline-banner")) watchTheLine();

const menu = document.querySelector("details.menu");
if (menu) {
  document.addEventListener("pointerdown", ({ target }) => {
    if (!menu.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") menu.open = false;
  });
}
document.querySelector("[aria-invalid=true]")?.focus();
