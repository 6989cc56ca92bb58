/** How likely a player is to pot along a line, if nothing is in the way. */
import { ERROR_PER_METRE, THINNEST_CUT } from "../constants.generated";
import { all, dot, Lanes, minus, over, plus, times } from "../lanes";
import { length } from "../lists";
import { alongXs, alongYs, ghostXs, ghostYs, margins, ranges } from "./lines";
import { table } from "./table";

/** m². A stop very near the ghost ball could as well be on the wrong side of it. */
const LANDING_BLUR: f64 = 0.04;

/** As `Accuracy` in `src/geometry/chance.ts`. */
@unmanaged
class Accuracy {
  aim: f64;
  throwing: f64;
  wildAim: f64;
  wildSpeed: f64;
  /** Radians by which the line of centres turns, for each metre of a straight shot. */
  turning: f32;
}

/** Of the player who is being asked about. */
export const accuracy = changetype<Accuracy>(memory.data(offsetof<Accuracy>(), 8));

export function setAccuracy(aim: f64, throwing: f64, wildAim: f64, wildSpeed: f64): void {
  accuracy.aim = aim;
  accuracy.throwing = throwing;
  accuracy.wildAim = wildAim;
  accuracy.wildSpeed = wildSpeed;
  accuracy.turning = <f32>(aim / table.contact);
}

/** The chance that a normal error is within `z` standard deviations, to 0.0005. Abramowitz and Stegun 26.2.18. @inline */
export function within(z: f64): f64 {
  const base = 1.0 + z * (0.196854 + z * (0.115194 + z * (0.000344 + z * 0.019527)));
  const squared = base * base;
  return 1.0 - 1.0 / (squared * squared);
}

/**
 * Radians, the standard deviation of the object ball's direction. An error e in the aim moves the contact by e·range,
 * which turns the line of centres by that over 2R·cos(cut). @inline
 */
export function scatter(range: f64, cutCosine: f64): f64 {
  return length((accuracy.aim * range) / (table.contact * cutCosine), accuracy.throwing);
}

/** A z-score: the line's margin in standard deviations, with the cue ball at (x, y). As `potChanceFrom`. @inline */
export function zScore(line: i32, x: f64, y: f64): f64 {
  const dx = ghostXs[line] - x;
  const dy = ghostYs[line] - y;
  const ahead = dx * alongXs[line] + dy * alongYs[line];
  const range = length(dx, dy);
  const cutCosine = ahead > 0.0 ? ahead / range : 0.0;
  if (cutCosine < THINNEST_CUT) return 0.0;
  const strain = 1.0 + (ERROR_PER_METRE * ranges[line]) / (cutCosine * cutCosine);
  return margins[line] / (strain * scatter(range, cutCosine));
}

/** The square of the z-score from four places that the cue ball is only meant to reach. It needs no root. @inline */
export function squaredZScores(line: i32, x: Lanes, y: Lanes): Lanes {
  const dx = minus(ghostXs.each(line), x);
  const dy = minus(ghostYs.each(line), y);
  const ahead = f32x4.pmax(all(0.0), dot(dx, dy, alongXs.each(line), alongYs.each(line)));
  const turned = times(f32x4.splat(accuracy.turning), plus(dot(dx, dy, dx, dy), all(LANDING_BLUR)));
  const thrown = times(all(accuracy.throwing), ahead);
  const room = times(margins.each(line), ahead);
  return over(times(room, room), plus(dot(turned, thrown, turned, thrown), all(1e-12)));
}
