/** Some rows of `simulateBatch`'s arrays, and how they get to a thread and back with the least copying. */
import { COLUMNS, type Outcomes } from "../../kernel/outcomes.ts";
import { STROKE_SIZE } from "../../kernel/world.ts";
import type { Chunk } from "../../runners/chunks.ts";
import { rowsOf } from "./shots.ts";

export type Numbers = Float64Array | Float32Array;
type ColumnName = Exclude<keyof JudgedOutcomes, "count" | "balls">;
type Column = Numbers | Int32Array | Uint8Array;

export interface JudgedOutcomes extends Outcomes {
  /** [count] 1 where the shot met the scene's goal, else 0. Absent if the scene has none. */
  goal?: Uint8Array;
}

/** An input with one row is shared by every shot. */
export interface BatchRows {
  strokes: Numbers;
  layouts?: Numbers;
  outcomes: JudgedOutcomes;
}

export const JUDGED_COLUMNS: (Omit<(typeof COLUMNS)[number], "name"> & { name: ColumnName })[] = [
  ...COLUMNS,
  { name: "goal", type: Uint8Array, width: () => 1 },
];

function mapColumns(outcomes: JudgedOutcomes, change: (column: Column, width: number) => Column): JudgedOutcomes {
  const changed = Object.assign({}, outcomes);
  for (const { name, width } of JUDGED_COLUMNS) {
    const column = outcomes[name];
    if (column) changed[name] = change(column, width(outcomes.balls)) as never;
  }
  return changed;
}

/** Views, through which the rows are played in place. */
export function rowsIn({ strokes, layouts, outcomes }: BatchRows, { first, count }: Chunk): BatchRows {
  const rows = mapColumns(outcomes, (column, width) => column.subarray(first * width, (first + count) * width));
  rows.count = count;
  return {
    strokes: rowsOf(strokes, STROKE_SIZE, first, count),
    layouts: layouts && rowsOf(layouts, 3 * outcomes.balls, first, count),
    outcomes: rows,
  };
}

export const isShared = ({ buffer }: Column): boolean => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

function ownArraysOf({ strokes, layouts, outcomes }: BatchRows): Column[] {
  const arrays = [strokes, layouts, ...JUDGED_COLUMNS.map(({ name }) => outcomes[name])];
  return arrays.filter((array): array is Column => array !== undefined && !isShared(array));
}

/** Whether anything that has a row for each shot is outside shared memory. */
export function copiesRows(rows: BatchRows): boolean {
  const { count, balls } = rows.outcomes;
  return ownArraysOf(rows).some(({ length }) => length >= count && length > Math.max(STROKE_SIZE, 3 * balls));
}

export function ownBuffersOf(block: BatchRows): ArrayBuffer[] {
  return [...new Set(ownArraysOf(block).map(({ buffer }) => buffer as ArrayBuffer))];
}

const aligned = (bytes: number): number => 8 * Math.ceil(bytes / 8);

/**
 * A thread works in place on the arrays that are in shared memory. The rest of a block travels in one buffer, which is
 * moved there and back, and then carries another block: fresh memory costs more than the copying.
 */
export class TransferBuffers {
  readonly #free: ArrayBuffer[] = [];

  pack(block: BatchRows): BatchRows {
    const bytes = ownArraysOf(block).reduce((sum, { byteLength }) => sum + aligned(byteLength), 0);
    const used = this.#free.pop();
    const buffer = used && used.byteLength >= bytes ? used : new ArrayBuffer(bytes);
    let end = 0;
    const roomFor = <Like extends Column>(like: Like): Like => {
      if (isShared(like)) return like;
      const start = end;
      end += aligned(like.byteLength);
      return new TYPES[like[Symbol.toStringTag]](buffer, start, like.length) as Like;
    };
    const load = (input: Numbers): Numbers => {
      const room = roomFor(input);
      if (room !== input) room.set(input);
      return room;
    };
    const { strokes, layouts, outcomes } = block;
    return { strokes: load(strokes), layouts: layouts && load(layouts), outcomes: mapColumns(outcomes, roomFor) };
  }

  /** Copies the outcomes that have come back to those of `into`, from shot `first` on. */
  unpack(block: BatchRows, into: JudgedOutcomes, first: number): void {
    for (const { name, width } of JUDGED_COLUMNS) {
      const column = block.outcomes[name];
      if (column && !isShared(column)) into[name]?.set(column, first * width(into.balls));
    }
    this.#free.push(...ownBuffersOf(block));
  }
}

const TYPES: Record<string, new (buffer: ArrayBuffer, start: number, length: number) => Column> = {
  Float64Array,
  Float32Array,
  Int32Array,
  Uint8Array,
};
