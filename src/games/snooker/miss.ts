/**
 * 3.14, foul and a miss. The rule leaves it to a referee to say whether the player tried. Here every failure to hit
 * the ball on is a miss, but for the two exceptions of 3.14(a): a player needs penalty points, or no ball on can be hit.
 */
import { quote } from "../../input/wording.ts";
import { radiusOf } from "../../kernel/world.ts";
import { findObstruction, type Sphere } from "../../scene/placement.ts";
import { ballAt, ballsInPlay } from "../flat/balls.ts";
import type { Game, Turn } from "../flat/game.ts";
import { isInArea } from "../flat/in-hand.ts";
import { IN_THE_D, NOT_IN_HAND, TABLE } from "../flat/layout.ts";
import { isShutIn } from "../flat/shut-in.ts";
import { beforeAt } from "../flat/touching.ts";
import {
  BALLS_BEFORE_MISS,
  BEFORE_MISS,
  BEFORE_MISS_SIZE,
  ballsDue,
  bestValue,
  COLOURS,
  FREE_BALL,
  IDS,
  MISSES,
  ON_COLOUR,
  pointsLeft,
  REDS,
  SLOTS_REPLACED,
} from "./balls.ts";
import { seesFullBall } from "./sight.ts";
import type { JudgedStroke } from "./stroke.ts";

/** 3.14(d)(ii) */
export const MISSES_TO_LOSE = 3;

export const canReplace = (rows: Float64Array, at: number): boolean => !Number.isNaN(rows[at + BEFORE_MISS]);

export function forgetPosition(rows: Float64Array, at: number): void {
  rows.fill(Number.NaN, at + BEFORE_MISS, at + BEFORE_MISS + BEFORE_MISS_SIZE);
}

/** For a foul whose colours are spotted, but which has changed nothing else in the row. Returns whether it is a miss. */
export function callMiss(turn: Turn, { inPlay, failedToHit, value }: JudgedStroke): boolean {
  const { game, rows, at, before } = turn;
  if (!failedToHit || !game.options.miss) return false;
  const player = rows[at + TABLE.player];
  const isOnColour = rows[at + ON_COLOUR] === 1;
  const lead = rows[at + TABLE.scores + player] - rows[at + TABLE.scores + 1 - player];
  const due = ballsDue(inPlay, isOnColour);
  // A colour after a red, or a free ball, is there for the striker alone.
  const freeBallPoints = rows[at + FREE_BALL] ? bestValue(due) + (due & REDS ? bestValue(inPlay) : 0) : 0;
  const isOpenBefore = lead <= pointsLeft(inPlay, false) && -lead <= pointsLeft(inPlay, isOnColour) + freeBallPoints;
  const isOpenAfter = Math.abs(lead - value) <= pointsLeft(ballsInPlay(game, rows, at), false);
  // 3.14(d)(i): once a full ball has been missed, the scores excuse no further miss from that position.
  if (!(isOpenBefore && isOpenAfter) && rows[at + MISSES] === 0) return false;

  const from = beforeAt(turn);
  if (seesFullBall(turn, due, inPlay & ~due)) rows[at + MISSES]++;
  else if (rows[at + TABLE.inHand] === NOT_IN_HAND && isShutIn(game.world, before, from, due, inPlay & ~due))
    return false;
  for (let k = 0; k < SLOTS_REPLACED.length; k++) rows[at + BEFORE_MISS + k] = rows[at + SLOTS_REPLACED[k]];
  for (let k = 0; k < 3 * IDS.length; k++) rows[at + BALLS_BEFORE_MISS + k] = before[from + k];
  return true;
}

/** 3.14(b): every ball goes back, and the ball on is as it was. By 3.12(f), the caller then takes away any free ball. */
export function replaceBalls(rows: Float64Array, at: number): void {
  for (let k = 0; k < SLOTS_REPLACED.length; k++) rows[at + SLOTS_REPLACED[k]] = rows[at + BEFORE_MISS + k];
  rows.copyWithin(ballAt(at, 0), at + BALLS_BEFORE_MISS, at + BEFORE_MISS + BEFORE_MISS_SIZE);
}

/** What is wrong with a stored position, which must be one that the game could go back to. */
export function faultBeforeMiss(game: Game, rows: Float64Array, at: number): string | undefined {
  const { world } = game;
  const [inHand, ...flags] = rows.subarray(at + BEFORE_MISS, at + BALLS_BEFORE_MISS);
  if (![NOT_IN_HAND, IN_THE_D].includes(inHand) || flags.some((flag) => flag !== 0 && flag !== 1)) {
    return `beforeMiss must start with ${NOT_IN_HAND} or ${IN_THE_D}, and then three numbers that are 0 or 1.`;
  }
  const placed: Sphere[] = [];
  for (const [ball, id] of IDS.entries()) {
    const [x, y, z] = rows.subarray(at + BALLS_BEFORE_MISS + 3 * ball);
    if (Number.isNaN(x) && Number.isNaN(rows[ballAt(at, ball)])) continue;
    const isMisplaced = ball === 0 && inHand === IN_THE_D && !isInArea(world.table, inHand, x, y);
    if (isMisplaced || findObstruction([x, y, z], world.table, radiusOf(world, ball), placed)) {
      return `beforeMiss has ball ${quote(id)} where it cannot have been.`;
    }
    placed.push([x, y, z, radiusOf(world, ball)]);
  }
  const [, isOnColour, hasFreeBall] = flags;
  if (isOnColour && (hasFreeBall || !(ballsInPlay(game, rows, at) & COLOURS)))
    return "beforeMiss has a colour on that cannot have been.";
  return undefined;
}
