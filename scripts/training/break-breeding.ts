/**
 * Finds a game's best breaks over many racks, for `scripts/find-breaks.ts`. Good breaks are narrow peaks, far apart. So a
 * wide scan is sifted, and what is left is bred with only a few parents from any one niche.
 */
import { rackRow } from "../../src/games/flat/balls.ts";
import type { Noise } from "../../src/kernel/world.ts";
import { bookBreaks, bookEntryOf, randomBreaks } from "../../src/search/candidates/breaks.ts";
import { type Intent, moved, randomStep } from "../../src/search/candidates/intent.ts";
import { gameProblemOf } from "../../src/search/decide.ts";
import { gameRolloutsFor } from "../../src/search/objectives/winning.ts";
import { ADVICE_DEFAULTS, limitsOf } from "../../src/search/options.ts";
import type { Problem } from "../../src/search/problem.ts";
import { Random } from "../../src/search/random.ts";
import { runSearchSync } from "../../src/search/run.ts";
import { measure } from "../../src/search/search.ts";
import { drawRack } from "./racks.ts";

export interface BreakTask {
  game: string;
  /** The first of them scans. */
  players: Noise[];
  seed: number;
  /** How many breaks are scanned. */
  scanned: number;
}

export interface BreakFound {
  entry: number[];
  win: number;
  kept: number;
}

interface Rated extends Omit<BreakFound, "entry"> {
  intent: Intent;
}

/** The samples of each sifting of the scan, and the share of the breaks that it keeps. */
const SIFTS = [
  [4, 1 / 8],
  [12, 1 / 10],
];
/** Each generation's step, in usual steps, and its parents. The aim takes a share of the step, and the speed too. */
const GENERATIONS = [
  [1, 24],
  [0.8, 20],
  [0.7, 14],
  [0.6, 10],
  [0.5, 8],
  [0.4, 6],
  [0.3, 6],
];
const [AIM_SHARE, SPEED_SHARE] = [0.35, 0.5];
const [CHILDREN, FINALISTS, KEPT, IN_NICHE] = [600, 60, 8, 3];
/** A niche's size: as a share of the table's width, in metres beside the head ball, and in m/s. */
const NICHE = { across: 0.125, beside: 0.015, speed: 3.5 };
/** A comparison shares its samples among at most so many racks. */
const RACKS = 16;
/** Keeping the table counts for this much beside the evaluator's chance of a win, which is the less certain figure. */
const KEEPING = 0.25;

/** For each player, the best first. */
export default function breedBreaks({ game, players, seed, scanned }: BreakTask): BreakFound[][] {
  const random = new Random(seed);
  const newRack = (noise: Noise): Problem => breakProblem(game, noise, random);
  const problem = newRack(players[0]);
  const ranked = (intents: Intent[], noise: Noise, samples: number): Rated[] => {
    const all = intents.map((intent) => ({ intent, win: 0, kept: 0 }));
    const racks = Math.min(RACKS, samples / 2);
    for (let rack = 0; rack < racks; rack++) {
      const measured = runSearchSync(measure(newRack(noise), intents, random.latinHypercube(samples / racks)));
      for (const [k, { value, succeeded }] of measured.entries()) {
        all[k].win += value / racks;
        all[k].kept += succeeded / racks;
      }
    }
    return all.sort((a, b) => b.win - a.win + KEEPING * (b.kept - a.kept));
  };
  const child = (parents: Intent[], scale: number): Intent => {
    const step = randomStep(problem);
    step[0] *= AIM_SHARE;
    step[1] *= SPEED_SHARE;
    return moved(problem, random.pick(parents), step, scale);
  };

  let scan = randomBreaks(problem, scanned);
  for (const [samples, share] of SIFTS)
    scan = bestOf(problem, ranked(scan, players[0], samples), share * scan.length, Infinity);
  // A scan can miss the best peak, so the breaks of the present book compete too.
  let bred = bookBreaks(problem);
  return players.map((noise) => {
    let field = ranked([...bred, ...scan], noise, 32);
    field = ranked(bestOf(problem, field, 2 * FINALISTS, Infinity), noise, 128);
    for (const [scale, count] of GENERATIONS) {
      const parents = bestOf(problem, field, count, IN_NICHE);
      const children = Array.from({ length: CHILDREN }, () => child(parents, scale));
      const finalists = bestOf(problem, ranked(children, noise, 16), FINALISTS, FINALISTS / 3);
      field = ranked([...parents, ...finalists], noise, 128);
    }
    const best = bestOf(problem, field, 2 * KEPT, 2 * IN_NICHE);
    bred = [...bred, ...best];
    return ranked(best, noise, 768)
      .slice(0, KEPT)
      .map(({ intent, ...rest }) => ({ entry: storedEntry(bookEntryOf(problem, intent)), ...rest }));
  });
}

/** The break of a new rack, between two of one player. */
function breakProblem(game: string, noise: Noise, random: Random): Problem {
  const { budget } = ADVICE_DEFAULTS;
  const setting = { setup: { game }, noise: [noise, noise], budget, evaluator: "learned" } as const;
  const { game: racked } = gameRolloutsFor(setting);
  const row = new Float64Array(racked.rowSize);
  rackRow(racked, row, 0, drawRack(random));
  return gameProblemOf(setting, row, { ...limitsOf({}), random });
}

/** The first `count`, with at most `most` of any niche. A break and its mirror image share one. */
function bestOf(problem: Problem, field: Rated[], count: number, most: number): Intent[] {
  const taken = new Map<string, number>();
  const hasRoom = (intent: Intent): boolean => {
    const [, across, , beside, speed] = bookEntryOf(problem, intent);
    const sign = Math.sign(across - 0.5);
    const place = [(sign * (across - 0.5)) / NICHE.across, (sign * beside) / NICHE.beside, speed / NICHE.speed];
    const niche = place.map(Math.floor).join();
    taken.set(niche, (taken.get(niche) ?? 0) + 1);
    return (taken.get(niche) as number) <= most;
  };
  return field
    .map(({ intent }) => intent)
    .filter(hasRoom)
    .slice(0, count);
}

/** Rounding must not put the cue ball on the head string. */
const storedEntry = (entry: number[]): number[] => entry.map((it) => Math.floor(it * 1e4) / 1e4);
