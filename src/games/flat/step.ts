/** One action at each of many tables. Nothing is allocated for a row. */

import { Engine, type EngineOptions } from "../../kernel/engine.ts";
import { allocateOutcomes, NO_BALL, strokeAt } from "../../kernel/outcomes.ts";
import type { Recording } from "../../kernel/recording.ts";
import { randomIn, STREAMS } from "../../kernel/streams.ts";
import { type Varied, widthOf } from "../../kernel/varied.ts";
import { type ExecutedStroke, type Noise, radiusOf, STROKE_SIZE } from "../../kernel/world.ts";
import { KEEP_TURN, LOSS, PASS_TURN, WIN } from "../fouls.ts";
import { takeOutcome } from "./after-stroke.ts";
import { ballAt, cueBallOf, putBall } from "./balls.ts";
import { findRefusal } from "./before-stroke.ts";
import type { Game, Turn } from "./game.ts";
import { ACCEPTED, ACTION, ACTION_SIZE, NOBODY, PLAY, RULING, RULING_SIZE, TABLE } from "./layout.ts";
import { callStalemate, countChoice, countStroke } from "./stalemate.ts";

/** Strokes in one call of the kernel: few enough that they stay in the cache until they have been ruled on. */
const CHUNK = 256;

export interface GameStep {
  count: number;
  /** [count, rowSize] The tables, which are changed in place. */
  rows: Float64Array;
  /** [count, ACTION_SIZE] */
  actions: Float64Array;
  /** [count, RULING_SIZE] Written. */
  rulings: Int32Array;
  /** For rollouts: table k first becomes a copy of row `indexes[k]` of these other rows, or of their row 0. */
  from?: { rows: Float64Array; indexes?: ArrayLike<number> };
  /** Each player's. Without it a stroke is exact. */
  noise?: readonly [Noise | undefined, Noise | undefined];
  /** A stroke's errors are those of the shot of an analysis that has this seed and its index. One, or [count]. Default 0. */
  seed?: ArrayLike<number> | number;
  /** [count] Each table's index, or a number for table 0's, with the others following. Default 0. */
  noiseIndexes?: ArrayLike<number> | number;
  /** Constants of which each table has its own, with a row of `values` for each. Those of noise need a `noise`. */
  varied?: Varied;
  /** [any, STROKE_SIZE] Numbers from 0 to 1 that stand in for the generator's. An index is then that of a row of these. */
  uniforms?: Float64Array;
  /** [count] Set where a stroke is played. */
  executed?: ExecutedStroke[];
}

export class Stepper {
  /** After a step of one table, this is its turn, for `GameRules.words`. */
  readonly turn: Turn;
  private readonly game: Game;
  /** One for each cue ball. */
  private readonly engines: Engine[];
  private readonly radii: Float64Array;
  private readonly strokes: Float64Array;
  private readonly uniforms: Float64Array;
  /** Those of the strokes that are being ruled on. */
  private varied: Varied | undefined;
  private variedValues = new Float64Array(0);
  /** The table of each stroke that waits for the kernel. */
  private readonly tables: Int32Array;

  /** A step may have more tables than `capacity`, which only sizes the buffers. */
  constructor(game: Game, { capacity = CHUNK, ...options }: EngineOptions & { capacity?: number } = {}) {
    this.game = game;
    this.strokes = new Float64Array(capacity * STROKE_SIZE);
    this.uniforms = new Float64Array(capacity * STROKE_SIZE);
    this.tables = new Int32Array(capacity);
    const { ids, world, rules } = game;
    this.radii = Float64Array.from(ids, (_, ball) => radiusOf(world, ball));
    this.engines = [...new Set(rules.cueBalls)].map(
      (cueBall) => new Engine({ ...world, cueBall }, { ids, ...options }),
    );
    const none = new Float64Array(0);
    this.turn = {
      game,
      rows: none,
      at: 0,
      actions: none,
      actionAt: 0,
      rulings: new Int32Array(0),
      rulingAt: 0,
      outcomes: allocateOutcomes(capacity, ids.length),
      shot: 0,
      isStalemate: false,
      replay: () => this.replay(),
      before: new Float64Array(capacity * ids.length * 3),
    };
  }

