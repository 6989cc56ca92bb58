/** A thread's share of `baize batch`: play a block of checked shots, and print it, which costs more than playing. */
import { type Cell, cellAt, type FlatColumn } from "../../formats/column.ts";
import { csvCell } from "../../formats/csv/writer.ts";
import { flattened, type RunColumn } from "../../formats/parquet/runs.ts";
import type { Models } from "../../kernel/models.ts";
import { allocateOutcomes, type Outcomes } from "../../kernel/outcomes.ts";
import type { Job } from "../../runners/runner.ts";
import { type BallEnds, roomForEnds } from "../columns/ends.ts";
import { type BatchSetting, playShots } from "./play.ts";
import { resultTable } from "./result-columns.ts";
import type { Shots } from "./shots.ts";

export interface TableTask {
  shots: Shots;
  setting: BatchSetting;
  /** The names of the result columns to keep, in order. */
  columns: string[];
}

/** Fresh memory costs more than filling it, so this serves one table after another. */
let room: { outcomes: Outcomes; ends: BallEnds[] } | undefined;

/** The columns hold until the next call on this thread. */
export function playTable({ shots, setting, columns }: TableTask, models?: Models): (FlatColumn | RunColumn)[] {
  const balls = setting.ids.length;
  if (room?.outcomes.balls !== balls || room.outcomes.status.length < shots.count) {
    room = { outcomes: allocateOutcomes(shots.count, balls), ends: roomForEnds(shots.count, balls) };
  }
  const table = resultTable(playShots(shots, setting, models, room.outcomes), shots.indexes, setting, room.ends);
  const byName = new Map(table.map((column) => [column.name, column]));
  return columns.flatMap((wanted) => byName.get(wanted) ?? []);
}

function defineJob<Result>(
  name: string,
  print: (table: FlatColumn[], count: number) => Result,
): Job<TableTask, Result> {
  return { name, run: (task, models) => print(playTable(task, models).map(flattened), task.shots.count) };
}

/** A line for each shot. */
export function csvLines(table: FlatColumn[], count: number): string {
  const columns = table.map((column) => printCells(column, csvCell));
  return joinRows(columns, count, "", "\n");
}

/** An object on a line for each shot. */
export function jsonLines(table: FlatColumn[], count: number): string {
  const columns = table.map((column) => {
    const key = `${JSON.stringify(column.name)}:`;
    return printCells(column, (cell) => key + jsonCell(cell));
  });
  return joinRows(columns, count, "{", "}\n");
}

export const jsonLinesJob = defineJob("jsonLinesJob", jsonLines);

/** For each column, the items of a JSON list. */
export const jsonListsJob = defineJob("jsonListsJob", (table) =>
  table.map((column) => printCells(column, jsonCell).join(",")),
);

function jsonCell(cell: Cell): string {
  return typeof cell === "number" && Number.isFinite(cell) ? String(cell) : JSON.stringify(cell);
}

/** Most balls do not move in most shots, so a cell is often the one above it, and is not printed again. */
function printCells(column: FlatColumn, print: (cell: Cell) => string): string[] {
  const { values } = column;
  const cells: string[] = new Array(values.length);
  for (let row = 0; row < values.length; row++) {
    cells[row] = row > 0 && values[row] === values[row - 1] ? cells[row - 1] : print(cellAt(column, row));
  }
  return cells;
}

function joinRows(columns: string[][], count: number, start: string, end: string): string {
  const cells: string[] = new Array(columns.length);
  const lines: string[] = new Array(count);
  for (let row = 0; row < count; row++) {
    for (let column = 0; column < columns.length; column++) cells[column] = columns[column][row];
    lines[row] = start + cells.join(",") + end;
  }
  return lines.join("");
}
