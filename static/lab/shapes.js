/** The lab's data. Amounts are whole hundredths, and shares run from 0 to 1. */

/**
 * What the server offers, from `games/lab/offers.py`.
 * @typedef {{gain: number, per: number, chance: number}} Result  so many chips for so many staked
 * @typedef {object} Bet
 * @property {string} name
 * @property {string[]} alike  other names for it
 * @property {string} title
 * @property {Result[]} results  from the worst to the best
 * @property {{rounds: number, margin: number} | null} simulated
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} title
 * @property {string} note
 * @property {number} step
 * @property {number} min
 * @property {number} max
 * @property {Bet[]} bets
 * @typedef {{name: string, title: string, rules: Rules[]}} Game
 * @typedef {{game: string, rules: string | null, title: string, reason: string}} LeftOut
 * @typedef {{games: Game[], leftOut: LeftOut[]}} Offers
 */

/**
 * What the reader asks for.
 * @typedef {Record<string, string>} Fields  as typed, or as in the address
 * @typedef {{name: string, message: string}} Fault
 * @typedef {object} Setup
 * @property {Game} game
 * @property {Rules} rules
 * @property {Bet} bet
 * @property {number} bankroll
 * @property {number} stake
 * @property {number} min
 * @property {number} max
 * @property {number | null} goal
 * @property {string} way
 * @typedef {{seed: number, rounds: number, players: number, setups: Setup[]}} Plan
 */

/**
 * What a trial finds.
 * @typedef {object} Moment  everyone, after so many rounds
 * @property {number} round
 * @property {number} playing
 * @property {number} mean  this and the next four are fortunes
 * @property {number} expected
 * @property {number} low
 * @property {number} high
 * @property {number[]} some  of the first few players
 * @property {number} returned  this and the next four are returns on all that has been staked
 * @property {number} trueReturn
 * @property {number} lowReturn
 * @property {number} highReturn
 * @property {number[]} someReturns
 * @typedef {object} Crowd  each has a figure for every player
 * @property {Float64Array} fortunes
 * @property {Float64Array} staked
 * @property {Float64Array} expected  their stakes' worth, added up
 * @property {Uint32Array} rounds
 * @property {Uint8Array} states
 * @typedef {object} Finding
 * @property {Moment[]} course
 * @property {Moment} last  after the last round that anyone played
 * @property {Crowd} crowd
 * @property {number} ruined  this and the next two are shares of the players
 * @property {number} reached
 * @property {number} ahead
 * @property {number} loss  this and the next two are for each chip staked
 * @property {number} trueLoss
 * @property {number} margin  how far chance takes `loss` from `trueLoss`, 95 times in 100
 * @typedef {{setup: Setup, found: Finding}} Side
 */

export {};
