/** What a player does not know: how the table plays, and the gaps between balls that all but touch. */
import { withinNoses } from "../detect/obstacles";
import { ballsTouching, solidTouching } from "../detect/touching";
import { skew } from "../impact/skew";
import { inner, minus, Planar, scaled } from "../math/planar";
import { bellFromKey, keyFrom, uniformFromKey } from "../math/random";
import { greater, lesser, squaredLength } from "../math/scalar";
import { first, has, IndexSet, only, withoutFirst } from "../math/set";
import { FROZEN_GAP } from "../record/frozen";
import { tally } from "../record/tally";
import { Ball, ballAt, balls, ON_CLOTH } from "../world/ball";
import { ballBoxes, boxAround } from "../world/boxes";
import { MAX_BALLS, TOUCHING } from "../world/limits";
import { Physics, physics, preparePhysics } from "../world/physics";
import { radiusOf, reachOf } from "../world/sizes";
import { table } from "../world/table";
import { restless } from "./placement";

/** A slate that returned all of a ball's speed would keep it bouncing for ever. */
const MOST_BOUNCE: f64 = 0.9;

const known = changetype<Physics>(memory.data(<i32>offsetof<Physics>(), 16));

/** Copies the constants that a player can misjudge. `memory.copy` would call out of Wasm, which takes longer. */
function copyJudged(from: Physics, to: Physics): void {
  to.slidingFriction = from.slidingFriction;
  to.rollingFriction = from.rollingFriction;
  to.spinningFriction = from.spinningFriction;
  to.ballRestitution = from.ballRestitution;
  to.cushionRestitution = from.cushionRestitution;
  to.cushionFriction = from.cushionFriction;
  to.cueEndMass = from.cueEndMass;
  to.bounceRestitution = from.bounceRestitution;
  to.ballFrictionBase = from.ballFrictionBase;
  to.ballFrictionExtra = from.ballFrictionExtra;
}

/**
 * Draws the constants of one shot. `misjudgement` is 1 on a strange table, where the first six stray by half the
 * distance between the `measured` and `tournament` conditions, and squirt by half that between two kinds of cue.
 * With the skew, a bank strays as it does between five real tables.
 */
export function misjudgeTable(key: u64, misjudgement: f64): void {
  copyJudged(physics, known);
  physics.slidingFriction *= 1.0 + 0.087 * misjudgement * bellFromKey(key, 1);
  physics.rollingFriction *= 1.0 + 0.029 * misjudgement * bellFromKey(key, 2);
  physics.spinningFriction *= 1.0 + 0.128 * misjudgement * bellFromKey(key, 3);
  physics.ballRestitution = rebound(physics.ballRestitution, 0.01 * misjudgement * bellFromKey(key, 4), 1.0);
  physics.cushionRestitution = rebound(physics.cushionRestitution, 0.054 * misjudgement * bellFromKey(key, 5), 1.0);
  physics.cushionFriction *= 1.0 + 0.073 * misjudgement * bellFromKey(key, 6);
  physics.cueEndMass *= 1.0 + 0.16 * misjudgement * bellFromKey(key, 7);
  physics.bounceRestitution = rebound(
    physics.bounceRestitution,
    0.15 * misjudgement * bellFromKey(key, 8),
    MOST_BOUNCE,
  );
  const cling = 1.0 + 0.18 * misjudgement * bellFromKey(key, 9);
  physics.ballFrictionBase *= cling;
  physics.ballFrictionExtra *= cling;
  skew.shares = scaled(f64x2(bellFromKey(key, 10), bellFromKey(key, 11)), 0.05 * misjudgement);
  skew.isOn = true;
  preparePhysics();
}

/** A restitution that is out by a share of itself, but is not raised past `most`. */
function rebound(restitution: f64, share: f64, most: f64): f64 {
  return lesser(restitution * (1.0 + share), greater(restitution, most));
}

/** Puts the constants back. What follows from them is stale until `preparePhysics`. */
export function restoreTable(): void {
  copyJudged(known, physics);
  skew.isOn = false;
}

@unmanaged
class Shift {
  seen: Planar;
  played: Planar;
  neighbours: IndexSet;
  /** m. How far the ball may be moved along each axis. */
  most: f64;
}

const SHIFTS = memory.data(MAX_BALLS * <i32>offsetof<Shift>(), 16);
const FIRST_GAP_STREAM: i32 = 16;
/** A rack that looks tight is looser than it looks. Set by how often professionals' breaks of 8-ball pot a ball. */
const MOST_MEAN_GAPS: f64 = 10.0;
let shifted: IndexSet = 0;
/** From where those balls are seen, so that each rack hides gaps of its own. */
let clustersKey: u64 = 0;

