/** A thread's share of a batch file: play some blocks of checked shots, and give their results in the file's format. */
import type { FlatColumn } from "../../formats/column.ts";
import type { RowGroup } from "../../formats/parquet/footer.ts";
import { flattened, type RunColumn } from "../../formats/parquet/runs.ts";
import type { Models } from "../../kernel/models.ts";
import type { Job } from "../../runners/runner.ts";
import type { Shots } from "../arrays/shots.ts";
import { csvLines, jsonLines, playTable, type TableTask } from "../arrays/table-jobs.ts";

export const FORMATS = ["csv", "jsonl", "parquet"] as const;
export type Format = (typeof FORMATS)[number];

/** What all the tasks of a file share. */
export interface Printing extends Omit<TableTask, "shots"> {
  format: Format;
}

export interface Printed {
  rows: number;
  piece: string | RowGroup;
}

export interface PrintTask {
  blocks: Shots[];
  printing: Printing;
}

export const printJob: Job<PrintTask, Printed> = {
  name: "printJob",
  run: ({ blocks, printing }, models) => print(blocks, printing, models),
  shared: "printing",
  transfer: buffersOf,
};

export function buffersOf({ piece }: Printed): ArrayBuffer[] {
  return typeof piece === "string" ? [] : [piece.bytes.buffer as ArrayBuffer];
}

/** `spare` carries the row group back, if it is large enough. */
export async function print(
  blocks: Shots[],
  { format, ...task }: Printing,
  models?: Models,
  spare?: ArrayBuffer,
): Promise<Printed> {
  const rows = blocks.reduce((sum, { count }) => sum + count, 0);
  const play = (shots: Shots): (FlatColumn | RunColumn)[] => playTable({ ...task, shots }, models);
  const playFlat = (shots: Shots): FlatColumn[] => play(shots).map(flattened);
  if (format !== "parquet") {
    const linesOf = format === "csv" ? csvLines : jsonLines;
    return { rows, piece: blocks.map((shots) => linesOf(playFlat(shots), shots.count)).join("") };
  }
  const { encodeRowGroup } = await import("../../formats/parquet/row-group.ts");
  const group = encodeRowGroup(blocks.length === 1 ? play(blocks[0]) : joined(blocks, rows, playFlat));
  const { length } = group.bytes;
  const bytes = new Uint8Array(
    spare && spare.byteLength >= length ? spare : new ArrayBuffer(length + (length >> 3)),
    0,
    length,
  );
  bytes.set(group.bytes);
  return { rows, piece: { ...group, bytes } };
}

function joined(blocks: Shots[], rows: number, play: (shots: Shots) => FlatColumn[]): FlatColumn[] {
  const whole: FlatColumn[] = [];
  let filled = 0;
  for (const shots of blocks) {
    for (const [index, column] of play(shots).entries()) {
      const Values = column.values.constructor as Float64ArrayConstructor;
      whole[index] ??= { ...column, values: new Values(rows) } as FlatColumn;
      whole[index].values.set(column.values, filled);
    }
    filled += shots.count;
  }
  return whole;
}
