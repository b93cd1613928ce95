/** The hold'em table's page. */
import { closeDialog, openDialog } from "../../casino/js/dialogs.js";
import { gettext } from "../../casino/js/i18n.js";
import { fromWire } from "../../casino/js/money.js";
import { find } from "../js/dom.js";
import { mountTable } from "../js/shell.js";
import { mountAccount } from "./account.js";
import { mountAlerts } from "./alerts.js";
import { call } from "./call.js";
import { Choices } from "./choices.js";
import { Dealing } from "./dealing.js";
import { mountFelt } from "./felt.js";
import { mountHomecoming } from "./homecoming.js";
import { LookBack } from "./look-back.js";
import { OwnHand } from "./own-hand.js";
import { isFull, needsAStack, Seating } from "./seating.js";
import { drawTerms } from "./terms.js";
import { titleOf } from "./words.js";

const table = mountTable({
  rules: find("[data-rules]").dataset.rules,
  call: () => call(table, dealing.scene),
  recall: ({ round, best }) => {
    lookBack.miss(round);
    const detail = best ? gettext("Showdown") : gettext("No showdown");
    return { caption: titleOf(round), detail };
  },
  isOutOfChips: ({ chips, state }) =>
    needsAStack(table, dealing.scene) && Number(chips) < fromWire(state.settings?.min_buy_in),
});
const dealing = new Dealing(table);
const [ownHand, choices, seating] = [new OwnHand(table), new Choices(table), new Seating(table)];
const drawFelt = mountFelt(table, (seat) => seating.sit(seat));
const [drawAccount, drawHomecoming] = [mountAccount(table), mountHomecoming(table)];
const lookBack = new LookBack(table);
const alert = mountAlerts(table);

table.watch(() => {
  const { scene } = dealing;
  const { classList } = find(".table");
  drawTerms(table.state.settings);
  ownHand.draw(scene); // first, so that the felt finds its cards to mark and to move
  drawFelt(scene);
  drawAccount(scene);
  drawHomecoming(scene);
  lookBack.draw(scene);
  const facing = choices.draw(scene);
  const isAsked = facing === "turn" || facing === "sent";
  seating.draw(scene, { upper: !isAsked, lower: facing === "none" });
  classList.toggle("dealing", !scene.asked);
  classList.toggle("your-turn", facing === "turn");
  classList.toggle("sizing-stack", seating.isSizing);
  classList.toggle("full", isFull(table, scene));
  alert(scene, facing === "turn");
});

/** @type {HTMLDialogElement} */
const inviting = find("dialog.inviting");
find("[data-invite]").addEventListener("click", () => openDialog(inviting));
find("button", inviting).addEventListener("click", () => closeDialog(inviting));
table.open();
