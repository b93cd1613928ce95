/** The purchase form: its quote, and buying without leaving the page. */
import { gettext } from "../../casino/js/i18n.js";
import { randomId } from "../../casino/js/ids.js";
import { fromTyped, fromWire, show } from "../../casino/js/money.js";
import { timeLimit } from "../../casino/js/time-limit.js";

const PATIENCE = 10_000;

/** @param {HTMLFormElement} form */
function showQuote(form) {
  const money = fromTyped(form.elements.amount.value);
  const rate = fromWire(form.elements.rate.value);
  const chips = Number((BigInt(money ?? 0) * BigInt(100_00 - rate)) / 100_00n);
  form.querySelector("[data-rate]").textContent = show(rate);
  form.querySelector("[data-commission]").textContent = money ? show(money - chips) : "–";
  form.querySelector("[data-bought]").textContent = money ? show(chips) : "–";
}

/**
 * Show the commission and the chips for whatever amount is typed or picked.
 * @param {HTMLFormElement} form
 */
export function quoteAsTyped(form) {
  form.addEventListener("input", () => showQuote(form));
  for (const preset of form.querySelectorAll(".presets button")) {
    preset.addEventListener("click", () => {
      form.elements.amount.value = preset.value;
      showQuote(form);
    });
  }
  showQuote(form);
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<{isBought: boolean, message: string}>}
 */
async function purchase(form) {
  try {
    const response = await fetch(form.action, {
      method: "POST",
      body: new FormData(form),
      headers: { Accept: "application/json" },
      signal: timeLimit(PATIENCE),
    });
    const answer = await response.json();
    form.elements.rate.value = answer.rate;
    form.querySelector("[data-purse]").textContent = show(fromWire(answer.purse));
    form.elements.key.value = randomId();
    return { isBought: response.ok, message: answer.message };
  } catch {
    // The key stays, so that trying again cannot buy twice.
    const message = gettext("The cashier did not answer. Try again: you will not be charged twice.");
    return { isBought: false, message };
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {(message: string) => void} onBought gets the cashier's own words
 */
export function buyInPlace(form, onBought) {
  const button = form.querySelector("[type=submit]");
  const error = form.querySelector("[role=alert]");
  quoteAsTyped(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    const { isBought, message } = await purchase(form);
    button.removeAttribute("aria-busy");
    error.textContent = isBought ? "" : message;
    error.hidden = isBought;
    showQuote(form);
    if (isBought) onBought(message);
  });
}
