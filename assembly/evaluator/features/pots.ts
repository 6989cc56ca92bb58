/** The best pots that are on, and the position that each gives. */
import { NOT_IN_HAND } from "../constants.generated";
import { isClear, nearest, objects } from "../geometry/balls";
import { accuracy, within } from "../geometry/chance";
import {
  alongXs,
  alongYs,
  blockers,
  crowders,
  ghostXs,
  ghostYs,
  margins,
  pocketsOf,
  ranges,
  rooms,
} from "../geometry/lines";
import { choice, findPots, Pot, potAt } from "../geometry/pots";
import { POCKET_LANES, table, toRail } from "../geometry/table";
import { List, larger, length, lowest } from "../lists";
import { isSide } from "./balls";
import { readCue } from "./cue";
import { LANDING_FEATURES, readLandings } from "./landings";
import { closeness, POT_FEATURES, potRows, squash, summary } from "./record";

/** The cue ball never lands just where it was meant to, so the next pot is judged with errors this much larger. */
const SECOND_SHOT: f64 = 1.8;

/**
 * After a pot of a ball of `on`, the rest of those come next if `again`, and else, or failing them, those of `after`.
 * A ball of `prize` is worth more than others. Read the balls first.
 */
export function readVisit(on: i32, again: bool, after: i32, prize: i32, inHand: i32): void {
  summary.pot = findPots(on, inHand);
  summary.pots = choice.count;
  summary.twoPots = 0.0;
  for (let rank = 0; rank < choice.count; rank++) {
    const pot = potAt(rank);
    const next = (again ? on & ~(1 << pot.ball) : 0) || after & ~(1 << pot.ball);
    const both = readPot(potRows.from(rank * POT_FEATURES), pot, next, prize, inHand !== NOT_IN_HAND);
    summary.twoPots = larger(summary.twoPots, both);
  }
  readCue(on, prize, inHand);
}

/** Returns the chance of this pot and the next. @inline */
function readPot(whole: List<f32>, pot: Pot, next: i32, prize: i32, isInHand: bool): f64 {
  const ball = pot.ball;
  const line = pot.line;
  const x: f64 = ghostXs[line];
  const y: f64 = ghostYs[line];
  const range = length(x - pot.x, y - pot.y);
  const pathX = (x - pot.x) / range;
  const pathY = (y - pot.y) / range;
  const sine = abs(pathX * alongYs[line] - pathY * alongXs[line]);
  const squaredNext = readLandings(whole, pot, pathX, pathY, next);
  const chance = within(pot.zScore);
  const both = chance * (next ? within(sqrt(squaredNext) / SECOND_SHOT) : 1.0);
  const others = objects & ~(1 << ball);
  const isOverBall =
    !isInHand && !isClear(pot.x, pot.y, pot.x - 0.12 * pathX, pot.y - 0.12 * pathY, others, table.cueRadius);

  const row = whole.from(LANDING_FEATURES);
  row[0] = <f32>chance;
  row[1] = <f32>within(0.5 * pot.zScore);
  row[2] = <f32>squash(pot.zScore, 4.0);
  row[3] = <f32>both;
  row[4] = <f32>sine;
  row[5] = <f32>larger(0.0, 1.0 - 5.0 * sine);
  row[6] = <f32>(sine * sine * sine * sine);
  row[7] = <f32>squash(range, 0.6);
  row[8] = <f32>squash(ranges[line], 0.6);
  row[9] = <f32>squash(margins[line], 0.05);
  row[10] = <f32>isSide(line - POCKET_LANES * ball);
  row[11] = isInHand ? 0 : <f32>closeness(toRail(pot.x, pot.y, -pathX, -pathY, table.cueRadius));
  row[12] = <f32>isOverBall;
  row[13] = <f32>closeness(nearest(x, y, others) - 2.0 * table.radius);
  row[14] = <f32>(rooms[line] * (crowders[line] ? 0.5 : 1.0));
  row[15] = <f32>squash(otherWays(ball, line), 0.05);
  row[16] = <f32>((prize & (1 << ball)) !== 0);
  row[17] = <f32>(next === 0);
  row[18] = <f32>(1.0 / (1.0 + <f64>popcnt(next)));
  row[19] = <f32>isInHand;
  row[20] = <f32>(2.0 * accuracy.wildAim - 1.0);
  row[21] = <f32>(2.0 * accuracy.wildSpeed - 1.0);
  return both;
}

/** Radians. A ball that has other pockets can wait, and one that has none is better taken now. @inline */
function otherWays(ball: i32, taken: i32): f64 {
  let sum = 0.0;
  for (let pockets = pocketsOf[ball]; pockets; pockets &= pockets - 1) {
    const line = POCKET_LANES * ball + lowest(pockets);
    if (line !== taken && blockers[line] === 0) sum += margins[line] * rooms[line];
  }
  return sum;
}
