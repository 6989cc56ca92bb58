/**
 * The hand-written evaluator of straight pool: the race to the target, and the points that the position is worth.
 *
 * A player who pots with the chance p runs p/(1 − p) balls on average, and having the table is worth half of such a run.
 * A position is worth its loose balls, and then that half run again if a break ball is left to open the pack or the next
 * rack. Without one, the run ends in an exchange of safeties, which is even.
 */
import type { Accuracy } from "../../geometry/chance.ts";
import { countOf, lowest } from "../flat/balls.ts";
import type { Evaluate, Features, GameRules } from "../flat/game.ts";
import { NOT_IN_HAND, TABLE } from "../flat/layout.ts";
import { pointsNeeded, raceLogOdds } from "../flat/race.ts";
import { POOL } from "../pool/balls.ts";
import { Pack } from "./break-ball.ts";
import { BREAKING_FOUL } from "./turn.ts";

/** A rough chance of each pot in a run. */
const pottingChance = ({ wildAim }: Accuracy): number => 0.98 - 0.4 * wildAim * wildAim;

/** These are judgements, as shares of what having the table is worth. */
const SHARES = {
  /** What it costs to have to make the opening break. */
  openingBreak: 0.2,
  /** What it costs to play a safety: with the table wide open, from a table's length away, and with no ball in sight. */
  openTable: 0.3,
  distance: 0.15,
  hidden: 0.15,
  /** Even a pot that is not worth taking makes a safety easier. */
  halfChance: 0.15,
};
/** Points, by the player's fouls in a row. */
const FOUL_RISKS = [0, 0.3, 2.5];
/** With this many loose balls, a miss gives the other player a full run. */
const WIDE_OPEN = 5;

const pack = new Pack();

export const evaluateStraightPool: Evaluate = (features, rows, at, mine, theirs) => {
  const player = rows[at + TABLE.player];
  const p = pottingChance(mine);
  const run = p / (1 - p);
  const opening = (SHARES.openingBreak * run) / 2;
  // The network reads the position even before the break.
  let points = pointsOfPosition(features, rows, at, p);
  if (rows[at + TABLE.isBreak]) points = -opening;
  if (rows[at + TABLE.question] === BREAKING_FOUL) points = Math.max(points, opening);
  points += FOUL_RISKS[rows[at + POOL.fouls + 1 - player]] - FOUL_RISKS[rows[at + POOL.fouls + player]];
  return raceLogOdds(features, rows, at, p, pottingChance(theirs), points / run);
};

function pointsOfPosition(features: Features, rows: Float64Array, at: number, p: number): number {
  const { game, objects, x, y } = features;
  const inHand = rows[at + TABLE.inHand];
  const table = p / (1 - p) / 2;
  pack.read(features);
  const loose = objects & ~pack.balls;
  const count = countOf(loose);

  const isFromCueBall = count === 1 && inHand === NOT_IN_HAND;
  const breakBall = pack.findBreakBall(features, isFromCueBall);
  const { quality } = pack;
  let nearest = Infinity;
  for (let rest = objects; rest !== 0; rest &= rest - 1) {
    const ball = lowest(rest);
    nearest = Math.min(nearest, Math.abs(x[ball] - x[0]) + Math.abs(y[ball] - y[0]));
  }
  const need = pointsNeeded(features, rows, at, rows[at + TABLE.player]);
  const needsBreak = need > count - (pack.balls ? 0 : 1) && (game.options.continuous === true || pack.balls !== 0);
  const openness = Math.min(1, count / WIDE_OPEN);
  const miss = table * (0.5 + 0.5 * openness);
  // Balls that have no pocket yet make each pot of the run a little less likely.
  const ease = features.readBalls(0, loose, loose, false);
  const each = p * (1 - (0.15 * (1 - ease)) / Math.max(1, count));
  // With many balls left, a break ball can still be made, and a small cluster opens by the way.
  const chances = Math.max(Math.min(0.7, 0.07 * (count - 2)), pack.balls ? 1 - countOf(pack.balls) / 8 : 0);
  const atEnd = needsBreak ? table * chances : table;
  const withBreak = atEnd + (table - atEnd) * quality;

  // Either the break ball is kept for last, or the best pot is taken, whichever ball that is.
  let attack = -Infinity;
  if (needsBreak && count > 1 && breakBall) {
    features.readVisit(loose & ~breakBall, true, breakBall, 0, inHand);
    attack = pointsOfRun(features, count, each, miss, withBreak);
  }
  features.readVisit(objects, true, 0, 0, inHand);
  const isBreakShot = count <= 1;
  if (isBreakShot) attack = features.pot * (1 + withBreak) - (1 - features.pot) * miss;
  else attack = Math.max(attack, pointsOfRun(features, count, each, miss, atEnd));

  const exposure = SHARES.openTable * openness + (SHARES.distance * nearest) / game.world.table.length;
  const safety = table * (SHARES.halfChance * features.pot - exposure - SHARES.hidden * (1 - features.sight));
  features.readBalls(1, breakBall, loose, false);
  features.add(attack / table / 2);
  features.add(safety / table);
  features.add(count / 15);
  features.add(countOf(pack.balls) / 15);
  features.add(quality);
  features.add(1 / need);
  features.flag(needsBreak);
  for (let few = 0; few <= 3; few++) features.flag(count === few);
  return Math.max(attack, safety);
}

/** Of going for `balls` pots, the first of which has just been read. A miss costs `miss`, and the last brings `atEnd`. */
function pointsOfRun({ pot, twoPots }: Features, balls: number, each: number, miss: number, atEnd: number): number {
  let rest = atEnd;
  for (let ball = 1; ball < balls; ball++) rest = each * (1 + rest) - (1 - each) * miss;
  // A pot that leaves no second one still scores, and leaves a safety.
  return pot + (0.45 * pot + 0.55 * twoPots) * rest - (1 - pot) * miss;
}

/** A ball of a lower quality is not worth keeping for the break shot. */
const LEAST_QUALITY = 0.15;

/** A player who can win with the loose balls needs none. */
export const breakShot: NonNullable<GameRules["breakShot"]> = (features, rows, at) => {
  pack.read(features);
  const need = pointsNeeded(features, rows, at, rows[at + TABLE.player]);
  if (need <= countOf(features.objects & ~pack.balls) || !(features.game.options.continuous || pack.balls)) return;
  const mask = pack.findBreakBall(features, false);
  return pack.quality >= LEAST_QUALITY ? { ball: lowest(mask), pack: [pack.x, pack.y] } : undefined;
};

/** The loose balls, and last the break ball, which opens the pack or the next rack. */
export function orderOfRun(features: Features, rows: Float64Array, at: number): number[] {
  const shot = breakShot(features, rows, at);
  const breakBall = shot ? 1 << shot.ball : 0;
  return [features.objects & ~pack.balls & ~breakBall, breakBall];
}
