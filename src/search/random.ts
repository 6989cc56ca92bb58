/** The search's own random numbers. They share no stream with the noise of an analysis or a game. */
import type { Delivery } from "../geometry/aim.ts";
import { cosDeg, exp, gaussian, log, sinDeg } from "../kernel/math.ts";
import { randomIn, STREAMS } from "../kernel/streams.ts";
import { STROKE_SIZE } from "../kernel/world.ts";
import { PARAMS } from "./params.ts";

export class Random {
  readonly #seed: number;
  #index = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** Strictly between 0 and 1. */
  next(): number {
    return randomIn(STREAMS.search, this.#seed, this.#index++);
  }

  between(min: number, max: number): number {
    return min + (max - min) * this.next();
  }

  /** Every doubling from `min` to `max` is equally likely. */
  logBetween(min: number, max: number): number {
    return min * exp(log(max / min) * this.next());
  }

  normal(): number {
    return gaussian(this.next());
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(items.length * this.next())];
  }

  /** [count, STROKE_SIZE] Independent errors, as a binomial interval needs. */
  independent(count: number): Float64Array {
    return new Float64Array(count * STROKE_SIZE).map(() => this.next());
  }

  /** [count, STROKE_SIZE] A Latin hypercube: each error takes one value from each of `count` equally likely bands. */
  latinHypercube(count: number): Float64Array {
    const points = new Float64Array(count * STROKE_SIZE);
    for (let field = 0; field < STROKE_SIZE; field++) {
      for (let band = 0; band < count; band++) {
        const row = Math.floor((band + 1) * this.next());
        points[band * STROKE_SIZE + field] = points[row * STROKE_SIZE + field];
        points[row * STROKE_SIZE + field] = (band + this.between(0.001, 0.999)) / count;
      }
    }
    return points;
  }
}

/** A speed between two, in m/s, and a place for the tip. */
export function randomDelivery(random: Random, slowest: number, fastest: number): Delivery {
  const { maxTipOffset } = PARAMS.limits;
  const speed = random.logBetween(Math.min(slowest, fastest / 2), fastest);
  // English costs accuracy, so a third of the guesses go without.
  if (random.next() < 1 / 3) return { speed, side: 0, height: random.between(-maxTipOffset, maxTipOffset) };
  const offset = maxTipOffset * Math.sqrt(random.next());
  const clock = random.between(0, 360);
  return { speed, side: offset * cosDeg(clock), height: offset * sinDeg(clock) };
}
