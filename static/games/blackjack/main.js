/** The blackjack table's page. */
import { find } from "../js/dom.js";
import { mountReadyButton } from "../js/seats.js";
import { mountTable } from "../js/shell.js";
import { mountAccount } from "./account.js";
import { mountBets } from "./bets.js";
import { call } from "./call.js";
import { mountChoices } from "./choices.js";
import { mountCloseUp } from "./close-up.js";
import { Dealing } from "./dealing.js";
import { mountFelt } from "./felt.js";
import { mountKeys } from "./keys.js";
import { mountDealSounds } from "./sounds.js";
import { croupiersResult } from "./words.js";

const rules = find("[data-rules]").dataset.rules ?? "";
const table = mountTable({
  rules,
  call: () => call(table, dealing.scene),
  recall: ({ croupier }) => ({ detail: croupiersResult(croupier) }),
});
const dealing = new Dealing(table);
const parts = [mountFelt, mountCloseUp, mountChoices, mountAccount, mountDealSounds].map((mount) =>
  mount(table),
);
table.watch(() => {
  const { scene } = dealing;
  find(".table").classList.toggle("dealing", scene.dealing);
  for (const draw of parts) draw(scene);
});
mountBets(table);
mountReadyButton(table, find('[data-action="ready"]'));
mountKeys(table.player);
table.open();
