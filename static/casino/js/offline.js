/** Says when the casino cannot be reached. `navigator.onLine` knows only of the network. */
import { gettext } from "./i18n.js";
import { timeLimit } from "./time-limit.js";
import { onWaking } from "./waking.js";

const ASK_EVERY = { online: 15_000, offline: 2000 };
const PATIENCE = 4000;

/** Asks for this very file, which costs the server next to nothing. */
const isReachable = () =>
  fetch(import.meta.url, {
    method: "HEAD",
    cache: "no-store",
    signal: timeLimit(PATIENCE),
  }).then(
    ({ status }) => status < 500,
    () => false,
  );

let isOnline = true;
let whyTurnedAway = "";

function draw() {
  const banner = document.querySelector(".offline-banner");
  const words = isOnline ? whyTurnedAway : gettext("You are offline. Reconnecting…");
  if (banner.textContent !== words) banner.textContent = words;
}

/**
 * For every message of a socket that only listens. A page that is not kept current says why.
 * @param {{type: string, message?: string}} heard
 */
export function tellIfTurnedAway({ type, message }) {
  whyTurnedAway = type === "refused" ? message : "";
  draw();
}

export function watchTheLine() {
  let [timer, latest] = [0, 0];
  async function ask() {
    clearTimeout(timer);
    if (document.hidden) return;
    const asking = ++latest;
    const online = await isReachable();
    if (asking !== latest) return;
    isOnline = online;
    draw();
    timer = setTimeout(ask, ASK_EVERY[online ? "online" : "offline"]);
  }
  timer = setTimeout(ask, ASK_EVERY.online);
  addEventListener("offline", ask);
  onWaking(ask);
}
