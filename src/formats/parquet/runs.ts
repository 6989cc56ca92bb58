/** Runs of equal values. Most balls do not move in most shots, so a column is encoded by its runs and not by its rows. */
import type { Column, FlatColumn, Heading } from "../column.ts";

export interface Runs<Values = Int32Array> {
  /** [runs] */
  values: Values;
  /** [runs + 1] The row at which each run starts, and then the number of rows. */
  starts: Int32Array;
}

export const rowsIn = ({ starts }: Runs<unknown>): number => starts[starts.length - 1];

/** A column whose runs are known, so that no value need be written out for each row. */
export type RunColumn = Heading &
  ({ type: "float64"; runs: Runs<Float64Array> } | { type: "text"; runs: Runs; labels: readonly string[] });

/** The same column with a value for each row. */
export function flattened<Other extends Column>(column: Other | RunColumn): Other | FlatColumn {
  if (!("runs" in column)) return column;
  const { runs, ...heading } = column;
  const rows = rowsIn(runs);
  const values = spread<Int32Array | Float64Array>(
    runs,
    column.type === "text" ? new Int32Array(rows) : new Float64Array(rows),
  );
  return { ...heading, values } as FlatColumn;
}

/** Gathers the runs of up to `rows` rows, from the rows at which the value may have changed. */
export class RunList {
  readonly #values: Float64Array;
  readonly #starts: Int32Array;
  #count = 0;

  constructor(rows: number) {
    this.#values = new Float64Array(rows);
    this.#starts = new Int32Array(rows + 1);
  }

  clear(): void {
    this.#count = 0;
  }

  add(row: number, value: number): void {
    if (this.#count > 0 && Object.is(value, this.#values[this.#count - 1])) return;
    this.#values[this.#count] = value;
    this.#starts[this.#count++] = row;
  }

  /** Views, which hold until the list is cleared. */
  runs(rows: number): Runs<Float64Array> {
    this.#starts[this.#count] = rows;
    return { values: this.#values.subarray(0, this.#count), starts: this.#starts.subarray(0, this.#count + 1) };
  }
}

/** Fresh memory costs more than filling it. */
let room = { starts: new Int32Array(1), words: new Int32Array() };

function roomFor(rows: number): typeof room {
  if (room.starts.length <= rows) room = { starts: new Int32Array(rows + 1), words: new Int32Array(2 * rows) };
  return room;
}

/** The result holds until runs are next found. */
export function runsOfIntegers(values: Int32Array): Runs {
  const { starts, words } = roomFor(values.length);
  let count = Math.min(1, values.length);
  starts[0] = 0;
  // No branch, since none could be predicted.
  for (let row = 1, last = values[0]; row < values.length; row++) {
    const change = values[row] ^ last;
    last ^= change;
    starts[count] = row;
    count += (change | (0 - change)) >>> 31;
  }
  starts[count] = values.length;
  for (let run = 0; run < count; run++) words[run] = values[starts[run]];
  return { values: words.subarray(0, count), starts: starts.subarray(0, count + 1) };
}

/** The same, by their bits, which keeps -0 apart from 0. */
export function runsOfDoubles(values: Float64Array): Runs<Float64Array> {
  const rows = values.length;
  const { starts, words } = roomFor(rows);
  const given = wordsOf(values);
  let count = Math.min(1, rows);
  starts[0] = 0;
  for (let row = 1, lastLow = given[0] | 0, lastHigh = given[1] | 0; row < rows; row++) {
    const low = given[2 * row];
    const high = given[2 * row + 1];
    const change = (low ^ lastLow) | (high ^ lastHigh);
    lastLow = low;
    lastHigh = high;
    starts[count] = row;
    count += (change | (0 - change)) >>> 31;
  }
  starts[count] = rows;
  if (count === rows) return { values, starts: starts.subarray(0, count + 1) };
  for (let run = 0; run < count; run++) {
    words[2 * run] = given[2 * starts[run]];
    words[2 * run + 1] = given[2 * starts[run] + 1];
  }
  return { values: new Float64Array(words.buffer, 0, count), starts: starts.subarray(0, count + 1) };
}

/** [values, 2] The low and high words of each. */
export function wordsOf(values: Float64Array): Int32Array {
  return new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
}

/** A value for each row. */
export function spread<Values extends Int32Array | Float64Array>(
  { values, starts }: Runs<Values>,
  into: Values,
): Values {
  for (let run = 0, row = 0; run < values.length; run++) {
    for (const value = values[run], end = starts[run + 1]; row < end; row++) into[row] = value;
  }
  return into;
}

/** Splits runs into those of the values that are not `missing`, which may be NaN, and runs of 1 for a value and 0 for none. */
export function withoutMissing<Values extends Int32Array | Float64Array>(
  runs: Runs<Values>,
  missing: number,
): { present: Runs<Values>; isPresent: Runs } {
  if (!runs.values.includes(missing)) {
    return { present: runs, isPresent: { values: Int32Array.of(1), starts: Int32Array.of(0, rowsIn(runs)) } };
  }
  const { length } = runs.values;
  const values = runs.values.slice();
  const [starts, flags, flagStarts] = [0, 1, 2].map(() => new Int32Array(length + 1));
  let kept = 0;
  let changes = 0;
  for (let run = 0; run < length; run++) {
    const value = values[run];
    const flag = value === missing || Number.isNaN(value) ? 0 : 1;
    if (changes === 0 || flag !== flags[changes - 1]) flags[changes++] = flag;
    flagStarts[changes] = runs.starts[run + 1];
    if (flag === 0) continue;
    values[kept++] = value;
    starts[kept] = starts[kept - 1] + runs.starts[run + 1] - runs.starts[run];
  }
  return {
    present: { values: values.subarray(0, kept) as Values, starts: starts.subarray(0, kept + 1) },
    isPresent: { values: flags.subarray(0, changes), starts: flagStarts.subarray(0, changes + 1) },
  };
}
