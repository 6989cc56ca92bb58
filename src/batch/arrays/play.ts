/** Plays a block of legal shots on this thread. */
import { engineFor } from "../../kernel/engine.ts";
import type { Models } from "../../kernel/models.ts";
import { allocateOutcomes, type Outcomes } from "../../kernel/outcomes.ts";
import { randomIn, STREAMS } from "../../kernel/streams.ts";
import { type Noise, STROKE_SIZE } from "../../kernel/world.ts";
import type { Scene } from "../../scene/scene.ts";
import type { OutcomeContext } from "../columns/outcomes.ts";
import type { Shots } from "./shots.ts";

export interface PlayOptions {
  /** Add the scene's noise to each stroke. By default, given strokes are exact, and tries at the scene's shot are noisy. */
  noisy?: boolean;
  /** With a shot's index, it fixes that shot's noise. Default 0. */
  seed?: number;
  /** Execute every substep instead of passing over empty ones. The result is the same. */
  everySubstep?: boolean;
}

/** All that the shots of a batch share. */
export interface BatchSetting extends OutcomeContext {
  noise: Noise;
  noisy?: boolean;
  seed: number;
  everySubstep: boolean;
}

export function settingOf(scene: Scene, { noisy, seed = 0, everySubstep = false }: PlayOptions): BatchSetting {
  const { world, ids, pocketNames, goal, noise } = scene;
  return { world, ids, pocketNames, goal, noise, noisy, seed, everySubstep };
}

export function playShots(
  shots: Shots,
  setting: BatchSetting,
  models?: Models,
  outcomes = allocateOutcomes(shots.count, setting.ids.length),
): Outcomes {
  const { world, ids, noise, noisy = shots.areTries, seed, everySubstep } = setting;
  const { count, strokes, layouts, indexes } = shots;
  const engine = engineFor(world, { everySubstep, models, ids });
  if (!noisy) return engine.run({ count, strokes, layouts }, outcomes);
  if (typeof indexes === "number")
    return engine.run({ count, strokes, layouts, noise, seed, firstIndex: indexes }, outcomes);

  // The kernel numbers its shots consecutively, so it is handed the numbers that it would draw for these indexes.
  const uniforms = new Float64Array(count * STROKE_SIZE);
  for (let shot = 0; shot < count; shot++) {
    for (let k = 0; k < STROKE_SIZE; k++)
      uniforms[shot * STROKE_SIZE + k] = randomIn(STREAMS.noise, seed, indexes[shot], k);
  }
  return engine.run({ count, strokes, layouts, noise, uniforms }, outcomes);
}
