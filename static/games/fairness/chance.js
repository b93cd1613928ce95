/** Fair draws, method version 1, as docs/fairness.md gives it. The twin of games/engine/chance.py. */

export const METHOD_VERSION = 1;

const WORD_BYTES = 4;
const WORD_VALUES = 2 ** 32;

/** Browsers keep WebCrypto from pages that came over plain HTTP, except from `localhost`. */
export const hasWebCrypto = () => Boolean(crypto.subtle);

/** @type {(hex: string) => Uint8Array} */
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @type {(bytes: Uint8Array) => Promise<Uint8Array>} */
const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** @type {(secret: string) => Promise<string>} */
export async function commitmentTo(secret) {
  const digest = await sha256(fromHex(secret));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The stream of draws that a round's secret, id and seeds fix. */
export class Chance {
  #words;

  /** @param {{secret: string, round: string, seeds: string[]}} record */
  constructor({ secret, round, seeds }) {
    this.#words = words(secret, [round, ...seeds]);
  }

  /** @type {(bound: number) => Promise<number>} */
  async below(bound) {
    // Words past the last whole multiple of `bound` would favour the low numbers.
    const limit = WORD_VALUES - (WORD_VALUES % bound);
    for (;;) {
      const { value: word } = await this.#words.next();
      if (word < limit) return word % bound;
    }
  }
}

/** @type {(secret: string, lines: string[]) => AsyncGenerator<number, never>} */
async function* words(secret, lines) {
  const mix = await sha256(new TextEncoder().encode(lines.map((line) => `${line}\n`).join("")));
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", fromHex(secret), hmac, false, ["sign"]);
  const message = new Uint8Array(mix.length + 8);
  message.set(mix);
  for (let number = 0n; ; number++) {
    new DataView(message.buffer).setBigUint64(mix.length, number);
    const block = new DataView(await crypto.subtle.sign("HMAC", key, message));
    for (let at = 0; at < block.byteLength; at += WORD_BYTES) yield block.getUint32(at);
  }
}
