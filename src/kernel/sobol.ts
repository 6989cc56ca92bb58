/** Scrambled Sobol points, which spread a batch's errors more evenly than random ones. */
import { spareInstance } from "./instance.ts";
import { randomFor } from "./streams.ts";
import { STROKE_FIELDS, STROKE_SIZE, type Stroke } from "./world.ts";

/** Independent copies of the Sobol sequence, among which a batch's shots are dealt in turn. */
export const SCRAMBLES = 32;

const BITS = 32;
const KEYS = 5;

/**
 * Each field's primitive polynomial over GF(2), as bits, and its first direction numbers.
 * The best pair of dimensions goes to aim and speed, which decide most shots.
 */
const DIMENSIONS: Record<keyof Stroke, { polynomial: number; initial: number[] }> = {
  angleDeg: { polynomial: 0b1, initial: Array(BITS).fill(1) },
  speed: { polynomial: 0b11, initial: [1] },
  side: { polynomial: 0b111, initial: [1, 3] },
  height: { polynomial: 0b1011, initial: [1, 3, 1] },
  elevationDeg: { polynomial: 0b1101, initial: [1, 1, 1] },
};

// Coordinates are kept with their bits reversed, the first binary digit lowest, which is how the kernel scrambles them.
const DIRECTIONS = STROKE_FIELDS.map((field) => {
  const { polynomial, initial } = DIMENSIONS[field];
  const degree = initial.length;
  const directions = initial.map((number, bit) => number << (BITS - 1 - bit));
  for (let bit = degree; bit < BITS; bit++) {
    let direction = directions[bit - degree] >>> degree;
    for (let back = 1; back <= degree; back++) {
      if ((polynomial >> (degree - back)) & 1) direction ^= directions[bit - back];
    }
    directions.push(direction);
  }
  return Int32Array.from(directions, reverseBits);
});

/**
 * Writes the [count, STROKE_SIZE] numbers of the shots from `first` on. Shot i is point ⌊i/32⌋ of scramble i mod 32.
 * `fields` has a bit for each field of a stroke that is wanted. Default: all. The others' numbers mean nothing.
 */
export type SobolFill = (uniforms: Float64Array, first: number, count: number, fields?: number) => void;

export function createSobol(seed: number): SobolFill {
  const keys = new Int32Array(STROKE_SIZE * KEYS * SCRAMBLES);
  for (let drawn = 0; drawn < keys.length; drawn++) {
    const [field, copy] = [Math.floor(drawn / (KEYS * SCRAMBLES)), Math.floor(drawn / KEYS) % SCRAMBLES];
    keys[(field * KEYS + (drawn % KEYS)) * SCRAMBLES + copy] = randomFor("sobolKeys", seed, drawn) * 2 ** BITS;
  }
  const kernel = spareInstance();
  const rows = kernel.floats.subarray(kernel.indexOf("UNIFORMS"));
  return (uniforms, first, count, fields = ~0) => {
    new Int32Array(kernel.buffer).set(keys, kernel.constant("SOBOL_KEYS") / 4);
    for (let shot = 0; shot < count; ) {
      const point = Math.floor((first + shot) / SCRAMBLES);
      for (let field = 0; field < STROKE_SIZE; field++) {
        if (fields & (1 << field)) kernel.calls.scramblePoint(field, coordinate(DIRECTIONS[field], point));
      }
      const from = (first + shot) % SCRAMBLES;
      const to = Math.min(SCRAMBLES, from + count - shot);
      uniforms.set(rows.subarray(from * STROKE_SIZE, to * STROKE_SIZE), shot * STROKE_SIZE);
      shot += to - from;
    }
  };
}

function coordinate(directions: Int32Array, point: number): number {
  let digits = 0;
  for (let bit = 0, rest = point; rest !== 0; bit++, rest >>>= 1) if (rest & 1) digits ^= directions[bit];
  return digits;
}

function reverseBits(word: number): number {
  let reversed = 0;
  for (let bit = 0; bit < BITS; bit++) reversed = (reversed << 1) | ((word >>> bit) & 1);
  return reversed;
}
