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

/** From the start, since a page that has reloaded itself gets no click. */
export function keepAwake() {
  // The browser lets go of the lock whenever the page is hidden.
  const hold = () => document.hidden || holdLock();
  document.addEventListener("visibilitychange", hold);
  hold();
}

/** For a click, which Safari wants first. Where it cannot be done, the page says so for a while. */
async function keepAwakeOrSaySo() {
  if ((await holdLock()) || document.querySelector(".not-awake")) return;
  const notice = document.createElement("p");
  notice.className = "notice not-awake";
  notice.setAttribute("role", "alert");
  notice.textContent = gettext(
    "This browser cannot keep the screen awake here. Turn off this machine’s screen saver and sleep.",
  );
  document.body.append(notice);
  setTimeout(() => notice.remove(), TIME_TO_READ);
}

/** Browsers allow it only after a click. */
export async function fillTheScreen() {
  await Promise.allSettled([document.documentElement.requestFullscreen?.(), keepAwakeOrSaySo()]);
}
