/** Fair draws, method version 1, as docs/fairness.md gives it. The twin of games/engine/chance.py. */
// Not WebCrypto, which browsers keep from a page that came over plain HTTP.
import { hmac } from "../../vendor/noble-hashes/hmac.js";
import { sha256 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex, hexToBytes } from "../../vendor/noble-hashes/utils.js";

export const METHOD_VERSION = 1;

const WORD_BYTES = 4;
const WORD_VALUES = 2 ** 32;

/** @type {(secret: string) => string} */
export const commitmentTo = (secret) => bytesToHex(sha256(hexToBytes(secret)));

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
      const { value: word } = this.#words.next();
      if (word < limit) return word % bound;
    }
  }
}

/** @type {(secret: string, lines: string[]) => Generator<number, never>} */
function* words(secret, lines) {
  const mix = sha256(new TextEncoder().encode(lines.map((line) => `${line}\n`).join("")));
  const key = hexToBytes(secret);
  const message = new Uint8Array(mix.length + 8);
  message.set(mix);
  for (let number = 0n; ; number++) {
    new DataView(message.buffer).setBigUint64(mix.length, number);
    const block = new DataView(hmac(sha256, key, message).buffer);
    for (let at = 0; at < block.byteLength; at += WORD_BYTES) yield block.getUint32(at);
  }
}
