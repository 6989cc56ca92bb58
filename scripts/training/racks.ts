/** The seed of a rack to learn from, far from those that anyone types. */
export const drawRack = (random: { next(): number }): number => 2 ** 50 + Math.floor(2 ** 40 * random.next());
