/** The sealed deal, method version 2. The twin of games/engine/sealing.py. */
import { sha256 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex } from "../../vendor/noble-hashes/utils.js";

export const SEALED_VERSION = 2;

/** @type {(text: string) => string} */
const digest = (text) => bytesToHex(sha256(new TextEncoder().encode(text)));

/** @type {(salt: string, card: string) => string} */
export const seal = (salt, card) => digest(salt + card);

/** @type {(seals: string[]) => string} */
export const commitmentToSeals = (seals) => digest(seals.join(""));