function shiftOf(index: i32): Shift {
  return changetype<Shift>(SHIFTS + <usize>index * offsetof<Shift>());
}

/**
 * Finds the balls of a layout that `shiftClusters` moves. Call with the balls in their starting places. A ball of a
 * cluster may move by no more than `unseenGap` or a few times its mean gap, so frozen balls stay frozen.
 * What the referee judges by stays as it was seen: the cue ball, the balls against it, and those against a rail.
 */
export function findClusters(unseenGap: f64): void {
  shifted = clustersKey = 0;
  // Two balls close in by at most 2√2 times the gap.
  const near = 3.0 * unseenGap + FROZEN_GAP;
  for (let rest = balls.present & ~restless & ~only(tally.cueBall); rest; rest = withoutFirst(rest)) {
    const ball = ballAt(first(rest));
    const neighbours = ballsTouching(ball, near, ball.alone);
    if (!neighbours || has(neighbours, tally.cueBall) || ball.support !== ON_CLOTH) continue;
    if ((table.blocks || !withinNoses(ball, near)) && solidTouching(ball, near, 0, -1) >= 0) continue;
    const gap = meanGap(ball, neighbours);
    if (gap <= TOUCHING) continue;
    const shift = shiftOf(ball.index);
    shift.seen = ball.position;
    shift.neighbours = neighbours;
    shift.most = lesser(unseenGap, MOST_MEAN_GAPS * gap);
    shifted |= ball.alone;
    clustersKey += keyFrom(ball.x);
  }
}

/** Sets each ball of a cluster down afresh, in the room that its neighbours leave. */
export function shiftClusters(luck: u64): void {
  const key = luck ^ clustersKey;
  for (let rest = shifted, stream = FIRST_GAP_STREAM; rest; rest = withoutFirst(rest), stream += 2) {
    const ball = ballAt(first(rest));
    ball.x += slide(ball, true, uniformFromKey(key, stream));
    ball.y += slide(ball, false, uniformFromKey(key, stream + 1));
    shiftOf(ball.index).played = ball.position;
    ballBoxes.set(ball.index, boxAround(ball.position, radiusOf(ball)));
  }
}

function meanGap(ball: Ball, neighbours: IndexSet): f64 {
  let sum = 0.0;
  for (let rest = neighbours; rest; rest = withoutFirst(rest)) {
    const other = ballAt(first(rest));
    sum += sqrt(squaredLength(other.x - ball.x, other.y - ball.y, other.z - ball.z)) - reachOf(ball, other);
  }
  return sum / <f64>popcnt(neighbours);
}

/** The move along one axis that is a share of the way through the ball's free run. */
function slide(ball: Ball, alongX: bool, share: f64): f64 {
  const shift = shiftOf(ball.index);
  let low = -shift.most;
  let high = shift.most;
  for (let rest = shift.neighbours; rest; rest = withoutFirst(rest)) {
    const other = ballAt(first(rest));
    const ahead = alongX ? other.x - ball.x : other.y - ball.y;
    const aside = alongX ? other.y - ball.y : other.x - ball.x;
    const room = reachOf(ball, other) * reachOf(ball, other) - squaredLength(0.0, aside, other.z - ball.z);
    if (room <= 0.0) continue;
    const free = greater(abs(ahead) - sqrt(room), 0.0);
    if (ahead > 0.0) high = lesser(high, free);
    else low = greater(low, -free);
  }
  return low + share * (high - low);
}

/** After the shot, the balls that it never moved are where they were seen, unless another has stopped in the way. */
export function restoreClusters(): void {
  let untouched: IndexSet = 0;
  for (let rest = shifted; rest; rest = withoutFirst(rest)) {
    const ball = ballAt(first(rest));
    if (i64x2.all_true(f64x2.eq(ball.position, shiftOf(ball.index).played))) untouched |= ball.alone;
  }
  balls.disturbed |= shifted;
  for (let rest = untouched; rest; rest = withoutFirst(rest)) {
    if (isTaken(ballAt(first(rest)), balls.present & balls.disturbed & ~untouched)) return;
  }
  for (let rest = untouched; rest; rest = withoutFirst(rest)) ballAt(first(rest)).position = shiftOf(first(rest)).seen;
}

/** Whether one of `others` overlaps the place where a ball was seen. */
function isTaken(ball: Ball, others: IndexSet): bool {
  for (let rest = others; rest; rest = withoutFirst(rest)) {
    const other = ballAt(first(rest));
    const apart = minus(other.position, shiftOf(ball.index).seen);
    const reach = reachOf(ball, other) - TOUCHING;
    if (inner(apart, apart) < reach * reach) return true;
  }
  return false;
}
