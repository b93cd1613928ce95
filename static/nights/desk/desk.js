/** The desk's pages keep themselves current, and find a guest as the name is typed. */
import { find } from "../../games/js/dom.js";
import { keepFresh } from "./refresh.js";

const PAUSE_IN_TYPING = 150;

const refresh = keepFresh();

/** @param {HTMLInputElement} field */
function findAsTyped(field) {
  let timer = 0;
  function search() {
    const typed = field.value.trim();
    // In the address, so that Back from a guest's page returns to the same list.
    history.replaceState(null, "", typed ? `?q=${encodeURIComponent(typed)}` : location.pathname);
    find("#results").setAttribute("aria-busy", "true");
    refresh();
  }
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_IN_TYPING);
  });
  if (field.value !== field.defaultValue) search(); // typed before this file had arrived
}

const field = document.querySelector("#q");
if (field instanceof HTMLInputElement) findAsTyped(field);
