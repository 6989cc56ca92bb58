/** The objective of advice: the game's referee rules on each rollout, and an evaluator gives the chance of winning from there. */

import { createGame, type GameSetup } from "../../games/create.ts";
import type { Game } from "../../games/flat/game.ts";
import { ACCEPTED, ACTION_SIZE, NOBODY, RULING, RULING_SIZE, TABLE } from "../../games/flat/layout.ts";
import { Stepper } from "../../games/flat/step.ts";
import { FOUL, NO_FOUL } from "../../games/fouls.ts";
import { BuiltInEvaluator, type EvaluatorName, type Opponents, storedWeights } from "../evaluators/evaluator.ts";
import {
  actionAt,
  allocateResults,
  drawOf,
  FOULED,
  LEFT_A_SHOT,
  type RolloutResults,
  type RolloutSet,
  SCORED,
  SUCCEEDED,
} from "./rollouts.ts";

/** A game and its players. Without `evaluator`, the caller values the positions. */
export interface GameSetting extends Opponents {
  setup: GameSetup;
  evaluator?: EvaluatorName;
}

export interface WinningObjective extends GameSetting {
  kind: "winning";
  /** The position. Values are the chances of its player at the table. */
  row: Float64Array;
}

const CHUNK = 256;

/** One game's stepper and evaluator, with buffers that every rollout reuses. */
export class GameRollouts {
  readonly game: Game;
  readonly evaluator: BuiltInEvaluator;
  readonly stepper: Stepper;
  readonly #rows: Float64Array;
  readonly #actions = new Float64Array(CHUNK * ACTION_SIZE);
  readonly #rulings = new Int32Array(CHUNK * RULING_SIZE);
  readonly #draws = new Int32Array(CHUNK);

  constructor(game: Game, evaluator?: EvaluatorName) {
    this.game = game;
    this.evaluator = new BuiltInEvaluator(game, evaluator === "learned" ? storedWeights(game) : undefined);
    this.stepper = new Stepper(game, { capacity: CHUNK });
    this.#rows = new Float64Array(CHUNK * game.rowSize);
  }

  /** With `keepRows`, the positions are returned for the caller to value. */
  play(set: RolloutSet, row: Float64Array, keepRows: boolean): RolloutResults {
    const { rowSize } = this.game;
    const { errors } = set;
    const results = allocateResults(set.count);
    if (keepRows) results.rows = new Float64Array(set.count * rowSize);
    const [rows, actions, rulings, noiseIndexes] = [this.#rows, this.#actions, this.#rulings, this.#draws];
    const noise = [errors?.noise, errors?.noise] as const;
    const step = {
      count: 0,
      rows,
      actions,
      rulings,
      from: { rows: row },
      noise,
      uniforms: errors?.uniforms,
      noiseIndexes,
    };
    for (let first = 0; first < set.count; first += CHUNK) {
      const count = Math.min(CHUNK, set.count - first);
      for (let table = 0; table < count; table++) {
        const at = actionAt(set, first + table);
        for (let field = 0; field < ACTION_SIZE; field++)
          actions[table * ACTION_SIZE + field] = set.actions[at + field];
        if (errors) noiseIndexes[table] = drawOf(errors, first + table);
      }
      step.count = count;
      this.stepper.step(step);
      for (let table = 0; table < count; table++) this.#judge(set, row[TABLE.player], table, results, first + table);
      results.rows?.set(rows.subarray(0, count * rowSize), first * rowSize);
    }
    return results;
  }

  #judge(set: RolloutSet, player: number, table: number, results: RolloutResults, rollout: number): void {
    const rows = this.#rows;
    const rulings = this.#rulings;
    const at = table * this.game.rowSize;
    const rulingAt = table * RULING_SIZE;
    const foul = rulings[rulingAt + RULING.foul];
    if (rulings[rulingAt + RULING.refusal] !== ACCEPTED || foul === FOUL["no-room"]) {
      results.facts[rollout] = FOULED;
      return;
    }
    const winner = rows[at + TABLE.winner];
    const isMine = (winner === NOBODY ? rows[at + TABLE.player] : winner) === player;
    const hasScored = (rulings[rulingAt + RULING.potted] | rulings[rulingAt + RULING.points]) !== 0;
    const hasLeft = set.isMeasurement && !isMine && (winner !== NOBODY || this.evaluator.hasShot(rows, at));
    results.facts[rollout] =
      (isMine ? SUCCEEDED : 0) | (foul !== NO_FOUL ? FOULED : hasScored ? SCORED : 0) | (hasLeft ? LEFT_A_SHOT : 0);
    if (set.foulValue !== undefined && foul !== NO_FOUL && winner === NOBODY) {
      results.values[rollout] = set.foulValue;
      return;
    }
    const chance = winner !== NOBODY ? 1 : results.rows ? Number.NaN : this.evaluator.chance(rows, at);
    results.values[rollout] = isMine ? chance : 1 - chance;
  }
}

const MOST_KEPT = 8;
/** By the setup's JSON, and then by evaluator. */
const kept = new Map<string, Map<EvaluatorName | undefined, GameRollouts>>();
const setupKeys = new WeakMap<GameSetup, string>();

/** Kept from call to call, since measuring a table's pockets takes a few milliseconds. */
export function gameRolloutsFor(setting: GameSetting): GameRollouts {
  const { setup, evaluator } = setting;
  const key = setupKeys.get(setup) ?? JSON.stringify(setup);
  setupKeys.set(setup, key);
  const ofSetup = kept.get(key) ?? new Map<EvaluatorName | undefined, GameRollouts>();
  const rollouts = ofSetup.get(evaluator) ?? new GameRollouts(createGame(setup), evaluator);
  if (!kept.has(key) && kept.size === MOST_KEPT) kept.clear();
  kept.set(key, ofSetup.set(evaluator, rollouts));
  rollouts.evaluator.setPlayers(setting);
  return rollouts;
}
