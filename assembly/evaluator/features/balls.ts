/** How hard each ball will be when its turn comes, wherever the cue ball is now. */
import { changed, laneXs, laneYs, layoutCount, objects, xs, ys } from "../geometry/balls";
import { scatter, squaredZScores, within } from "../geometry/chance";
import { blockers, changedInLine, crowders, margins, rooms } from "../geometry/lines";
import { inwardXs, MAX_BALLS, offRail, POCKET_LANES, table } from "../geometry/table";
import {
  all,
  dot,
  either,
  greater,
  Lanes,
  lanesOf,
  least,
  lesserAmong,
  minus,
  most,
  over,
  plus,
  times,
  total,
} from "../lanes";
import { List, lowest } from "../lists";
import { ballRow, closeness, GROUPS, groupAt, squash, summary } from "./record";

/** [GROUPS, MAX_BALLS] Each ball's chance from a good place. */
const chances = changetype<List<f64>>(memory.data(8 * GROUPS * MAX_BALLS, 8));

/**
 * Reads `balls` as a group, and returns a rough chance of potting them all. `earlier` may be potted before one of them:
 * any of those, or if `isOrdered` the lower ones.
 */
export function readBalls(index: i32, balls: i32, earlier: i32, isOrdered: bool): f64 {
  const group = groupAt(index);
  const spread = scatter(0.45, 0.9);
  const isSame = group.balls === balls && group.earlier === earlier && group.spread === spread;
  if (!isSame || group.layout !== layoutCount) {
    const moved = isSame && group.layout === layoutCount - 1.0 ? changed : -1;
    group.layout = layoutCount;
    group.balls = balls;
    group.earlier = earlier;
    group.spread = spread;
    group.run = 1.0;
    group.tiedUp = group.isPooled = 0;
    for (let rest = balls; rest; rest &= rest - 1) {
      const ball = lowest(rest);
      const row = ballRow(index, ball);
      const gone = earlier & (isOrdered ? (1 << ball) - 1 : ~(1 << ball));
      const before = isOrdered && gone ? 1 << (31 - clz(gone)) : gone;
      if ((moved & (before | (1 << ball))) | (changedInLine[ball] & ~gone)) {
        chances[index * MAX_BALLS + ball] = readInTurn(row, ball, gone, before, spread);
      }
      group.tiedUp |= (<i32>!readAsItLies(row, ball, spread)) << ball;
      readNeighbours(row, ball, gone, before);
      // A ball with no pocket can still be broken out, banked or combined.
      group.run *= 0.5 + 0.49 * chances[index * MAX_BALLS + ball];
    }
  }
  summary.tiedUp |= group.tiedUp;
  return group.run;
}

/** A ball's pockets once those of `gone` are potted, with position played from one of `before`. Returns its chance. @inline */
function readInTurn(row: List<f32>, ball: i32, gone: i32, before: i32, spread: f64): f64 {
  const staying = objects & ~gone;
  const first = POCKET_LANES * ball;
  const worthFirst = past(openness(first, spread), first, staying);
  const worthLast = past(openness(first + 4, spread), first + 4, staying);
  const best = most(greater(worthFirst, worthLast));
  const bestPocket = pocketWith(best, worthFirst, worthLast);
  const restFirst = v128.andnot(worthFirst, lanesOf(1 << bestPocket));
  const restLast = v128.andnot(worthLast, lanesOf((1 << bestPocket) >> 4));
  const second = most(greater(restFirst, restLast));
  const bestLine = first + bestPocket;
  const hasLine = best > 0.0;
  const access = hasLine ? rooms[bestLine] * (crowders[bestLine] & staying ? 0.7 : 1.0) : 0.0;
  row[0] = <f32>best;
  row[1] = <f32>second;
  row[2] = <f32>(0.5 * total(plus(worthFirst, worthLast)));
  row[5] = <f32>!hasLine;
  row[7] = <f32>access;
  row[8] = <f32>(hasLine && isSide(bestPocket));
  row[9] = <f32>squash(most(greater(margins.four(first), margins.four(first + 4))), 0.1);
  row[10] = <f32>closeness(offRail(xs[ball], ys[ball], table.radius));
  row[14] = hasLine ? <f32>link(bestLine, before) : 0;
  row[15] = second > 0.0 ? <f32>link(first + pocketWith(second, restFirst, restLast), before) : 0;
  row[16] = <f32>abs((2.0 * xs[ball]) / table.length - 1.0);
  row[17] = <f32>abs((2.0 * ys[ball]) / table.width - 1.0);
  row[18] = <f32>(2.0 / (2.0 + <f64>popcnt(gone)));
  row[19] = <f32>(2.0 * squash(spread, 0.04) - 1.0);
  return hasLine ? within(margins[bestLine] / spread) * (0.7 + 0.3 * access) : 0.0;
}

