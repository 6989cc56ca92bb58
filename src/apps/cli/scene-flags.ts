/** The scene argument, and the flags that override parts of the scene. */

import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { parseJson } from "../../formats/json.ts";
import { readText, sourceName } from "../../formats/read.ts";
import { inSource } from "../../formats/source.ts";
import { readRecord } from "../../games/files/disk.ts";
import { asScene } from "../../games/files/position.ts";
import type { GameRecord } from "../../games/files/record.ts";
import { isPlainObject } from "../../input/options.ts";
import { either } from "../../input/wording.ts";
import { readDraft } from "../../scene/import/read.ts";
import { NOISE_PRESET_NAMES } from "../../scene/noise.ts";
import { parseScene } from "../../scene/parse.ts";
import { PHYSICS_PRESET_NAMES, withoutIgnored } from "../../scene/physics.ts";
import { SCENARIO_NAMES } from "../../scene/scenarios.ts";
import type { Scene, SceneInput } from "../../scene/scene.ts";
import { noiseOfSkill } from "../../scene/skill-file.ts";
import { parseEnglish } from "../../scene/units/english.ts";
import { SCENE_UNITS } from "../../scene/units/fields.ts";
import type { QuantityKind } from "../../scene/units/quantity.ts";
import { currentPhysics, currentScene, physicsFromVersion1 } from "../../scene/version-1.ts";
import { parseNumber, quantityFlag } from "./flags.ts";
import { note } from "./output.ts";

/** Each numeric flag, with the key of the scene that it sets. */
const OVERRIDES = [
  ["shot", "speed", "--speed <speed>", "the cue ball's launch speed, in m/s or as in 5mph"],
  ["shot", "angleDeg", "--angle <degrees>", "the aim, counter-clockwise from +x"],
  ["shot", "side", "--side <radii>", "the tip's offset to the right, or as in '1 tip left'"],
  ["shot", "height", "--height <radii>", "the tip's offset upward, or as in '1 tip low'"],
  ["shot", "elevationDeg", "--elevation <degrees>", "the cue's elevation"],
  ["noise", "angleDeg", "--noise-angle <degrees>", "standard deviation of the aim"],
  ["noise", "speedPercent", "--noise-speed-percent <%>", "standard deviation of the speed, relative"],
  ["noise", "speed", "--noise-speed <speed>", "standard deviation of the speed, absolute"],
  ["noise", "side", "--noise-side <radii>", "standard deviation of the side offset"],
  ["noise", "height", "--noise-height <radii>", "standard deviation of the height offset"],
  ["noise", "elevationDeg", "--noise-elevation <degrees>", "standard deviation of the elevation"],
  ["noise", "powerGrowth", "--noise-power-growth <share>", "growth of errors for each m/s above 2"],
  ["noise", "elevationGrowth", "--noise-elevation-growth <share>", "growth of errors for each degree above 5"],
  ["noise", "englishGrowth", "--noise-english-growth <share>", "growth of errors for each radius of side"],
  ["noise", "lapseRate", "--noise-lapse-rate <share>", "strokes whose errors are ten times as large"],
  ["noise", "misjudgement", "--noise-misjudgement <share>", "how little the table is known: 1 is a strange one"],
  ["noise", "unseenGap", "--noise-unseen-gap <length>", "the gap in a cluster that the player cannot see"],
] as const;

/** A command's flags, as far as `loadScene` needs to know them by name. */
export interface SceneFlags {
  physics?: string;
  noise?: string;
  english?: string;
  goal?: string;
}

type SceneFields = Record<string, unknown>;

export const SCENE_ARGUMENT_HELP = `a scene, game, pooltool or FastFiz file, - for stdin, or ${either(SCENARIO_NAMES)}`;

/** How a flag for this key of a scene reads its value. */
export function parserOf(part: "shot" | "noise", key: string): (text: string) => number {
  const kind: QuantityKind | undefined = Reflect.get(SCENE_UNITS[part], key);
  return kind ? quantityFlag(kind) : parseNumber;
}

/** Adds the `<scene>` argument and `loadScene`'s flags. A command that has no use for a part turns it off. */
export function addSceneFlags(
  command: Command,
  { argument = true, physics = true, shot = true, noise = true, goal = true } = {},
): Command {
  if (argument) command.argument("<scene>", SCENE_ARGUMENT_HELP);
  const add = (option: Option): Command => command.addOption(option.helpGroup("Overrides of the scene:"));
  if (physics)
    add(new Option("--physics <preset|file>", `${PHYSICS_PRESET_NAMES.join(", ")}, or a JSON file of constants`));
  for (const [part, key, flags, description] of OVERRIDES) {
    if (!{ shot, noise }[part]) continue;
    if (part === "noise" && key === "angleDeg")
      add(new Option("--noise <preset|file>", `${NOISE_PRESET_NAMES.join(", ")}, or a file from baize skill`));
    add(new Option(flags, description).argParser(parserOf(part, key)));
    if (part === "shot" && key === "height")
      add(new Option("--english <clock>", "both offsets, as in '1 tip at 10:30'").conflicts(["side", "height"]));
  }
  if (goal) add(new Option("--goal <json>", `what counts as success, as in '{"pot":"1"}'`));
  return command;
}

