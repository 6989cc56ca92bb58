/** A position from which it is impossible to hit a ball on, as in WPBSA 3.14(a)(ii). The cue ball is ball 0. */
import { contactDistance } from "../../geometry/lines.ts";
import { cosDeg, sinDeg } from "../../kernel/math.ts";
import { radiusOf, type World } from "../../kernel/world.ts";
import { lowest } from "./balls.ts";

const DIRECTIONS = 720;
/** Coprime to `DIRECTIONS`, so that each is tried once and the first few already point all round. */
const STRIDE = 277;
const MOST_CUSHIONS = 6;
/** Ball radii. A cue ball that gets this far from where it lay is out in the open, where some route is to be had. */
const OPEN_TABLE = 12;

/**
 * Whether every line from the cue ball, mirrored in the cushions, ends on a ball that is not on and is close by.
 * Ball k lies at `layout[from + 3 * k]`.
 */
export function isShutIn(world: World, layout: Float64Array, from: number, on: number, notOn: number): boolean {
  for (let k = 0; k < DIRECTIONS; k++) {
    if (leadsOut(world, layout, from, on, notOn, (((k * STRIDE) % DIRECTIONS) * 360) / DIRECTIONS)) return false;
  }
  return true;
}

function leadsOut(
  world: World,
  layout: Float64Array,
  from: number,
  on: number,
  notOn: number,
  angleDeg: number,
): boolean {
  const { length, width } = world.table;
  const radius = radiusOf(world, 0);
  let x = layout[from];
  let y = layout[from + 1];
  let towardX = cosDeg(angleDeg);
  let towardY = sinDeg(angleDeg);
  for (let cushions = 0; cushions <= MOST_CUSHIONS; cushions++) {
    const toEnd = Math.max(0, towardX > 0 ? length - radius - x : x - radius) / Math.abs(towardX);
    const toSide = Math.max(0, towardY > 0 ? width - radius - y : y - radius) / Math.abs(towardY);
    const isEndNext = towardY === 0 || toEnd < toSide;
    let travel = isEndNext ? toEnd : toSide;
    let met = 0;
    for (let rest = on | notOn; rest !== 0; rest &= rest - 1) {
      const ball = lowest(rest);
      const dx = layout[from + 3 * ball] - x;
      const dy = layout[from + 3 * ball + 1] - y;
      const ahead = dx * towardX + dy * towardY;
      const aside = dx * towardY - dy * towardX;
      const contact = contactDistance(world, 0, ball);
      const toBall = ahead - Math.sqrt(contact * contact - aside * aside);
      if (!(ahead > 0 && toBall < travel)) continue;
      travel = toBall;
      met = rest & -rest;
    }
    x += travel * towardX;
    y += travel * towardY;
    const awayX = (x - layout[from]) / radius;
    const awayY = (y - layout[from + 1]) / radius;
    if (awayX * awayX + awayY * awayY > OPEN_TABLE * OPEN_TABLE) return true;
    if (met !== 0) return (met & on) !== 0;
    if (isEndNext) towardX = -towardX;
    else towardY = -towardY;
  }
  return false;
}
