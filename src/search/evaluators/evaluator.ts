/** The chance of winning from a position: what a user's evaluator is given, and the built-in ones. */
import { choicesAt } from "../../games/flat/before-stroke.ts";
import type { Game, HouseRules } from "../../games/flat/game.ts";
import { PASS_BACK, TABLE } from "../../games/flat/layout.ts";
import { type Accuracy, accuracyOf } from "../../geometry/chance.ts";
import { exp } from "../../kernel/math.ts";
import type { Noise } from "../../kernel/world.ts";
import { NETWORKS } from "../data.generated.ts";
import { WasmFeatures } from "./features.ts";

/** Unfinished games. `docs/reference/advice.md` lays out a row. */
export interface Positions {
  game: string;
  rules: HouseRules;
  /** The balls of a row, in order. */
  ids: readonly string[];
  /** The playing surface, in metres. */
  table: { length: number; width: number };
  /** Player 0's and player 1's. */
  noise: readonly [Noise, Noise];
  count: number;
  rowSize: number;
  /** [count, rowSize] */
  rows: Float64Array;
}

/** Gives, for each row, the chance that the player at the table wins. */
export interface Evaluator {
  /** `signal` aborts if the answer is no longer wanted. */
  (positions: Positions, signal: AbortSignal): ArrayLike<number> | Promise<ArrayLike<number>>;
  /** Of its module, for messages. */
  path?: string;
}

export const EVALUATOR_NAMES = ["learned", "hand-written"] as const;
export type EvaluatorName = (typeof EVALUATOR_NAMES)[number];

/** Three-cushion may be played on a table with pockets, but not into them. */
export const isPotting = (game: Game): boolean => game.rules.pots && game.pocketNames.length > 0;

/** The weights of the game's own network, if it has one. `scripts/steps/1-data.ts` writes them as text. */
export function storedWeights({ rules }: Game): Float32Array | undefined {
  if (rules.network === undefined) return undefined;
  const { weights, scale } = NETWORKS[rules.network];
  return Float32Array.from(weights, (character) => {
    const code = character.charCodeAt(0) - 32;
    return ((code >> 1) ^ -(code & 1)) / scale;
  });
}

export const logistic = (logOdds: number): number => 1 / (1 + exp(-logOdds));

/** Who plays the rest of the game. */
export interface Opponents {
  /** Player 0's and player 1's. */
  noise: readonly [Noise, Noise];
  /** The shots that each simulates for a turn. Those who look harder find more. */
  budget: number;
}

/** Training sees budgets in this range, and one beyond it counts as its end. */
export const TRAINED_BUDGETS = [500, 20_000] as const;

/**
 * The value function of the search: the game's hand-written log-odds of a win and, if there are weights, a residual
 * that the network has learned.
 */
export class BuiltInEvaluator {
  readonly features: WasmFeatures;
  /** The network's own, which training changes in place. */
  readonly weights: Float32Array;
  #isLearned = false;
  #accuracies: Accuracy[] = [];
  #depth = 0.5;
  readonly #passed: Float64Array;

  constructor(game: Game, weights?: Float32Array) {
    this.features = new WasmFeatures(game);
    this.weights = this.features.network("weights");
    this.#passed = new Float64Array(game.rowSize);
    this.setWeights(weights);
  }

  setWeights(weights: Float32Array | undefined): void {
    this.#isLearned = weights !== undefined;
    if (weights) this.weights.set(weights);
    this.features.wasm.forgetUnits();
  }

  setPlayers({ noise, budget }: Opponents): void {
    const [least, most] = TRAINED_BUDGETS;
    this.#accuracies = [accuracyOf(noise[0]), accuracyOf(noise[1])];
    this.#depth = 1 - 2 * Math.sqrt(least / Math.max(least, Math.min(most, budget)));
  }

  /** The chance that the player at the table wins. One who may hand the shot back does so if that is better. */
  chance(rows: Float64Array, at: number): number {
    const { game } = this.features;
    const playing = this.logOdds(rows, at);
    const mayPass = rows[at + TABLE.question] !== 0 && choicesAt(game, rows, at).includes("pass-back");
    if (!mayPass) return logistic(playing);
    const passed = this.#passed;
    passed.set(rows.subarray(at, at + game.rowSize));
    passed[TABLE.question] = 0;
    game.rules.choose?.(game, passed, 0, PASS_BACK, rows[at + TABLE.question]);
    return logistic(Math.max(playing, -this.logOdds(passed, 0)));
  }

  /** Of a win by the player at the table, who plays on. The features and the network are left at the best plan. */
  logOdds(rows: Float64Array, at: number): number {
    this.features.setPosition(rows, at);
    const first = this.#logOddsOf(0, rows, at);
    if (this.features.plans === 1) return first;
    const second = this.#logOddsOf(1, rows, at);
    return second >= first ? second : this.#logOddsOf(0, rows, at);
  }

  #logOddsOf(plan: number, rows: Float64Array, at: number): number {
    const { features } = this;
    const mine = this.#accuracies[rows[at + TABLE.player]];
    const theirs = this.#accuracies[1 - rows[at + TABLE.player]];
    features.begin(plan);
    features.usePlayer(mine);
    const estimate = features.game.rules.evaluate(features, rows, at, mine, theirs);
    if (!this.#isLearned) return estimate;
    features.add(2 * mine.wildAim - 1);
    features.add(2 * mine.wildSpeed - 1);
    features.add(2 * (theirs.wildAim - mine.wildAim));
    features.add(this.#depth);
    features.flag(rows[at + TABLE.isBreak] === 1);
    features.add(estimate / 3);
    // A carom is never so easy that a lapse is its main risk.
    if (features.game.rules.pots) features.add(mine.lapsing);
    return estimate + features.outputScale * features.wasm.runNetwork();
  }

  /** Whether the player at the table has a straight pot that goes in more often than not. */
  hasShot(rows: Float64Array, at: number): boolean {
    const { features } = this;
    const { game } = features;
    if (!isPotting(game)) return true;
    features.setPosition(rows, at);
    features.usePlayer(this.#accuracies[rows[at + TABLE.player]]);
    return features.wasm.findPots(game.rules.ballsOn(game, rows, at), rows[at + TABLE.inHand]) > 0.5;
  }
}
