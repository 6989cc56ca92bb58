/** What the host says once of a table: its size, how its pockets play, and the blocks that stand on its cloth. */
import { APPROACHES, MAX_BLOCKS } from "../constants.generated";
import { all, either, greater, Lanes, lesser, minus, over, plus, times } from "../lanes";
import { List, smaller } from "../lists";

export const MAX_BALLS: i32 = 24;
/** The six pockets are taken four at a time, so two more follow them, into which no ball can be sent. */
export const POCKET_LANES: i32 = 8;

@unmanaged
class Table {
  length: f64;
  width: f64;
  /** Of the object balls, which are all taken to be of the usual size, and of the cue ball. */
  radius: f64;
  cueRadius: f64;
  /** Seen from above, between the centres of the cue ball and a ball that it touches. */
  contact: f64;
  balls: i32;
  pockets: i32;
  blocks: i32;
}

export const table = changetype<Table>(memory.data(offsetof<Table>(), 8));

/** Sizes for the inner loops, in every lane. V8 would convert them from f64 again at each turn. */
@unmanaged
class Sizes {
  diameter: Lanes;
  contact: Lanes;
  /** The greater of those two. */
  widest: Lanes;
}

export const sizes = changetype<Sizes>(memory.data(offsetof<Sizes>(), 16));
/** [POCKET_LANES] The middle of each mouth, and the unit vector into it. */
export const mouthXs = changetype<List<f32>>(memory.data(4 * POCKET_LANES, 16));
export const mouthYs = changetype<List<f32>>(memory.data(4 * POCKET_LANES, 16));
export const inwardXs = changetype<List<f32>>(memory.data(4 * POCKET_LANES, 16));
export const inwardYs = changetype<List<f32>>(memory.data(4 * POCKET_LANES, 16));
/** m, [POCKET_LANES, APPROACHES + 1]. How far left of the middle the best line passes, and how far a ball may be off it. */
export const shifts = changetype<List<f32>>(memory.data(4 * POCKET_LANES * (APPROACHES + 1), 8));
export const halves = changetype<List<f32>>(memory.data(4 * POCKET_LANES * (APPROACHES + 1), 8));
/** [blocks, 4] The least x and y and the greatest, grown by a ball's radius. */
export const blocks = changetype<List<f64>>(memory.data(32 * MAX_BLOCKS, 8));

export function setTable(length: f64, width: f64, radius: f64, cueRadius: f64, balls: i32): void {
  table.length = length;
  table.width = width;
  table.radius = radius;
  table.cueRadius = cueRadius;
  table.contact = 2.0 * sqrt(radius * cueRadius);
  table.balls = balls;
  sizes.diameter = all(2.0 * radius);
  sizes.contact = all(table.contact);
  sizes.widest = greater(sizes.diameter, sizes.contact);
}

export function addPocket(x: f64, y: f64, inwardX: f64, inwardY: f64): void {
  const pocket = table.pockets++;
  mouthXs[pocket] = <f32>x;
  mouthYs[pocket] = <f32>y;
  inwardXs[pocket] = <f32>inwardX;
  inwardYs[pocket] = <f32>inwardY;
}

export function addBlock(minX: f64, minY: f64, maxX: f64, maxY: f64): void {
  const box = blocks.from(4 * table.blocks++);
  box[0] = minX - table.radius;
  box[1] = minY - table.radius;
  box[2] = maxX + table.radius;
  box[3] = maxY + table.radius;
}

/** Reads `shifts` or `halves` for the four pockets from `first` on, at the sines of their approaches, from 0 to 1. @inline */
export function atApproach(values: List<f32>, first: i32, sines: Lanes): Lanes {
  const places = times(sines, all(APPROACHES));
  const steps = lesser(f32x4.floor(places), all(APPROACHES - 1));
  const whole = i32x4.trunc_sat_f32x4_s(steps);
  const row = APPROACHES + 1;
  // Each load takes a value and the next.
  const a = values.two(first * row + i32x4.extract_lane(whole, 0));
  const b = values.two((first + 1) * row + i32x4.extract_lane(whole, 1));
  const c = values.two((first + 2) * row + i32x4.extract_lane(whole, 2));
  const d = values.two((first + 3) * row + i32x4.extract_lane(whole, 3));
  const front = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const back = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const below = v128.shuffle<f64>(front, back, 0, 2);
  const above = v128.shuffle<f64>(front, back, 1, 3);
  return plus(below, times(minus(places, steps), minus(above, below)));
}

/** m, between a ball and the nearest cushion. @inline */
export function offRail(x: f64, y: f64, radius: f64): f64 {
  return smaller(smaller(x, table.length - x), smaller(y, table.width - y)) - radius;
}

/** m. How far a ball can go along a unit vector before it is `inset` from a rail. @inline */
export function toRail(x: f64, y: f64, alongX: f64, alongY: f64, inset: f64): f64 {
  const inX = ((alongX < 0.0 ? x : table.length - x) - inset) / (abs(alongX) + 1e-9);
  return smaller(inX, ((alongY < 0.0 ? y : table.width - y) - inset) / (abs(alongY) + 1e-9));
}

/** The same along one axis, of length `size`, for four balls. @inline */
export function toEdge(place: Lanes, along: Lanes, size: f64, inset: f64): Lanes {
  const room = either(f32x4.lt(along, all(0.0)), place, minus(all(size), place));
  return over(minus(room, all(inset)), plus(f32x4.abs(along), all(1e-6)));
}
