/** Fetches the files that every table needs while the guest chooses one. Safari has no `prefetch`. */

const AT_ONCE = 3; // of a browser's six connections, so that a tap never waits for one

/** @type {string[]} */
const addresses = JSON.parse(document.getElementById("table-files").textContent);

async function fetchInTurn() {
  try {
    while (addresses.length > 0) await (await fetch(addresses.shift())).blob();
  } catch {
    // The table's page will ask for the rest.
  }
}

addEventListener("load", () => Array.from({ length: AT_ONCE }, fetchInTurn));
