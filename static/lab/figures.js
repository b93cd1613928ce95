/** Numbers in the reader's language. */
import { show, showSigned } from "../casino/js/money.js";

/** @type {(options: Intl.NumberFormatOptions) => (figure: number) => string} */
function format(options) {
  const { lang } = document.documentElement;
  const shown = new Intl.NumberFormat(lang, { useGrouping: "always", ...options });
  return (figure) => {
    const text = shown.format(figure);
    return text.replace("-", /[1-9]/.test(text) ? "−" : "");
  };
}

export const whole = format({ maximumFractionDigits: 0 });
export const upToTwoPlaces = format({ maximumFractionDigits: 2 });
export const twoPlaces = format({ minimumFractionDigits: 2, maximumFractionDigits: 2 });
export const fourPlaces = format({ minimumFractionDigits: 4, maximumFractionDigits: 4 });
export const compact = format({ notation: "compact", maximumSignificantDigits: 4 });
/** Fine enough that one player of the most allowed is never 0%. */
export const share = format({ style: "percent", maximumFractionDigits: 2 });
export const percent = format({
  style: "percent",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});
export const chance = format({ style: "percent", maximumSignificantDigits: 4 });

/** @type {(hundredths: number) => string} */
export const chips = (hundredths) => show(Math.round(hundredths) || 0);
/** @type {(hundredths: number) => string} */
export const signedChips = (hundredths) => showSigned(Math.round(hundredths) || 0);

/** @type {(text: string) => string} an amount from an address, with the reader's decimal sign */
export const asTyped = (text) => text.replace(/^(\d+)\.(\d\d?)$/, `$1${twoPlaces(0)[1]}$2`);
