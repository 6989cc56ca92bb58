/**
 * The straight line from each ball to each pocket, and what is in its way. Line `POCKET_LANES * ball + pocket` is kept from
 * position to position and worked out again only where a ball has moved, since most shots move two.
 */
import { all, cross, dot, either, isWithin, lengths, lesser, minus, over, plus, times } from "../lanes";
import { List, lowest } from "../lists";
import { changed, crossesBlock, laneXs, laneYs, objects, takePlaces, xs, ys } from "./balls";
import {
  atApproach,
  halves,
  inwardXs,
  inwardYs,
  MAX_BALLS,
  mouthXs,
  mouthYs,
  POCKET_LANES,
  shifts,
  sizes,
  table,
  toEdge,
} from "./table";

const LINES: i32 = POCKET_LANES * MAX_BALLS;
/** m. So much room behind the ghost ball is enough to play from. */
const ROOM: f64 = 0.3;

/** The unit vector along a line, and its length. */
export const alongXs = changetype<List<f32>>(memory.data(4 * LINES, 16));
export const alongYs = changetype<List<f32>>(memory.data(4 * LINES, 16));
export const ranges = changetype<List<f32>>(memory.data(4 * LINES, 16));
/** Where the cue ball's centre is when it sends the ball along a line. */
export const ghostXs = changetype<List<f32>>(memory.data(4 * LINES, 16));
export const ghostYs = changetype<List<f32>>(memory.data(4 * LINES, 16));
/** Radians by which the ball may be off the line, either way. 0 if it cannot be sent along it. */
export const margins = changetype<List<f32>>(memory.data(4 * LINES, 16));
/** From 0 to 1: how much cloth there is behind the ball to play from. */
export const rooms = changetype<List<f32>>(memory.data(4 * LINES, 16));
/** The balls that are on a line, and those that stand where the cue ball would come from. */
export const blockers = changetype<List<i32>>(memory.data(4 * LINES, 16));
export const crowders = changetype<List<i32>>(memory.data(4 * LINES, 16));
/** [balls] The pockets to which each has a margin, one bit each. */
export const pocketsOf = changetype<List<i32>>(memory.data(4 * MAX_BALLS, 4));
/** [balls] The others that lie near any of a ball's lines, drawn on without end, and those of them that have `changed`. */
const inLine = changetype<List<i32>>(memory.data(4 * MAX_BALLS, 4));
export const changedInLine = changetype<List<i32>>(memory.data(4 * MAX_BALLS, 4));

/** Brings the lines up to date with the host's places, and returns the object balls. */
export function updateLines(): i32 {
  for (let rest = takePlaces() && table.pockets ? objects : 0; rest; rest &= rest - 1) {
    const ball = lowest(rest);
    const isNew = (changed & (1 << ball)) !== 0;
    if (isNew) pocketsOf[ball] = draw(ball, 0) | draw(ball, 4);
    const stale = (isNew ? -1 : changed) & ~(1 << ball);
    const near = nearLines(ball, stale & objects);
    changedInLine[ball] = (inLine[ball] & stale) | near;
    inLine[ball] = (inLine[ball] & ~stale) | near;
    if (!changedInLine[ball]) continue;
    obstruct(ball, 0, stale, near);
    obstruct(ball, 4, stale, near);
  }
  return objects;
}

