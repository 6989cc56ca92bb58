/** What an advised stroke is played for, read from the position that it leaves when it is struck exactly. */
import { ballsIn, maskOf } from "../../games/flat/balls.ts";
import { NOBODY, NOT_IN_HAND, RULING, TABLE } from "../../games/flat/layout.ts";
import { NO_FOUL } from "../../games/fouls.ts";
import { vocabularyOf } from "../../games/words.ts";
import { centreOf, distance, isClear } from "../../geometry/lines.ts";
import { sightOf } from "../candidates/contacts.ts";
import { cueOf, roundSpot } from "../candidates/intent.ts";
import type { Line } from "../candidates/pots.ts";
import { type Decision, gameProblemOf, playExactly } from "../decide.ts";
import { sightedTableOf } from "../describe-table.ts";
import { gameRolloutsFor } from "../objectives/winning.ts";
import type { GameProblem } from "../problem.ts";
import { dueAfter, findRun, withOnly } from "./run.ts";
import { type PlannedPot, type Reasons, whyWords } from "./words.ts";
import { zoneFor } from "./zone.ts";

export interface Why extends Reasons {
  /** The rest as sentences, in SI units. */
  words: string[];
}

/** Nothing, for a choice, a break, a foul, a stroke that ends the game, or one that leaves no plain reason. */
export function whyOf(problem: GameProblem, decision: Decision): Why | undefined {
  const { objective } = problem;
  const { game } = gameRolloutsFor(objective);
  if (!decision.intent || objective.row[TABLE.isBreak] || !game.rules.pots) return undefined;
  const { row, rulings } = playExactly(problem, decision.action);
  const isPlain = row[TABLE.winner] === NOBODY && row[TABLE.inHand] === NOT_IN_HAND && row[TABLE.question] === 0;
  if (!isPlain || rulings[RULING.foul] !== NO_FOUL) return undefined;
  const after = gameProblemOf(objective, row, problem);
  const reasons = row[TABLE.player] === objective.row[TABLE.player] ? planOf(after) : leaveOf(after);
  return reasons && { ...reasons, words: whyWords(reasons, sightedTableOf(problem)) };
}

function planOf(after: GameProblem): Reasons | undefined {
  const { ids, pocketNames, objective, layout } = after;
  const { game, evaluator } = gameRolloutsFor(objective);
  evaluator.features.setPosition(objective.row, 0);
  const order = game.rules.orderOfRun?.(evaluator.features, objective.row, 0);
  const lines = findRun(after, order ?? []);
  if (lines.length === 0) return undefined;
  const potOf = ({ ball, pocket }: Line): PlannedPot => ({
    ball: ids[ball],
    pocket: pocketNames[pocket],
  });
  const rest = ballsIn(dueAfter(order ?? [], maskOf(lines.map(({ ball }) => ball))));
  const [next] = lines;
  const { ball: nameOf } = vocabularyOf(game.rules.name);
  const alike = ids.filter((id, ball) => !Number.isNaN(layout[3 * ball]) && nameOf(id) === nameOf(ids[next.ball]));
  const breakShot = game.rules.breakShot?.(evaluator.features, objective.row, 0);
  const isBreakShot = next.ball === breakShot?.ball && order?.[0] === 0;
  const keepsBreakBall = breakShot && (isBreakShot || next.ball !== breakShot.ball);
  return {
    next: potOf(next),
    ...(alike.length > 1 && { nextAt: roundSpot(centreOf(layout, next.ball)) }),
    zone: zoneFor(after, next, isBreakShot ? breakShot.pack : undefined),
    ...(keepsBreakBall && { breakBall: ids[breakShot.ball] }),
    ...(order && { run: lines.map(potOf), left: rest.map((ball) => ids[ball]) }),
  };
}

/** The nearest ball on the cue ball's way to each ball on. */
function coverOf(after: GameProblem): string[] {
  const { world, layout, ids, firstBalls } = after;
  const from = cueOf(after);
  const others = ids
    .map((_, ball) => ball)
    .filter((ball) => ball !== world.cueBall && !firstBalls.includes(ball) && !Number.isNaN(layout[3 * ball]))
    .sort((a, b) => distance(from, centreOf(layout, a)) - distance(from, centreOf(layout, b)));
  const hides = (other: number, ball: number): boolean =>
    !isClear(world, withOnly(layout, [world.cueBall, other]), from, centreOf(layout, ball), world.cueBall);
  const nearest = firstBalls.map((ball) => others.find((other) => hides(other, ball)));
  return others.filter((other) => nearest.includes(other)).map((ball) => ids[ball]);
}

function leaveOf(after: GameProblem): Reasons | undefined {
  const { firstBalls, objective } = after;
  if (firstBalls.every((ball) => sightOf(after, ball) === 0)) return { leaves: "hidden", behind: coverOf(after) };
  return gameRolloutsFor(objective).evaluator.hasShot(objective.row, 0) ? undefined : { leaves: "no-pot" };
}
