/** A stroke described by what it is meant to do. Its aim follows from that, so its speed and spin can be varied freely. */
import { ACTION, ACTION_SIZE, NOT_IN_HAND, PUSH_OUT, UNDECLARED } from "../../games/flat/layout.ts";
import { aimStroke } from "../../geometry/aim.ts";
import { centreOf, distance, type Layout } from "../../geometry/lines.ts";
import { playedElevationDeg } from "../../kernel/cue.ts";
import { clamp, exp } from "../../kernel/math.ts";
import type { Stroke, Vec2 } from "../../kernel/world.ts";
import { PARAMS } from "../params.ts";
import type { Problem } from "../problem.ts";

export const NONE = -1;

export interface Intent extends Omit<Stroke, "angleDeg"> {
  /** Intents of one family are variations on one shot. */
  family: string;
  /** The ball to hit first, and the ball that is meant to drop. Either may be `NONE`. */
  ball: number;
  pots: number;
  /** Where the cue ball stands. */
  from: Vec2;
  /** Where to send the cue ball: to this point, or if `sends`, to the contact that sends `ball` to this point. */
  target: Vec2;
  sends: boolean;
  /** Degrees added to the aim that follows from the target. */
  offsetDeg: number;
  /** Metres at the target or the contact: the usual step by which the aim is varied. */
  aimStep: number;
  /** The prior chance that it succeeds under the player's errors, given that it does when played exactly. */
  prior: number;
  /** An index into `DECLARATIONS`. */
  declare: number;
}

export const cueOf = ({ layout, world }: Problem): Vec2 => centreOf(layout, world.cueBall);

/** A level, centre-ball stroke but for `own`. Every intent is made here, so that all have one shape for the JIT compiler. */
export function intentOf(own: Pick<Intent, "family" | "from" | "target"> & Partial<Intent>): Intent {
  return {
    family: own.family,
    ball: own.ball ?? NONE,
    pots: own.pots ?? NONE,
    from: own.from,
    target: own.target,
    sends: own.sends ?? false,
    offsetDeg: own.offsetDeg ?? 0,
    aimStep: own.aimStep ?? PARAMS.steps.aim[own.sends ? "indirect" : "free"],
    prior: own.prior ?? PARAMS.ranking.successPrior,
    declare: own.declare ?? UNDECLARED,
    speed: own.speed ?? 1,
    side: own.side ?? 0,
    height: own.height ?? 0,
    elevationDeg: own.elevationDeg ?? 0,
  };
}

/** Strokes are cut to the digits that are printed, so that the stroke measured is the stroke shown. Adding 0 turns −0 into 0. */
const round = (value: number, scale: number): number => Math.round(value * scale) / scale + 0;
const roundAngle = (angleDeg: number): number => (((Math.round(angleDeg * 1e3) % 360_000) + 360_000) % 360_000) / 1e3;
export const roundSpot = ([x, y]: Vec2): Vec2 => [round(x, 1e4), round(y, 1e4)];

/** [intents, ACTION_SIZE] Each is aimed with throw, squirt and swerve allowed for, and raised until the cue is clear. */
export function actionsOf(problem: Problem, intents: readonly Intent[]): Float64Array {
  const { world, maxSpeed, inHand, call } = problem;
  const layout = problem.layout.slice();
  const actions = new Float64Array(intents.length * ACTION_SIZE);
  const unaimed = { speed: 0, side: 0, height: 0, elevationDeg: 0 };
  for (let index = 0, at = 0; index < intents.length; index++, at += ACTION_SIZE) {
    const intent = intents[index];
    const { from, target, ball, sends, declare } = intent;
    layout[3 * world.cueBall] = from[0];
    layout[3 * world.cueBall + 1] = from[1];
    unaimed.speed = clamp(round(intent.speed, 1e3), PARAMS.limits.minSpeed, maxSpeed);
    unaimed.side = round(intent.side, 1e3);
    unaimed.height = round(intent.height, 1e3);
    unaimed.elevationDeg = round(intent.elevationDeg, 10);
    const stroke = aimStroke(world, layout, unaimed, target, sends ? ball : NONE, intent.offsetDeg);
    stroke.angleDeg = roundAngle(stroke.angleDeg);
    actions[at] = stroke.speed;
    actions[at + 1] = stroke.angleDeg;
    actions[at + 2] = stroke.side;
    actions[at + 3] = stroke.height;
    actions[at + 4] = stroke.elevationDeg;
    actions[at + ACTION.place] = Number(inHand !== NOT_IN_HAND);
    actions[at + ACTION.x] = from[0];
    actions[at + ACTION.y] = from[1];
    actions[at + ACTION.declare] = declare;
    if (call && ball !== NONE && declare !== PUSH_OUT)
      actions[at + ACTION.callBall] = call(ball, intent.pots === NONE ? ball : intent.pots);
  }
  return actions;
}

/** One intent as it is played, with the table that it is played on. */
export function playedOf(problem: Problem, intent: Intent): { action: Float64Array; stroke: Stroke; layout: Layout } {
  const action = actionsOf(problem, [intent]);
  const layout = problem.layout.slice();
  layout.set(intent.from, 3 * problem.world.cueBall);
  const [speed, angleDeg, side, height, elevationDeg] = action;
  const stroke = { speed, angleDeg, side, height, elevationDeg };
  // Rounding the aim can, very rarely, put something else behind the cue.
  action[4] = stroke.elevationDeg = playedElevationDeg(problem.world, layout, stroke);
  return { action, stroke, layout };
}

/** A step has a number for each of aim, speed, side, height, elevation, and the x and y of a ball in hand. */
export const DIMENSIONS = 7;
/** The elevations between which a cue that is raised by choice stays. */
const RAISED_DEG = [5, 75] as const;

export function randomStep({ random }: Problem): Float64Array {
  const step = new Float64Array(DIMENSIONS);
  for (let k = 0; k < DIMENSIONS; k++) step[k] = random.normal();
  return step;
}

/** The intent that is `scale` times `step` away, in usual steps, and within what the player can do. */
export function moved(problem: Problem, intent: Intent, step: Float64Array, scale: number): Intent {
  const { steps, limits } = PARAMS;
  const { ball, sends, from, target } = intent;
  const next = intentOf(intent);
  const range = 0.1 + distance(from, sends ? centreOf(problem.layout, ball) : target);
  next.offsetDeg += (180 / Math.PI) * scale * step[0] * (intent.aimStep / range);
  next.speed = clamp(next.speed * exp(steps.logSpeed * scale * step[1]), limits.minSpeed, problem.maxSpeed);
  next.side += steps.side * scale * step[2];
  next.height += steps.height * scale * step[3];
  const shrink = Math.min(1, limits.maxTipOffset / Math.sqrt(next.side * next.side + next.height * next.height));
  next.side *= shrink;
  next.height *= shrink;
  next.elevationDeg &&= clamp(intent.elevationDeg + steps.elevationDeg * scale * step[4], ...RAISED_DEG);
  if (problem.inHand !== NOT_IN_HAND) {
    const spot = roundSpot([from[0] + steps.place * scale * step[5], from[1] + steps.place * scale * step[6]]);
    if (problem.mayPlace(spot)) next.from = spot;
  }
  return next;
}

/** Much the same shot, struck quite differently: too far off for the optimiser to reach. */
export function mutated(problem: Problem, intent: Intent): Intent {
  const { most, aim } = PARAMS.steps.mutation;
  const step = randomStep(problem);
  step[0] *= aim;
  return moved(problem, intent, step, problem.random.logBetween(1, most));
}
