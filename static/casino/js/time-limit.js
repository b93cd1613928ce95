/**
 * A signal that aborts a request after so many milliseconds: `AbortSignal.timeout`, for all.
 * @type {(milliseconds: number) => AbortSignal}
 */
export function timeLimit(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
