/** The way that a shot goes (which cushions, which balls, which pocket), and whether two shots are the same. */
import { NOT_IN_HAND } from "../games/flat/layout.ts";
import { distance, wrapDeg } from "../geometry/lines.ts";
import { engineFor } from "../kernel/engine.ts";
import type { RecordedEvent, Recording } from "../kernel/recording.ts";
import { radiusOf, type Stroke, type World } from "../kernel/world.ts";
import { type Contact, contactOf, contactsOf, detoursOf } from "../simulation/coach/contacts.ts";
import { type Intent, intentOf, playedOf } from "./candidates/intent.ts";
import { PARAMS } from "./params.ts";
import { needsSuccess, type Problem } from "./problem.ts";

export interface Route {
  /** The same for two shots when a player would call them the same shot. */
  name: string;
  flight: "level" | "jump" | "masse";
  /** The cue ball's contacts up to the ball that starts `chain`; where nothing drops, up to its second ball. */
  approach: Contact[];
  /** The balls that pass the blow on. The last one drops. Empty where no wanted ball does. */
  chain: number[];
  /** What the last of the chain runs into on its way, the jaws of its pocket apart. */
  detours: Contact[];
  pocket?: number;
}

/** An intent, played exactly. */
export interface Trace {
  intent: Intent;
  /** [ACTION_SIZE] */
  action: Float64Array;
  stroke: Stroke;
  recording: Recording;
  route: Route;
  /** The names of the routes that it takes with small errors of aim, once those have been traced. */
  strays?: string[];
}

/** In ball radii, the rise that makes a raised stroke a jump. */
const LEAST_JUMP = 0.5;
/** The same for a cue that is raised only to be clear, whose ball is expected to hop. */
const LEAST_UNMEANT_JUMP = 1.5;

/** How many cushions and extra balls a route takes in. A straight pot has none. */
export function complications({ approach, chain, detours }: Route): number {
  return approach.length + chain.length + detours.length - 1;
}

/** Follows the blow back from a ball to the cue ball. Each link has the index of the event that set its ball going. */
function chainTo(ball: number, events: RecordedEvent[], world: World): { ball: number; start: number }[] {
  const chain: { ball: number; start: number }[] = [];
  for (let link = ball, before = events.length; link !== world.cueBall; ) {
    const start = events.findIndex((event) => typeof contactOf(event, link, world) === "number");
    if (start < 0 || start >= before) break;
    chain.unshift({ ball: link, start });
    [link, before] = [contactOf(events[start], link, world) as number, start];
  }
  return chain;
}

function flightOf(stroke: Stroke, isRaised: boolean, events: RecordedEvent[], world: World): Route["flight"] {
  const { physics, cueBall } = world;
  if (stroke.elevationDeg === 0) return "level";
  const bounce = events.find(({ type, balls }) => type === "bounce" && balls[0].index === cueBall);
  const upward = bounce?.balls[0].velocity[2] ?? 0;
  const rise = (upward * upward) / (2 * physics.gravity * radiusOf(world, cueBall));
  if (!isRaised) return rise > LEAST_UNMEANT_JUMP ? "jump" : "level";
  return rise > LEAST_JUMP ? "jump" : "masse";
}

/** The parts of a route that tell how the first wanted ball to drop got there. */
function readPot(events: RecordedEvent[], { world, wantedBalls }: Problem): Omit<Route, "name" | "flight"> {
  const drop = events.find(({ type, balls }) => type === "pocket" && wantedBalls.includes(balls[0].index));
  const chain = drop ? chainTo(drop.balls[0].index, events, world) : [];
  if (drop?.target === undefined || chain.length === 0) {
    const contacts = contactsOf(events, world.cueBall, world);
    const first = contacts.find((contact) => typeof contact === "number");
    const second = contacts.findIndex((contact) => typeof contact === "number" && contact !== first);
    return { approach: second < 0 ? contacts : contacts.slice(0, second + 1), chain: [], detours: [] };
  }
  const { ball, start } = chain[chain.length - 1];
  return {
    approach: contactsOf(events.slice(0, chain[0].start), world.cueBall, world),
    chain: chain.map((link) => link.ball),
    detours: contactsOf(detoursOf(events.slice(start + 1), ball, drop.target, world), ball, world),
    pocket: drop.target,
  };
}

