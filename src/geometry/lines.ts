/** Straight lines on the table, seen from above. Nothing here simulates. */
import { atan2Deg } from "../kernel/math.ts";
import { type Block, radiusOf, type TableShape, type Vec2, type World } from "../kernel/world.ts";

/** [balls, 3] The balls' centres. A ball whose x is NaN is out of play. */
export type Layout = Float64Array;

/** Metres by which a path may overlap an obstacle, so that a ball can leave what it is frozen to. */
const GRAZE = 2e-4;

/** Metres. A path that only brushes something, as along a block that the ball is frozen to, is still clear. */
export const BRUSH = 1e-6;

/** Metres, seen from above, between the centres of two balls that touch on the cloth. */
export function contactDistance(world: World, a: number, b: number): number {
  return reachBetween(radiusOf(world, a), radiusOf(world, b));
}

/** The same, from their radii. It is less than their sum if they differ, because one centre is then the higher. */
export function reachBetween(radius: number, otherRadius: number): number {
  return 2 * Math.sqrt(radius * otherRadius);
}

export function layoutOf(world: World): Layout {
  return Float64Array.from(world.balls.flatMap((ball) => ball.position));
}

export function centreOf(layout: Layout, ball: number): Vec2 {
  return [layout[3 * ball], layout[3 * ball + 1]];
}

export function distance(from: Vec2, to: Vec2): number {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  return Math.sqrt(dx * dx + dy * dy);
}

/** Degrees counter-clockwise from +x. */
export function bearingDeg(from: Vec2, to: Vec2): number {
  return atan2Deg(to[1] - from[1], to[0] - from[0]);
}

/** The same direction, from −180° to 180°. */
export function wrapDeg(angleDeg: number): number {
  return angleDeg - 360 * Math.round(angleDeg / 360);
}

/** The same direction, from 0° to 360°. */
export function withinTurn(angleDeg: number): number {
  return angleDeg - 360 * Math.floor(angleDeg / 360);
}

/** The cosine of the turn at `via` on the way from `from` to `to`: 1 is straight on, and 0 a right angle. */
export function turnCosine(from: Vec2, via: Vec2, to: Vec2): number {
  const dot = (via[0] - from[0]) * (to[0] - via[0]) + (via[1] - from[1]) * (to[1] - via[1]);
  const lengths = distance(from, via) * distance(via, to);
  return lengths > 0 ? dot / lengths : 1;
}

/**
 * The mirror image of a point in a rail, at which a bank or a kick is aimed. The mirror is the line that the centre of
 * a ball of `radius` reaches. Rails 0 and 1 are at the least and greatest x, and 2 and 3 at the least and greatest y.
 */
export function railImage({ length, width }: TableShape, [x, y]: Vec2, rail: number, radius: number): Vec2 {
  const edge = rail % 2 ? (rail < 2 ? length : width) - radius : radius;
  return rail < 2 ? [2 * edge - x, y] : [x, 2 * edge - y];
}

/**
 * Whether ball `mover`, at the height that it has in the layout, can go straight from one point to another without
 * touching a block or any ball but `struck`. Cushions are not looked at.
 */
export function isClear(world: World, layout: Layout, from: Vec2, to: Vec2, mover: number, struck = -1): boolean {
  const x = from[0];
  const y = from[1];
  const z = layout[3 * mover + 2];
  const radius = radiusOf(world, mover);
  const pathX = to[0] - x;
  const pathY = to[1] - y;
  const length = Math.sqrt(pathX * pathX + pathY * pathY);
  for (let ball = 0; 3 * ball < layout.length; ball++) {
    const dx = layout[3 * ball] - x;
    const dy = layout[3 * ball + 1] - y;
    const touching = radius + radiusOf(world, ball);
    // Most balls are well off the path's line.
    if (Math.abs(dx * pathY - dy * pathX) > touching * length || ball === mover || ball === struck) continue;
    const reach = touching - GRAZE;
    const dz = layout[3 * ball + 2] - z;
    // NaN, a ball out of play, fails the comparison.
    if (squaredDistanceToPath(dx, dy, pathX, pathY) + dz * dz < reach * reach) return false;
  }
  const reach = radius - GRAZE;
  for (const block of world.table.blocks) {
    const isLevel = block.max[2] > z - reach && block.min[2] < z + reach;
    if (isLevel && squaredDistanceToBlock(block, x, y, pathX, pathY) < reach * reach) return false;
  }
  return true;
}

/** From the point (x, y) to the segment that runs from the origin to (pathX, pathY). */
export function squaredDistanceToPath(x: number, y: number, pathX: number, pathY: number): number {
  const along = x * pathX + y * pathY;
  const share = along > 0 ? Math.min(1, along / (pathX * pathX + pathY * pathY)) : 0;
  const dx = x - share * pathX;
  const dy = y - share * pathY;
  return dx * dx + dy * dy;
}

/** Seen from above. A segment that misses a rectangle is nearest to it at one of its own ends or at a corner. */
export function squaredDistanceToBlock(
  { min, max }: Block,
  x: number,
  y: number,
  pathX: number,
  pathY: number,
): number {
  const left = min[0] - x;
  const right = max[0] - x;
  const bottom = min[1] - y;
  const top = max[1] - y;
  const spansOverlap =
    left <= Math.max(0, pathX) &&
    right >= Math.min(0, pathX) &&
    bottom <= Math.max(0, pathY) &&
    top >= Math.min(0, pathY);
  const centreOffLine = Math.abs((left + right) * pathY - (bottom + top) * pathX);
  if (spansOverlap && centreOffLine <= (right - left) * Math.abs(pathY) + (top - bottom) * Math.abs(pathX)) return 0;
  return Math.min(
    squaredDistanceToBox(left, right, bottom, top),
    squaredDistanceToBox(left - pathX, right - pathX, bottom - pathY, top - pathY),
    squaredDistanceToPath(left, bottom, pathX, pathY),
    squaredDistanceToPath(left, top, pathX, pathY),
    squaredDistanceToPath(right, bottom, pathX, pathY),
    squaredDistanceToPath(right, top, pathX, pathY),
  );
}

/** From the origin. */
function squaredDistanceToBox(left: number, right: number, bottom: number, top: number): number {
  const dx = Math.max(left, 0, -right);
  const dy = Math.max(bottom, 0, -top);
  return dx * dx + dy * dy;
}
