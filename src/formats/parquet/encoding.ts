/**
 * Turns one column's values into the body of a Parquet page. Each result holds until the next is made.
 *
 * A general writer such as hyparquet-writer takes values of any type one at a time, which costs more than simulating
 * them (`bench/dataset.ts` measures both). Typed arrays need no such care: they are copied whole, or matched by their bits.
 */
import { Bytes, bytesOf } from "./bytes.ts";
import { bitsFor, type ENCODINGS, MOST_BITS, packBits, packRuns } from "./page.ts";
import { type Runs, rowsIn, spread, wordsOf } from "./runs.ts";

export interface EncodedValues {
  encoding: keyof typeof ENCODINGS;
  body: Uint8Array;
  dictionary?: { size: number; body: Uint8Array };
}

const body = new Bytes();

export function encodePlain(values: ArrayBufferView): EncodedValues {
  return { encoding: "PLAIN", body: bytesOf(values) };
}

export function encodeBooleans(values: Uint8Array): EncodedValues {
  const bits = new Uint8Array(Math.ceil(values.length / 8));
  for (let i = 0; i < values.length; i++) bits[i >> 3] |= ((0 - values[i]) >>> 31) << (i & 7);
  return encodePlain(bits);
}

/** `codes` are indexes into `labels`. */
export function encodeText(codes: Runs, labels: readonly string[]): EncodedValues {
  const dictionary = Buffer.allocUnsafe(labels.reduce((sum, label) => sum + 4 + Buffer.byteLength(label), 0));
  let at = 0;
  for (const label of labels) {
    const size = dictionary.write(label, at + 4);
    at = dictionary.writeUInt32LE(size, at) + size;
  }
  return withDictionary(codes, labels.length, dictionary);
}

/** Differences in a block, which is one miniblock: all its differences have the same width. */
const BLOCK = 128;
const LARGEST_DIFFERENCE = 1 << (MOST_BITS - 1);
const differences = new Int32Array(BLOCK);
const EACH_ALONE = Int32Array.from({ length: BLOCK + 1 }, (_, row) => row);

/** By their differences, unless those vary too widely. A `Float64Array` is written as int64. */
export function encodeIntegers(values: Int32Array | Float64Array): EncodedValues {
  body.length = 0;
  for (const size of [BLOCK, 1, values.length]) body.varint(size);
  body.zigzag(values[0] ?? 0);
  for (let first = 1; first < values.length; first += BLOCK) {
    const count = Math.min(BLOCK, values.length - first);
    let least = LARGEST_DIFFERENCE;
    let most = -LARGEST_DIFFERENCE;
    for (let i = 0; i < count; i++) {
      const difference = values[first + i] - values[first + i - 1];
      if (!(difference < LARGEST_DIFFERENCE && difference > -LARGEST_DIFFERENCE)) {
        return encodePlain(values instanceof Int32Array ? values : BigInt64Array.from(values, BigInt));
      }
      differences[i] = difference;
      least = Math.min(least, difference | 0);
      most = Math.max(most, difference | 0);
    }
    const bits = 32 - Math.clz32(most - least);
    body.zigzag(least);
    body.byte(bits);
    for (let i = 0; i < count; i++) differences[i] -= least;
    const block = count === BLOCK ? differences : differences.subarray(0, count);
    if (bits > 0) packBits(body, { values: block, starts: EACH_ALONE }, bits, BLOCK / 8);
  }
  return { encoding: "DELTA_BINARY_PACKED", body: body.written() };
}

/** With a larger share of distinct values, a dictionary and its indexes are no smaller than the values. */
const MOST_DISTINCT = 0.7;
const LARGEST_DICTIONARY = 2 ** 20;
/** A column whose first so many rows all differ is taken to have no repeats. */
const TRIAL_ROWS = 1024;

/** With a dictionary, if that is smaller. */
export function encodeDoubles(runs: Runs<Float64Array>): EncodedValues {
  const { values, starts } = runs;
  const [count, rows] = [values.length, rowsIn(runs)];
  const words = wordsOf(values);
  const limit = Math.min(MOST_DISTINCT * rows, LARGEST_DICTIONARY);
  const { slots, distinct, indexes } = scratchFor(count);
  const mask = slots.length - 1;
  const shift = Math.clz32(mask);
  let size = 0;
  for (let run = 0; run < count; run++) {
    const low = words[2 * run];
    const high = words[2 * run + 1];
    // Open addressing. A slot holds an index plus one, so that 0 is free.
    let slot = Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> shift;
    let index = slots[slot] - 1;
    while (index >= 0 && (low !== distinct[2 * index] || high !== distinct[2 * index + 1])) {
      slot = (slot + 1) & mask;
      index = slots[slot] - 1;
    }
    if (index < 0) {
      if (size >= limit || (size === TRIAL_ROWS && starts[run] === size)) {
        return encodePlain(count === rows ? values : spread(runs, new Float64Array(rows)));
      }
      index = size++;
      slots[slot] = size;
      distinct[2 * index] = low;
      distinct[2 * index + 1] = high;
    }
    indexes[run] = index;
  }
  return withDictionary({ values: indexes.subarray(0, count), starts }, size, bytesOf(distinct.subarray(0, 2 * size)));
}

interface Scratch {
  slots: Int32Array;
  /** [size, 2] The low and high words of each distinct value. */
  distinct: Int32Array;
  indexes: Int32Array;
}

let scratch: Scratch = { slots: new Int32Array(), distinct: new Int32Array(), indexes: new Int32Array() };

function scratchFor(count: number): Scratch {
  const slots = 2 << bitsFor(Math.min(count, LARGEST_DICTIONARY));
  if (scratch.indexes.length < count || scratch.slots.length < slots) {
    scratch = {
      slots: new Int32Array(slots),
      distinct: new Int32Array(slots),
      indexes: new Int32Array(Math.max(slots, count)),
    };
  }
  return { ...scratch, slots: scratch.slots.subarray(0, slots).fill(0) };
}

function withDictionary(indexes: Runs, size: number, dictionary: Uint8Array): EncodedValues {
  const bits = bitsFor(size - 1);
  body.length = 0;
  body.byte(bits);
  return { encoding: "RLE_DICTIONARY", body: packRuns(indexes, bits, body), dictionary: { size, body: dictionary } };
}
