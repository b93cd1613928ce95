/**
 * Hold'em's shapes in docs/holdem.md, and what the page makes of them. From `Player` on, amounts
 * are in hundredths.
 *
 * @typedef {{category: string, ranks: string[], cards: string[]}} Holding
 * @typedef {{type: string, seconds: number} & Record<string, any>} Entry of a hand's account
 * @typedef {object} Place
 * @property {number} seat
 * @property {string} player
 * @property {string} brought
 * @property {boolean} away
 * @property {Holding} [holding]
 *
 * @typedef {object} Player someone dealt in, as far as the hand has been shown
 * @property {number} seat
 * @property {string} player
 * @property {number} brought
 * @property {number} stack
 * @property {number} bet
 * @property {number} won
 * @property {boolean} folded
 * @property {boolean} away
 * @property {boolean} hasButton
 * @property {Entry | null} last their latest blind or choice on this street
 * @property {string[] | null} shown
 *
 * @typedef {object} Award
 * @property {{player: string, amount: number}[]} takers
 * @property {Holding | null} holding none without a showdown
 * @property {string | null} kicker the rank that decided, if the hand's name does not say it
 * @property {string[]} cards the winning five, of each taker
 *
 * @typedef {{amount: number, seats: number[], award?: Award}} Pot
 * @typedef {Pot & {first: number, last: number}} Run of pots, by their numbers
 *
 * @typedef {object} Picture
 * @property {Player[]} players from the button's left
 * @property {string[]} board
 * @property {Pot[]} pots the main pot first
 * @property {boolean} isDealt
 *
 * @typedef {object} Question
 * @property {number} turn
 * @property {number} seat
 * @property {number} call
 * @property {Span | null} raise as a total for the street
 *
 * @typedef {{least: number, most: number}} Span
 *
 * @typedef {object} Sitter someone who has a seat, in the hand or not
 * @property {number} seat
 * @property {string} player
 * @property {number} stack
 * @property {string | null} sittingOut why
 * @property {boolean} leaving
 * @property {boolean} quiet
 *
 * @typedef {object} Moment
 * @property {Entry[]} told the account so far
 * @property {Question | null} asked
 * @property {boolean} isOver whether the result has been revealed
 * @property {Sitter[]} sitters
 * @property {Player} [you]
 * @property {Sitter} [yourSeat]
 *
 * @typedef {Picture & Moment} Scene all that a page may show just now
 */
export {};
