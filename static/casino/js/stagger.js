/** News that every phone hears at once must not bring them all to the server at once. */

const FOR_EACH_GUEST = 12; // milliseconds, in which the server can answer one
const FEW = 30;

let guests = 0;

/** @param {number} count who hear the same news as this page */
export function setCrowd(count) {
  guests = count;
}

/**
 * At once among a few. In a crowd of 500, at some moment in the next six seconds.
 * @param {() => void} action
 */
export function inTurn(action) {
  if (guests <= FEW) action();
  else setTimeout(action, Math.random() * guests * FOR_EACH_GUEST);
}
