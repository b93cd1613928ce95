/** Takes a plan, and sends its progress and then what each set-up found. */
import { trial } from "./trial.js";

const REPORT_EVERY = 50; // milliseconds

/** @param {MessageEvent<import("../shapes.js").Plan>} message */
function run({ data: plan }) {
  let reported = performance.now();
  const findings = plan.setups.map((setup, finished) => {
    const steps = trial(setup, plan);
    let step = steps.next();
    for (; !step.done; step = steps.next()) {
      if (performance.now() - reported < REPORT_EVERY) continue;
      reported = performance.now();
      postMessage({ done: (finished + step.value) / plan.setups.length });
    }
    return step.value;
  });
  postMessage({ findings });
}

addEventListener("message", run);
