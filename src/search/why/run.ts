/**
 * The order in which to pot the balls, by geometry alone. A beam search looks for the run of straight pots that is
 * longest, and then likeliest. A pot costs the logarithm of its chance from good position, and each metre that the cue
 * ball must travel to get there costs more, so a run works its way round the table and clears a line before it uses it.
 */
import { ballsIn, maskOf } from "../../games/flat/balls.ts";
import { accuracyOf, potChanceAt } from "../../geometry/chance.ts";
import { distance, isClear } from "../../geometry/lines.ts";
import { log } from "../../kernel/math.ts";
import type { Vec2 } from "../../kernel/world.ts";
import { cueOf } from "../candidates/intent.ts";
import { type Line, linesOf } from "../candidates/pots.ts";
import { PARAMS } from "../params.ts";
import type { Problem } from "../problem.ts";
import { chanceOfPot, spotAt } from "./zone.ts";

interface Step {
  line: Line;
  cost: number;
  /** Where the cue ball would best lie. */
  place: Vec2;
  /** The mask of the balls that must go first, since they are in the ball's way or in the cue ball's last stretch. */
  blockers: number;
}

interface Run {
  lines: Line[];
  potted: number;
  cost: number;
}

/** The layout with every other ball out of play. */
export const withOnly = (layout: Problem["layout"], balls: number[]): Problem["layout"] =>
  layout.map((value, k) => (balls.includes(Math.floor(k / 3)) ? value : Number.NaN));

function stepsOf(problem: Problem, ball: number): Step[] {
  const { world, layout, noise } = problem;
  const { range, cutCosine, approach, leastChance } = PARAMS.why;
  const { cueBall } = world;
  const others = world.balls.map((_, other) => other).filter((other) => other !== ball && other !== cueBall);
  return linesOf(problem, ball).flatMap((line) => {
    const chance = potChanceAt(line, range, cutCosine, accuracyOf(noise));
    const behind = spotAt(problem, line, approach, 0);
    const blocks = (other: number): boolean => {
      const few = withOnly(layout, [ball, cueBall, other]);
      return (
        !isClear(world, few, line.centre, line.target, ball, cueBall) ||
        !isClear(world, few, behind, line.ghost, cueBall, ball)
      );
    };
    if (chance < leastChance) return [];
    return {
      line,
      cost: -log(chance),
      place: spotAt(problem, line, range, 0),
      blockers: maskOf(others.filter(blocks)),
    };
  });
}

/** The mask of the balls that come next in `order`. */
export const dueAfter = (order: number[], potted: number): number =>
  (order.find((mask) => mask & ~potted) ?? 0) & ~potted;

/**
 * `order` has masks of balls, each to be cleared before the next. The first pot is of any ball on
 * that can be made from where the cue ball lies, and is of the first mask if one can. Empty if there is no such pot.
 */
export function findRun(problem: Problem, order: number[]): Line[] {
  const { leastChance, perMetre, beam } = PARAMS.why;
  const from = cueOf(problem);
  const firsts = problem.firstBalls
    .filter((ball) => problem.wantedBalls.includes(ball))
    .flatMap((ball) => linesOf(problem, ball))
    .map((line) => ({ line, chance: chanceOfPot(problem, line, from) }))
    .filter(({ chance }) => chance >= leastChance)
    .map(({ line, chance }): Run => ({ lines: [line], potted: 1 << line.ball, cost: -log(chance) }));
  const inOrder = firsts.filter(({ potted }) => potted & dueAfter(order, 0));
  const steps = order.flatMap(ballsIn).flatMap((ball) => stepsOf(problem, ball));

  let best: Line[] = [];
  for (let runs = inOrder.length > 0 ? inOrder : firsts; runs.length > 0; ) {
    // Of runs that have potted the same balls and end on the same pot, only the cheapest can matter.
    const kept = new Map<string, Run>();
    for (const run of runs.sort((a, b) => a.cost - b.cost)) {
      const key = [run.potted, run.lines[0].ball, run.lines[0].pocket].join();
      if (kept.size < beam && !kept.has(key)) kept.set(key, run);
    }
    best = runs[0].lines;
    // While a run grows, its last pot comes first.
    runs = [...kept.values()].flatMap(({ lines, potted, cost }) =>
      steps
        .filter(({ line, blockers }) => dueAfter(order, potted) & (1 << line.ball) && (blockers & ~potted) === 0)
        .map((step) => ({
          lines: [step.line, ...lines],
          potted: potted | (1 << step.line.ball),
          cost: cost + step.cost + perMetre * distance(lines[0].ghost, step.place),
        })),
    );
  }
  return best.toReversed();
}
