/** What a coach would point out about a stroke, read from the shot played without error. All in SI. */

import { gameOfScene } from "../../games/words.ts";
import { distance } from "../../geometry/lines.ts";
import { Engine } from "../../kernel/engine.ts";
import { atan2Deg, cosDeg, sinDeg } from "../../kernel/math.ts";
import { FIRST_POCKET, ON_TABLE, strokeAt } from "../../kernel/outcomes.ts";
import type { RecordedEvent, Recording } from "../../kernel/recording.ts";
import { radiusOf, type Stroke, type Vec2, type Vec3, type World } from "../../kernel/world.ts";
import type { Goal, GoalContext } from "../../scene/goals/goal.ts";
import { headSpot } from "../../scene/placement.ts";
import type { TableSettings } from "../../scene/table.ts";
import { type Contact, contactsOf, detoursOf } from "./contacts.ts";
import { type RailPoint, railPoint, type SightedTable, sighted } from "./rails.ts";

/** A parsed scene is one. Its table's preset tells whether there are diamonds. */
export interface CoachedScene extends GoalContext {
  /** The game in whose words it is told. Default: the one that the goal or the table suggests. */
  game?: string;
  goal?: Goal;
  input?: { table?: TableSettings };
}

export interface CoachedHit {
  ball: string;
  /** The cue ball's centre at the contact. */
  ghostBall: Vec2;
  /** From the cue ball's arriving path to the line of centres. Positive sends the ball to the left. */
  cutDeg: number;
  /** The share of the ball's width that the arriving cue ball covers: 1 − |sin cut|. */
  fullness: number;
  /** Cushions that the cue ball meets first. */
  cushionsBefore: number;
  /** Where the ball is sent, if it is banked, and how many cushions it meets before the pocket's jaws. */
  bank?: RailPoint & { cushions: number };
  /** Where the ball stops, if the stroke pots nothing and scatters no cluster. */
  stops?: Vec2;
}

export interface StrokeFacts {
  table: SightedTable;
  stroke: Stroke;
  /** Where the line of the cue points. Squirt and swerve are the ball's affair, and are allowed for. */
  aim: RailPoint;
  hit?: CoachedHit;
  /** How far this speed sends a lone ball, struck in the centre, up and down the table. */
  tableLengths: number;
  pots: { ball: string; pocket: string }[];
  /** Absent if the cue ball drops or leaves the table. */
  cueBallStops?: Vec2;
}

/** Seconds. A state this long before an event is the one with which the ball arrives. */
const JUST_BEFORE = 1e-7;

/** A stroke that moves more object balls than this scatters them, and is not played for where one of them stops. */
const MOST_STEERED = 3;

const flat = ([x, y]: Vec3): Vec2 => [x, y];
const stateOf = (event: RecordedEvent, ball: number): RecordedEvent["balls"][0] | undefined =>
  event.balls.find(({ index }) => index === ball);

/** The recording needs its paths. */
export function factsOf(scene: CoachedScene, recording: Recording): StrokeFacts {
  const { world, ids, pocketNames } = scene;
  const { fates, positions } = recording.outcome;
  const table = sighted(world.table, scene.input?.table, scene.game ?? gameOfScene(scene));
  const stroke = strokeAt(recording.outcome, 0);
  const start = flat(recording.paths[world.cueBall].stateAt(0).position);
  const hit = hitOf(scene, recording, table);
  const pots = ids.flatMap((ball, i) =>
    i !== world.cueBall && pocketNames[fates[i] - FIRST_POCKET]
      ? { ball, pocket: pocketNames[fates[i] - FIRST_POCKET] }
      : [],
  );
  const stop: Vec2 = [positions[3 * world.cueBall], positions[3 * world.cueBall + 1]];
  return {
    table,
    stroke,
    aim: railPoint(table, start, [cosDeg(stroke.angleDeg), sinDeg(stroke.angleDeg)]),
    ...(hit && { hit }),
    tableLengths: tableLengths(world, stroke.speed),
    pots,
    ...(fates[world.cueBall] === ON_TABLE && { cueBallStops: stop }),
  };
}

const countCushions = (contacts: Contact[]): number =>
  contacts.filter((contact) => typeof contact === "string" && contact !== "block").length;

function hitOf({ world, ids }: CoachedScene, recording: Recording, table: SightedTable): CoachedHit | undefined {
  const { events, paths, outcome } = recording;
  const at = events.findIndex((event) => event.type === "ball" && stateOf(event, world.cueBall));
  const cue = at < 0 ? undefined : stateOf(events[at], world.cueBall);
  if (!cue) return undefined;
  const { time, balls } = events[at];
  const ghostBall = flat(cue.position);
  const gap = ({ position }: { position: Vec3 }): number => distance(ghostBall, flat(position));
  const [struck] = balls.filter((ball) => ball !== cue).sort((a, b) => gap(a) - gap(b));
  const centre = flat(struck.position);
  const [toX, toY] = [centre[0] - ghostBall[0], centre[1] - ghostBall[1]];
  const [vx, vy] = (time > JUST_BEFORE ? paths[world.cueBall].stateAt(time - JUST_BEFORE) : events[0].balls[0])
    .velocity;
  const cutDeg = atan2Deg(vx * toY - vy * toX, vx * toX + vy * toY) + 0;

  const pocket = outcome.fates[struck.index] - FIRST_POCKET;
  const detours = world.table.pockets[pocket] ? detoursOf(events.slice(at + 1), struck.index, pocket, world) : [];
  const cushions = countCushions(contactsOf(detours, struck.index, world));
  const [ballX, ballY] = struck.velocity;
  const touched = new Set(events.flatMap((event) => event.balls.map(({ index }) => index)));
  touched.delete(world.cueBall);
  const isSteered = touched.size <= MOST_STEERED && [...touched].every((ball) => outcome.fates[ball] === ON_TABLE);
  return {
    ball: ids[struck.index],
    ghostBall,
    cutDeg,
    fullness: 1 - Math.abs(sinDeg(cutDeg)),
    cushionsBefore: countCushions(contactsOf(events.slice(0, at), world.cueBall, world)),
    ...(detours[0]?.type === "cushion" && { bank: { ...railPoint(table, centre, [ballX, ballY]), cushions } }),
    ...(isSteered && { stops: [outcome.positions[3 * struck.index], outcome.positions[3 * struck.index + 1]] }),
  };
}

function tableLengths(world: World, speed: number): number {
  const { physics, table, balls, cueBall } = world;
  const position: Vec3 = [...headSpot(table), radiusOf(world, cueBall)];
  const lone: World = {
    physics,
    table: { ...table, blocks: [] },
    balls: [{ ...balls[cueBall], position, velocity: [0, 0, 0], spin: [0, 0, 0] }],
    cueBall: 0,
  };
  const { events } = new Engine(lone).record({ speed, angleDeg: 0, side: 0, height: 0, elevationDeg: 0 });
  const xs = events.map(({ balls }) => balls[0].position[0]);
  return xs.reduce((sum, x, i) => sum + Math.abs(x - (xs[i - 1] ?? x)), 0) / table.length;
}
