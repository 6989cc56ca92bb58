/** Writes a world into an instance of the kernel. */

import { frictionCurve } from "./ball-friction.ts";
import type { Instance } from "./instance.ts";
import { type Build, type Fields, fieldsOf, spareInstance, valuesOf } from "./instance.ts";
import { cosDeg, sinDeg } from "./math.ts";
import type { Models } from "./models.ts";
import {
  DEFAULT_MODEL_SETTINGS,
  type ModelSettings,
  NO_RUBBER,
  type Physics,
  RUBBER_SOFTEST_SPEED,
} from "./physics.ts";
import {
  type BallState,
  type HeightGrid,
  massOf,
  type Patch,
  radiusOf,
  type TableShape,
  type TerrainShape,
  type Vec2,
  type World,
} from "./world.ts";

export function buildFor({ balls, physics: { ballRadius } }: World): Build {
  for (let ball = 0; ball < balls.length; ball++)
    if ((balls[ball].radius ?? ballRadius) !== ballRadius) return "unequal";
  return "equal";
}

export function loadSizes({ calls, build }: Instance, world: World): void {
  calls.beginSizes(world.physics.ballRadius);
  if (build === "unequal") for (const ball of world.balls.keys()) calls.addSize(radiusOf(world, ball));
}

/** Everything but where the balls are and how they move. */
export function loadWorld(instance: Instance, world: World, models: Models): void {
  instance.write("physics", "Physics", physicsRecord(world.physics));
  for (const ball of world.balls.keys()) instance.calls.weighBall(ball, massOf(world, ball) / world.physics.ballMass);
  loadSizes(instance, world);
  loadTable(instance, world.table);
  loadModelChoice(instance, world.physics, models);
  loadTerrain(instance, world.terrain ?? {});
  instance.calls.prepareWorld(world.cueBall, Boolean(models.terrain ?? world.terrain?.tilt ?? world.terrain?.grid));
}

/** Their places also go in the first row of `LAYOUTS`, which is where the kernel looks for what is in the cue's way. */
export function loadBalls(instance: Instance, balls: BallState[]): void {
  const { calls, floats } = instance;
  const layout = instance.indexOf("LAYOUTS");
  calls.beginPlacing(balls.length);
  for (const [index, { position, velocity, spin }] of balls.entries()) {
    for (let axis = 0; axis < 3; axis++) floats[layout + 3 * index + axis] = position[axis];
    calls.placeBall(index, position[0], position[1], position[2]);
    calls.launchBall(index, velocity[0], velocity[1], velocity[2], spin[0], spin[1], spin[2]);
  }
}

export function loadTable(instance: Instance, table: TableShape): void {
  const { calls } = instance;
  const addSolid = (index: number, corners: Vec2[], bottom: number, top: number): void => {
    for (const [corner, [x, y]] of corners.entries()) calls.setCorner(index, corner, x, y);
    calls.addSolid(index, bottom, top);
  };
  calls.beginTable(table.length, table.width, table.railDepth);
  for (const [index, { corners, height, roundJaws }] of table.cushions.entries()) {
    addSolid(index, corners, 0, height);
    const radiusAt = (corner: number): number => roundJaws?.find((jaw) => jaw.corner === corner)?.radius ?? 0;
    if (roundJaws) calls.roundJaws(index, radiusAt(2), radiusAt(3));
  }
  for (const [index, { min, max }] of table.blocks.entries()) {
    const corners: Vec2[] = [
      [min[0], min[1]],
      [max[0], min[1]],
      [max[0], max[1]],
      [min[0], max[1]],
    ];
    addSolid(instance.constant("FIRST_BLOCK") + index, corners, min[2], max[2]);
  }
  for (const [index, { centre, radius }] of table.pockets.entries())
    calls.addPocket(index, centre[0], centre[1], radius);
}

export function loadModelChoice(instance: Instance, settings: ModelSettings, models: Models): void {
  const usual = DEFAULT_MODEL_SETTINGS;
  instance.write("choice", "ModelChoice", {
    usersRoll: models.roll ? 1 : 0,
    usersBounce: models.bounce ? 1 : 0,
    usersAerodynamics: models.aerodynamics ? 1 : 0,
    usersTerrain: models.terrain ? 1 : 0,
    coulomb: settings.rollModel === "coulomb" ? 1 : 0,
    flatThreshold: settings.flatThreshold ?? usual.flatThreshold,
    airDensity: settings.aerodynamics === "drag-magnus" ? (settings.airDensity ?? usual.airDensity) : 0,
    dragCoefficient: settings.dragCoefficient ?? usual.dragCoefficient,
    magnusCoefficient: settings.magnusCoefficient ?? usual.magnusCoefficient,
  });
}

