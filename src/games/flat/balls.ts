/** The balls of a table's row. */
import { randomFor } from "../../kernel/streams.ts";
import { radiusOf, type Vec3 } from "../../kernel/world.ts";
import { findObstruction, OVERLAP_TOLERANCE, restingHeight, type Sphere } from "../../scene/placement.ts";
import { freeSpot } from "../respot.ts";
import type { Game } from "./game.ts";
import { NOBODY, TABLE } from "./layout.ts";

/** Where a ball's x is. y and z follow. */
export const ballAt = (at: number, ball: number): number => at + TABLE.balls + 3 * ball;

/** The lowest index in a mask, or -1 if it is empty. */
export const lowest = (mask: number): number => 31 - Math.clz32(mask & -mask);

export const highest = (mask: number): number => 31 - Math.clz32(mask);

export function countOf(mask: number): number {
  let count = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) count++;
  return count;
}

export const maskOf = (balls: readonly number[]): number => balls.reduce((mask, ball) => mask | (1 << ball), 0);

export function ballsIn(mask: number): number[] {
  return Array.from({ length: 31 }, (_, ball) => ball).filter((ball) => mask & (1 << ball));
}

export function ballsInPlay(game: Game, rows: Float64Array, at: number): number {
  let mask = 0;
  for (let cell = ballAt(at, game.ids.length - 1), first = ballAt(at, 0); cell >= first; cell -= 3) {
    mask = (mask << 1) | (Number.isNaN(rows[cell]) ? 0 : 1);
  }
  return mask;
}

export function cueBallOf(game: Game, rows: Float64Array, at: number): number {
  return game.rules.cueBalls[rows[at + TABLE.player]];
}

export function putBall({ world }: Game, rows: Float64Array, at: number, ball: number, x: number, y: number): void {
  const cell = ballAt(at, ball);
  rows[cell] = x;
  rows[cell + 1] = y;
  rows[cell + 2] = restingHeight(x, y, world.table.blocks, radiusOf(world, ball));
}

export function takeBall(rows: Float64Array, at: number, ball: number): void {
  rows.fill(Number.NaN, ballAt(at, ball), ballAt(at, ball + 1));
}

const probe: Vec3 = [0, 0, 0];

/**
 * Whether `ball` can be set down at (x, y) on the playing surface, with `gap` metres between it and every other ball.
 * By default it may touch them, as in a scene.
 */
export function isFree(
  game: Game,
  rows: Float64Array,
  at: number,
  ball: number,
  x: number,
  y: number,
  gap = -OVERLAP_TOLERANCE,
): boolean {
  const { world } = game;
  const { table } = world;
  if (!(x >= 0 && x <= table.length && y >= 0 && y <= table.width)) return false;
  const radius = radiusOf(world, ball);
  const z = restingHeight(x, y, table.blocks, radius);
  for (let other = 0; other < game.ids.length; other++) {
    const reach = radius + radiusOf(world, other) + gap;
    const cell = ballAt(at, other);
    const dx = rows[cell] - x;
    const dy = rows[cell + 1] - y;
    const dz = rows[cell + 2] - z;
    if (other !== ball && dx * dx + dy * dy + dz * dz < reach * reach) return false;
  }
  probe[0] = x;
  probe[1] = y;
  probe[2] = z;
  return !findObstruction(probe, table, radius, NO_BALLS);
}

const NO_BALLS: Sphere[] = [];

/** The last resort of spotting and placing, for when the rules' own places are all taken. It allocates. */
export function putNear(game: Game, rows: Float64Array, at: number, ball: number, x: number, y: number): void {
  const others = ballsIn(ballsInPlay(game, rows, at) & ~(1 << ball)).map((other) => sphereAt(game, rows, at, other));
  rows.set(freeSpot(game.world.table, radiusOf(game.world, ball), others, [x, y]), ballAt(at, ball));
}

export function positionOf(rows: Float64Array, at: number, ball: number): Vec3 {
  const cell = ballAt(at, ball);
  return [rows[cell], rows[cell + 1], rows[cell + 2]];
}

export function sphereAt({ world }: Game, rows: Float64Array, at: number, ball: number): Sphere {
  return [...positionOf(rows, at, ball), radiusOf(world, ball)];
}

/** A row with no balls, in which player 0 is at the table. */
export function clearRow(game: Game, rows: Float64Array, at: number, seed: number): void {
  rows.fill(0, at, at + game.rowSize);
  rows.fill(Number.NaN, ballAt(at, 0), ballAt(at, game.ids.length));
  rows[at + TABLE.winner] = NOBODY;
  rows[at + TABLE.seed] = seed;
}

/** Starts a new game in a row. */
export function rackRow(game: Game, rows: Float64Array, at: number, seed: number, breaker = 0): void {
  clearRow(game, rows, at, seed);
  rows[at + TABLE.isBreak] = 1;
  rows[at + TABLE.player] = breaker;
  game.rules.rack(game, rows, at, seed);
}

/** Starts the game again on a new rack. It keeps its seed and its count of turns. */
export function rackAgain(game: Game, rows: Float64Array, at: number, breaker: number): void {
  const seed = rows[at + TABLE.seed];
  const turn = rows[at + TABLE.turn];
  rackRow(game, rows, at, Math.floor(2 ** 52 * randomFor("rerack", seed, turn)), breaker);
  rows[at + TABLE.seed] = seed;
  rows[at + TABLE.turn] = turn;
}
