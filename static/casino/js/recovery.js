/** For templates/casino/loss.html, which gives way once the casino is back. */
import { lookOutForRecovery } from "./loss.js";

lookOutForRecovery(document.querySelector("[data-way-back]")?.getAttribute("href") ?? "");
