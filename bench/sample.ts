/** The statistics of a sample of measurements. */
export const mean = (all: number[]): number => all.reduce((sum, one) => sum + one, 0) / all.length;

/** Half the width of the mean's 95 % interval. */
export function marginOf(all: number[]): number {
  const middle = mean(all);
  return 1.96 * Math.sqrt(mean(all.map((one) => (one - middle) ** 2)) / (all.length - 1));
}
