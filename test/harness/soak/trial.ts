/** One random scene, with all its shots held to the laws. */
import { isDeepStrictEqual } from "node:util";
import { Engine } from "../../../src/kernel/engine.ts";
import { unknownsMet } from "../../../src/kernel/unknowns.ts";
import { NO_NOISE, STROKE_FIELDS, STROKE_SIZE, type Stroke } from "../../../src/kernel/world.ts";
import { parseScene } from "../../../src/scene/parse.ts";
import type { SceneInput } from "../../../src/scene/scene.ts";
import { brokenLaw } from "../laws.ts";
import { Dice } from "./dice.ts";
import { brokenEnding } from "./endings.ts";
import { energyWatcher } from "./energy.ts";
import { type Family, randomScene, randomStrokes } from "./scenes.ts";

/** Past this, a record is capped, and its paths are thinned. */
const MOST_WALKED_EVENTS = 100_000;

export interface Failure {
  breach: string;
  /** With its shot, for `baize simulate`. */
  scene: SceneInput;
}

export interface Trial {
  family: string;
  shots: number;
  events: number;
  /** Shots that were played under both drivers and, on a level table, whose whole paths were walked. */
  walked: number;
  mostEvents: number;
  failed: number;
  /** The first failure, if any. */
  failure?: Failure;
}

/** With `misjudgement`, each shot meets a table of its own, as a player's does. */
export function runTrial(family: Family, seed: number, index: number, misjudgement = 0): Trial {
  const dice = new Dice(seed, index);
  const input = randomScene(family, dice);
  const { world } = parseScene(input);
  const count = family.shots;
  const strokes = randomStrokes(family, world, count, dice);
  const batch = { count, strokes, noise: { ...NO_NOISE, misjudgement }, seed: index };
  const strokeOf = (shot: number): Stroke => {
    const fields = STROKE_FIELDS.map((field, i) => [field, strokes[shot * STROKE_SIZE + i]]);
    return { ...Object.fromEntries(fields), ...unknownsMet(batch, shot) };
  };

  const breaches = new Map<number, string>();
  const report = (shot: number, breach: string | undefined): void => {
    if (breach && !breaches.has(shot)) breaches.set(shot, breach);
  };
  const engine = new Engine(world);
  const outcomes = engine.watch(batch, energyWatcher(world, report));
  for (let shot = 0; shot < count; shot++) report(shot, brokenEnding(world, outcomes, shot));

  // Walking the paths costs a thousand times as much as playing the shot, so one shot of each scene gets it.
  const walked = engine.everySubstep || outcomes.events[0] > MOST_WALKED_EVENTS ? 0 : 1;
  if (walked) {
    const recording = engine.record(strokeOf(0), { paths: true });
    if (!world.terrain) report(0, brokenLaw(world, recording));
    const executed = new Engine(world, { everySubstep: true }).record(strokeOf(0));
    if (!isDeepStrictEqual(executed.outcome, recording.outcome)) report(0, "the two drivers disagree");
  }

  const [first] = breaches;
  return {
    family: family.name,
    shots: count,
    events: outcomes.events.reduce((sum, events) => sum + events, 0),
    walked,
    mostEvents: Math.max(...outcomes.events),
    failed: breaches.size,
    failure: first && { breach: first[1], scene: { ...input, shot: strokeOf(first[0]) } },
  };
}
