/** The back office has no socket by which to hear that something is wrong, so it keeps asking. */
import { lookOutForLoss } from "./loss.js";

lookOutForLoss(() => true);
