/** Where the balls are, and what is in the way of a straight path. Ball 0 is the cue ball. */
import { all, cross, dot, isWithin, Lanes, least, lesserAmong, minus, times } from "../lanes";
import { List, larger, length, smaller } from "../lists";
import { blocks, MAX_BALLS, table } from "./table";

/** Written by the host: NaN for a ball that is out of play. */
export const xs = changetype<List<f64>>(memory.data(8 * MAX_BALLS, 16));
export const ys = changetype<List<f64>>(memory.data(8 * MAX_BALLS, 16));
/** The same in f32, to be read four at a time. Whatever reads them masks its answer. */
export const laneXs = changetype<List<f32>>(memory.data(4 * MAX_BALLS, 16));
export const laneYs = changetype<List<f32>>(memory.data(4 * MAX_BALLS, 16));

/** The object balls on the table. */
export let objects: i32 = 0;
/** How often they have been seen to change. */
export let layoutCount: f64 = 0.0;
/** Those that moved, came or went in the last change. */
export let changed: i32 = 0;

/** Takes in the host's places. Returns whether they have changed. */
export function takePlaces(): bool {
  const before = objects;
  let moved = 0;
  objects = 0;
  for (let ball = 1; ball < table.balls; ball++) {
    if (Number.isNaN(xs[ball])) continue;
    // Rounded, so that what follows from a place is the same whether or not it is seen to have changed.
    const x = <f32>xs[ball];
    const y = <f32>ys[ball];
    objects |= 1 << ball;
    moved |= (<i32>(x !== laneXs[ball]) | <i32>(y !== laneYs[ball])) << ball;
    laneXs[ball] = x;
    laneYs[ball] = y;
    xs[ball] = x;
    ys[ball] = y;
  }
  if (!moved && objects === before) return false;
  changed = moved | (objects ^ before);
  layoutCount++;
  return true;
}

export function apart(a: i32, b: i32): f64 {
  return length(xs[a] - xs[b], ys[a] - ys[b]);
}

/** m, to the centre of the nearest of `among`, or the table's length. @inline */
export function nearest(x: f64, y: f64, among: i32): f64 {
  let squared = all(table.length * table.length);
  for (let four = 0; among >> four; four += 4) {
    const dx = minus(laneXs.four(four), all(x));
    const dy = minus(laneYs.four(four), all(y));
    squared = lesserAmong(squared, dot(dx, dy, dx, dy), among >> four);
  }
  return sqrt(least(squared));
}

/** A mask of the lanes in which a ball at (x, y) from the start is in the way of the path (dx, dy) of one of `radius`. @inline */
export function isInTheWay(x: Lanes, y: Lanes, dx: Lanes, dy: Lanes, radius: f64): Lanes {
  const squared = dot(dx, dy, dx, dy);
  const aside = cross(x, y, dx, dy);
  // A ball that only grazes the path, as a frozen neighbour does, lets it by.
  const isNear = f32x4.lt(times(aside, aside), times(all(3.98 * radius * table.radius), squared));
  return v128.and(isNear, isWithin(dot(x, y, dx, dy), squared));
}

/** Those of `among` that a ball of `radius` would hit on its way from one point to another. */
export function obstacles(fromX: f64, fromY: f64, toX: f64, toY: f64, among: i32, radius: f64): i32 {
  let found = 0;
  for (let four = 0; among >> four; four += 4) {
    const x = minus(laneXs.four(four), all(fromX));
    const y = minus(laneYs.four(four), all(fromY));
    const pastX = minus(laneXs.four(four), all(toX));
    const pastY = minus(laneYs.four(four), all(toY));
    const isAtEnd = f32x4.lt(dot(pastX, pastY, pastX, pastY), all(3.98 * radius * table.radius));
    found |= i32x4.bitmask(v128.or(isAtEnd, isInTheWay(x, y, all(toX - fromX), all(toY - fromY), radius))) << four;
  }
  return found & among;
}

export function crossesBlock(fromX: f64, fromY: f64, toX: f64, toY: f64): bool {
  for (let block = 0; block < table.blocks; block++) {
    const box = blocks.from(4 * block);
    const x0 = (box[0] - fromX) / (toX - fromX);
    const x1 = (box[2] - fromX) / (toX - fromX);
    const y0 = (box[1] - fromY) / (toY - fromY);
    const y1 = (box[3] - fromY) / (toY - fromY);
    const enter = larger(0.0, larger(smaller(x0, x1), smaller(y0, y1)));
    if (enter < smaller(1.0, smaller(larger(x0, x1), larger(y0, y1)))) return true;
  }
  return false;
}

/** Whether a ball of `radius` can go straight from one point to another past the blocks and the balls of `among`. */
export function isClear(fromX: f64, fromY: f64, toX: f64, toY: f64, among: i32, radius: f64): bool {
  return (
    obstacles(fromX, fromY, toX, toY, among, radius) === 0 && !(table.blocks && crossesBlock(fromX, fromY, toX, toY))
  );
}
