/** Sends the cue ball on from a pot in sixteen natural ways, four spins at four paces, and looks at the next pot. */
import { isInTheWay, laneXs, laneYs, objects } from "../geometry/balls";
import { squaredZScores } from "../geometry/chance";
import { alongXs, alongYs, blockers, ghostXs, ghostYs, pocketsOf } from "../geometry/lines";
import { Pot } from "../geometry/pots";
import { POCKET_LANES, table, toEdge } from "../geometry/table";
import {
  all,
  cross,
  dot,
  either,
  greater,
  Lanes,
  lengths,
  lesser,
  minus,
  most,
  over,
  plus,
  times,
  total,
} from "../lanes";
import { List, lowest } from "../lists";
import { squash, summary } from "./record";

export const LANDING_FEATURES: i32 = 26;
const PACES: i32 = 4;
/** For each pace: how far the cue ball runs, in metres for each unit of its speed. */
const RUNS = changetype<List<f32>>(memory.data<f32>([0.5, 1.3, 2.6, 4.5]));
/** The share of what is left of a run that a rail leaves. */
const PAST_RAIL: f64 = 0.55;
/** What is left of the square of a z-score if a ball is in the way, of the run or of the next pot. */
const SPOILED: f64 = 0.15;

/** [PACES, spins] Where the cue ball stops; the square of the best z-score from there, and that pot's ghost ball. */
const stopXs = changetype<List<f32>>(memory.data(16 * PACES, 16));
const stopYs = changetype<List<f32>>(memory.data(16 * PACES, 16));
const bests = changetype<List<f32>>(memory.data(16 * PACES, 16));
const aimXs = changetype<List<f32>>(memory.data(16 * PACES, 16));
const aimYs = changetype<List<f32>>(memory.data(16 * PACES, 16));

/** (pathX, pathY) is the unit vector along which the cue ball arrives. Returns the square of the best next z-score. */
export function readLandings(row: List<f32>, pot: Pot, pathX: f64, pathY: f64, next: i32): f64 {
  const x = ghostXs.each(pot.line);
  const y = ghostYs.each(pot.line);
  const cosine = pathX * alongXs[pot.line] + pathY * alongYs[pot.line];
  // Once it rolls, the cue ball has 5/7 of its speed along the tangent, and 2/7 of its spin along its old path.
  const spins = f32x4(-0.3, 0.01, 0.15, 0.29);
  const vx = plus(all((5.0 / 7.0) * (pathX - cosine * alongXs[pot.line])), times(spins, all(pathX)));
  const vy = plus(all((5.0 / 7.0) * (pathY - cosine * alongYs[pot.line])), times(spins, all(pathY)));
  const speed = plus(lengths(vx, vy), all(1e-6));
  const ux = over(vx, speed);
  const uy = over(vy, speed);
  const others = objects & ~(1 << pot.ball);
  const toRail = lesser(toEdge(x, ux, table.length, table.cueRadius), toEdge(y, uy, table.width, table.cueRadius));
  const free = toFirst(x, y, ux, uy, others, table.contact);
  const toTiedUp = toFirst(x, y, ux, uy, others & summary.tiedUp, 3.5 * table.radius);
  row.setFour(16, over(all(0.3), plus(all(0.3), free)));
  row.setFour(20, over(all(0.5), plus(all(0.5), toTiedUp)));

  for (let pace = 0; pace < PACES; pace++) {
    const run = times(speed, RUNS.each(pace));
    const way = minus(run, times(all(1.0 - PAST_RAIL), greater(all(0.0), minus(run, toRail))));
    stopXs.setFour(4 * pace, fold(plus(x, times(way, ux)), table.length));
    stopYs.setFour(4 * pace, fold(plus(y, times(way, uy)), table.width));
    bests.setFour(4 * pace, all(0.0));
  }
  for (let rest = next; rest; rest &= rest - 1) {
    const ball = lowest(rest);
    for (let pockets = pocketsOf[ball]; pockets; pockets &= pockets - 1) {
      const line = POCKET_LANES * ball + lowest(pockets);
      if (!(blockers[line] & others)) view(line);
    }
  }

  let top = all(0.0);
  let sum = all(0.0);
  for (let pace = 0; pace < PACES; pace++) {
    const isSpoiled = v128.or(isHidden(4 * pace, others), f32x4.lt(free, times(speed, RUNS.each(pace))));
    const squared = times(bests.four(4 * pace), either(isSpoiled, all(SPOILED), all(1.0)));
    const worth = over(squared, plus(squared, all(2.0)));
    row.setFour(4 * pace, worth);
    top = greater(top, squared);
    sum = plus(sum, worth);
  }
  row[24] = <f32>squash(most(top), 2.0);
  row[25] = <f32>(total(sum) / 8.0);
  return most(top);
}

/** Mirrors a place in the rails that it is beyond. @inline */
function fold(place: Lanes, size: f64): Lanes {
  const span = all(size - 2.0 * table.cueRadius);
  const once = f32x4.abs(minus(place, all(table.cueRadius)));
  return plus(all(table.cueRadius), lesser(span, f32x4.abs(minus(span, f32x4.abs(minus(span, once))))));
}

/** m, along each unit vector, to the first of `among` that is within `reach` of the path. @inline */
function toFirst(x: Lanes, y: Lanes, ux: Lanes, uy: Lanes, among: i32, reach: f64): Lanes {
  let first = all(100.0);
  for (let rest = among; rest; rest &= rest - 1) {
    const dx = minus(laneXs.each(lowest(rest)), x);
    const dy = minus(laneYs.each(lowest(rest)), y);
    const ahead = dot(dx, dy, ux, uy);
    const isMet = v128.and(f32x4.gt(ahead, all(0.0)), f32x4.lt(f32x4.abs(cross(dx, dy, ux, uy)), all(reach)));
    first = lesser(first, either(isMet, ahead, first));
  }
  return first;
}

/** Keeps a line for the stops from which it is the best so far. @inline */
function view(line: i32): void {
  const x = ghostXs.each(line);
  const y = ghostYs.each(line);
  for (let at = 0; at < 4 * PACES; at += 4) {
    const squared = squaredZScores(line, stopXs.four(at), stopYs.four(at));
    const isBetter = f32x4.gt(squared, bests.four(at));
    bests.setFour(at, greater(bests.four(at), squared));
    aimXs.setFour(at, either(isBetter, x, aimXs.four(at)));
    aimYs.setFour(at, either(isBetter, y, aimYs.four(at)));
  }
}

/** A mask of those of four stops whose best pot is behind one of `among`. @inline */
function isHidden(at: i32, among: i32): Lanes {
  const x = stopXs.four(at);
  const y = stopYs.four(at);
  const dx = minus(aimXs.four(at), x);
  const dy = minus(aimYs.four(at), y);
  let hidden = all(0.0);
  for (let rest = among; rest; rest &= rest - 1) {
    const ballX = minus(laneXs.each(lowest(rest)), x);
    hidden = v128.or(hidden, isInTheWay(ballX, minus(laneYs.each(lowest(rest)), y), dx, dy, table.cueRadius));
  }
  return hidden;
}