  step(step: GameStep): void {
    const { count, rows, actions, rulings, from, noise } = step;
    const { rowSize } = this.game;
    if (rows.length < count * rowSize || actions.length < count * ACTION_SIZE || rulings.length < count * RULING_SIZE) {
      throw new RangeError(`the rows, actions and rulings do not all have room for ${count} tables`);
    }
    const variedSize = step.varied ? this.tables.length * widthOf(step.varied) : 0;
    if (this.variedValues.length < variedSize) this.variedValues = new Float64Array(variedSize);
    Object.assign(this.turn, { rows, actions, rulings });
    rulings.fill(0, 0, count * RULING_SIZE);
    if (from && !from.indexes) {
      const { before, outcomes } = this.turn;
      repeat(from.rows, 0, rowSize, rows, count);
      repeat(from.rows, ballAt(0, 0), 3 * outcomes.balls, before, Math.min(count, this.tables.length));
    }
    for (let table = 0; table < count; table++) {
      if (from?.indexes) copy(from.rows, from.indexes[table] * rowSize, rows, table * rowSize, rowSize);
      rulings[table * RULING_SIZE + RULING.player] = rows[table * rowSize + TABLE.player];
    }
    // A call of the kernel has one cue ball and one noise, so players who differ in either take a pass each.
    if (this.engines.length === 1 && noise?.[0] === noise?.[1]) this.pass(step, 0, true);
    else for (let player = 0; player < 2; player++) this.pass(step, player, false);
  }

  private pass(step: GameStep, player: number, isForBoth: boolean): void {
    let waiting = 0;
    for (let table = 0; table < step.count; table++) {
      if (!isForBoth && step.rulings[table * RULING_SIZE + RULING.player] !== player) continue;
      if (this.begin(table)) this.enqueue(step, table, waiting++, step.noise?.[player] !== undefined);
      if (waiting < this.tables.length) continue;
      this.play(step, player, waiting);
      waiting = 0;
    }
    if (waiting > 0) this.play(step, player, waiting);
  }

  private moveTo(table: number): Turn {
    const { turn } = this;
    turn.at = table * this.game.rowSize;
    turn.actionAt = table * ACTION_SIZE;
    turn.rulingAt = table * RULING_SIZE;
    return turn;
  }

  /** Returns whether the action has a stroke to play. */
  private begin(table: number): boolean {
    const turn = this.moveTo(table);
    const { game, rows, at, actions, actionAt, rulings, rulingAt } = turn;
    const refusal = findRefusal(turn);
    rulings[rulingAt + RULING.refusal] = refusal;
    if (refusal !== ACCEPTED) return false;
    const question = rows[at + TABLE.question];
    rows[at + TABLE.question] = 0;
    const choice = actions[actionAt + ACTION.choice];
    if (choice !== PLAY) {
      rulings[rulingAt + RULING.firstContact] = NO_BALL;
      rulings[rulingAt + RULING.spotted] = game.rules.choose?.(game, rows, at, choice, question) ?? 0;
      countChoice(turn, choice);
      finish(turn);
      return false;
    }
    if (actions[actionAt + ACTION.place] !== 0) {
      putBall(game, rows, at, cueBallOf(game, rows, at), actions[actionAt + ACTION.x], actions[actionAt + ACTION.y]);
    }
    rulings[rulingAt + RULING.on] = game.rules.ballsOn(game, rows, at);
    return true;
  }

