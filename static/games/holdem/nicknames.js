/** Nicknames where there is no room for all of one. No page. */

export const LONGEST_NAME = 30;
/** So many letters are seen of any name, on the narrowest plate. */
const ALWAYS_SEEN = 6;
const OPENING = 3;

/** @type {(name: string) => string[]} */
const lettersOf = (name) => name.match(/\P{M}\p{M}*/gu) ?? [];

/** @type {(name: string, most: number) => string} */
export function cutName(name, most) {
  const letters = lettersOf(name);
  return letters.length <= most ? name : `${letters.slice(0, most).join("").trimEnd()}…`;
}

/**
 * Without the long beginning that it shares with another at the table: "Mar…Carmen".
 * @type {(name: string, company: {player: string}[]) => string}
 */
export function toldApart(name, company) {
  const letters = lettersOf(name);
  const partings = company.map(({ player }) => {
    const others = lettersOf(player);
    return letters.findIndex((letter, at) => letter !== others[at]);
  });
  const parting = Math.max(...partings);
  if (parting < ALWAYS_SEEN || letters.length <= ALWAYS_SEEN + OPENING) return name;
  const word = letters.lastIndexOf(" ", parting) + 1;
  const rest = letters.slice(parting - word < OPENING ? word : parting);
  return `${letters.slice(0, OPENING).join("")}…${rest.join("")}`;
}
