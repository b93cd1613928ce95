/**
 * The time left as a clock shows it, 1:05:09 or 5:09. It reads 0:00 only once none is left.
 * @param {number} left in milliseconds
 */
export function inFigures(left) {
  const seconds = Math.max(0, Math.ceil(left / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const [first, ...rest] = [...(hours ? [hours] : []), minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}
