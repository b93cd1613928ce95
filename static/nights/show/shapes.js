/**
 * The `show` message, as docs/socket.md has it.
 * @typedef {{place: number, player: string, score: string}} Ranked
 * @typedef {{number: number, player: string, staked: string, net: string}} BigWin
 * @typedef {{slug: string, in_play: boolean}} Felt
 * @typedef {{place: number, nicknames: string[], score: string, prize: string, shown_at: number}} Award
 *
 * @typedef {object} Tombola
 * @property {{player: string, tickets: number}[]} entries
 * @property {number} tickets
 * @property {string | null} seed
 * @property {string[]} prizes
 * @property {string[]} drawn
 * @property {boolean} done
 *
 * @typedef {{ended_at: number, awards: Award[], tombola: Tombola | null, donations: string}} Finale
 *
 * @typedef {object} Programme
 * @property {string} edition
 * @property {string} stage
 * @property {"net" | "chips"} rank_by
 * @property {number | null} opens_at
 * @property {number | null} ends_at
 * @property {string} announcement
 * @property {number} guests
 * @property {Ranked[]} ranking
 * @property {BigWin[]} big_wins
 * @property {Felt[]} felts
 * @property {Finale | null} finale
 */

export {};
