/** Amounts are whole hundredths here, as on the server, so that sums are exact. */

const shown = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 2,
  useGrouping: "always", // as the server does: Spanish would leave four digits ungrouped
});

/**
 * Read an amount that the server sent, such as "-12.50".
 * @type {(text: string) => number}
 */
export const fromWire = (text) => Number(text.replace(".", ""));

/** @type {(amount: number) => string} */
export function toWire(amount) {
  const digits = String(Math.abs(amount)).padStart(3, "0");
  return `${amount < 0 ? "-" : ""}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}

/** @type {(amount: number) => string} */
export const show = (amount) => shown.format(toWire(amount)).replace("-", "−");

/** @type {(amount: number) => string} */
export const showSigned = (amount) => (amount > 0 ? "+" : "") + show(amount);

/**
 * Read what a person typed, as the server will: "12,50", "12.5" or "1,000.00".
 * @param {string} text
 * @returns {number | null} null if it is no amount
 */
export function fromTyped(text) {
  const bare = text.replace(/^\s*€|€\s*$/, "").trim();
  const grouped = /^([1-9]\d{0,2}([.,\s])\d{3}(?:\2\d{3})*)(?!\2)[.,](\d{1,2})$/.exec(bare);
  const plain = grouped ? `${grouped[1].replace(/\D/g, "")}.${grouped[3]}` : bare;
  const parts = /^(?=.*\d)(\d{0,12})(?:[.,](\d{1,2}))?$/.exec(plain);
  return parts && Number(parts[1] + (parts[2] ?? "").padEnd(2, "0"));
}
