/**
 * The first player's share of a match, with the luck of the strokes taken out. `npx tsx bench/luck.ts FOLDER` reads the
 * `--records` of a match in which both players had one noise.
 *
 * A stroke's luck is the evaluator's chance after it, less the mean of that chance over the player's errors. Its expectation
 * is zero whatever the evaluator's faults, so taking it off the result adds no bias (a control variate).
 */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readRecord } from "../src/games/files/disk.ts";
import { type GameRecord, stateAt } from "../src/games/files/record.ts";
import { readNoise } from "../src/games/play.ts";
import { type GameAction, readAction } from "../src/games/state/action.ts";
import { readState } from "../src/games/state/read.ts";
import type { GameState } from "../src/games/state/view.ts";
import type { Noise } from "../src/kernel/world.ts";
import { gameRolloutsFor } from "../src/search/objectives/winning.ts";
import { ADVICE_DEFAULTS } from "../src/search/options.ts";
import { Random } from "../src/search/random.ts";
import { printTable } from "./markdown.ts";
import { marginOf, mean } from "./sample.ts";

const SAMPLES = 200;
const random = new Random(0);

/** For the player who struck. */
function luckOf(before: GameState, action: GameAction, after: GameState): number {
  const opened = readState(before);
  const noise = readNoise(before.noise, opened.game.world) as Noise;
  const setup = { game: before.game, rules: before.rules, ...opened.settings };
  const rollouts = gameRolloutsFor({
    setup,
    noise: [noise, noise],
    budget: ADVICE_DEFAULTS.budget,
    evaluator: "learned",
  });
  const errors = { noise, uniforms: random.latinHypercube(SAMPLES), samples: SAMPLES };
  const set = { count: SAMPLES, actions: readAction(opened, action), errors, skipped: 0 };
  const expected = mean([...rollouts.play(set, opened.row, false).values]);
  const chance = after.winner === null ? rollouts.evaluator.chance(readState(after).row, 0) : 1;
  return ((after.winner ?? after.player) === before.player ? chance : 1 - chance) - expected;
}

function luckOfFirst({ start, turns }: GameRecord): number {
  const states = [start, ...turns.map(({ position = {} }) => stateAt(start, position))];
  return turns.reduce((sum, { action }, turn) => {
    const luck = action.shot ? luckOf(states[turn], action, states[turn + 1]) : 0;
    return sum + (states[turn].player === 0 ? luck : -luck);
  }, 0);
}

const cellsOf = (shares: number[]): string[] =>
  [mean(shares), marginOf(shares)].map((share) => (100 * share).toFixed(1));

const [folder] = process.argv.slice(2);
const records = readdirSync(folder)
  .filter((name) => /^game-\d+\.json$/.test(name))
  .map((name) => readRecord(join(folder, name)));
const wins = records.map(({ state }) => (state.winner === null ? 0.5 : 1 - state.winner));
printTable([
  [`${records.length} games`, "%", "95 % margin"],
  ["won", ...cellsOf(wins)],
  ["won, less luck", ...cellsOf(records.map((record, game) => wins[game] - luckOfFirst(record)))],
]);
