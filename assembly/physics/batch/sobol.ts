/** Scrambles a point of the Sobol sequence in many ways at once. `src/kernel/sobol.ts` gives the points and the keys. */
import { STROKE_SIZE, UNIFORMS } from "./columns";

/** As in the host: the independent copies of the sequence, and the random words that each takes. */
const SCRAMBLES: i32 = 32;
const KEYS: i32 = 5;
const KEY_STRIDE: i32 = 4 * SCRAMBLES;
const LAST_DIGIT: f64 = 1.0 / 4294967296.0;

/** [fields of a stroke, KEYS, SCRAMBLES] Random words. */
export const SOBOL_KEYS = memory.data((STROKE_SIZE / 8) * KEYS * KEY_STRIDE, 16);

/** Writes one field of the first `SCRAMBLES` rows of `UNIFORMS`. `digits` has the coordinate's first binary digit lowest. */
export function scramblePoint(field: i32, digits: i32): void {
  for (let copy = 0; copy < SCRAMBLES; copy += 4) {
    const keys = SOBOL_KEYS + <usize>(field * KEYS * KEY_STRIDE + 4 * copy);
    const words = reverseBits(scramble(i32x4.splat(digits), keys));
    const at = UNIFORMS + <usize>(copy * STROKE_SIZE + 8 * field);
    storeTwo(at, words);
    storeTwo(at + 2 * STROKE_SIZE, v128.shuffle<i32>(words, words, 2, 3, 2, 3));
  }
}

/**
 * Owen's nested scramble, as a hash. Sums and products carry only upward, so each step flips a digit according to the
 * digits before it alone, which keeps the points stratified. The last sum makes each point exactly uniform.
 * @inline
 */
function scramble(digits: v128, keys: usize): v128 {
  let mixed = i32x4.add(digits, v128.load(keys));
  mixed = v128.xor(mixed, i32x4.mul(mixed, i32x4.shl(v128.load(keys, KEY_STRIDE), 1)));
  mixed = i32x4.mul(mixed, v128.or(v128.load(keys, 2 * KEY_STRIDE), i32x4.splat(1)));
  mixed = v128.xor(mixed, i32x4.mul(mixed, i32x4.shl(v128.load(keys, 3 * KEY_STRIDE), 1)));
  return i32x4.add(mixed, v128.load(keys, 4 * KEY_STRIDE));
}

/** Of each 32-bit lane: the bytes are reversed, and each half of a byte by a table. @inline */
function reverseBits(words: v128): v128 {
  const bytes = i8x16.shuffle(words, words, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
  const reversed = i8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
  const low = i8x16.swizzle(reversed, v128.and(bytes, i8x16.splat(15)));
  return v128.or(i32x4.shl(low, 4), i8x16.swizzle(reversed, i8x16.shr_u(bytes, 4)));
}

/** The two low lanes, as fractions strictly between 0 and 1, in two rows. @inline */
function storeTwo(at: usize, words: v128): void {
  const fractions = f64x2.mul(f64x2.add(f64x2.convert_low_i32x4_u(words), f64x2.splat(0.5)), f64x2.splat(LAST_DIGIT));
  v128.store64_lane(at, fractions, 0);
  v128.store64_lane(at, fractions, 1, STROKE_SIZE);
}
