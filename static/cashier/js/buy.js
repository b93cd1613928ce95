/** The purchase form: its quote, and buying without leaving the page. */
import { gettext } from "../../casino/js/i18n.js";
import { randomId } from "../../casino/js/ids.js";
import { fromTyped, fromWire, show } from "../../casino/js/money.js";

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
 * @returns {Promise<string | null>} why there was no purchase, or null if there was
 */
async function purchase(form) {
  try {
    const request = { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } };
    const response = await fetch(form.action, request);
    const answer = await response.json();
    form.elements.rate.value = answer.rate;
    form.querySelector("[data-purse]").textContent = show(fromWire(answer.purse));
    form.elements.key.value = randomId();
    return response.ok ? null : answer.message;
  } catch {
    // The key stays, so that trying again cannot buy twice.
    return gettext("The cashier did not answer. Try again: you will not be charged twice.");
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} onBought
 */
export function buyInPlace(form, onBought) {
  const button = form.querySelector("[type=submit]");
  const error = form.querySelector("[role=alert]");
  quoteAsTyped(form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    button.disabled = true;
    const refusal = await purchase(form);
    button.disabled = false;
    error.textContent = refusal;
    error.hidden = !refusal;
    showQuote(form);
    if (!refusal) onBought();
  });
}
