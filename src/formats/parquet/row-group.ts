/** Encodes a table as one row group. Any thread can do so, because its bytes do not depend on their place in the file. */
import { type Column, type FlatColumn, NO_TEXT, rowCount } from "../column.ts";
import {
  type EncodedValues,
  encodeBooleans,
  encodeDoubles,
  encodeIntegers,
  encodePlain,
  encodeText,
} from "./encoding.ts";
import { CHUNK, CHUNK_SIZE, isNullable, type RowGroup } from "./footer.ts";
import { bitsFor, ENCODINGS, packRuns, writePage } from "./page.ts";
import { type RunColumn, type Runs, rowsIn, runsOfDoubles, runsOfIntegers, spread, withoutMissing } from "./runs.ts";
import { Thrift } from "./thrift.ts";

/** Columns of equal length. */
export type StoredTable = readonly (Column | RunColumn)[];

export const rowsOfTable = ([first]: StoredTable): number => ("runs" in first ? rowsIn(first.runs) : rowCount(first));

/** A column's values, and where they belong: in which row, and which of them are null. */
interface Chunk extends EncodedValues {
  /** Values, nulls and empty lists. */
  entries: number;
  nulls: number;
  repetition: Uint8Array;
  definition: Uint8Array;
}

const NO_BYTES = new Uint8Array(0);

/** Its memory serves every group of this thread. */
const pages = new Thrift();

/** With `nulls`, a NaN in a float64 or int64 column is written as null. The next call overwrites the group's bytes. */
export function encodeRowGroup(table: StoredTable, nulls = false): RowGroup {
  const rows = rowsOfTable(table);
  const chunks: number[] = [];
  const write = ({ encoding, body, dictionary, entries, nulls, repetition, definition }: Chunk): void => {
    if (dictionary) writePage(pages, "dictionary", [dictionary.size, ENCODINGS.PLAIN], [dictionary.body]);
    const at = chunks.push(...new Array(CHUNK_SIZE).fill(0)) - CHUNK_SIZE;
    chunks[at + CHUNK.encoding] = ENCODINGS[encoding];
    chunks[at + CHUNK.entries] = entries;
    chunks[at + CHUNK.dataStart] = pages.length;
    const details = [entries, nulls, rows, ENCODINGS[encoding], definition.length, repetition.length];
    writePage(pages, "data", details, [repetition, definition, body]);
    chunks[at + CHUNK.end] = pages.length;
  };
  pages.length = 0;
  for (const column of table) {
    if (column.type !== "list") write(flatChunk(column, rows, isNullable(column, nulls)));
    else for (const field of column.fields) write(listChunk(field, column.lengths));
  }
  return { rows, chunks: Float64Array.from(chunks), bytes: pages.written() };
}

function flatChunk(column: FlatColumn | RunColumn, entries: number, isNullable: boolean): Chunk {
  const { count, isPresent, encoded } = valuesOf(column, isNullable);
  const definition = isPresent ? packRuns(isPresent, 1) : NO_BYTES;
  // A column of nulls has no values, and only this encoding can say so in every reader.
  const { encoding, body, dictionary } = count === 0 ? encodePlain(NO_BYTES) : encoded;
  return { encoding, body, dictionary, entries, nulls: entries - count, repetition: NO_BYTES, definition };
}

/** Those that are not null, of which there are `count`. */
function valuesOf(
  column: FlatColumn | RunColumn,
  isNullable: boolean,
): { count: number; isPresent?: Runs; encoded: EncodedValues } {
  switch (column.type) {
    case "text": {
      const { present, isPresent } = withoutMissing(
        "runs" in column ? column.runs : runsOfIntegers(column.values),
        NO_TEXT,
      );
      return { count: rowsIn(present), isPresent, encoded: encodeText(present, column.labels) };
    }
    case "float64":
    case "int64": {
      const runs = "runs" in column ? column.runs : runsOfDoubles(column.values);
      const { present, isPresent } = isNullable ? withoutMissing(runs, Number.NaN) : { present: runs };
      const count = rowsIn(present);
      if (column.type === "float64") return { count, isPresent, encoded: encodeDoubles(present) };
      const values = present === runs ? column.values : spread(present, new Float64Array(count));
      return { count, isPresent, encoded: encodeIntegers(values) };
    }
    case "int32":
      return { count: column.values.length, encoded: encodeIntegers(column.values) };
    case "float32":
      return { count: column.values.length, encoded: encodePlain(column.values) };
    case "boolean":
      return { count: column.values.length, encoded: encodeBooleans(column.values) };
  }
}

/** Repetition is 0 at the start of a row. Definition is 0 for an empty list, 1 for a record, and 2 for text in it. */
function listChunk(field: FlatColumn, lengths: Int32Array): Chunk {
  const entries = lengths.reduce((sum, length) => sum + Math.max(1, length), 0);
  const present = field.type === "text" ? 2 : 1;
  const repeats = new Int32Array(entries).fill(1);
  const depths = new Int32Array(entries);
  let [entry, record] = [0, 0];
  for (const length of lengths) {
    repeats[entry] = 0;
    if (length === 0) entry++;
    for (let i = 0; i < length; i++, record++) {
      depths[entry++] = field.type === "text" && field.values[record] === NO_TEXT ? 1 : present;
    }
  }
  const repetition = packRuns(runsOfIntegers(repeats), 1);
  const definition = packRuns(runsOfIntegers(depths), bitsFor(present));
  const { count, encoded } = valuesOf(field, false);
  return { ...encoded, entries, nulls: entries - count, repetition, definition };
}