/** Draws a ball's lines to the four pockets from `first` on. Returns those that have a margin, one bit each. @inline */
function draw(ball: i32, first: i32): i32 {
  const x = laneXs.each(ball);
  const y = laneYs.each(ball);
  const inwardX = inwardXs.four(first);
  const inwardY = inwardYs.four(first);
  const toX = minus(mouthXs.four(first), x);
  const toY = minus(mouthYs.four(first), y);
  const toMouth = plus(lengths(toX, toY), all(1e-9));
  const isPastMouth = f32x4.lt(dot(toX, toY, inwardX, inwardY), all(0.5 * table.radius));
  const isInJaws = v128.and(f32x4.lt(toMouth, all(3.0 * table.radius)), isPastMouth);
  const sine = v128.andnot(over(cross(inwardX, inwardY, toX, toY), toMouth), isInJaws);
  const sign = v128.and(sine, all(-0.0));
  const shift = over(v128.xor(sign, atApproach(shifts, first, f32x4.abs(sine))), toMouth);
  const diameter = sizes.diameter;
  const dx = plus(toX, either(isInJaws, times(diameter, inwardX), f32x4.neg(times(shift, toY))));
  const dy = plus(toY, either(isInJaws, times(diameter, inwardY), times(shift, toX)));
  const range = plus(lengths(dx, dy), all(1e-9));
  const alongX = over(dx, range);
  const alongY = over(dy, range);
  // Any nearer the rail, there is no room for the contact itself.
  const inset = 0.85 * table.cueRadius;
  const back = lesser(
    toEdge(x, f32x4.neg(alongX), table.length, inset),
    toEdge(y, f32x4.neg(alongY), table.width, inset),
  );
  const margin = lesser(all(0.5), over(atApproach(halves, first, f32x4.abs(sine)), range));
  const line = POCKET_LANES * ball + first;
  alongXs.setFour(line, alongX);
  alongYs.setFour(line, alongY);
  ranges.setFour(line, range);
  ghostXs.setFour(line, minus(x, times(sizes.contact, alongX)));
  ghostYs.setFour(line, minus(y, times(sizes.contact, alongY)));
  margins.setFour(line, v128.and(margin, v128.and(f32x4.gt(margin, all(0.0)), f32x4.gt(back, sizes.contact))));
  rooms.setFour(line, lesser(all(1.0), plus(all(0.35), times(all(0.65 / (2.0 * ROOM)), back))));
  if (table.blocks > 0) shutAtBlocks(ball, line);
  return i32x4.bitmask(f32x4.gt(margins.four(line), all(0.0))) << first;
}

/** Of the four lines from `first` on. */
function shutAtBlocks(ball: i32, first: i32): void {
  const x = xs[ball];
  const y = ys[ball];
  for (let line = first; line < first + 4; line++) {
    if (crossesBlock(x, y, x + ranges[line] * alongXs[line], y + ranges[line] * alongYs[line])) margins[line] = 0;
  }
}

/** The broad phase: those of `among` that are near enough to one of a ball's lines to block or crowd it. @inline */
function nearLines(ball: i32, among: i32): i32 {
  const line = POCKET_LANES * ball;
  const reach = sizes.widest;
  const firstX = alongXs.four(line);
  const firstY = alongYs.four(line);
  const lastX = alongXs.four(line + 4);
  const lastY = alongYs.four(line + 4);
  let near = 0;
  for (let rest = among; rest; rest &= rest - 1) {
    const dx = minus(laneXs.each(lowest(rest)), laneXs.each(ball));
    const dy = minus(laneYs.each(lowest(rest)), laneYs.each(ball));
    const first = f32x4.abs(cross(dx, dy, firstX, firstY));
    const last = f32x4.abs(cross(dx, dy, lastX, lastY));
    near |= (<i32>v128.any_true(f32x4.lt(lesser(first, last), reach))) << lowest(rest);
  }
  return near;
}

/** Clears the balls of `stale` from a ball's lines to the four pockets from `first` on, and tests those of `near`. @inline */
function obstruct(ball: i32, first: i32, stale: i32, near: i32): void {
  const line = POCKET_LANES * ball + first;
  const diameter = sizes.diameter;
  const contact = sizes.contact;
  const alongX = alongXs.four(line);
  const alongY = alongYs.four(line);
  const reach = plus(ranges.four(line), all(table.radius));
  let blocking = v128.andnot(blockers.four(line), i32x4.splat(stale));
  let crowding = v128.andnot(crowders.four(line), i32x4.splat(stale));
  for (let rest = near; rest; rest &= rest - 1) {
    const dx = minus(laneXs.each(lowest(rest)), laneXs.each(ball));
    const dy = minus(laneYs.each(lowest(rest)), laneYs.each(ball));
    const aside = f32x4.abs(cross(dx, dy, alongX, alongY));
    const ahead = dot(dx, dy, alongX, alongY);
    const pastGhost = plus(ahead, contact);
    const isOnGhost = f32x4.lt(dot(pastGhost, aside, pastGhost, aside), times(contact, contact));
    const blocks = v128.or(isOnGhost, v128.and(f32x4.lt(aside, diameter), isWithin(ahead, reach)));
    const crowds = v128.and(f32x4.lt(aside, contact), isWithin(minus(all(0.0), ahead), all(ROOM)));
    const bit = i32x4.splat(rest & -rest);
    blocking = v128.or(blocking, v128.and(blocks, bit));
    crowding = v128.or(crowding, v128.and(crowds, bit));
  }
  blockers.setFour(line, blocking);
  crowders.setFour(line, crowding);
}
