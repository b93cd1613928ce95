/** Browsers have no one event for a device that has woken, so this listens for every sign of it. */

const BEAT = 500;
const SLEPT_AFTER = 5000;

/** @param {() => void} listener may be called more than once for one waking */
export function onWaking(listener) {
  let lastBeat = Date.now();
  function wake() {
    lastBeat = Date.now();
    if (!document.hidden) listener();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  // A laptop whose lid was shut may give no sign but the jump of its clock.
  setInterval(() => (Date.now() - lastBeat > SLEPT_AFTER ? wake() : (lastBeat = Date.now())), BEAT);
}
