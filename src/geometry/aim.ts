/**
 * Aiming in closed form. Three effects take a shot off the ghost-ball line, and each is allowed for: squirt turns the
 * cue ball away from its english, swerve curves it back if the cue is raised, and throw, the friction between two
 * balls, turns the object ball off the line of centres. The kernel says how far the cue must be raised to have room.
 */
import { ballFrictionAt } from "../kernel/ball-friction.ts";
import { cuePhysics, playedElevationDeg, squirtDeg, squirtWay } from "../kernel/cue.ts";
import { atan2Deg, cosDeg, sinDeg } from "../kernel/math.ts";
import type { Physics } from "../kernel/physics.ts";
import type { Stroke, Vec2, World } from "../kernel/world.ts";
import { bearingDeg, centreOf, contactDistance, distance, type Layout } from "./lines.ts";
import { ghostBall } from "./pots.ts";

/** A stroke that lacks only its direction. */
export type UnaimedStroke = Omit<Stroke, "angleDeg">;

/** What of a stroke decides the throw. */
export type Delivery = Pick<Stroke, "speed" | "side" | "height">;

/** The cue ball as it arrives. Spins are surface speeds, R·ω, in m/s: a rolling ball has `topspin` = `speed`. */
interface Arrival {
  speed: number;
  topspin: number;
  sidespin: number;
}

/** A level stroke after `range` metres: it slides until it rolls, then slows. */
function arrivalAfter(range: number, { speed, side, height }: Delivery, physics: Physics): Arrival {
  const sliding = physics.slidingFriction * physics.gravity;
  const rolling = physics.rollingFriction * physics.gravity;
  const slip = speed * (1 - 2.5 * height);
  const braking = slip < 0 ? -sliding : sliding;
  const slideTime = slip / (3.5 * braking);
  const slideRange = slideTime * (speed - 0.5 * braking * slideTime);
  const rollSpeed = speed - braking * slideTime;
  const rolls = range >= slideRange;
  const squared = rolls
    ? rollSpeed * rollSpeed - 2 * rolling * (range - slideRange)
    : speed * speed - 2 * braking * range;
  const arriving = Math.sqrt(Math.max(squared, 1e-6));
  const time = rolls ? slideTime + (rollSpeed - arriving) / rolling : (speed - arriving) / braking;
  const spinLeft = 2.5 * (speed * Math.abs(side) - physics.spinningFriction * physics.gravity * time);
  return {
    speed: arriving,
    topspin: rolls ? arriving : 2.5 * (speed * height + braking * time),
    sidespin: Math.sign(side) * Math.max(0, spinLeft),
  };
}

/** The tangent of the throw, counter-clockwise, when the line of centres is `cut` counter-clockwise of the path. */
function throwTangent(arrival: Arrival, cutCosine: number, cutSine: number, physics: Physics): number {
  const across = arrival.sidespin - arrival.speed * cutSine;
  const upward = arrival.topspin * cutCosine;
  const slip = Math.sqrt(across * across + upward * upward);
  const normalImpulse = 0.5 * (1 + physics.ballRestitution) * arrival.speed * cutCosine;
  if (!(slip > 0 && normalImpulse > 0)) return 0;
  const friction = ballFrictionAt(slip, physics.ballFriction);
  return (Math.min(friction, slip / (7 * normalImpulse)) * across) / slip;
}

/** The aim, in degrees, with which a level stroke sends `ball` to `target`. It allows for throw and squirt. */
export function potAimDeg(
  cue: Vec2,
  ball: Vec2,
  target: Vec2,
  delivery: Delivery,
  physics: Physics,
  contact: number,
): number {
  const dx = target[0] - ball[0];
  const dy = target[1] - ball[1];
  const back = contact / Math.sqrt(dx * dx + dy * dy);
  // The line of centres runs from the ghost ball to the ball, and the path from the cue ball to the ghost ball.
  let lineX = back * dx;
  let lineY = back * dy;
  let pathX = ball[0] - lineX - cue[0];
  let pathY = ball[1] - lineY - cue[1];
  const arrival = arrivalAfter(Math.sqrt(pathX * pathX + pathY * pathY), delivery, physics);
  // The throw changes the cut, which changes the throw by a little: two rounds settle it.
  for (let round = 0; round < 2; round++) {
    const scale = 1 / (contact * Math.sqrt(pathX * pathX + pathY * pathY));
    const cutCosine = scale * (pathX * lineX + pathY * lineY);
    const turn = throwTangent(arrival, cutCosine, scale * (pathX * lineY - pathY * lineX), physics);
    const shortened = back / Math.sqrt(1 + turn * turn);
    lineX = shortened * (dx + turn * dy);
    lineY = shortened * (dy - turn * dx);
    pathX = ball[0] - lineX - cue[0];
    pathY = ball[1] - lineY - cue[1];
  }
  const squirt = squirtWay(delivery.side, physics);
  return atan2Deg(pathY * squirt[0] - pathX * squirt[1], pathX * squirt[0] + pathY * squirt[1]);
}