/** Its pockets with every ball on the table. Returns whether it has one. @inline */
function readAsItLies(row: List<f32>, ball: i32, spread: f64): bool {
  const first = POCKET_LANES * ball;
  const worthFirst = past(openness(first, spread), first, objects);
  const worthLast = past(openness(first + 4, spread), first + 4, objects);
  const best = most(greater(worthFirst, worthLast));
  row[3] = <f32>best;
  row[4] = <f32>(0.5 * total(plus(worthFirst, worthLast)));
  row[6] = <f32>(best === 0.0);
  return best > 0.0;
}

/** How near it is to a ball that stays, to one that is `gone` by its turn, and to one of `before`. @inline */
function readNeighbours(row: List<f32>, ball: i32, gone: i32, before: i32): void {
  const staying = objects & ~gone & ~(1 << ball);
  let toStaying = all(table.length * table.length);
  let toGone = toStaying;
  let toBefore = toStaying;
  for (let four = 0; objects >> four; four += 4) {
    const dx = minus(laneXs.four(four), laneXs.each(ball));
    const dy = minus(laneYs.four(four), laneYs.each(ball));
    const squared = dot(dx, dy, dx, dy);
    toStaying = lesserAmong(toStaying, squared, staying >> four);
    toGone = lesserAmong(toGone, squared, gone >> four);
    toBefore = lesserAmong(toBefore, squared, before >> four);
  }
  row[11] = <f32>closeness(sqrt(least(toStaying)) - 2.0 * table.radius);
  row[12] = <f32>closeness(sqrt(least(toGone)) - 2.0 * table.radius);
  row[13] = <f32>squash(sqrt(least(toBefore)), 0.6);
}

/** From 0 to 1: how easy each of the four lines from `line` on is, if no ball is near it. @inline */
function openness(line: i32, spread: f64): Lanes {
  const squared = times(margins.four(line), margins.four(line));
  return times(rooms.four(line), over(squared, plus(squared, all(spread * spread))));
}

/** What is left of that where the balls of `among` block or crowd those lines. @inline */
function past(open: Lanes, line: i32, among: i32): Lanes {
  const isUnblocked = i32x4.eq(v128.and(blockers.four(line), i32x4.splat(among)), i32x4.splat(0));
  const isUncrowded = i32x4.eq(v128.and(crowders.four(line), i32x4.splat(among)), i32x4.splat(0));
  return v128.and(isUnblocked, either(isUncrowded, open, times(all(0.6), open)));
}

/** The first pocket whose line has this worth. @inline */
function pocketWith(worth: f64, first: Lanes, last: Lanes): i32 {
  return lowest(i32x4.bitmask(f32x4.eq(first, all(worth))) | (i32x4.bitmask(f32x4.eq(last, all(worth))) << 4));
}

export function isSide(pocket: i32): bool {
  return abs(inwardXs[pocket]) < 0.1;
}

/** From 0 to 1: how good the pot is if the cue ball stops where the best placed of `before` is. @inline */
function link(line: i32, before: i32): f64 {
  let best = all(0.0);
  for (let four = lowest(before) & 28; before >> four; four += 4) {
    const zScores = squaredZScores(line, laneXs.four(four), laneYs.four(four));
    best = greater(best, v128.and(zScores, lanesOf(before >> four)));
  }
  return squash(most(best), 2.0);
}
