/**
 * A random id for a command, a seed or a form. Not `crypto.randomUUID`, which a page served over
 * plain HTTP does not have.
 * @returns {string}
 */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
