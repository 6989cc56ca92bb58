/**
 * Ghost-ball aiming: which balls can be sent straight into which pockets, and how much room for error each pot leaves.
 * The ghost ball is where the cue ball's centre is at contact. `contact` is always the two balls' `contactDistance`.
 * A pocket's window is taken in closed form here, which costs nothing on a new table. `windows.ts` measures it instead.
 */
import { cosDeg, sinDeg } from "../kernel/math.ts";
import { radiusOf, type TableShape, type Vec2, type World } from "../kernel/world.ts";
import { knuckleOf } from "./jaws.ts";
import { bearingDeg, centreOf, contactDistance, distance, isClear, type Layout, turnCosine } from "./lines.ts";

/** The opening between two cushions' noses. */
interface Mouth {
  /** Between the knuckles. Rounded jaws set it back, and the window of pots moves with it. */
  middle: Vec2;
  /** The unit vector from the table into the pocket. */
  inward: Vec2;
  width: number;
  /** The centre of the pocket. */
  back: Vec2;
}

export interface Pot {
  ball: number;
  pocket: number;
  /** The point in the pocket to send the ball to. */
  target: Vec2;
  /** The cue ball's centre at contact, without throw. */
  ghost: Vec2;
  /** 1 for a straight shot, 0 for a 90° cut. */
  cutCosine: number;
  /** Radians by which the ball's direction may be off, either way. */
  pocketMargin: number;
  /** About how far the aim may be off, either way. Larger is easier. */
  marginDeg: number;
}

/** cos 83°. A thinner cut hardly moves the ball. The evaluators' networks were trained with this value. */
export const THINNEST_CUT = 0.12;
/** Metres of room that the facings add to an opening, by turning a ball in. */
const FACING_HELP = 0.012;
const DEGREES_PER_RADIAN = 180 / Math.PI;

/** Where the cue ball's centre is at a contact whose line of centres points from `ball` to `target`. */
export function ghostBall(ball: Vec2, target: Vec2, contact: number): Vec2 {
  const back = contact / distance(ball, target);
  return [ball[0] - back * (target[0] - ball[0]), ball[1] - back * (target[1] - ball[1])];
}

/** Where the cue ball stands, `range` metres from the ghost ball, to send `ball` to `target` with a cut of `cutDeg`. */
export function spotForCut(ball: Vec2, target: Vec2, cutDeg: number, range: number, contact: number): Vec2 {
  const ghost = ghostBall(ball, target, contact);
  const path = bearingDeg(ball, target) - cutDeg;
  return [ghost[0] - range * cosDeg(path), ghost[1] - range * sinDeg(path)];
}

/** A point to aim at across a ball, seen from `from`: a full hit at `offset` 0, and the thinnest contacts at −1 and 1. */
export function pointAcross(from: Vec2, [x, y]: Vec2, offset: number, contact: number): Vec2 {
  const range = distance(from, [x, y]);
  const aside = contact * offset;
  const scale = aside / Math.sqrt(Math.max(1e-6, range * range - aside * aside));
  return [x - scale * (y - from[1]), y + scale * (x - from[0])];
}

const mouthsOfTables = new WeakMap<TableShape, Mouth[]>();

/** One for each pocket, in the table's order. */
export function mouthsOf(table: TableShape): Mouth[] {
  let mouths = mouthsOfTables.get(table);
  if (!mouths) {
    const jaws = table.cushions.flatMap((cushion) =>
      [2, 3].map((corner) => ({ tip: cushion.corners[corner], knuckle: knuckleOf(cushion, corner) })),
    );
    mouths = table.pockets.map((trigger): Mouth => {
      const [a, b] = jaws.toSorted((p, q) => distance(p.tip, trigger.centre) - distance(q.tip, trigger.centre));
      const middle: Vec2 = [(a.knuckle[0] + b.knuckle[0]) / 2, (a.knuckle[1] + b.knuckle[1]) / 2];
      const depth = distance(middle, trigger.centre);
      const inward: Vec2 = [(trigger.centre[0] - middle[0]) / depth, (trigger.centre[1] - middle[1]) / depth];
      // A copy, since a table from another thread holds boxed numbers, and V8 would box those of every point it meets.
      return { middle, inward, width: distance(a.tip, b.tip), back: [trigger.centre[0], trigger.centre[1]] };
    });
    mouthsOfTables.set(table, mouths);
  }
  return mouths;
}