/** Reads the scene, applies the flags to it and validates it. What an import left out is said on stderr. */
export function loadScene(pathOrName: string, flags: SceneFlags = {}): Scene {
  const { written: draft, notes } = readDraft(pathOrName);
  const source = sourceName(pathOrName);
  const written = inSource(source, () => currentScene(asScene(draft, notes)));
  const applied = isPlainObject(written) ? applyFlags(written, flags) : [];
  const scene = inSource(applied.length > 0 ? `${source} with ${applied.join(" ")}` : source, () =>
    parseScene(written),
  );
  for (const text of notes) note(`${source}: note: ${text}`);
  return scene;
}

/** What could not be taken from the file as it stood is said on stderr. */
export function loadRecord(path: string): GameRecord {
  const record = readRecord(path);
  if (record.note) note(`${sourceName(path)}: note: ${record.note}`);
  return record;
}

/** A key in its object form, in which a preset's name is one field. */
function asFields(value: unknown): SceneFields {
  if (isPlainObject(value)) return value;
  return value === undefined ? {} : { preset: value };
}

/** Changes `scene`, and returns the flags that did so as they were typed. */
export function applyFlags(scene: SceneFields, flags: SceneFlags): string[] {
  const applied: string[] = [];
  if (flags.physics !== undefined) {
    scene.physics = withPhysicsFlag(scene.physics, flags.physics);
    applied.push(`--physics ${flags.physics}`);
  }
  if (flags.noise !== undefined) {
    scene.noise = readNoiseFlag(flags.noise);
    applied.push(`--noise ${flags.noise}`);
  }
  if (flags.english !== undefined) {
    scene.shot = { ...asFields(scene.shot), english: undefined, ...parseEnglish(flags.english, "--english") };
    applied.push(`--english '${flags.english}'`);
  }
  const { goal } = flags;
  if (goal !== undefined) {
    scene.goal = inSource("--goal", () => parseJson(goal.trim() || "{}"));
    applied.push(`--goal '${goal}'`);
  }
  for (const [part, key, usage] of OVERRIDES) {
    const option = new Option(usage);
    const value = (flags as SceneFields)[option.attributeName()];
    if (value === undefined) continue;
    const { english, ...own } = asFields(scene[part]);
    const replacesEnglish = part === "shot" && (key === "side" || key === "height") && english !== undefined;
    const fields: SceneFields = {
      ...(replacesEnglish ? { ...own, ...parseEnglish(english, "shot.english") } : asFields(scene[part])),
      [key]: value,
    };
    if (part === "shot" && key === "angleDeg") delete fields.aim;
    if (part === "shot" && key === "speed") delete fields.stickSpeed;
    scene[part] = fields;
    applied.push(`${option.long} ${value}`);
  }
  return applied;
}

/** `--physics` over a scene's own. The scene loses those of its constants that the new laws have no use for. */
export function withPhysicsFlag(own: unknown, presetOrPath: string): SceneFields {
  const given = readPhysics(presetOrPath);
  return { ...withoutIgnored({ ...asFields(own), ...given }), ...given };
}

/** A preset's name as it is, or the noise in a file that `baize skill` wrote. */
export function readNoiseFlag(presetOrPath: string): NonNullable<SceneInput["noise"]> {
  const isPreset = NOISE_PRESET_NAMES.some((name) => name === presetOrPath.toLowerCase());
  if (isPreset || (/^[\w ,-]*$/.test(presetOrPath) && !existsSync(presetOrPath))) return presetOrPath;
  const text = readText(presetOrPath, 1);
  return inSource(presetOrPath, () => noiseOfSkill(parseJson(text)));
}

/** A preset's name, or a file that holds a `physics` object, bare or under that key. */
export function readPhysics(presetOrPath: string): SceneFields {
  if (/^[\w-]+$/.test(presetOrPath)) return { preset: presetOrPath };
  const text = readText(presetOrPath, 16);
  const fields = asFields(inSource(presetOrPath, () => parseJson(text)));
  if (fields.physics === undefined) return asFields(currentPhysics(fields));
  return asFields(fields.version === 1 ? physicsFromVersion1(fields.physics) : currentPhysics(fields.physics));
}
