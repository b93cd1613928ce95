/**
 * The shapes of docs/socket.md that every game shares. Amounts in them are still wire strings.
 *
 * @typedef {{type: string} & Record<string, any>} Message
 * @typedef {Message & {id: string}} Command
 * @typedef {{rules: string, min_stake: string, max_stake: string} & Record<string, any>} Settings
 * @typedef {{deadline: number, seconds: number}} Clock
 * @typedef {{player: string, ready: boolean, quiet: boolean, seat?: number | null}} Seat
 * @typedef {{turn: number, player: string, legal: string[]}} Turn
 * @typedef {{line: number, player: string, text?: string, reaction?: string}} Line of chat
 * @typedef {{count: number, ready: number, players: Seat[]}} Seats
 * @typedef {{id: string, stake: string, net?: string} & Record<string, any>} Bet
 * @typedef {{seated: boolean, ready: boolean, staked: string, bets: Bet[], returned?: string,
 *   net?: string} & Record<string, any>} You
 * @typedef {{round: string, reveal_at: number, staked: string, net: string, bets: Bet[],
 *   timed_out?: boolean, void?: boolean, reason?: string | null} & Record<string, any>} Last
 * @typedef {{round: string, settled_at: number, reveal_at: number,
 *   winners: {player: string, net: string}[]} & Record<string, any>} Result
 */
export {};