/** How far a point is from the line of the mouth, on the table's side. */
function distanceInFront({ middle, inward }: Mouth, point: Vec2): number {
  return (middle[0] - point[0]) * inward[0] + (middle[1] - point[1]) * inward[1];
}

/** The point to send a ball to: the middle of the mouth, or the back of the pocket once the ball is in the jaws. */
export function pocketTarget(mouth: Mouth, ball: Vec2): Vec2 {
  return distanceInFront(mouth, ball) > mouth.width / 8 ? mouth.middle : mouth.back;
}

/** Radians by which a ball's direction may be off, either way, and still drop. Zero or less if the jaws shut it out. */
export function pocketMargin(mouth: Mouth, ball: Vec2, ballRadius: number): number {
  const range = distance(ball, mouth.middle);
  if (range < mouth.width / 2) return 0.4;
  const opening = (mouth.width * distanceInFront(mouth, ball)) / range - 2 * ballRadius + FACING_HELP;
  return Math.min(0.4, opening / (2 * range));
}

/**
 * Turns the radians by which a struck ball may be off into those by which the ball that strikes it may be. An error of
 * e over `range` moves the contact by e·range, which turns the line of centres by that over contact·cos(cut).
 */
function marginBeforeContact(margin: number, cutCosine: number, range: number, contact: number): number {
  return (margin * contact * cutCosine) / Math.max(range, contact / 2);
}

/** The straight pot of one ball in one pocket, unless it is too thin, shut out by the jaws, or something is in the way. */
export function directPot(world: World, layout: Layout, ball: number, pocket: number): Pot | undefined {
  return potInto(mouthsOf(world.table)[pocket], world, layout, ball, pocket);
}

function potInto(mouth: Mouth, world: World, layout: Layout, ball: number, pocket: number): Pot | undefined {
  const radius = radiusOf(world, ball);
  const contact = contactDistance(world, world.cueBall, ball);
  const cue = centreOf(layout, world.cueBall);
  const centre = centreOf(layout, ball);
  const target = pocketTarget(mouth, centre);
  // Half of all pockets lie behind the ball.
  if ((centre[0] - cue[0]) * (target[0] - centre[0]) + (centre[1] - cue[1]) * (target[1] - centre[1]) <= 0)
    return undefined;
  const ghost = ghostBall(centre, target, contact);
  const cutCosine = turnCosine(cue, ghost, target);
  if (!(cutCosine > THINNEST_CUT)) return undefined;
  const margin = pocketMargin(mouth, centre, radius);
  const step = layout[3 * ball + 2] - radius - (layout[3 * world.cueBall + 2] - radiusOf(world, world.cueBall));
  const sameLevel = Math.abs(step) < radius / 2;
  if (margin <= 0 || !sameLevel) return undefined;
  if (!isClear(world, layout, cue, ghost, world.cueBall, ball)) return undefined;
  if (!isClear(world, layout, centre, target, ball, world.cueBall)) return undefined;
  const marginDeg = DEGREES_PER_RADIAN * marginBeforeContact(margin, cutCosine, distance(cue, ghost), contact);
  return { ball, pocket, target, ghost, cutCosine, pocketMargin: margin, marginDeg };
}

/** Every makeable straight pot of the given balls (by default, all), easiest first. */
export function directPots(world: World, layout: Layout, balls: Iterable<number> = world.balls.keys()): Pot[] {
  const pots: Pot[] = [];
  const mouths = mouthsOf(world.table);
  for (const ball of balls) {
    if (ball === world.cueBall || Number.isNaN(layout[3 * ball])) continue;
    for (let pocket = 0; pocket < mouths.length; pocket++) {
      const pot = potInto(mouths[pocket], world, layout, ball, pocket);
      if (pot) pots.push(pot);
    }
  }
  return pots.sort((a, b) => b.marginDeg - a.marginDeg);
}
