/**
 * Sets the four levels beside real players' figures. `docs/figures/play.md` has the sources and the results.
 *
 *   npx tsx scripts/calibrate-levels.ts [--only ghost,carom] [--levels professional] [--samples 40] [--seed 0]
 *
 * To try a change of `src/scene/noise.ts` before making it, give it as in --set '{"lapseRate":0.05}'.
 */
import { parseArgs } from "node:util";
import { marginOf, mean } from "../bench/sample.ts";
import {
  advise,
  analyze,
  type GameAction,
  type GameState,
  type NewGameOptions,
  newGame,
  playTurn,
  type SceneInput,
} from "../src/index.ts";
import { LEVELS, type Level, type NoiseSettings } from "../src/scene/noise.ts";

const text = (usual: string) => ({ type: "string", default: usual }) as const;
const { values } = parseArgs({
  options: { only: text(""), levels: text(LEVELS.join()), samples: text("40"), seed: text("0"), set: text("{}") },
});
const [SAMPLES, FIRST_SEED] = [Number(values.samples), 1e6 * (1 + Number(values.seed))];
/** Shots that the search may try for each stroke. With more, a level plays better. */
const BUDGET = 10_000;
/** Tries by which a chosen stroke's chance is measured. */
const TRIES = 30;

/** The mean, and the ends of its 95 % interval. */
function spreadOf(all: number[]): number[] {
  const [middle, margin] = [mean(all), marginOf(all)];
  return [middle, Math.max(0, middle - margin), middle + margin];
}

async function bestAction(state: GameState, noise: NoiseSettings, seed: number, isAlone = false): Promise<GameAction> {
  const opponentNoise = isAlone ? "none" : noise;
  return (await advise(state, { noise, opponentNoise, budget: BUDGET, count: 1, seed, threads: 1, why: false }))
    .actions[0].action;
}

/** Where each try at an action leads, and which of those keep the table or win. */
function tryOut(
  state: GameState,
  action: GameAction,
  noise: NoiseSettings,
  seed: number,
): Record<"all" | "kept", ReturnType<typeof playTurn>[]> {
  const all = Array.from({ length: TRIES }, (_, nth) => playTurn(state, action, { noise, seed: seed + nth }));
  const kept = all.filter(
    ({ state: after, ruling }) => !ruling.foul && (after.winner ?? after.player) === state.player,
  );
  return { all, kept };
}

/** The product of each stroke's chance, along a run that goes on from a try that worked. It varies far less than a win or a loss. */
async function runOutChance(start: GameState, noise: NoiseSettings, seed: number, isAlone = false): Promise<number> {
  let chance = 1;
  for (let state = start; state.winner === null; ) {
    const { kept } = tryOut(state, await bestAction(state, noise, seed + state.turn, isAlone), noise, seed);
    chance *= kept.length / TRIES;
    if (chance === 0) break;
    state = kept[0].state;
  }
  return chance;
}

/** The player breaks and then has the ball in hand. A scratch loses, and the 9 goes last, as the 10 does in 10-ball. */
async function ghostChance(noise: NoiseSettings, seed: number): Promise<number> {
  const opening: GameAction = { placement: [0.6, 0.4], shot: { speed: 9, aim: { ball: "1" } } };
  const breaks = tryOut(newGame({ game: "9-ball", seed }), opening, noise, seed).all.filter(
    ({ state }) => state.winner === null,
  );
  const standing = breaks.filter(({ ruling }) => ruling.foul !== "scratch");
  const balls = standing[0].state.balls.map((ball) => (ball.id === "9" ? { ...ball, id: "10" } : ball));
  const table = newGame({ game: "10-ball", balls, rules: { calls: false } });
  return (standing.length / breaks.length) * (await runOutChance({ ...table, inHand: "anywhere" }, noise, seed, true));
}

async function overRacks(chanceOf: (seed: number) => Promise<number>): Promise<number[]> {
  const chances: number[] = [];
  for (let rack = 0; rack < SAMPLES; rack++) chances.push(await chanceOf(FIRST_SEED + 100 * rack));
  return spreadOf(chances);
}

/** An inning ends at the first miss, so a chance p at each stroke gives p / (1 − p) points. */
async function pointsAnInning(noise: NoiseSettings): Promise<number[]> {
  let state = newGame({ game: "three-cushion", rules: { target: 1000 } });
  const chances = await overRacks(async (seed) => {
    const { all, kept } = tryOut(state, await bestAction(state, noise, seed), noise, seed);
    state = all[0].state;
    return kept.length / TRIES;
  });
  return chances.map((chance) => chance / (1 - chance));
}

