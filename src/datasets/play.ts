/** The columns that follow from a row's layout and intended shot. Writing a row and replaying it both come here. */
import { playShots } from "../batch/arrays/play.ts";
import { type BallEnds, roomForEnds } from "../batch/columns/ends.ts";
import { outcomeTable } from "../batch/columns/outcomes.ts";
import type { FlatColumn } from "../formats/column.ts";
import type { StoredTable } from "../formats/parquet/row-group.ts";
import { compileGoal } from "../games/goal/goal.ts";
import { Engine } from "../kernel/engine.ts";
import type { Models } from "../kernel/models.ts";
import { allocateOutcomes, type Outcomes } from "../kernel/outcomes.ts";
import { STROKE_SIZE } from "../kernel/world.ts";
import type { Goal } from "../scene/goals/goal.ts";
import type { Scene } from "../scene/scene.ts";
import { drawSeed, drawsFor } from "./draws.ts";
import type { Recipe } from "./recipe.ts";
import { recordedColumns } from "./recorded.ts";

/** Rows, before they are played. */
export interface RowShots {
  count: number;
  /** [count] The rows' numbers. */
  indexes: Float64Array;
  /** [count, balls, 3] */
  layouts: Float64Array;
  /** [count, STROKE_SIZE] As intended. */
  strokes: Float64Array;
}

/** Memory that one group of rows after another can use. Made anew each time, it costs a tenth of a dataset's time. */
export interface RowBuffers {
  outcomes: Outcomes;
  ends: BallEnds[];
  /** Each [count, balls, 3] */
  layouts: Float64Array;
  starts: Float64Array;
}

export function allocateBuffers(count: number, balls: number): RowBuffers {
  const [layouts, starts] = [0, 1].map(() => new Float64Array(count * balls * 3));
  return { outcomes: allocateOutcomes(count, balls), layouts, starts, ends: roomForEnds(count, balls) };
}

export function playRows(
  shots: RowShots,
  recipe: Recipe,
  scene: Scene,
  models?: Models,
  buffers?: RowBuffers,
): StoredTable {
  const setting = { ...scene, noisy: true, seed: recipe.seed, everySubstep: false };
  const outcomes = playShots(shots, setting, models, buffers?.outcomes);
  return [
    ...outcomeTable(outcomes, scene, buffers?.ends),
    ...(recipe.replays > 0 && scene.goal ? [successColumn(shots, recipe, scene, scene.goal, models)] : []),
    ...recordedColumns(shots.layouts, outcomes, recipe, scene, models),
  ];
}

/** The replays have a seed of their own, so that the row's own outcome is not among them. */
function successColumn(shots: RowShots, recipe: Recipe, scene: Scene, goal: Goal, models?: Models): FlatColumn {
  const { replays } = recipe;
  const engine = new Engine(scene.world, { models, ids: scene.ids });
  const seed = drawSeed(drawsFor("datasetReplays", recipe.seed, 0));
  const meetsGoal = compileGoal(goal, scene);
  const outcomes = allocateOutcomes(replays, scene.ids.length);
  const size = 3 * scene.ids.length;
  const values = new Float64Array(shots.count);
  for (let i = 0; i < shots.count; i++) {
    const layouts = shots.layouts.subarray(i * size, (i + 1) * size);
    const strokes = shots.strokes.subarray(i * STROKE_SIZE, (i + 1) * STROKE_SIZE);
    const firstIndex = shots.indexes[i] * replays;
    engine.run({ count: replays, layouts, strokes, noise: scene.noise, seed, firstIndex }, outcomes);
    let successes = 0;
    for (let replay = 0; replay < replays; replay++) if (meetsGoal(outcomes, replay)) successes++;
    values[i] = successes / replays;
  }
  const description = `The share of ${replays} further noisy tries at the intended shot that met the goal`;
  return { name: "success_probability", description, type: "float64", values };
}
