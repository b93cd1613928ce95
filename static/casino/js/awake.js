/** Keeping the screen awake, which browsers allow only over HTTPS and at `localhost`. */
import { gettext } from "./i18n.js";

const TIME_TO_READ = 12_000;

async function holdLock() {
  try {
    await navigator.wakeLock.request("screen");
    return true;
  } catch {
    return false;
  }
}

/** The browser lets go of the lock whenever the page is hidden. */
const holdAgain = () => document.hidden || holdLock();

/** Call it at a click. Where it cannot be done, the page says so for a while. */
export async function keepAwake() {
  document.addEventListener("visibilitychange", holdAgain);
  if ((await holdLock()) || document.querySelector(".not-awake")) return;
  const notice = document.createElement("p");
  notice.className = "notice not-awake";
  notice.setAttribute("role", "alert");
  notice.textContent = gettext(
    "This browser cannot keep the screen awake at this address. Turn off this machine’s screen saver and sleep.",
  );
  document.body.append(notice);
  setTimeout(() => notice.remove(), TIME_TO_READ);
}
