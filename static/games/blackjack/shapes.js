/**
 * The shapes of docs/blackjack.md. Amounts in them are still wire strings.
 *
 * @typedef {{cards: (string | null)[], total: number, soft: boolean, standing: string | null,
 *   stake?: string, outcome?: string, net?: string}} Hand
 * @typedef {{staked: string, insurance: {stake: string, net?: string} | null, hands: Hand[],
 *   net?: string}} Holding what a seat has on the table
 * @typedef {Holding & {seat: number, player: string}} Box
 * @typedef {{turn: number, seat: number, hand: number}} Question
 * @typedef {{type: string, seat: number | null, seconds: number} & Record<string, any>} Entry
 *
 * @typedef {object} Scene the round as far as the page has shown it
 * @property {Hand | null} croupier
 * @property {Box[]} boxes
 * @property {Question[]} asked
 * @property {Entry[]} account
 * @property {boolean} dealing whether cards are still on their way
 */
export {};
