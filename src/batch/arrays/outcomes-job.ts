/** A share of `simulateBatch`: check some rows, play them, and judge them. */
import { compileGoal } from "../../games/goal/goal.ts";
import type { Models } from "../../kernel/models.ts";
import type { Outcomes } from "../../kernel/outcomes.ts";
import type { World } from "../../kernel/world.ts";
import { chunks } from "../../runners/chunks.ts";
import type { Job } from "../../runners/runner.ts";
import { type BatchRows, isShared, type Numbers, ownBuffersOf, rowsIn } from "./block.ts";
import { checkShots, type Fault } from "./check.ts";
import { type BatchSetting, playShots } from "./play.ts";
import { blockSize } from "./shots.ts";

export interface OutcomesTask {
  block: BatchRows;
  /** The index of the block's first shot, for noise. */
  firstIndex: number;
  setting: BatchSetting;
  /** Those that must lie as in the scene. */
  fixedBalls: number[];
}

export interface Played {
  count: number;
  /** The task's, with its outcomes filled in, unless they are all in shared memory or a row was refused. */
  block?: BatchRows;
  refusal?: { row: number; fault: Fault };
}

export const outcomesJob: Job<OutcomesTask, Played> = {
  name: "outcomesJob",
  run: playRows,
  shared: "setting",
  transferTask: ({ block }) => ownBuffersOf(block),
  transfer: ({ block }) => (block ? ownBuffersOf(block) : []),
};

/** Checking may write to the inputs, which may be the caller's, so it is done on copies. Their memory is used again. */
const copies = { strokes: new Float64Array(), layouts: new Float64Array() };

function copyOf(name: keyof typeof copies, values: Numbers): Float64Array {
  if (copies[name].length < values.length) copies[name] = new Float64Array(values.length);
  copies[name].set(values);
  return copies[name].subarray(0, values.length);
}

/** The referee reads the layouts once they are played, so they are also copied if the positions may overwrite them. */
function readyToPlay(layouts: Numbers, { table }: World, { positions }: Outcomes): Float64Array {
  const isApart = layouts.buffer !== positions.buffer && !isShared(layouts);
  return isApart && layouts instanceof Float64Array && table.blocks.length === 0 ? layouts : copyOf("layouts", layouts);
}

/** A block at a time, which stays in the cache from its check to its verdict. */
export function playRows(task: OutcomesTask, models?: Models): Played {
  const { block, firstIndex, setting, fixedBalls } = task;
  const { count, balls } = block.outcomes;
  for (const part of chunks(count, blockSize(balls))) {
    const rows = part.count === count ? block : rowsIn(block, part);
    const refusal = playBlock({ block: rows, firstIndex: firstIndex + part.first, setting, fixedBalls }, models);
    if (refusal) return { count, refusal: { ...refusal, row: part.first + refusal.row } };
  }
  return { count, block: ownBuffersOf(block).length > 0 ? block : undefined };
}

/** Compiled once for all the blocks of a batch. */
const goalTests = new WeakMap<BatchSetting, ReturnType<typeof compileGoal>>();

function playBlock({ block, firstIndex, setting, fixedBalls }: OutcomesTask, models?: Models): Played["refusal"] {
  const { outcomes } = block;
  const { count, goal } = outcomes;
  const strokes = copyOf("strokes", block.strokes);
  const layouts = block.layouts && readyToPlay(block.layouts, setting.world, outcomes);
  const shots = { count, strokes, layouts, indexes: firstIndex };
  const refusal = checkShots(shots, setting.world, fixedBalls);
  if (refusal) return refusal;
  playShots(shots, setting, models, outcomes);
  if (setting.goal && goal) {
    const meetsGoal = goalTests.get(setting) ?? compileGoal(setting.goal, setting);
    goalTests.set(setting, meetsGoal);
    for (let shot = 0; shot < count; shot++) goal[shot] = Number(meetsGoal(outcomes, shot));
  }
  return undefined;
}
