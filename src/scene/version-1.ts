/**
 * Version 1 of a scene's settings, in today's terms. Readers call this before they validate, and what is not of the
 * expected shape passes through for the schema to refuse.
 */
import { NO_RUBBER } from "../kernel/physics.ts";
import { PHYSICS_PRESET_NAMES, type PhysicsSettings, withoutIgnored } from "./physics.ts";
import type { SceneInput } from "./scene.ts";
import { SCENE_VERSION } from "./schema.ts";

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const lowerCase = (name: unknown): unknown => (typeof name === "string" ? name.toLowerCase() : name);

/** With all of these, the preset played no part. */
const EVERY_CONSTANT = [
  ...["ballRadius", "ballMass", "gravity", "slidingFriction", "rollingFriction", "spinningFriction"],
  ...["ballRestitution", "ballFriction", "ballModulus", "clusterModel", "bounceRestitution", "settleSpeed"],
  ...["cushionModel", "cushionRestitution", "cushionSoftening", "cushionNoseRatio", "cushionFriction"],
  ...["cushionSpinBlend", "cueMass", "tipRestitution", "cueEndMass"],
];
/** With all of these and none of the rubber's, `measured` had the `nose` cushion. */
const NOSE_CONSTANTS = ["cushionRestitution", "cushionSoftening", "cushionFriction", "cushionNoseRatio"];
/** `nose` was a rubber that neither gave nor twisted, and that softened at every speed. */
const NOSE = { cushionModel: "rubber", ...NO_RUBBER, cushionSoftestSpeed: 1000 };

/** What replays a stroke as version 1 played it: the cue had no body, and any ball dropped at a pocket's rim. */
export const AS_PLAYED_IN_VERSION_1 = { cueBody: false, pocketDropTime: 0 };

/**
 * The same laws and constants. `unnamed` is the preset that constants without one stood on. `measured` stays a name, and
 * so has today's cue and pockets.
 */
export function physicsFromVersion1(
  physics: unknown,
  unnamed: PhysicsSettings["preset"] = "reference",
): SceneInput["physics"] {
  if (!isFields(physics) || Object.values(physics).every((value) => value === undefined))
    return physics as SceneInput["physics"];
  const has = (key: string): boolean => physics[key] !== undefined;
  const named = EVERY_CONSTANT.every(has) ? "reference" : lowerCase(physics.preset ?? unnamed);
  const preset = PHYSICS_PRESET_NAMES.find((name) => name === named);
  if (!preset) return physics;
  const own: Fields = { ...physics, preset };
  for (const law of ["cushionModel", "clusterModel", "rollModel", "aerodynamics"]) {
    if (has(law)) own[law] = lowerCase(own[law]);
  }
  const impliesNose = preset === "measured" && NOSE_CONSTANTS.every(has) && !Object.keys(NO_RUBBER).some(has);
  const isNose = has("cushionModel") ? own.cushionModel === "nose" : impliesNose;
  return withoutIgnored({ ...own, ...(isNose && NOSE) } as PhysicsSettings);
}

/** The same table: a cut that gave its facing's angle and no radius had sharp jaws. */
export function tableFromVersion1(table: unknown): SceneInput["table"] {
  const isRounded = isFields(table) && ["snooker", "chinese-8-ball"].includes(String(lowerCase(table.preset)));
  if (!isRounded || !isFields(table.pockets)) return table as SceneInput["table"];
  const cuts = Object.entries(table.pockets).map(([name, cut]) => [
    name,
    isFields(cut) && cut.facingDeg !== undefined ? { ...cut, jawRadius: cut.jawRadius ?? 0 } : cut,
  ]);
  return { ...table, pockets: Object.fromEntries(cuts) };
}

const PLAYER = /^(human-)?(beginner|amateur|advanced|professional)$/i;

function playerOf(noise: unknown): { name: string; isHuman: boolean } | undefined {
  const preset = isFields(noise) ? noise.preset : noise;
  const [, human, name] = (typeof preset === "string" && PLAYER.exec(preset)) || [];
  return name === undefined ? undefined : { name: name.toLowerCase(), isHuman: human !== undefined };
}

