/** Asks the casino again and again while a page is in view, and at once when a phone wakes. */
import { onWaking } from "./waking.js";

/**
 * @template Answer
 * @param {number} every milliseconds from an answer to the next question
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => void} take is spared an answer that a later question has overtaken
 * @returns {() => Promise<void>} asks now
 */
export function poll(every, ask, take) {
  let [timer, latest] = [setTimeout(askNow, every), 0];
  async function askNow() {
    clearTimeout(timer);
    if (document.hidden) return;
    const asking = ++latest;
    const answer = await ask();
    if (asking !== latest) return;
    take(answer);
    timer = setTimeout(askNow, every);
  }
  onWaking(askNow);
  return askNow;
}