function loadTerrain(instance: Instance, { tilt, grid, patches = [] }: TerrainShape): void {
  const rise = (degrees: number): number => sinDeg(degrees) / cosDeg(degrees);
  instance.write("terrain", "TerrainShape", {
    tiltX: tilt ? rise(tilt.xDeg) : 0,
    tiltY: tilt ? rise(tilt.yDeg) : 0,
    originX: grid?.origin[0] ?? 0,
    originY: grid?.origin[1] ?? 0,
    spacingX: grid?.spacing[0] ?? 0,
    spacingY: grid?.spacing[1] ?? 0,
    columns: grid?.heights[0].length ?? 0,
    rows: grid?.heights.length ?? 0,
    patches: patches.length,
  });
  if (grid) loadGrid(instance, grid);
  for (const [row, patch] of patches.entries()) loadPatch(instance, patch, row);
}

/** The kernel's splines need a node beyond each edge. Carrying the slope on keeps a plane a plane. */
function loadGrid(instance: Instance, { heights }: HeightGrid): void {
  const beyond = (edge: number[], inner: number[]): number[] => edge.map((height, i) => 2 * height - inner[i]);
  const last = heights.length - 1;
  let at = instance.indexOf("HEIGHTS");
  for (const row of [beyond(heights[0], heights[1]), ...heights, beyond(heights[last], heights[last - 1])]) {
    instance.floats[at] = 2 * row[0] - row[1];
    instance.floats.set(row, at + 1);
    at += row.length + 2;
    instance.floats[at - 1] = 2 * row[row.length - 1] - row[row.length - 2];
  }
}

function loadPatch(instance: Instance, patch: Patch, row: number): void {
  const [min, max, radius] = "centre" in patch ? [patch.centre, patch.centre, patch.radius] : [patch.min, patch.max, 0];
  const values = {
    minX: min[0],
    minY: min[1],
    maxX: max[0],
    maxY: max[1],
    radius,
    slidingFriction: patch.slidingFriction ?? Number.NaN,
    rollingFriction: patch.rollingFriction ?? Number.NaN,
    spinningFriction: patch.spinningFriction ?? Number.NaN,
    bounceRestitution: patch.bounceRestitution ?? Number.NaN,
  };
  instance.write("PATCHES", "Patch", values, row);
}

const { Simple, Nose, Mathavan } = valuesOf("CushionModel");
const { Instant, FollowThrough } = valuesOf("CueModel");
const { Rounds, Hertz } = valuesOf("ClusterModel");

/** The physics as the kernel's record holds it: numbers alone. */
export function physicsRecord(physics: Physics): Fields<"Physics"> {
  const { floor, excess, decay } = frictionCurve(physics.ballFriction);
  // Not a spread, for which Node 20 would make a hidden class at every call.
  return Object.assign({}, NO_RUBBER, physics, physics.cushionModel === "rubber" ? {} : NO_RUBBER, {
    cushionSoftestSpeed:
      physics.cushionModel === "rubber" ? (physics.cushionSoftestSpeed ?? RUBBER_SOFTEST_SPEED) : Infinity,
    pocketDropTime: physics.pocketDropTime ?? 0,
    ballFrictionBase: floor,
    ballFrictionExtra: excess,
    ballFrictionDecay: decay,
    cushionModel: { simple: Simple, mathavan: Mathavan, rubber: Nose }[physics.cushionModel],
    cueModel: physics.cueModel === "follow-through" ? FollowThrough : Instant,
    cueBody: Number(physics.cueBody),
    clusterModel: { rounds: Rounds, hertz: Hertz }[physics.clusterModel],
  });
}

const GROUND = fieldsOf("Ground");
let loaded: TerrainShape | undefined;

/** The height of a world's built-in terrain at a point, or 0 if it has none. */
export function terrainHeight({ terrain }: Pick<World, "terrain">, x: number, y: number): number {
  if (!terrain) return 0;
  const instance = spareInstance();
  if (loaded !== terrain) loadTerrain(instance, terrain);
  loaded = terrain;
  instance.calls.sampleTerrain(x, y);
  return instance.floats[instance.indexOf("ground") + GROUND.height];
}