/** Today's player of that name. */
function renamePlayer(noise: unknown): unknown {
  const player = playerOf(noise);
  if (!player?.isHuman) return noise;
  return isFields(noise) ? { ...noise, preset: player.name } : player.name;
}

/** Every key in which a player of version 1 differs from today's, on any table. All knew the table and never lapsed. */
function asPlayerWas(name: string): Fields {
  const [angleDeg, speedPercent, tip, powerGrowth, elevationGrowth] = {
    beginner: [1, 15, 0.08, 0.4, 0.05],
    amateur: [0.5, 8, 0.05, 0.25, 0.04],
    advanced: [0.25, 5, 0.03, 0.2, 0.03125],
  }[name] ?? [0.1, 3, 0.015, 0.16, 0.025];
  const errors = { angleDeg, speedPercent, side: tip, height: tip, powerGrowth, elevationGrowth };
  return { ...errors, lapseRate: 0, misjudgement: 0, unseenGap: 0 };
}

/** The same errors: those of the four plain players did not grow. */
export function noiseFromVersion1(noise: unknown): SceneInput["noise"] {
  const player = playerOf(noise);
  if (!player) return noise as SceneInput["noise"];
  const steady = !player.isHuman && { powerGrowth: 0, elevationGrowth: 0, englishGrowth: 0 };
  const own = isFields(noise) ? noise : {};
  return { ...withKeys({ ...asPlayerWas(player.name), ...steady }, own), preset: player.name } as SceneInput["noise"];
}

/** `aim.raiseCue` asked for what a cue with a body does by itself. */
function withoutRaiseCue(scene: Fields): Fields {
  const { shot } = scene;
  if (!isFields(shot) || !isFields(shot.aim) || typeof shot.aim.raiseCue !== "boolean") return scene;
  const { raiseCue, ...aim } = shot.aim;
  const physics = typeof scene.physics === "string" ? { preset: scene.physics } : scene.physics;
  const isBodiless = isFields(physics) && ["reference", "ideal"].includes(String(lowerCase(physics.preset)));
  const needsBody = raiseCue && shot.elevationDeg === undefined && isBodiless;
  return { ...scene, ...(needsBody && { physics: { cueBody: true, ...physics } }), shot: { ...shot, aim } };
}

function withKeys(scene: Fields, changes: Fields): Fields {
  return { ...scene, ...Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined)) };
}

/** For a scene that is known to be of version 1, whether it says so or not. Presets mean what they mean today. */
export function sceneFromVersion1(scene: unknown): unknown {
  if (!isFields(scene)) return scene;
  return withoutRaiseCue(
    withKeys(scene, {
      version: SCENE_VERSION,
      table: tableFromVersion1(scene.table),
      physics: physicsFromVersion1(scene.physics),
      noise: renamePlayer(scene.noise),
    }),
  );
}

/**
 * Physics that gives no version is today's, unless only version 1 can have written it: with the `nose` cushion, or as
 * a fit did, with no preset and the constants of every law at once.
 */
export function currentPhysics(physics: unknown): unknown {
  if (!isFields(physics)) return physics;
  const isFit = physics.preset === undefined && EVERY_CONSTANT.every((key) => physics[key] !== undefined);
  return isFit || lowerCase(physics.cushionModel) === "nose" ? physicsFromVersion1(physics) : physics;
}

/** A scene of any version. One that gives no version is today's, and may have the old names. */
export function currentScene(scene: unknown): unknown {
  if (!isFields(scene)) return scene;
  if (scene.version === 1) return sceneFromVersion1(scene);
  if (scene.version !== undefined) return scene;
  return withoutRaiseCue(
    withKeys(scene, {
      version: SCENE_VERSION,
      physics: currentPhysics(scene.physics),
      noise: renamePlayer(scene.noise),
    }),
  );
}
