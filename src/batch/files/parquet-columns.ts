/** Reads a Parquet file's footer, and decodes columns of its row groups into numbers. The pool's threads do both. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import {
  type AsyncBuffer,
  type Compressors,
  type DecodedArray,
  type FileMetaData,
  parquetMetadataAsync,
  parquetScan,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { InputError } from "../../input/error.ts";
import { quote } from "../../input/wording.ts";
import { type DecodeClock, damaged, timed } from "./decode-watch.ts";

/** A row group in the file, whose first row is numbered `first`. */
export interface StoredGroup {
  first: number;
  count: number;
  /** The metadata of a file that held only this group's input columns. It is serialised, so it is cheap to pass on. */
  metadata: string;
}

export const rowName = (row: number): string => `row ${row} (counting from 0)`;

/** zlib's gzip and Brotli are the faster. A page of nulls may hold no bytes at all, which is no stream of any codec. */
const CODECS: Compressors = {
  ...compressors,
  GZIP: (bytes, size) => gunzipSync(bytes, { maxOutputLength: size }),
  BROTLI: (bytes, size) => brotliDecompressSync(bytes, { maxOutputLength: size }),
};
const COMPRESSORS: Compressors = Object.fromEntries(
  Object.entries(CODECS).map(([codec, unpack]) => [
    codec,
    (bytes: Uint8Array, size: number) => (size === 0 ? new Uint8Array(0) : unpack(bytes, size)),
  ]),
);

/** `choose` picks the input columns from the names of all. */
export async function readFooter(
  path: string,
  choose: (columns: string[]) => string[],
): Promise<{ columns: string[]; groups: StoredGroup[]; writer?: string }> {
  const footer = await blamingFile(() => withFile(path, parquetMetadataAsync));
  const { element: root, children } = await blamingFile(() => parquetSchema(footer));
  const columns = children.map(({ element }) => element.name ?? "");
  const inputs = new Set(choose(columns));
  const elementsOf = (tree: SchemaTree): SchemaElement[] => [tree.element, ...tree.children.flatMap(elementsOf)];
  const kept = children.filter(({ element }) => inputs.has(element.name));
  const schema = [{ ...root, num_children: kept.length }, ...kept.flatMap(elementsOf)];
  let next = 0;
  const groups = await blamingFile(() =>
    footer.row_groups.map((group) => {
      const { num_rows } = group;
      const [first, count] = [next, Number(num_rows)];
      if (!(Number.isSafeInteger(count) && count >= 0)) throw new Error(`a row group has ${count} rows`);
      next += count;
      const chunks = group.columns.filter((chunk) => inputs.has(chunk.meta_data?.path_in_schema[0] ?? ""));
      const row_groups = [{ ...group, columns: chunks }];
      const metadata: FileMetaData = { version: footer.version, schema, num_rows, row_groups, metadata_length: 0 };
      return { first, count, metadata: serialize(metadata).toString("latin1") };
    }),
  );
  return { columns, groups, writer: footer.created_by };
}

/** Fills `into`, which has an array as long as the group for each of `columns`. Nulls become NaN. */
export function decodeColumns(
  path: string,
  group: StoredGroup,
  columns: string[],
  into: Float64Array[],
  clock: DecodeClock,
): Promise<void> {
  const { first, count } = group;
  const metadata: FileMetaData = deserialize(Buffer.from(group.metadata, "latin1"));
  const doubles = new Set(metadata.schema.filter(({ type }) => type === "DOUBLE").map(({ name }) => name));
  return blamingFile(() =>
    withFile(path, async (file) => {
      const scan = await parquetScan({ file, metadata, columns, compressors: COMPRESSORS });
      for (const [index, column] of columns.entries()) {
        const cells = await timed(clock, count, () => scan.readColumn({ column, rowStart: 0, rowEnd: count }));
        if (cells.length !== count) throw new Error(`column ${quote(column)} has ${cells.length} of ${count} rows`);
        const row = copyNumbers(cells, into[index], doubles.has(column));
        if (row < count) {
          throw new InputError(
            `${rowName(first + row)}, column ${quote(column)}: ${quote(cells[row])} is not a number.`,
          );
        }
      }
    }),
  );
}

/**
 * A range outside the file gives no bytes, which then fail to decode. Throwing would be an unhandled rejection,
 * because hyparquet reads ahead.
 */
async function withFile<Result>(path: string, work: (file: AsyncBuffer) => Promise<Result>): Promise<Result> {
  const descriptor = openSync(path, "r");
  const byteLength = fstatSync(descriptor).size;
  let isOpen = true;
  const slice = (start: number, end = byteLength): ArrayBuffer => {
    if (!(isOpen && start >= 0 && start <= end && end <= byteLength)) return new ArrayBuffer(0);
    const bytes = new Uint8Array(end - start);
    return readSync(descriptor, bytes, 0, bytes.length, start) === bytes.length ? bytes.buffer : new ArrayBuffer(0);
  };
  try {
    return await work({ byteLength, slice });
  } finally {
    isOpen = false;
    closeSync(descriptor);
  }
}

/** Returns how many it copied, which is fewer than all if a cell is no number. */
function copyNumbers(cells: DecodedArray, into: Float64Array, areDoubles: boolean): number {
  // A dictionary is decoded into a plain array, which `set` copies many times as fast as a loop. It would take null for 0.
  const isPlain = areDoubles && Array.isArray(cells) && typeof cells[0] === "number" && !cells.includes(null);
  if (isPlain || cells instanceof Float64Array || cells instanceof Float32Array) {
    into.set(cells as ArrayLike<number>);
    return cells.length;
  }
  for (let row = 0; row < cells.length; row++) {
    const cell: unknown = cells[row] ?? Number.NaN;
    if (typeof cell === "number") into[row] = cell;
    else if (typeof cell === "bigint") into[row] = Number(cell);
    else return row;
  }
  return cells.length;
}

async function blamingFile<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    throw cause instanceof InputError ? cause : damaged(cause as Error);
  }
}
