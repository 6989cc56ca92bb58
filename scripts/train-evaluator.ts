/**
 * Learns an evaluator from self-play, and writes its weights to `data/networks/`.
 *
 *     npx tsx scripts/train-evaluator.ts NETWORK [--from OBJECT] [--seed 1] [--games 1000] [--threads 2]
 *
 * This is fitted value iteration. Each round plays games with the network so far, and fits it again. It starts from the
 * hand-written evaluator, or with `--from` from an earlier file of weights, as `git show` names it.
 * The same arguments give the same weights on any number of threads.
 */
import { execFileSync } from "node:child_process";
import { parseArgs } from "node:util";
import { createGame, type GameSetup } from "../src/games/create.ts";
import type { Noise } from "../src/kernel/world.ts";
import { chunks } from "../src/runners/chunks.ts";
import { type NoiseSettings, resolveNoise } from "../src/scene/noise.ts";
import { TRAINED_BUDGETS } from "../src/search/evaluators/evaluator.ts";
import { Random } from "../src/search/random.ts";
import { Learner } from "./training/fit.ts";
import { numberOption, onThreads, writeData } from "./training/harness.ts";
import { drawRack } from "./training/racks.ts";
import type { Examples, SelfPlayTask } from "./training/self-play.ts";

/** So many copies of each item, for a weighted draw. */
const weighted = <Item>(...items: [Item, number][]): Item[] =>
  items.flatMap(([item, count]) => Array(count).fill(item));

/** What each network is trained on. Short games of points reach their ends more often. */
const GAMES: Record<string, GameSetup[]> = {
  "8-ball": weighted([{ game: "8-ball" }, 7], [{ game: "8-ball", table: "7ft" }, 1]),
  blackball: [{ game: "blackball" }],
  "straight-pool": [8, 20, 30].map((target) => ({ game: "straight-pool", rules: { target } })),
  rotation: weighted([{ game: "9-ball" }, 6], [{ game: "10-ball" }, 1]),
  snooker: [1, 3, 3, 6, 6, 10, 15].map((reds) => ({ game: "snooker", rules: { reds } })),
  carom: [
    ...[3, 5, 8, 15, 40].map((target) => ({ game: "three-cushion", rules: { target } })),
    ...[0, 1, 2].map((cushions) => ({ game: "carom", rules: { cushions, target: 15 } })),
  ],
};
/** Who plays most of a network's games, if not `advanced`, whom advice assumes. The Computer Olympiad's game is 8-ball. */
const MAINLY: Record<string, NoiseSettings["preset"]> = { "8-ball": "olympiad" };
const playersOf = (network: string) =>
  weighted<NoiseSettings["preset"]>(
    [MAINLY[network] ?? "advanced", 14],
    ["advanced", 8],
    ["olympiad", 6],
    ["professional", 7],
    ["amateur", 3],
    ["beginner", 1],
    ["none", 1],
  );
/** The share of the games whose second player is drawn apart from the first. */
const UNEQUAL = 0.2;
/** Large searches teach no more of a position than small ones, but show how much more a player then makes of it. */
const [LEAST, MOST] = TRAINED_BUDGETS;
const BUDGETS = weighted([LEAST, 30], [4 * LEAST, 22], [MOST / 4, 6], [MOST, 1]);

/** The share of the games that has been played by the end of each round, and up to which they are at the least budget. */
const AFRESH = { rounds: [0.01, 0.02, 0.04, 0.07, 0.11, 0.16, 0.23, 0.32, 0.43, 0.55, 0.69, 0.84, 1], cheapUntil: 0.3 };
const TRAINED = { rounds: [0.2, 0.45, 0.72, 1], cheapUntil: 0 };
/** Examples drawn in a round's fitting, and in the last, for each so far. */
const [DRAWS, LAST_DRAWS] = [4, 12];
const GAMES_IN_TASK = 4;
/** Weights are stored as whole multiples of one over this. */
const SCALE = 256;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    from: { type: "string" },
    seed: numberOption(1),
    games: numberOption(1000),
    threads: numberOption(2),
  },
});
const network = positionals[0];
if (!Object.hasOwn(GAMES, network)) throw new Error(`Name one of ${Object.keys(GAMES).join(", ")}.`);

const random = new Random(Number(values.seed));
const play = onThreads<SelfPlayTask, Examples[]>(
  new URL("training/self-play.ts", import.meta.url),
  Number(values.threads),
);
const setups = [...new Set(GAMES[network])];
const start = values.from === undefined ? undefined : weightsAt(values.from);
const { rounds, cheapUntil } = start ? TRAINED : AFRESH;
const learner = new Learner(setups, random, start);
let [played, positions] = [0, 0];
for (const share of rounds) {
  const games = Array.from({ length: Math.ceil(share * Number(values.games)) - played }, () => drawGame(share));
  const weights = played > 0 || start ? learner.weights : undefined;
  const tasks = Array.from(chunks(games.length, GAMES_IN_TASK), ({ first, count }) =>
    games.slice(first, first + count),
  );
  const examples = (await play(tasks.map((part) => ({ setups, weights, games: part })))).flat();
  played += games.length;
  for (const { labels } of examples) positions += labels.length;
  const [hand, learned] = [false, true].map((isLearned) => learner.errorOn(examples, isLearned).toFixed(4));
  console.log(
    `${played} games, ${positions} positions. Error on the new ones: hand-written ${hand}, learned ${learned}`,
  );
  learner.add(examples);
  learner.fit((share < 1 ? DRAWS : LAST_DRAWS) * positions);
  save(learner.weights);
}

function drawGame(share: number): SelfPlayTask["games"][number] {
  const setup = random.pick(GAMES[network]);
  const { world } = createGame(setup);
  const drawPlayer = (): Noise => resolveNoise({ preset: random.pick(playersOf(network)) }, world);
  const first = drawPlayer();
  return {
    setup: setups.indexOf(setup),
    players: {
      noise: [first, random.next() < UNEQUAL ? drawPlayer() : first],
      budget: share < cheapUntil ? LEAST : random.pick(BUDGETS),
    },
    seed: drawRack(random),
  };
}

function weightsAt(object: string): Float32Array {
  const file = execFileSync("git", ["show", object], { cwd: import.meta.dirname, encoding: "utf8" });
  const { weights, scale }: { weights: number[]; scale: number } = JSON.parse(file);
  return Float32Array.from(weights, (weight) => weight / scale);
}

function save(weights: Float32Array): void {
  const from = values.from === undefined ? "" : ` --from ${values.from}`;
  writeData(`networks/${network}.json`, {
    madeBy: `scripts/train-evaluator.ts ${network}${from} --seed ${values.seed} --games ${values.games}`,
    games: [...new Set(setups.map(({ game }) => game))],
    scale: SCALE,
    weights: Array.from(weights, (weight) => Math.round(weight * SCALE)),
  });
}