/** A new aim can put something else behind the cue. So many tries nearly always settle both. */
const ROUNDS = 3;

/**
 * Degrees, counter-clockwise, by which a raised cue has taken the ball off the line of the same stroke played level,
 * `range` metres on. The slip keeps its direction, and friction works against it: at once for the blow into the slate,
 * then along a parabola until the ball rolls. Hops are averaged over, so this is a first guess for a hard, steep stroke.
 */
export function swerveDeg(stroke: UnaimedStroke, range: number, physics: Physics): number {
  const { speed, side, height, elevationDeg } = stroke;
  if (side === 0 || elevationDeg === 0 || speed === 0) return 0;
  const cos = cosDeg(elevationDeg);
  const sin = sinDeg(elevationDeg);
  // Along and to the left of the launch, in units of the launch speed.
  const slipAlong = cos - 2.5 * height;
  const slipLeft = 2.5 * side * sin;
  const slip = Math.sqrt(slipAlong * slipAlong + slipLeft * slipLeft);
  const along = -slipAlong / slip;
  const left = -slipLeft / slip;
  const atOnce = Math.min(physics.slidingFriction * sin, slip / 3.5);
  const braking = (physics.slidingFriction * physics.gravity) / (speed * speed);
  const onward = cos + along * atOnce;
  const toRange = (2 * range) / (onward + Math.sqrt(Math.max(0, onward * onward + 2 * braking * along * range)));
  const time = Math.min((slip / 3.5 - atOnce) / braking, Math.abs(toRange));
  const pushed = time * (atOnce + 0.5 * braking * time);
  const x = cos * time + along * pushed;
  const y = left * pushed;
  const vx = cos + along * (atOnce + braking * time);
  const vy = left * (atOnce + braking * time);
  const rest = Math.max(0, range - Math.sqrt(x * x + y * y)) / Math.sqrt(vx * vx + vy * vy);
  const endX = x + vx * rest;
  const endY = y + vy * rest;
  // Squirt turns the stroke in the plane of the cue, which is a wider angle seen from above: wider by (turnX, turnY).
  const squirt = squirtWay(side, physics);
  const turnX = squirt[0] * squirt[0] * cos + squirt[1] * squirt[1];
  const turnY = squirt[0] * squirt[1] * (1 - cos);
  return atan2Deg(endX * turnY + endY * turnX, endX * turnX - endY * turnY);
}

/**
 * The stroke that sends `ball` to `target`, or with no ball, that sends the cue ball there. `offsetDeg` is added to the
 * aim, and the cue is raised until it is clear. Balls in the way are not looked at.
 */
export function aimStroke(
  world: World,
  layout: Layout,
  unaimed: UnaimedStroke,
  target: Vec2,
  ball = -1,
  offsetDeg = 0,
): Stroke {
  const { speed, side, height, elevationDeg } = unaimed;
  const physics = cuePhysics(world);
  const cue = centreOf(layout, world.cueBall);
  let aimDeg: number;
  let range: number;
  if (ball < 0) {
    aimDeg = bearingDeg(cue, target) - squirtDeg(side, physics);
    range = distance(cue, target);
  } else {
    const centre = centreOf(layout, ball);
    const contact = contactDistance(world, world.cueBall, ball);
    aimDeg = potAimDeg(cue, centre, target, unaimed, physics, contact);
    // There is no aim from exactly where the contact is.
    if (Number.isNaN(aimDeg)) aimDeg = bearingDeg(cue, centre);
    range = distance(cue, ghostBall(centre, target, contact));
  }
  const levelDeg = aimDeg + offsetDeg;
  const stroke = { speed, angleDeg: levelDeg - swerveDeg(unaimed, range, physics), side, height, elevationDeg };
  // English on a raised cue curves the ball, so the aim turns with each rise, to keep the ball on the level stroke's line.
  let needed = playedElevationDeg(world, layout, stroke);
  for (let round = 0; round < ROUNDS && side !== 0 && needed > stroke.elevationDeg; round++) {
    stroke.elevationDeg = needed;
    stroke.angleDeg = levelDeg - swerveDeg(stroke, range, physics);
    needed = playedElevationDeg(world, layout, stroke);
  }
  stroke.elevationDeg = needed;
  return stroke;
}
