/** Tables as datasets and batch files hold them: one typed array a column. */

/** The code of a null in a text column. */
export const NO_TEXT = -1;

export interface Heading {
  name: string;
  unit?: string;
  description: string;
}

/** A missing number is NaN, never null. An int64 is held as a whole number up to 2^53. */
export type FlatValues =
  | { type: "float64"; values: Float64Array }
  | { type: "float32"; values: Float32Array }
  | { type: "int64"; values: Float64Array }
  | { type: "int32"; values: Int32Array }
  | { type: "boolean"; values: Uint8Array }
  | { type: "text" /** Indexes into `labels`, or `NO_TEXT`. */; values: Int32Array; labels: readonly string[] };

export type FlatColumn = Heading & FlatValues;

/** A list of records in each row. */
export interface ListColumn extends Heading {
  type: "list";
  /** [rows] How many records each row has. */
  lengths: Int32Array;
  /** Each holds the records of all rows, end to end. */
  fields: FlatColumn[];
}

/** A list whose one field has this name holds plain values, and not records. */
export const ELEMENT = "element";

export const isPlainList = ({ fields }: ListColumn): boolean => fields.length === 1 && fields[0].name === ELEMENT;

export type Column = FlatColumn | ListColumn;

/** Columns of equal length. */
export type Table = readonly Column[];

export type Cell = number | boolean | string | null;

export function rowCount(column: Column): number {
  return column.type === "list" ? column.lengths.length : column.values.length;
}

export function cellAt(column: FlatColumn, row: number): Cell {
  const value = column.values[row];
  if (column.type === "text") return value === NO_TEXT ? null : column.labels[value];
  return column.type === "boolean" ? value !== 0 : value;
}

/** Rows that are transposed at a time, so that they stay in the L1 cache. */
const TILE_ROWS = 32;

/** The columns of the first `count` rows of a row-major matrix, as views of `into`. */
export function columnsOf(
  matrix: Float64Array,
  count: number,
  width: number,
  into: Float64Array = new Float64Array(count * width),
): Float64Array[] {
  for (let first = 0; first < count; first += TILE_ROWS) {
    const end = Math.min(count, first + TILE_ROWS);
    for (let column = 0; column < width; column++) {
      const last = column * count + end;
      for (let to = column * count + first, from = first * width + column; to < last; to++, from += width) {
        into[to] = matrix[from];
      }
    }
  }
  return Array.from({ length: width }, (_, column) => into.subarray(column * count, (column + 1) * count));
}

/** The inverse of `columnsOf`. A number stands for a column that has it in every row. */
export function matrixOf(columns: (Float64Array | number)[], count: number, into: Float64Array): Float64Array {
  const width = columns.length;
  for (let first = 0; first < count; first += TILE_ROWS) {
    const end = Math.min(count, first + TILE_ROWS);
    for (let column = 0; column < width; column++) {
      const values = columns[column];
      if (typeof values === "number") for (let row = first; row < end; row++) into[row * width + column] = values;
      else for (let row = first; row < end; row++) into[row * width + column] = values[row];
    }
  }
  return into;
}
