/** From a stroke's outcome to the row and the ruling that a game's rules start from. */
import { firstContactsOf, OFF_TABLE, ON_TABLE, UNFINISHED } from "../../kernel/outcomes.ts";
import { radiusOf, type Vec3 } from "../../kernel/world.ts";
import { findObstruction, restingHeight, type Sphere } from "../../scene/placement.ts";
import { freeSpot } from "../respot.ts";
import { ballAt, ballsIn, ballsInPlay, lowest, positionOf } from "./balls.ts";
import type { Turn } from "./game.ts";
import { RULING } from "./layout.ts";

export function takeOutcome(turn: Turn, radii: Float64Array): void {
  const { rows, at, rulings, rulingAt, outcomes, shot } = turn;
  const { balls, fates, positions } = outcomes;
  let potted = 0;
  let offTable = 0;
  let isUnsettled = outcomes.status[shot] === UNFINISHED;
  for (let ball = 0, from = shot * balls, cell = ballAt(at, 0); ball < balls; ball++, from++, cell += 3) {
    if (fates[from] === ON_TABLE) {
      rows[cell] = positions[3 * from];
      rows[cell + 1] = positions[3 * from + 1];
      rows[cell + 2] = positions[3 * from + 2];
      if (rows[cell + 2] !== radii[ball]) isUnsettled = true;
    } else if (!Number.isNaN(rows[cell])) {
      if (fates[from] === OFF_TABLE) offTable |= 1 << ball;
      else potted |= 1 << ball;
      rows[cell] = rows[cell + 1] = rows[cell + 2] = Number.NaN;
    }
  }
  if (isUnsettled) setDown(turn);
  const hit = firstContactsOf(outcomes, shot);
  rulings[rulingAt + RULING.potted] = potted;
  rulings[rulingAt + RULING.offTable] = offTable;
  rulings[rulingAt + RULING.firstContact] = lowest(hit & rulings[rulingAt + RULING.on] || hit);
}

/** The strings across the table, a quarter and a half of its length from x = 0. */
export const [HEAD_STRING, CENTRE_STRING] = [0, 1];

/** The mask of the balls that met a ball or a cushion, or came to rest, with their centres on the x = 0 side of a string. */
export function ballsPast({ game, rows, at, outcomes, shot }: Turn, string: number): number {
  const line = (game.world.table.length * (string + 1)) / 4;
  let mask = outcomes.pastStrings[2 * shot + string];
  for (let ball = 0; ball < game.ids.length; ball++) if (rows[ballAt(at, ball)] < line) mask |= 1 << ball;
  return mask;
}

/** Makes a valid scene of a shot that was cut off or left a ball off the cloth. That is rare, so this may allocate. */
function setDown({ game, rows, at, outcomes, shot }: Turn): void {
  const { table } = game.world;
  const placed: Sphere[] = [];
  const height = (ball: number): number => rows[ballAt(at, ball) + 2];
  for (const ball of ballsIn(ballsInPlay(game, rows, at)).sort((a, b) => height(a) - height(b))) {
    const [x, y, z] = positionOf(rows, at, ball);
    const radius = radiusOf(game.world, ball);
    const lowered: Vec3 = [x, y, restingHeight(x, y, table.blocks, radius)];
    const places: Vec3[] = outcomes.status[shot] === UNFINISHED ? [lowered] : [[x, y, z], lowered];
    const free = places.find((place) => !findObstruction(place, table, radius, placed));
    const position = free ?? freeSpot(table, radius, placed, [x, y]);
    rows.set(position, ballAt(at, ball));
    placed.push([...position, radius]);
  }
}
