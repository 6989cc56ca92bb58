/** What threads do with a Parquet file of shots. Each reads, checks, plays and prints its own rows. */
import { InputError } from "../../input/error.ts";
import { chunks } from "../../runners/chunks.ts";
import type { Job } from "../../runners/runner.ts";
import type { Scene } from "../../scene/scene.ts";
import { InputNames } from "../arrays/input-names.ts";
import { RowForm } from "../arrays/row-form.ts";
import type { DecodeClock } from "./decode-watch.ts";
import type { StoredGroup } from "./parquet-columns.ts";
import { buffersOf, type Printed, type Printing, print } from "./print-job.ts";

/** The calling thread loads this file only to name the jobs, and starts sooner without the decoder. */
const decoder = () => import("./parquet-columns.ts");

/** What is wrong with the file. It is a result, so that the first in the file is reported, whichever is found first. */
export interface Refusal {
  refusal: string;
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof InputError) return { refusal: error.message };
  throw error;
}

interface Footer {
  /** The names of the columns that are inputs, and of those others that are worth a note. */
  inputs: string[];
  ignored: string[];
  groups: StoredGroup[];
}

export const footerJob: Job<{ path: string; scene: Scene }, Footer | Refusal> = {
  name: "footerJob",
  run: ({ path, scene }) => footerOf(path, scene).catch(refusalOf),
};

async function footerOf(path: string, scene: Scene): Promise<Footer> {
  const formOf = (columns: string[]): RowForm => new RowForm(scene, new InputNames(scene.ids), columns);
  const inputsOf = (columns: string[]): string[] => formOf(columns).fields.map(({ name }) => name);
  const { readFooter } = await decoder();
  const { columns, groups, writer } = await readFooter(path, inputsOf);
  const inputs = inputsOf(columns);
  if (inputs.length === 0) throw new InputError('no column is an input, such as "speed" or "angle_deg".');
  // A dataset has more columns than a batch needs, and none is a slip of the keyboard.
  return { inputs, ignored: writer === "baize" ? [] : formOf(columns).ignored, groups };
}

export interface DecodeTask {
  path: string;
  group: StoredGroup;
  columns: string[];
  /** Rows in each of the parts that the group is cut into. */
  size: number;
  clock: DecodeClock;
}

/** Some columns of a row group that is too large for one task. It gives each column's parts. */
export const decodeJob: Job<DecodeTask, Float64Array[][] | Refusal> = {
  name: "decodeJob",
  async run({ path, group, columns, size, clock }) {
    const { decodeColumns } = await decoder();
    const whole = columns.map(() => new Float64Array(group.count));
    const partsOf = (values: Float64Array): Float64Array[] =>
      Array.from(chunks(group.count, size), ({ first, count }) => values.slice(first, first + count));
    return decodeColumns(path, group, columns, whole, clock).then(() => whole.map(partsOf), refusalOf);
  },
  transfer: (result) => ("refusal" in result ? [] : result.flat().map(({ buffer }) => buffer as ArrayBuffer)),
};

export interface RowsTask {
  file: { path: string; scene: Scene; inputs: string[]; printing: Printing };
  /** Consecutive row groups, or the columns of one part of a large one, or why there are no more rows. */
  rows: { groups: StoredGroup[]; clock: DecodeClock } | { first: number; columns: Float64Array[] } | Refusal;
  /** The memory of an earlier result. */
  spare?: ArrayBuffer;
}

export const rowsJob: Job<RowsTask, Printed | Refusal> = {
  name: "rowsJob",
  async run({ file, rows, spare }, models) {
    if ("refusal" in rows) return rows;
    const { scene, inputs, printing } = file;
    const read = "groups" in rows ? await decodeGroups(file, rows.groups, rows.clock).catch(refusalOf) : rows;
    if ("refusal" in read) return read;
    const form = new RowForm(scene, new InputNames(scene.ids), inputs);
    const shots = form.readColumns(
      read.columns,
      read.first,
      roomFor("rows", read.columns[0].length * form.values.length),
    );
    if (!("fault" in shots)) return print([shots], printing, models, spare);
    const [{ rowName }, { explainRow }] = await Promise.all([decoder(), import("../arrays/explain.ts")]);
    return { refusal: `${rowName(read.first + shots.row)}, ${explainRow(shots.fault, scene)}` };
  },
  shared: "file",
  transferTask: ({ rows, spare }) => [
    ...("columns" in rows ? rows.columns.map(({ buffer }) => buffer as ArrayBuffer) : []),
    ...(spare ? [spare] : []),
  ],
  transfer: (result) => ("refusal" in result ? [] : buffersOf(result)),
};

/** A thread's memory for one task after another. */
const rooms = { columns: new Float64Array(), rows: new Float64Array() };

function roomFor(name: keyof typeof rooms, length: number): Float64Array {
  if (rooms[name].length < length) rooms[name] = new Float64Array(length);
  return rooms[name];
}

async function decodeGroups(
  { path, inputs }: RowsTask["file"],
  groups: StoredGroup[],
  clock: DecodeClock,
): Promise<{ first: number; columns: Float64Array[] }> {
  const { decodeColumns } = await decoder();
  const [{ first }] = groups;
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  const room = roomFor("columns", count * inputs.length);
  const columns = inputs.map((_, column) => room.subarray(column * count, (column + 1) * count));
  for (const group of groups) {
    const into = columns.map((values) => values.subarray(group.first - first, group.first - first + group.count));
    await decodeColumns(path, group, inputs, into, clock);
  }
  return { first, columns };
}
