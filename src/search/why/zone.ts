/** The zone to stop in: a wedge that opens from the next pot's ghost ball, as players draw it. */
import { bearingDeg, distance, isClear, wrapDeg } from "../../geometry/lines.ts";
import { clamp, cosDeg, sinDeg } from "../../kernel/math.ts";
import { radiusOf, type Vec2 } from "../../kernel/world.ts";
import { cueOf, roundSpot } from "../candidates/intent.ts";
import { chanceFrom, type Line } from "../candidates/pots.ts";
import { PARAMS } from "../params.ts";
import type { Problem } from "../problem.ts";

export interface StopZone {
  /** m. The least and the most that the cue ball runs to the next ball. */
  range: Vec2;
  /** The least and the most cut on that ball. A cut to the left is positive. */
  cutDeg: Vec2;
  /** The places of the cue ball's centre round its edge. */
  outline: Vec2[];
}

/** The chance of a line's pot with the cue ball at `from`, or 0 if something is in either ball's way. */
export function chanceOfPot(problem: Problem, line: Line, from: Vec2): number {
  const { world, layout } = problem;
  const isOn = line.isOpen && isClear(world, layout, from, line.ghost, world.cueBall, line.ball);
  return isOn ? chanceFrom(problem, line, from) : 0;
}

/** The place `range` metres from the ghost ball that gives this cut, or the nearest to it between the cushions. */
export function spotAt({ world }: Problem, { ghost, target }: Line, range: number, cutDeg: number): Vec2 {
  const [radius, aimDeg] = [radiusOf(world, world.cueBall), bearingDeg(ghost, target) - cutDeg];
  return [
    clamp(ghost[0] - range * cosDeg(aimDeg), radius, world.table.length - radius),
    clamp(ghost[1] - range * sinDeg(aimDeg), radius, world.table.width - radius),
  ];
}

/** From `first` to `last`, in equal steps of at most `step`. */
function stepsBetween([first, last]: Vec2, step: number): number[] {
  const count = Math.ceil((last - first) / step - 1e-9);
  return Array.from({ length: count + 1 }, (_, k) => first + ((last - first) * k) / Math.max(1, count));
}

/** A fuller hit than this leaves the cue ball too little pace to open a pack. */
const LEAST_BREAK_CUT_DEG = 20;

/**
 * It grows from where the cue ball lies, an edge at a time, for as long as the pot stays about as likely. If the pot is
 * to open a `pack`, it takes in no cut that does so less well than the one that is left.
 */
export function zoneFor(problem: Problem, line: Line, pack?: Vec2): StopZone {
  const { share, step, stepDeg, nearest, mostDeg } = PARAMS.why.zone;
  const { ghost, target } = line;
  const stop = cueOf(problem);
  const least = share * chanceOfPot(problem, line, stop);
  const [away, cut] = [distance(stop, ghost), wrapDeg(bearingDeg(ghost, target) - bearingDeg(stop, ghost))];
  // A cut to the left sends the cue ball to the right of the pot's line.
  const side = pack ? Math.sign(wrapDeg(bearingDeg(ghost, target) - bearingDeg(ghost, pack))) : 0;
  const opensPack = (deg: number): boolean => side * deg >= Math.min(side * cut, LEAST_BREAK_CUT_DEG);
  const range: Vec2 = [away, away];
  const cutDeg: Vec2 = [cut, cut];
  const arc = (at: number): Vec2[] => stepsBetween(cutDeg, stepDeg).map((deg) => spotAt(problem, line, at, deg));
  const ray = (deg: number): Vec2[] => stepsBetween(range, step).map((at) => spotAt(problem, line, at, deg));
  // An edge that lies wholly behind a cushion adds nothing.
  const holds = (edge: Vec2[], isNew: (spot: Vec2) => boolean): boolean =>
    edge.some(isNew) && edge.every((spot) => chanceOfPot(problem, line, spot) >= least);

  for (let grew = true; grew; ) {
    grew = false;
    for (const [end, way] of [-1, 1].entries()) {
      const deg = cutDeg[end] + way * stepDeg;
      const hasCut = (spot: Vec2): boolean =>
        Math.abs(wrapDeg(bearingDeg(ghost, target) - bearingDeg(spot, ghost) - deg)) < 1e-6;
      if (way * deg <= mostDeg && opensPack(deg) && holds(ray(deg), hasCut)) [cutDeg[end], grew] = [deg, true];
      const at = range[end] + way * step;
      const hasRange = (spot: Vec2): boolean => Math.abs(distance(spot, ghost) - at) < 1e-9;
      if ((way > 0 || at >= nearest) && holds(arc(at), hasRange)) [range[end], grew] = [at, true];
    }
  }
  const sides = [arc(range[0]), ray(cutDeg[1]), arc(range[1]).reverse(), ray(cutDeg[0]).reverse()];
  const outline = sides.flatMap((side) => side.filter((_, k) => k % 3 === 0));
  return { range, cutDeg, outline: outline.map(roundSpot) };
}
