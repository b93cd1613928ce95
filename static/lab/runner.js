/** The page's end of the worker. One run at a time: a new one takes the place of the last. */

/**
 * @typedef {object} Listener
 * @property {(done: number) => void} progress
 * @property {(findings: import("./shapes.js").Finding[]) => void} finish
 * @property {() => void} fail
 */

/** @type {Listener | null} of the run that is going on */
let listener = null;
/** @type {Worker | null} It starts with the page, which then needs the network no more. */
let worker = hire();

function hire() {
  const hired = new Worker(new URL("trial/worker.js", import.meta.url), { type: "module" });
  hired.addEventListener("message", ({ data }) => {
    if (hired !== worker) return;
    if (!data.findings) return listener?.progress(data.done);
    const told = listener;
    listener = null;
    told?.finish(data.findings);
  });
  hired.addEventListener("error", () => {
    if (hired !== worker) return;
    const told = listener;
    dismiss();
    told?.fail();
  });
  return hired;
}

function dismiss() {
  worker?.terminate();
  [worker, listener] = [null, null];
}

/** A busy worker hears no message, so the only way to stop it is to end it. */
export function stop() {
  if (listener) dismiss();
}

/** @type {(plan: import("./shapes.js").Plan, newListener: Listener) => void} */
export function run(plan, newListener) {
  stop();
  worker ??= hire();
  listener = newListener;
  worker.postMessage(plan);
}
