/** Hold'em on the projector: the table's own oval, with nothing to press and no hand of its own. */
import { mountProjector } from "../../nights/projector.js";
import { find } from "../js/dom.js";
import { call } from "./call.js";
import { Dealing } from "./dealing.js";
import { mountFelt } from "./felt.js";
import { drawTerms } from "./terms.js";

const rules = find("[data-rules]").dataset.rules ?? "";
const table = mountProjector({ rules, call: () => call(table, dealing.scene) });
const dealing = new Dealing(table);
const drawFelt = mountFelt(table);
table.watch(() => {
  const { scene } = dealing;
  find(".scene").classList.toggle("dealing", !scene.asked);
  drawFelt(scene);
  drawTerms(table.state.settings);
});
table.open();
