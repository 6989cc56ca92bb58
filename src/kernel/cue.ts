/** What a cue does to a ball and how it must be held, for code that speaks of the stick or must aim it. */
import { type Build, spareInstance } from "./instance.ts";
import { buildFor, loadSizes, loadTable } from "./load.ts";
import { atan2Deg } from "./math.ts";
import type { Physics } from "./physics.ts";
import type { Stroke, TableShape, Vec2, World } from "./world.ts";

/** A cue that passes over a rail slopes by up to about this much, and players call it level. */
export const USUAL_ELEVATION_DEG = 5;

/** The constants as the cue meets them: `ballMass` and `ballRadius` are the cue ball's own. */
export function cuePhysics({ physics, balls, cueBall }: World): Physics {
  const { mass = physics.ballMass, radius = physics.ballRadius } = balls[cueBall];
  return mass === physics.ballMass && radius === physics.ballRadius
    ? physics
    : { ...physics, ballMass: mass, ballRadius: radius };
}

/**
 * The ball's speed, in m/s, off a stick that moves at `stickSpeed`. The tip grips, so an off-centre blow must also
 * spin the ball, which adds 5/2 of the offset squared to the inverse mass that the stick meets.
 */
export function launchSpeed(
  stickSpeed: number,
  { side, height }: Pick<Stroke, "side" | "height">,
  { ballMass, cueMass, tipRestitution }: Pick<Physics, "ballMass" | "cueMass" | "tipRestitution">,
): number {
  return ((1 + tipRestitution) * stickSpeed) / (1 + ballMass / cueMass + 2.5 * (side * side + height * height));
}

type SquirtPhysics = Pick<Physics, "ballMass" | "cueEndMass">;

/** The way that a level stroke sets off, along the cue and to its left, to any scale: right english squirts left. */
export function squirtWay(side: number, { ballMass, cueEndMass }: SquirtPhysics): Vec2 {
  const depthSquared = 1 - side * side;
  return [ballMass + cueEndMass * (1 + 2.5 * depthSquared), 2.5 * cueEndMass * side * Math.sqrt(depthSquared)];
}

/** The same in degrees, counter-clockwise. */
export function squirtDeg(side: number, physics: SquirtPhysics): number {
  const way = squirtWay(side, physics);
  return atan2Deg(way[1], way[0]);
}

const loadedTables: Partial<Record<Build, TableShape>> = {};

/**
 * The elevation at which a batch plays `stroke`, before noise: its own, or the least at which the cue is clear if that
 * is more. A stroke with no room keeps its own. `layout` holds [x, y, z] for each of the world's balls from `offset` on.
 */
export function playedElevationDeg(
  world: World,
  layout: ArrayLike<number>,
  { angleDeg, side, height, elevationDeg }: Omit<Stroke, "speed">,
  offset = 0,
): number {
  const { physics, table, balls, cueBall } = world;
  if (!physics.cueBody) return elevationDeg;
  const instance = spareInstance(buildFor(world));
  loadSizes(instance, world);
  if (loadedTables[instance.build] !== table) loadTable(instance, table);
  loadedTables[instance.build] = table;
  const { calls, floats } = instance;
  const at = instance.indexOf("LAYOUTS");
  if (layout.length === 3 * balls.length) floats.set(layout, at);
  else for (let k = 0; k < 3 * balls.length; k++) floats[at + k] = layout[offset + k];
  const address = at * floats.BYTES_PER_ELEMENT;
  return Math.max(
    elevationDeg,
    calls.clearElevationDeg(address, balls.length, cueBall, angleDeg, side, height, elevationDeg),
  );
}

/** `stroke` at the elevation at which it is played among the world's own balls. */
export function asPlayed(world: World, stroke: Stroke): Stroke {
  const layout = world.balls.flatMap(({ position }) => position);
  return { ...stroke, elevationDeg: playedElevationDeg(world, layout, stroke) };
}