/** `paths` records where the balls run, and not only their events. */
export function trace(problem: Problem, intent: Intent, paths = false): Trace {
  const { world, models, ids } = problem;
  const { action, stroke, layout } = playedOf(problem, intent);
  // A scene's own balls may be moving.
  const isAsGiven = needsSuccess(problem) && problem.inHand === NOT_IN_HAND;
  const recording = engineFor(world, { models, ids }).record(stroke, {
    layout: isAsGiven ? undefined : layout,
    paths,
  });
  const { events } = recording;
  const flight = flightOf(stroke, intent.elevationDeg > 0, events, world);
  const { approach, chain, detours, pocket } = readPot(events, problem);
  const name = [intent.declare, flight, approach, chain, detours, pocket].join(" ");
  return { intent, action, stroke, recording, route: { name, flight, approach, chain, detours, pocket } };
}

/** Two shots are one if they go the same way, or if their strokes are so alike that they differ only by luck. */
function isSameShot(a: Trace, b: Trace, { noise }: Problem): boolean {
  const { speedRatio, place, potAimDeg, otherAimDeg } = PARAMS.alternatives;
  const pots = a.route.pocket !== undefined || b.route.pocket !== undefined;
  const isSameStroke =
    Math.abs(wrapDeg(a.stroke.angleDeg - b.stroke.angleDeg)) <
      (pots ? Math.min(noise.angleDeg, potAimDeg) : otherAimDeg) &&
    Math.max(a.stroke.speed / b.stroke.speed, b.stroke.speed / a.stroke.speed) < speedRatio &&
    distance(a.intent.from, b.intent.from) < place;
  return a.route.name === b.route.name || (isSameStroke && a.route.flight === b.route.flight);
}

/** Whether a shot is a near miss of one of these pots: some small error of aim sends it by that pot's route. */
function straysInto(shot: Trace, others: Trace[], problem: Problem): boolean {
  const { potAimDeg, strays } = PARAMS.alternatives;
  const errorDeg = Math.min(problem.noise.angleDeg, potAimDeg);
  const pots = others.filter(({ route }) => route.pocket !== undefined);
  if (errorDeg === 0 || pots.length === 0) return false;
  const turned = (share: number): Intent =>
    intentOf({ ...shot.intent, offsetDeg: shot.intent.offsetDeg + share * errorDeg });
  shot.strays ??= strays.map((share) => trace(problem, turned(share)).route.name);
  return pots.some(({ route }) => shot.strays?.includes(route.name));
}

/**
 * The first `count` of a ranking that are each a different shot from those before them. If `isRough`, a shot that has
 * been traced is taken to go the same way, though its stroke has changed since.
 */
export function differentShots<Shot extends { intent: Intent; trace?: Trace }>(
  problem: Problem,
  ranked: Shot[],
  count: number,
  isRough = false,
): Shot[] {
  if (count <= 1) return ranked.slice(0, count);
  const kept: Shot[] = [];
  const traces: Trace[] = [];
  for (const shot of ranked.slice(0, PARAMS.alternatives.mostTraced)) {
    if (kept.length === count) break;
    const own = shot.trace && (isRough || shot.trace.intent === shot.intent) ? shot.trace : trace(problem, shot.intent);
    shot.trace = own;
    if (traces.some((other) => isSameShot(own, other, problem)) || straysInto(own, traces, problem)) continue;
    kept.push(shot);
    traces.push(own);
  }
  return kept;
}
