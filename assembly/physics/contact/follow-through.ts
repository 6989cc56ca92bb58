/**
 * Two effects that an instantaneous strike lacks: the tip pushes through a frozen ball, and the cue holds a massé down.
 */
import { ballsBoxedNear } from "../detect/touching";
import { collideBalls } from "../impact/ball-ball";
import { Rebound } from "../impact/rebound";
import { pushOffSurface } from "../impact/surface";
import { inner, onward, scaled } from "../math/planar";
import { lesser, squaredLength } from "../math/scalar";
import { first, has, IndexSet, only, withoutFirst } from "../math/set";
import { noteBallContact, tally } from "../record/tally";
import { Ball, ballAt } from "../world/ball";
import { CLOSING } from "../world/limits";
import { massOf } from "../world/masses";
import { copyMotion } from "../world/motion";
import { physics } from "../world/physics";
import { energyOf, reachOf } from "../world/sizes";
import { Change } from "./change";

/** Metres. Balls with a smaller gap are frozen: no eye and no typed position tells them from touching. */
const FROZEN: f64 = 1e-4;
/** The number of increments in which the tip's impulse is applied, when a ball is frozen to the cue ball. */
const PUSHES: i32 = 32;

const cueBefore = changetype<Change>(memory.data(<i32>offsetof<Change>(), 16));
const cueMean = changetype<Change>(memory.data(<i32>offsetof<Change>(), 16));
const otherMean = changetype<Change>(memory.data(<i32>offsetof<Change>(), 16));
const term = changetype<Change>(memory.data(<i32>offsetof<Change>(), 16));

/**
 * A ball that a raised cue has driven into the slate cannot rebound into the tip. To stay ahead of a cue at elevation
 * θ, it may rise at no more than its forward speed times cotθ. The rest of the blow is spent between tip and cloth.
 */
export function holdDown(ball: Ball): void {
  const down = -ball.vz;
  const forward2 = inner(ball.velocity, ball.velocity);
  const rebound = physics.bounceRestitution * down;
  if (rebound * down <= forward2) return;
  const push = down - forward2 / rebound;
  pushOffSurface(ball, 0.0, 0.0, 1.0, push, physics.slidingFriction * push);
}

/**
 * A cue ball struck into a ball that is frozen to it moves as one with it along their line of centres (Alciatore,
 * TP A.15). Balls that were set `moving` are left to collide. Returns the balls that were pushed.
 */
export function pushThrough(cue: Ball, moving: IndexSet): IndexSet {
  let frozen: IndexSet = 0;
  for (let rest = ballsBoxedNear(cue, FROZEN, moving); rest; rest = withoutFirst(rest)) {
    const other = ballAt(first(rest));
    const distance2 = squaredLength(other.x - cue.x, other.y - cue.y, other.z - cue.z);
    const reach = reachOf(cue, other) + FROZEN;
    if (distance2 < reach * reach && isClosing(cue, other)) frozen |= other.alone;
  }
  if (!frozen || has(moving, cue.index)) return 0;

  const given = totalEnergy(cue.alone);
  const pushed = pushGradually(cue, frozen);
  // The heavier load takes more of the cue's momentum, so the stroke gives the pair the energy that it gives one ball.
  const all = pushed | cue.alone;
  const gain = sqrt(lesser(given / totalEnergy(all), 2.0));
  for (let rest = all; rest; rest = withoutFirst(rest)) scaleMotion(ballAt(first(rest)), gain);
  for (let rest = pushed; rest; rest = withoutFirst(rest)) {
    tally.events++;
    noteBallContact(cue, ballAt(first(rest)));
  }
  return pushed;
}

/** Undoes the stroke and applies it again in increments. Restitution acts only after the last. */
function pushGradually(cue: Ball, frozen: IndexSet): IndexSet {
  const part = 1.0 / <f64>PUSHES;
  const velocity = cue.velocity;
  const spin = cue.spin;
  const vz = cue.vz;
  const spinZ = cue.spinZ;
  let pushed: IndexSet = 0;
  scaleMotion(cue, 0.0);
  for (let left = PUSHES; left > 0; left--) {
    cue.velocity = onward(cue.velocity, velocity, part);
    cue.spin = onward(cue.spin, spin, part);
    cue.vz += part * vz;
    cue.spinZ += part * spinZ;
    pushed |= pushAtOnce(cue, frozen, left > 1 ? Rebound.Dead : Rebound.Natural);
  }
  return pushed;
}

/** Takes the mean of what each closing contact would do alone, so the order of the balls cannot matter. */
function pushAtOnce(cue: Ball, frozen: IndexSet, rebound: Rebound): IndexSet {
  let closing: IndexSet = 0;
  for (let rest = frozen; rest; rest = withoutFirst(rest)) {
    if (isClosing(cue, ballAt(first(rest)))) closing |= only(first(rest));
  }
  if (!closing) return 0;
  const share = 1.0 / <f64>popcnt(closing);
  copyMotion(cue, cueBefore);
  cueMean.clear();
  for (let rest = closing; rest; rest = withoutFirst(rest)) {
    const other = ballAt(first(rest));
    otherMean.clear();
    addMotion(otherMean, other, 1.0 - share);
    collideBalls(cue, other, rebound);
    addMotion(otherMean, other, share);
    addMotion(cueMean, cue, share);
    copyMotion(otherMean, other);
    copyMotion(cueBefore, cue);
  }
  copyMotion(cueMean, cue);
  return closing;
}

function addMotion(sum: Change, ball: Ball, factor: f64): void {
  copyMotion(ball, term);
  sum.add(term, factor);
}

function isClosing(a: Ball, b: Ball): bool {
  const approach = (a.vx - b.vx) * (b.x - a.x) + (a.vy - b.vy) * (b.y - a.y) + (a.vz - b.vz) * (b.z - a.z);
  return approach > CLOSING * reachOf(a, b);
}

/** Twice the kinetic energy, in units of the standard ball's mass. */
function totalEnergy(set: IndexSet): f64 {
  let sum = 0.0;
  for (let rest = set; rest; rest = withoutFirst(rest)) {
    const ball = ballAt(first(rest));
    sum += massOf(ball.index) * energyOf(ball);
  }
  return sum;
}

function scaleMotion(ball: Ball, factor: f64): void {
  ball.velocity = scaled(ball.velocity, factor);
  ball.spin = scaled(ball.spin, factor);
  ball.vz *= factor;
  ball.spinZ *= factor;
}
