/** Candidates for the break of a rack: those of the book, and others at random. */

import { centreOf } from "../../geometry/lines.ts";
import type { Vec2 } from "../../kernel/world.ts";
import type { Problem } from "../problem.ts";
import { type Intent, intentOf, roundSpot } from "./intent.ts";
import { deliver, findSpot } from "./source.ts";

/** Breaks at random make a family for each strip of the kitchen, and each of the book's is one by itself. */
const STRIPS = 6;
/** m/s. Those that take the cue ball off the rack and back up the table. */
const SAFETY_SPEEDS = [1.3, 3] as const;
/** A power break takes these shares of a usual stroke's spin. */
const BREAK_SPIN = { side: 0.5, height: 0.75 };

const stripOf = ({ world }: Problem, [, y]: Vec2): string => `strip ${Math.floor((STRIPS * y) / world.table.width)}`;

/** The ball at the head of the rack. */
function apexOf({ layout, firstBalls }: Problem): number {
  return firstBalls.reduce((a, b) => (layout[3 * b] < layout[3 * a] ? b : a));
}

/**
 * An entry of the book: the cue ball's x and y as shares of the table, those of the point to send it to in metres from
 * the head ball, speed, side, height and offset.
 */
export function bookEntryOf(problem: Problem, { from, target, speed, side, height, offsetDeg }: Intent): number[] {
  const { length, width } = problem.world.table;
  const [x, y] = centreOf(problem.layout, apexOf(problem));
  return [from[0] / length, from[1] / width, target[0] - x, target[1] - y, speed, side, height, offsetDeg];
}

/** Each entry and its mirror image. They were found for the usual table, and on another are only a start. */
export function bookBreaks(problem: Problem): Intent[] {
  const { length, width } = problem.world.table;
  const ball = apexOf(problem);
  const [x, y] = centreOf(problem.layout, ball);
  return (problem.rack?.book ?? []).flatMap(([along, across, beyond, beside, speed, side, height, offsetDeg], index) =>
    [1, -1].flatMap((sign) => {
      const from = roundSpot([along * length, (0.5 + sign * (across - 0.5)) * width]);
      const target: Vec2 = [x + beyond, y + sign * beside];
      const stroke = { speed, side: sign * side, height, offsetDeg: sign * offsetDeg };
      return problem.mayPlace(from)
        ? [intentOf({ family: `book ${index} ${sign}`, ball, from, target, ...stroke })]
        : [];
    }),
  );
}

/** At the head ball, or where the game allows sometimes at one behind it, from anywhere that is allowed. */
export function randomBreaks(problem: Problem, count: number): Intent[] {
  const { random, world, layout, rack, maxSpeed } = problem;
  if (rack?.isSafety) return Array.from({ length: count }, () => safetyBreak(problem));
  const ball = apexOf(problem);
  const [x, y] = centreOf(layout, ball);
  const reach = world.physics.ballRadius * (rack?.width ?? 1);
  return Array.from({ length: count }, () => {
    const from = findSpot(problem);
    // Half are drawn toward a full hit.
    const target: Vec2 = [x, y + reach * random.between(-1, 1) * Math.min(1, 2 * random.next())];
    const { speed, side, height } = deliver(problem, 0.6 * maxSpeed);
    const stroke = { speed, side: BREAK_SPIN.side * side, height: BREAK_SPIN.height * height };
    return intentOf({ family: stripOf(problem, from), ball, from, target, ...stroke });
  });
}

/** Thin on the outside of the corner ball that is on the cue ball's side of the table. */
function safetyBreak(problem: Problem): Intent {
  const { random, world, layout, rack, firstBalls } = problem;
  const from = findSpot(problem);
  const side = from[1] < world.table.width / 2 ? -1 : 1;
  const ball = firstBalls.reduce((a, b) => (side * layout[3 * b + 1] > side * layout[3 * a + 1] ? b : a));
  const [x, y] = centreOf(layout, ball);
  const target: Vec2 = [x, y + side * world.physics.ballRadius * (rack?.width ?? 1) * random.between(0.4, 1)];
  return intentOf({ family: stripOf(problem, from), ball, from, target, ...deliver(problem, ...SAFETY_SPEEDS) });
}