  private enqueue(
    { seed = 0, noiseIndexes = 0, uniforms, varied, from }: GameStep,
    table: number,
    shot: number,
    isNoisy: boolean,
  ): void {
    const { rows, at, actions, actionAt, before, outcomes } = this.turn;
    this.tables[shot] = table;
    // Copies of one row differ only in where the cue ball was placed.
    const isCopy = from !== undefined && !from.indexes;
    const first = isCopy ? cueBallOf(this.game, rows, at) : 0;
    copy(rows, ballAt(at, first), before, 3 * (outcomes.balls * shot + first), isCopy ? 3 : 3 * outcomes.balls);
    copy(actions, actionAt, this.strokes, shot * STROKE_SIZE, STROKE_SIZE);
    if (varied)
      copy(varied.values, table * widthOf(varied), this.variedValues, shot * widthOf(varied), widthOf(varied));
    if (!isNoisy) return;
    const own = typeof seed === "number" ? seed : seed[table];
    const index = typeof noiseIndexes === "number" ? noiseIndexes + table : noiseIndexes[table];
    for (let k = 0; k < STROKE_SIZE; k++) {
      this.uniforms[shot * STROKE_SIZE + k] =
        uniforms?.[index * STROKE_SIZE + k] ?? randomIn(STREAMS.noise, own, index, k);
    }
  }

  private play({ noise, executed, varied }: GameStep, player: number, count: number): void {
    const { strokes, uniforms, engines } = this;
    const { outcomes, before } = this.turn;
    // Not spread together, for which Node 20 would make a hidden class at every call.
    const batch = {
      count,
      strokes,
      layouts: before,
      noise: noise?.[player],
      uniforms: noise?.[player] && uniforms,
      varied: varied && { ...varied, values: this.variedValues },
    };
    this.varied = varied;
    engines[player % engines.length].run(batch, outcomes);
    for (let shot = 0; shot < count; shot++) {
      const turn = this.moveTo(this.tables[shot]);
      turn.shot = shot;
      takeOutcome(turn, this.radii);
      countStroke(turn);
      this.game.rules.rule(turn);
      turn.isStalemate = callStalemate(turn);
      finish(turn);
      if (executed) executed[this.tables[shot]] = strokeAt(outcomes, shot);
    }
  }

  private replay(): Recording {
    const { varied, variedValues } = this;
    const { game, rulings, rulingAt, outcomes, shot, before } = this.turn;
    const own = varied?.physics.map((name, k) => [name, variedValues[shot * widthOf(varied) + k]]) ?? [];
    const physics = { ...game.world.physics, ...Object.fromEntries(own) };
    const cueBall = game.rules.cueBalls[rulings[rulingAt + RULING.player]];
    const layout = before.subarray(3 * outcomes.balls * shot, 3 * outcomes.balls * (shot + 1));
    const engine = new Engine({ ...game.world, physics, cueBall });
    return engine.record(strokeAt(outcomes, shot), { paths: true, layout, executed: true });
  }
}

function finish({ rows, at, rulings, rulingAt }: Turn): void {
  const player = rulings[rulingAt + RULING.player];
  const winner = rows[at + TABLE.winner];
  rows[at + TABLE.turn]++;
  if (winner !== NOBODY) rulings[rulingAt + RULING.result] = winner === player ? WIN : LOSS;
  else rulings[rulingAt + RULING.result] = rows[at + TABLE.player] === player ? KEEP_TURN : PASS_TURN;
}

/** Fills `to` with `count` copies of a run of numbers, by doubling. */
function repeat(from: Float64Array, fromAt: number, length: number, to: Float64Array, count: number): void {
  const end = count * length;
  copy(from, fromAt, to, 0, Math.min(length, end));
  for (let filled = length; filled < end; filled *= 2) to.copyWithin(filled, 0, Math.min(filled, end - filled));
}

/** `set` would need a subarray, which is an allocation. */
function copy(from: Float64Array, fromAt: number, to: Float64Array, toAt: number, length: number): void {
  for (let k = 0; k < length; k++) to[toAt + k] = from[fromAt + k];
}