/** The blue from its spot into a far corner, with the cue ball straight behind it on the baulk line. */
async function longBlue(noise: NoiseSettings): Promise<number[]> {
  const scene: SceneInput = {
    table: "snooker",
    balls: [
      { id: "cue", x: 0.737, y: 0.367 },
      { id: "blue", x: 1.7845, y: 0.889 },
    ],
    shot: { speed: 2.5, aim: { ball: "blue", pocket: "top-right" } },
    goal: { pot: "blue" },
    noise,
  };
  const { probability, interval } = await analyze(scene, { shots: 20_000, threads: 1 });
  return [probability, ...interval];
}

/** The share of breaks that pot a ball without a foul, and keep the table. */
async function breakKeeps(start: GameState, noise: NoiseSettings, seed: number): Promise<number> {
  return tryOut(start, await bestAction(start, noise, seed), noise, seed).kept.length / TRIES;
}

/** The points of each visit in a game of the player against itself. */
async function visitsOf(start: GameState, noise: NoiseSettings, seed: number): Promise<number[]> {
  const visits = [0];
  for (let state = start; state.winner === null; ) {
    const next = playTurn(state, await bestAction(state, noise, seed + state.turn), { noise, seed }).state;
    visits[visits.length - 1] += (next.scores?.[state.player] ?? 0) - (state.scores?.[state.player] ?? 0);
    if (next.winner === null && next.player !== state.player) visits.push(0);
    state = next;
  }
  return visits;
}

/** A whole game takes as long as several racks. */
const RACKS_IN_GAME = 3;

async function overGames(
  setup: NewGameOptions,
  noise: NoiseSettings,
  scoreOf: (visits: number[]) => number[],
): Promise<number[]> {
  const scores: number[] = [];
  for (let game = 0; game < SAMPLES / RACKS_IN_GAME; game++) {
    const seed = FIRST_SEED + 1000 * game;
    scores.push(...scoreOf(await visitsOf(newGame({ ...setup, seed }), noise, seed)));
  }
  return spreadOf(scores);
}

const fromTheBreak =
  (setup: NewGameOptions, chanceOf: typeof breakKeeps) =>
  (noise: NoiseSettings): Promise<number[]> =>
    overRacks((seed) => chanceOf(newGame({ ...setup, seed }), noise, seed));

const TIGHT_BAR_TABLE: NewGameOptions = { game: "8-ball", table: { preset: "7ft", pockets: "4.0625in" } };

interface Figure {
  measure(noise: NoiseSettings): Promise<number[]>;
  real: Partial<Record<Level, string>>;
}

const FIGURES: Record<string, Figure> = {
  "break-and-run": {
    measure: fromTheBreak({ game: "9-ball" }, runOutChance),
    real: { professional: "0.40" },
  },
  "8-ball-break": { measure: fromTheBreak(TIGHT_BAR_TABLE, breakKeeps), real: { professional: "0.66" } },
  "8-ball-run": { measure: fromTheBreak(TIGHT_BAR_TABLE, runOutChance), real: { professional: "0.41" } },
  "10-ball-run": { measure: fromTheBreak({ game: "10-ball" }, runOutChance), real: { professional: "0.15 to 0.38" } },
  "straight-pool": {
    measure: (noise) => overGames({ game: "straight-pool", rules: { target: 50 } }, noise, (visits) => visits),
    real: { professional: "4 to 15" },
  },
  centuries: {
    measure: (noise) => overGames({ game: "snooker" }, noise, (visits) => [Number(Math.max(...visits) >= 100)]),
    real: { professional: "about 0.1" },
  },
  ghost: {
    measure: (noise) => overRacks((seed) => ghostChance(noise, seed)),
    real: { professional: "0.7 to 0.8", advanced: "0.3 to 0.6", amateur: "0.1 to 0.2", beginner: "under 0.1" },
  },
  carom: {
    measure: pointsAnInning,
    real: { professional: "1.5 to 2", advanced: "0.7 to 1.5", amateur: "0.3 to 0.7", beginner: "0.15 to 0.3" },
  },
  "long-blue": {
    measure: longBlue,
    real: Object.fromEntries(LEVELS.map((level) => [level, "none published"])),
  },
};

console.log("| figure | level | baize | 95 % interval | real |\n|---|---|--:|---|---|");
for (const [name, { measure, real }] of Object.entries(FIGURES)) {
  if (values.only && !values.only.split(",").includes(name)) continue;
  for (const level of LEVELS.filter((one) => real[one] && values.levels.split(",").includes(one))) {
    const [middle, low, high] = (await measure({ preset: level, ...JSON.parse(values.set) })).map((x) => x.toFixed(2));
    console.log(`| ${name} | \`${level}\` | ${middle} | ${low} to ${high} | ${real[level]} |`);
  }
}
