/** Makes any run of a dataset's rows from its recipe. */
import { startTable, strokeTable } from "../batch/columns/names.ts";
import type { Column } from "../formats/column.ts";
import type { StoredTable } from "../formats/parquet/row-group.ts";
import { flattened, type RunColumn } from "../formats/parquet/runs.ts";
import type { Layout } from "../geometry/lines.ts";
import type { Models } from "../kernel/models.ts";
import type { Scene } from "../scene/scene.ts";
import { ChosenRows } from "./chosen.ts";
import { drawsFor } from "./draws.ts";
import { layoutMaker } from "./layouts.ts";
import { allocateBuffers, playRows, type RowBuffers } from "./play.ts";
import { type Chooser, chooserFor } from "./policies.ts";
import type { Recipe } from "./recipe.ts";
import { SPLITS, type SplitRows, splitOf, splitRows } from "./splits.ts";

interface Setting {
  index: number;
  layout: Layout;
  split: number;
  choose: Chooser;
}

/** Rows in a row group. It bounds a thread's memory. */
export function groupRows({ events, trajectory }: Recipe): number {
  if (trajectory > 0) return Math.min(2048, Math.floor(4096 / trajectory));
  return events ? 2048 : 8192;
}

export class RowMaker {
  readonly #recipe: Recipe;
  readonly #scene: Scene;
  readonly #models?: Models;
  readonly #layoutOf: (index: number) => Layout;
  /** The last layout, which may have taken a break or a plan to make. */
  #setting?: Setting;
  readonly #key = new Float64Array(2);

  constructor(recipe: Recipe, scene: Scene, models?: Models) {
    // In Node 20 a spread gives hidden classes of its own, for which the hot loops would be compiled again.
    const world = Object.assign({}, scene.world, { physics: Object.assign({}, scene.world.physics) });
    this.#recipe = Object.assign({}, recipe);
    this.#scene = Object.assign({}, scene, { world });
    this.#models = models;
    this.#layoutOf = layoutMaker(this.#recipe, this.#scene, models);
  }

  /** Consecutive rows, of whatever splits. */
  rows(first: number, count: number): Column[] {
    const { ids } = this.#scene;
    const buffers = allocateBuffers(count, ids.length);
    const chosen = this.choose(first, count);
    const played = this.#play(chosen, buffers).map(flattened);
    return [...chosen.labels(this.#recipe), ...startTable(buffers.layouts, count, ids), ...played];
  }

  choose(first: number, count: number): ChosenRows {
    const chosen = new ChosenRows(count, this.#scene);
    const bySplit = SPLITS.map(() => chosen);
    for (let row = first; row < first + count; row++) this.#chooseRow(row, bySplit);
    return chosen;
  }

  /** The same rows as row groups, each of one split. A group's columns hold until the next is asked for. */
  *groups(first: number, count: number): Generator<SplitRows> {
    const size = Math.min(count, groupRows(this.#recipe));
    const buffers = allocateBuffers(size, this.#scene.ids.length);
    const bySplit = SPLITS.map(() => new ChosenRows(size, this.#scene));
    for (let row = first; row < first + count; ) {
      row = this.#chooseUntilFull(row, first + count, bySplit, size);
      const split = bySplit.findIndex((chosen) => chosen.count === size);
      if (split < 0) break;
      yield this.#group(split, bySplit[split], buffers);
      bySplit[split].count = 0;
    }
    for (const [split, chosen] of bySplit.entries()) if (chosen.count > 0) yield this.#group(split, chosen, buffers);
  }

  #group(split: number, chosen: ChosenRows, buffers: RowBuffers): SplitRows {
    const { count, layouts, starts } = chosen.distinctLayouts();
    const places = startTable(layouts, count, this.#scene.ids, buffers.starts).map(
      ({ name, description, values }): RunColumn => {
        return { name, description, type: "float64", runs: { values: values as Float64Array, starts } };
      },
    );
    return splitRows(split, [...chosen.labels(this.#recipe), ...places, ...this.#play(chosen, buffers)]);
  }

  #play(chosen: ChosenRows, buffers: RowBuffers): StoredTable {
    const shots = chosen.shots(buffers.layouts);
    const intended = strokeTable(shots.strokes, shots.count, "intended");
    return [...intended, ...playRows(shots, this.#recipe, this.#scene, this.#models, buffers)];
  }

  /** Chooses rows before `end` until a split has `size` of them. Returns the next row. */
  #chooseUntilFull(first: number, end: number, bySplit: ChosenRows[], size: number): number {
    let row = first;
    while (row < end) if (bySplit[this.#chooseRow(row++, bySplit)].count === size) break;
    return row;
  }

  /** Adds the row to those of its split, and returns that. */
  #chooseRow(row: number, bySplit: ChosenRows[]): number {
    const { seed, shotsPerLayout = Infinity, layouts, split: shares } = this.#recipe;
    const { index, layout, split: ofLayout, choose } = this.#settingOf(Math.floor(row / shotsPerLayout));
    // One layout cannot be held out, so its rows are split by what does differ: their number.
    this.#key[0] = seed;
    this.#key[1] = row;
    const split = layouts === "scene" ? splitOf(this.#key, shares) : ofLayout;
    bySplit[split].add(row, split, index, layout, choose(drawsFor("datasetStroke", seed, row)));
    return split;
  }

  #settingOf(index: number): Setting {
    if (this.#setting?.index !== index) {
      const layout = this.#layoutOf(index);
      const choose = chooserFor(layout, index, this.#recipe, this.#scene, this.#models);
      this.#setting = { index, layout, split: splitOf(layout, this.#recipe.split), choose };
    }
    return this.#setting;
  }
}
