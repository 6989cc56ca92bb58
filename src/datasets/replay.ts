/** Plays stored rows again, from their own layouts and shots, and compares every other column bit for bit. */

import { AXES, EXECUTED, STROKE_COLUMNS, startColumnName } from "../batch/columns/names.ts";
import { type Cell, type Column, cellAt } from "../formats/column.ts";
import { flattened } from "../formats/parquet/runs.ts";
import { InputError } from "../input/error.ts";
import { checkValues, wholeNumber } from "../input/options.ts";
import type { Models } from "../kernel/models.ts";
import { unknownsMet } from "../kernel/unknowns.ts";
import { POOL_CHECKS } from "../runners/pool.ts";
import type { Runner } from "../runners/runner.ts";
import { bodilessInput } from "../scene/bodiless.ts";
import type { NormalSceneInput, Scene } from "../scene/scene.ts";
import { sceneOfLayout } from "./dataset-scene.ts";
import { openRecipe } from "./manifest.ts";
import { readShotsManifest } from "./manifest-file.ts";
import { modelsFor } from "./models.ts";
import { playRows } from "./play.ts";
import type { Recipe } from "./recipe.ts";
import { physicsChange } from "./release.ts";
import { inspectShard, shardFault } from "./shard-file.ts";
import type { Dataset } from "./shards.ts";
import { isSameCell, type Row, readRows } from "./stored-rows.ts";

export interface RowComparison {
  row: number;
  stored: Row;
  /** The columns that follow from the layout and the intended shot. */
  replayed: Row;
  /** The names of those that are not the same to the bit. */
  differences: string[];
}

export interface RowReplay extends RowComparison {
  /** The row's balls and executed shot, to simulate or to draw. A miscue has no shot, nor has a stroke with no room. */
  scene: NormalSceneInput;
  /** Why differences are to be expected: the physics of this release is not that which made the dataset. */
  caveat?: string;
}

/** Which rows `verifyDataset` wants replayed, and where. */
export interface Sampling {
  folder: string;
  dataset: Dataset;
  sample: number;
  /** By shard. */
  isIntact: boolean[];
  pool: Runner;
  signal?: AbortSignal;
}

export interface Replays {
  /** What the recipe means to this release. */
  world: Scene["world"];
  results: AsyncIterable<{ count: number; problem?: string }>;
}

export interface OpenDataset {
  folder: string;
  dataset: Dataset;
  recipe: Recipe;
  scene: Scene;
  models?: Models;
}

/** `options.models` is the path of the module that the dataset was made with, if any. */
export async function replayRow(folder: string, row: number, options: { models?: string } = {}): Promise<RowReplay> {
  checkValues(options, { models: POOL_CHECKS.models });
  const manifest = readShotsManifest(folder);
  const { recipe, scene } = openRecipe(manifest);
  wholeNumber(0, recipe.shots - 1)("row", row);
  const models = await modelsFor(manifest, options.models);
  const shard = Math.floor(row / recipe.shardRows);
  const fault = shardFault(inspectShard(folder, manifest, shard), shard, manifest);
  if (fault) {
    throw new InputError(
      `${folder}: row ${row} cannot be read, as ${fault}. Run the command that made the dataset again.`,
    );
  }
  const [comparison] = await replayRows({ folder, dataset: manifest, recipe, scene, models }, row, 1);
  const caveat = comparison.differences.length > 0 && physicsChange(manifest, scene);
  return { ...comparison, scene: sceneOfRow(comparison, scene, recipe), ...(caveat && { caveat }) };
}

/** The rows must lie in one shard, which must be intact. */
export async function replayRows(opened: OpenDataset, first: number, count: number): Promise<RowComparison[]> {
  const { folder, dataset, recipe, scene, models } = opened;
  const stored = await readRows(folder, dataset, first, count);
  const layouts = Float64Array.from(stored.flatMap((row) => layoutOfRow(row, scene)));
  const strokes = Float64Array.from(stored.flatMap((row) => STROKE_COLUMNS.map((name) => row[name] as number)));
  const indexes = Float64Array.from(stored, (_, i) => first + i);
  const columns = playRows({ count, indexes, layouts, strokes }, recipe, scene, models).map(flattened);
  const cells = columns.map((column) => cellsOf(column, count));
  return stored.map((row, i) => {
    const replayed = Object.fromEntries(columns.map(({ name }, column) => [name, cells[column][i]]));
    // A later release may know more columns than the dataset has.
    const differs = (name: string): boolean => name in row && !isSameCell(row[name], replayed[name]);
    return { row: first + i, stored: row, replayed, differences: Object.keys(replayed).filter(differs) };
  });
}

function cellsOf(column: Column, count: number): Row[string][] {
  if (column.type !== "list") return Array.from({ length: count }, (_, row) => cellAt(column, row));
  let next = 0;
  const nextRecord = (): Record<string, Cell> => {
    const index = next++;
    return Object.fromEntries(column.fields.map((field) => [field.name, cellAt(field, index)]));
  };
  return Array.from(column.lengths, (length) => Array.from({ length }, nextRecord));
}

function layoutOfRow(row: Row, { ids }: Scene): number[] {
  return ids.flatMap((id) => AXES.map((axis) => (row[startColumnName(axis, id)] ?? Number.NaN) as number));
}

function sceneOfRow({ row: index, stored: row }: RowComparison, scene: Scene, { seed }: Recipe): NormalSceneInput {
  const position = sceneOfLayout(scene, Float64Array.from(layoutOfRow(row, scene)));
  if (row.status === "miscue" || row.status === "no-room") return position.input;
  const [speed, angleDeg, side, height, elevationDeg] = STROKE_COLUMNS.map((name) => row[EXECUTED + name] as number);
  const met = unknownsMet({ noise: scene.noise, seed }, index);
  return { ...bodilessInput(position), shot: { speed, angleDeg, side, height, elevationDeg, ...met } };
}
