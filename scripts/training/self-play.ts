/** Games of the search against itself, as examples for the evaluator. */

import type { GameSetup } from "../../src/games/create.ts";
import { rackRow } from "../../src/games/flat/balls.ts";
import { ACTION, NOBODY, PLAY, RULING_SIZE, TABLE } from "../../src/games/flat/layout.ts";
import type { Noise } from "../../src/kernel/world.ts";
import { resolveNoise } from "../../src/scene/noise.ts";
import { bookBreaks, randomBreaks } from "../../src/search/candidates/breaks.ts";
import { actionsOf } from "../../src/search/candidates/intent.ts";
import { bestAction, type Decision, gameProblemOf } from "../../src/search/decide.ts";
import type { Opponents } from "../../src/search/evaluators/evaluator.ts";
import { type GameSetting, gameRolloutsFor } from "../../src/search/objectives/winning.ts";
import { limitsOf } from "../../src/search/options.ts";
import type { Problem } from "../../src/search/problem.ts";
import { Random } from "../../src/search/random.ts";
import { runSearchSync } from "../../src/search/run.ts";
import { measure } from "../../src/search/search.ts";

/** The positions of one game. */
export interface Examples {
  /** An index into the task's `setups`. */
  setup: number;
  players: Opponents;
  /** [labels, rowSize] */
  rows: Float64Array;
  /** The chance that the player at the table wins. */
  labels: number[];
}

export interface SelfPlayTask {
  setups: GameSetup[];
  /** Without them, the evaluator is the hand-written one. */
  weights?: Float32Array;
  games: { setup: number; players: Opponents; seed: number }[];
}

/** How much of what the later searches of a game found is passed back to each earlier position. */
const LAMBDA = 0.6;
const MOST_TURNS = 120;
/** The share of the power breaks that come from the book. The others leave more clusters. */
const BOOK_BREAKS = 0.6;
/** A break's value is the mean of so many. The luck of one would be half of all the error that the network is fitted to. */
const BREAK_SAMPLES = 24;
/** The search must also value positions that good play never reaches, so this share of the strokes is a wild one. */
const SLIPS = 0.12;
const SLIP: Noise = resolveNoise({ preset: "olympiad", speedPercent: 25, side: 0.05, height: 0.15 });

export default function selfPlay({ setups, weights, games }: SelfPlayTask): Examples[] {
  return games.map(({ setup, players, seed }) => {
    const setting = { setup: setups[setup], ...players, evaluator: "hand-written" } as const;
    gameRolloutsFor(setting).evaluator.setWeights(weights);
    return { setup, players, ...playGame(setting, seed) };
  });
}

/**
 * A position's label is a TD(λ) return: the search's value of it, which is a mean over the stroke's errors, plus the
 * discounted errors of the evaluator on the positions that followed. The luck of the strokes cancels, so this has far
 * less variance than who won.
 */
function playGame(setting: Required<GameSetting>, seed: number): Pick<Examples, "rows" | "labels"> {
  const random = new Random(seed);
  const { game, evaluator, stepper } = gameRolloutsFor(setting);
  const row = new Float64Array(game.rowSize);
  rackRow(game, row, 0, seed, random.pick([0, 1]));

  const turns: { before: Float64Array; isSlip: boolean; isStroke: boolean; label: number }[] = [];
  while (row[TABLE.winner] === NOBODY && turns.length < MOST_TURNS) {
    const before = row.slice();
    const problem = gameProblemOf(setting, before, { ...limitsOf({}), random });
    const isPowerBreak = problem.rack && !problem.rack.isSafety;
    const { action: actions, value } = isPowerBreak
      ? quickBreak(problem)
      : bestAction(setting, before, seed + turns.length + 1);
    const isSlip = !isPowerBreak && random.next() < SLIPS;
    const noise = isSlip ? ([SLIP, SLIP] as const) : setting.noise;
    const rulings = new Int32Array(RULING_SIZE);
    stepper.step({ count: 1, rows: row, actions, rulings, noise, seed, noiseIndexes: turns.length });
    turns.push({
      before,
      isSlip,
      isStroke: actions[ACTION.choice] === PLAY,
      label: value,
    });
  }

  // For player 0.
  let surprise = 0;
  for (const turn of turns.toReversed()) {
    const sign = turn.before[TABLE.player] === 0 ? 1 : -1;
    if (!turn.isSlip) turn.label += LAMBDA * sign * surprise;
    surprise = sign * (turn.label - evaluator.chance(turn.before, 0));
  }
  const strokes = turns.filter(({ isStroke }) => isStroke);
  const rows = new Float64Array(strokes.length * game.rowSize);
  for (const [index, { before }] of strokes.entries()) rows.set(before, index * game.rowSize);
  return { rows, labels: strokes.map(({ label }) => label) };
}

/** A search of a power break would cost as much as the rest of the game. So it is one of the book's, or one at random. */
function quickBreak(problem: Problem): Pick<Decision, "action" | "value"> {
  const { random } = problem;
  const book = bookBreaks(problem);
  const intent = book.length > 0 && random.next() < BOOK_BREAKS ? random.pick(book) : randomBreaks(problem, 1)[0];
  const [{ value }] = runSearchSync(measure(problem, [intent], random.latinHypercube(BREAK_SAMPLES)));
  return { action: actionsOf(problem, [intent]), value };
}
