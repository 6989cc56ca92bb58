/** What the kernel is told before a shot: plain numbers, with no names. Everything here can be sent to a worker. */
import type { Physics } from "./physics.ts";

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];

export const MAX_BALLS = 64;
export const MAX_BLOCKS = 64;
/** m/s */
export const MAX_SPEED = 30;

export interface BallState {
  /** The centre, in metres. */
  position: Vec3;
  /** m/s */
  velocity: Vec3;
  /** rad/s */
  spin: Vec3;
}

/** What sets a ball apart from the usual one. */
export interface BallMeasures {
  /** kg. Default: `physics.ballMass`. */
  mass?: number;
  /** m. Default: `physics.ballRadius`. */
  radius?: number;
}

export interface WorldBall extends BallState, BallMeasures {}

/** An arc in place of a cushion's corner. It runs counter-clockwise, and is tangent to a side at each end. */
export interface RoundJaw {
  /** 2 or 3: an end of the nose. */
  corner: number;
  radius: number;
  centre: Vec2;
  from: Vec2;
  to: Vec2;
}

/** An upright convex prism standing on the cloth. */
export interface Cushion {
  /** Counter-clockwise from above. The edge from the third corner to the fourth is the nose, which faces the cloth. */
  corners: [Vec2, Vec2, Vec2, Vec2];
  height: number;
  /** Absent if both ends of the nose are sharp. */
  roundJaws?: RoundJaw[];
}

/** An axis-aligned box. Its sides act as cushions and its top as cloth. */
export interface Block {
  min: Vec3;
  max: Vec3;
}

/** A sphere centred where a ball's centre would rest. The ball drops when its centre enters it. */
export interface PocketTrigger {
  centre: Vec2;
  radius: number;
}

export interface TableShape {
  length: number;
  width: number;
  /** How far the cushions reach behind their noses. A ball whose centre passes this is off the table. */
  railDepth: number;
  /** At most six, with their noses on the edges of the playing surface and at most two to an edge. */
  cushions: Cushion[];
  blocks: Block[];
  /** None or six. */
  pockets: PocketTrigger[];
}

export interface HeightGrid {
  /** Where `heights[0][0]` lies. */
  origin: Vec2;
  /** Metres between columns, and between rows. */
  spacing: Vec2;
  /** Metres, as `heights[row][column]`: rows step along y and columns along x. */
  heights: number[][];
}

/** A rectangle or a disc with a surface of its own. Where patches overlap, the later one's values hold. */
export type Patch = ({ min: Vec2; max: Vec2 } | { centre: Vec2; radius: number }) & SurfaceChanges;

/** The height is the sum of the tilt and the grid. */
export interface TerrainShape {
  /** How steeply the table rises along +x and along +y, from the origin. */
  tilt?: { xDeg: number; yDeg: number };
  grid?: HeightGrid;
  patches?: Patch[];
}

export interface World {
  physics: Physics;
  table: TableShape;
  terrain?: TerrainShape;
  /** Heights are measured from the terrain under each ball. */
  balls: WorldBall[];
  /** The index of the ball that a stroke strikes, and whose contacts the outcome columns follow. */
  cueBall: number;
}

/** kg */
export function massOf({ balls, physics }: World, ball: number): number {
  return balls[ball].mass ?? physics.ballMass;
}

/** m. A ball that the world does not have yet is of the usual size. */
export function radiusOf({ balls, physics }: Pick<World, "balls" | "physics">, ball: number): number {
  return balls[ball]?.radius ?? physics.ballRadius;
}

/** A ball's `mass` and `radius` keys, to spread into one that is set down anew. Empty for a usual ball. */
export function ownMeasures({ mass, radius }: BallMeasures = {}): BallMeasures {
  return { ...(mass !== undefined && { mass }), ...(radius !== undefined && { radius }) };
}

/** One blow of the cue. */
export interface Stroke {
  /** The cue ball's launch speed, m/s. */
  speed: number;
  /** The aim, counter-clockwise from +x. */
  angleDeg: number;
  /** Tip offset as a fraction of the ball's radius; right is positive. */
  side: number;
  /** Tip offset as a fraction of the ball's radius; up is positive. */
  height: number;
  elevationDeg: number;
}

/** What a player does not know, which is drawn afresh for each stroke. */
export interface Unknowns {
  /** How far the table's constants are from what the player expects. A strange table is 1. */
  misjudgement: number;
  /** m. How far a ball in a rack or a cluster may be from where it is seen. */
  unseenGap: number;
}

/** The cloth, cushions and balls cannot lose all their friction within this. */
export const MAX_MISJUDGEMENT = 1.5;

/** A stroke as it came out. With `unknowns`, it is played again on the very table that it met. */
export interface ExecutedStroke extends Stroke {
  /** `draw` is strictly between 0 and 1, and fixes what was drawn. */
  unknowns?: Unknowns & { draw: number };
}

/** The order of a stroke's numbers in a flat array. */
export const STROKE_FIELDS = ["speed", "angleDeg", "side", "height", "elevationDeg"] as const;
export const STROKE_SIZE = STROKE_FIELDS.length;

/** Standard deviations of independent Gaussian errors. `speed` (m/s) and `speedPercent` add in quadrature. */
export interface Noise extends Stroke, Partial<ErrorGrowth>, Partial<Unknowns> {
  speedPercent: number;
  /** The share of strokes whose errors are ten times as large. */
  lapseRate?: number;
}

/** The shares of themselves by which the errors of aim, tip and elevation grow. They add up. */
export interface ErrorGrowth {
  /** For each m/s above 2. */
  powerGrowth: number;
  /** For each degree above 5. */
  elevationGrowth: number;
  /** For each ball radius of side. */
  englishGrowth: number;
}

export const NO_NOISE: Required<Noise> = {
  speed: 0,
  speedPercent: 0,
  angleDeg: 0,
  side: 0,
  height: 0,
  elevationDeg: 0,
  powerGrowth: 0,
  elevationGrowth: 0,
  englishGrowth: 0,
  lapseRate: 0,
  misjudgement: 0,
  unseenGap: 0,
};

/** Whether every stroke comes out as it is meant. Growth and lapses alone have nothing to act on. */
export function isFaultless(noise: Noise): boolean {
  const knowsAll = !noise.misjudgement && !noise.unseenGap;
  return knowsAll && noise.speedPercent === 0 && STROKE_FIELDS.every((field) => noise[field] === 0);
}

/** The terrains that are built into the kernel. Cushions, pockets and blocks ride on the terrain. */
export const MAX_GRID_NODES = 262_144;
export const MAX_PATCHES = 64;

/** What the ground is like at one point. */
export interface Surface {
  slidingFriction: number;
  /** Also the μ of the `coulomb` roll model. */
  rollingFriction: number;
  spinningFriction: number;
  bounceRestitution: number;
  /** m/s², the same everywhere. */
  gravity: number;
}

export type SurfaceChanges = Partial<Omit<Surface, "gravity">>;
