/** Fetches the files that every table needs while the guest chooses one. Safari has no `prefetch`. */

const AT_ONCE = 3; // of a browser's six connections, so that a tap never waits for one

const list = /** @type {HTMLElement} */ (document.getElementById("table-files"));
/** @type {string[]} */
const addresses = JSON.parse(list.textContent);

async function fetchInTurn() {
  try {
    for (let next = addresses.shift(); next; next = addresses.shift()) {
      await (await fetch(next)).blob();
    }
  } catch {
    // The table's page will ask for the rest.
  }
}

addEventListener("load", () => Array.from({ length: AT_ONCE }, fetchInTurn));
