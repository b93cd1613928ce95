/** Brings templates/games/_fairness.html to life: the player's seed, and the way to the check. */
import { isOpen, openDialog } from "../../casino/js/dialogs.js";
import { fill, gettext } from "../../casino/js/i18n.js";
import { find, setText } from "../js/dom.js";
import { notebook } from "./notebook.js";
import { noteSealedDeals } from "./sealed-notes.js";
import { noteAcceptedSeeds, seedStandingStakes } from "./wager.js";

/** @import { Table } from "../js/table.js" */

const LONGEST_SEED = 64;
const NOT_FOR_A_SEED = /[^A-Za-z0-9_-]/u;

/** @type {(table: Table, roundUrl: (round: string) => string) => void} */
export function mountFairness(table, roundUrl) {
  noteAcceptedSeeds(table);
  seedStandingStakes(table);
  if (find(".fairness").hasAttribute("data-sealed")) noteSealedDeals(table);
  mountSeed();
  /** @type {HTMLAnchorElement} */
  const link = find("[data-check]");
  table.watch(() => {
    if (table.finished) link.href = `${roundUrl(table.finished.result.round)}#check`;
    link.hidden = !link.href;
    setText(link, table.result ? gettext("Check this round") : gettext("Check the last round"));
  });
}

function mountSeed() {
  /** @type {HTMLDialogElement} */
  const dialog = find("dialog.seed");
  /** @type {HTMLInputElement} */
  const field = find("input", dialog);
  const recall = () => {
    field.value = notebook.seed;
    drawSeed(field, field.value);
  };

  find("[data-choose-seed]").addEventListener("click", () => {
    recall();
    openDialog(dialog);
  });
  field.addEventListener("input", () => {
    const typed = field.value.trim();
    notebook.seed = faultOf(typed) ? "" : typed;
    drawSeed(field, typed);
  });
  addEventListener("storage", () => isOpen(dialog) || recall()); // chosen in another tab
  recall();
}

/** @type {(field: HTMLInputElement, typed: string) => void} */
function drawSeed(field, typed) {
  const fault = faultOf(typed);
  field.setCustomValidity(fault); // so that Done cannot seem to accept it
  field.setAttribute("aria-invalid", String(Boolean(fault)));
  setText(find("#seed-fault"), fault);
  setText(find("[data-seed]"), notebook.seed || gettext("random"));
}

/** @type {(seed: string) => string} */
function faultOf(seed) {
  const [character] = seed.match(NOT_FOR_A_SEED) ?? [];
  if (character?.trim() === "") return gettext("A seed cannot have spaces. Use - or _ instead.");
  if (character) return fill(gettext("A seed cannot have “%(character)s”."), { character });
  if (seed.length <= LONGEST_SEED) return "";
  return fill(gettext("That is %(length)s characters, and a seed has %(most)s at most."), {
    length: seed.length,
    most: LONGEST_SEED,
  });
}
