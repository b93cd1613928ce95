/** A page that waits at the door goes on once the host has opened, or staff have let it through. */
import { tellIfTurnedAway } from "../../casino/js/offline.js";
import { Connection } from "../../games/js/connection.js";
import { find } from "../../games/js/dom.js";

const SPREAD = 2000; // so that a whole room does not ask for its page at the same moment

const { watch, state } = /** @type {Record<string, string>} */ (find("[data-watch]").dataset);

function goOn() {
  // Not a reload, which would send again the form that this page may have answered.
  setTimeout(() => location.replace(location.pathname + location.search), Math.random() * SPREAD);
}

new Connection(watch, {
  anonymous: true,
  onMessage(message) {
    tellIfTurnedAway(message);
    if (message.type === "door" && message.state !== state) goOn();
  },
  onLost() {}, // the banner says so
  onShutOut: goOn,
}).open();
