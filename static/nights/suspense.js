/** How long the show shuffles names before a raffle's winner, for which phones wait too. */
export const SUSPENSE = 1200;
