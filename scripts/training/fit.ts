/** Fits the network to examples: it minimises cross-entropy by AdamW (Loshchilov and Hutter, 2019). */
import { createGame, type GameSetup } from "../../src/games/create.ts";
import { BuiltInEvaluator, logistic } from "../../src/search/evaluators/evaluator.ts";
import type { Random } from "../../src/search/random.ts";
import type { Examples } from "./self-play.ts";

const BATCH = 96;
/** The learning rate, and the decays toward where the weights began and toward 0. They were set on games held out. */
const [AFRESH, TRAINED] = [
  { rate: 0.002, anchor: 0, decay: 0.1 },
  { rate: 0.0007, anchor: 1.2, decay: 0.4 },
];
/** The positions of a game are alike, so a batch takes only one in so many. */
const STRIDE = 16;
/** Weights that nothing holds up decay toward numbers so small that a processor is slow with them. */
const TINY = 1e-12;

export class Learner {
  readonly weights: Float32Array;
  /** Games so far, and an evaluator, for each setup. */
  readonly #setups: { games: Examples[]; evaluator: BuiltInEvaluator; gradient: Float32Array }[];
  readonly #random: Random;
  readonly #start?: Float32Array;

  /** Without weights to `start` from, the network's output starts at 0, so it starts as the hand-written evaluator. */
  constructor(setups: GameSetup[], random: Random, start?: Float32Array) {
    this.#random = random;
    this.#start = start;
    this.#setups = setups.map((setup) => {
      const evaluator = new BuiltInEvaluator(createGame(setup));
      const gradient = evaluator.features.network("gradient");
      return { games: [], evaluator, gradient };
    });
    const { weights, features } = this.#setups[0].evaluator;
    this.weights = start?.slice() ?? weights.map(() => 0.1 * random.normal()).fill(0, features.wasm.OUTPUT.value);
  }

  add(games: Examples[]): void {
    for (const game of games) if (game.labels.length > 0) this.#setups[game.setup].games.push(game);
  }

  /** The root mean square, with the network or without. */
  errorOn(games: Examples[], isLearned: boolean): number {
    for (const { evaluator } of this.#setups) evaluator.setWeights(isLearned ? this.weights : undefined);
    const squares = games.flatMap((game) => game.labels.map((_, turn) => this.#miss(game, turn) ** 2));
    return Math.sqrt(squares.reduce((sum, square) => sum + square, 0) / squares.length);
  }

  /** Later games come from better play, and are drawn more often. The rate falls to nothing by the last step. */
  fit(draws: number): void {
    const [weights, random] = [this.weights, this.#random];
    const { rate: fullRate, anchor, decay } = this.#start ? TRAINED : AFRESH;
    const start = this.#start ?? new Float32Array(weights.length);
    const [mean, square] = [0, 1].map(() => new Float64Array(weights.length));
    const tickets = this.#setups.flatMap((setup) => setup.games.map(() => setup));
    const steps = Math.ceil(draws / BATCH);
    for (let step = 0; step < steps; step++) {
      const { games, evaluator, gradient } = random.pick(tickets);
      const { features } = evaluator;
      evaluator.setWeights(weights);
      gradient.fill(0);
      for (let drawn = 0; drawn < BATCH; ) {
        const game = games[Math.floor(games.length * Math.sqrt(random.next()))];
        // A long game has more to teach, and is drawn from more than once.
        for (let turn = Math.floor(STRIDE * random.next()); turn < game.labels.length; turn += STRIDE, drawn++) {
          const miss = this.#miss(game, turn);
          features.wasm.addGradient(features.outputScale * miss);
        }
      }
      const rate = fullRate * Math.min(step / 100, 1 - step / steps);
      const pace = Math.max(0.005, 1 / (step + 1));
      for (let k = 0; k < weights.length; k++) {
        mean[k] += 0.1 * (gradient[k] - mean[k] + 1e-20);
        square[k] += pace * (gradient[k] * gradient[k] - square[k] + 1e-20);
        const pull = anchor * (weights[k] - start[k]) + decay * weights[k];
        const weight = weights[k] - rate * (mean[k] / (Math.sqrt(square[k]) + 1e-4) + pull);
        weights[k] = Math.abs(weight) < TINY ? 0 : weight;
      }
    }
  }

  #miss({ setup, players, rows, labels }: Examples, turn: number): number {
    const { evaluator } = this.#setups[setup];
    evaluator.setPlayers(players);
    return logistic(evaluator.logOdds(rows, turn * evaluator.features.game.rowSize)) - labels[turn];
  }
}
