/** Where each ball ended, and its fate. Most balls end as they did in the shot before, so these are found as runs. */
import { RunList } from "../../formats/parquet/runs.ts";
import { OFF_TABLE, type Outcomes } from "../../kernel/outcomes.ts";

/** The fate of a ball that was out of play before the shot. */
const ABSENT = OFF_TABLE + 1;

export type BallEnds = Record<"x" | "y" | "z" | "fate", RunList>;

/** Made anew for each table, this memory costs more than filling it. */
export function roomForEnds(count: number, balls: number): BallEnds[] {
  const list = (): RunList => new RunList(count);
  return Array.from({ length: balls }, () => ({ x: list(), y: list(), z: list(), fate: list() }));
}

/** Shots at a time, so that their positions stay in the L1 cache. */
const TILE_SHOTS = 64;

export function findEnds(outcomes: Outcomes, into: BallEnds[]): void {
  for (const ends of into) for (const list of Object.values(ends)) list.clear();
  for (let first = 0; first < outcomes.count; first += TILE_SHOTS) {
    const end = Math.min(outcomes.count, first + TILE_SHOTS);
    for (let ball = 0; ball < into.length; ball++) addEnds(outcomes, ball, first, end, into[ball]);
  }
}

function addEnds(
  { balls, positions, fates }: Outcomes,
  ball: number,
  first: number,
  end: number,
  into: BallEnds,
): void {
  let x = Number.NaN;
  let y = Number.NaN;
  let z = Number.NaN;
  let fate = ABSENT;
  for (let shot = first, cell = first * balls + ball; shot < end; shot++, cell += balls) {
    const at = 3 * cell;
    if (positions[at] === x && positions[at + 1] === y && positions[at + 2] === z && fates[cell] === fate) continue;
    x = positions[at];
    y = positions[at + 1];
    z = positions[at + 2];
    fate = fates[cell];
    // An absent ball is given one NaN: a file's bytes must not depend on the processor's own.
    const isAbsent = fate === OFF_TABLE && Number.isNaN(x);
    into.x.add(shot, isAbsent ? Number.NaN : x);
    into.y.add(shot, isAbsent ? Number.NaN : y);
    into.z.add(shot, isAbsent ? Number.NaN : z);
    into.fate.add(shot, isAbsent ? ABSENT : fate);
  }
}
