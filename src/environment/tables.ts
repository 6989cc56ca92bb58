/** What a thread does with a run of an environment's tables: starts their episodes, steps them, and observes them. */

import { ballAt, cueBallOf } from "../games/flat/balls.ts";
import {
  ACCEPTED,
  ACTION,
  ACTION_SIZE,
  NOBODY,
  PLAY,
  REFUSALS,
  RULING,
  RULING_SIZE,
  TABLE,
} from "../games/flat/layout.ts";
import { Stepper } from "../games/flat/step.ts";
import { playedElevationDeg } from "../kernel/cue.ts";
import { type ExecutedStroke, isFaultless, STROKE_FIELDS } from "../kernel/world.ts";
import { ActionReader, CLIPPED, MISPLACED } from "../play/agents/actions.ts";
import { ballsOnAt, type Observations, type Observer, observerOf } from "../play/agents/observations.ts";
import type { PendingTurn } from "../play/players/actions.ts";
import { type BatchPlayer, Forfeit } from "../play/players/player.ts";
import { resolveNoise } from "../scene/noise.ts";
import { EPISODE, EPISODE_SIZE, type SharedArrays } from "./arrays.ts";
import { startEpisode } from "./episodes.ts";
import { type Reward, rewardOf } from "./rewards.ts";
import type { EnvironmentSetup } from "./setup.ts";
import type { KeptStroke } from "./strokes.ts";

/** Tables at a time: few enough to stay in the cache from their actions to their observations. */
export const BLOCK = 256;
/** Against a user's opponent, which is asked about all the tables of a block at once. */
export const OWN_BLOCK = 16 * BLOCK;
/** A choice that is never open, so that a step leaves the table alone. */
const SIT_OUT = -1;
/** Against an opponent, the agent is player 0. */
const OPPONENT = 1;
const ELEVATION = STROKE_FIELDS.indexOf("elevationDeg");

/** Each method takes the arrays of at most `capacity` tables. One call must end before the next begins. */
export class Tables {
  readonly setup: EnvironmentSetup;
  private readonly stepper: Stepper;
  private readonly reader: ActionReader;
  private readonly observer: Observer;
  private readonly reward: Reward;
  opponent: BatchPlayer | undefined;
  readonly capacity: number;
  /** With `keepStrokes`: those played since the list was last emptied. */
  readonly strokes: KeptStroke[] = [];
  private readonly actions: Float64Array;
  private readonly answers: Int32Array;
  private readonly seeds: Float64Array;
  private readonly turns: Float64Array;

  constructor(setup: EnvironmentSetup) {
    this.setup = setup;
    this.capacity = setup.opponent === "own" ? OWN_BLOCK : BLOCK;
    this.actions = new Float64Array(this.capacity * ACTION_SIZE);
    this.answers = new Int32Array(this.capacity * RULING_SIZE);
    this.seeds = new Float64Array(this.capacity);
    this.turns = new Float64Array(this.capacity);
    this.stepper = new Stepper(setup.game, { capacity: BLOCK });
    this.reader = new ActionReader(setup);
    this.observer = observerOf(setup);
    this.reward = rewardOf(setup);
  }

  /** Starts the next episode at the `chosen` tables, and observes all. */
  async reset(arrays: SharedArrays): Promise<void> {
    const { rewards, terminated, truncated, ruling, clipped, misplaced, played, winner } = arrays;
    for (const array of [rewards, terminated, truncated, ruling, clipped, misplaced, played]) array?.fill(0);
    winner.fill(NOBODY);
    await this.restart(arrays);
  }

  async step(arrays: SharedArrays): Promise<void> {
    const { game, autoreset, maxEpisodeSteps = 0 } = this.setup;
    const { rows, episodes, rewards, terminated, truncated, winner, ruling, chosen, finalObservations, steps } = arrays;
    this.readActions(arrays);
    if (arrays.played) this.showActions(arrays.rows, arrays.played);
    this.play(arrays, this.actions, ruling, false);
    for (let table = 0; table < rewards.length; table++) {
      const at = table * RULING_SIZE;
      const hasActed = ruling[at + RULING.refusal] === ACCEPTED;
      rewards[table] = hasActed ? this.reward(ruling, at) : 0;
      if (!hasActed) ruling[at + RULING.refusal] = 1;
      // The opponent broke, and ended the game before the agent had a turn.
      if (!hasActed && !episodes[table * EPISODE_SIZE + EPISODE.isOver] && this.setup.reward === "win") {
        const won = rows[table * game.rowSize + TABLE.winner];
        rewards[table] = won === NOBODY ? 0 : won === OPPONENT ? -1 : 1;
      }
    }
    await this.answer(arrays, this.setup.reward !== "shot");
    for (let table = 0, at = 0; table < rewards.length; table++, at += game.rowSize) {
      const wasOver = episodes[table * EPISODE_SIZE + EPISODE.isOver];
      winner[table] = wasOver ? NOBODY : rows[at + TABLE.winner];
      terminated[table] = winner[table] === NOBODY ? 0 : 1;
      // As under Gymnasium's TimeLimit, the last step is truncated even if it also ends the game.
      const isLast = steps !== undefined && ++steps[table] >= maxEpisodeSteps;
      truncated[table] = !wasOver && (isLast || (!terminated[table] && !this.isOpen(rows, at))) ? 1 : 0;
      const isOver = terminated[table] | truncated[table];
      episodes[table * EPISODE_SIZE + EPISODE.isOver] = isOver;
      chosen[table] = wasOver || (autoreset === "same-step" ? isOver : 0);
      if (isOver && finalObservations) this.observe(rows, table, finalObservations);
    }
    await this.restart(arrays);
  }

  private isOpen(rows: Float64Array, at: number): boolean {
    return rows[at + TABLE.winner] === NOBODY && rows[at + TABLE.turn] < this.setup.maxTurns;
  }

  private readActions({ rows, episodes, actions: given, clipped, misplaced }: SharedArrays): void {
    const { actions, reader } = this;
    const turn: PendingTurn = { game: this.setup.game, rows, at: 0, actions, actionAt: 0 };
    for (let table = 0; table < clipped.length; table++, turn.at += turn.game.rowSize, turn.actionAt += ACTION_SIZE) {
      let flags = 0;
      if (this.isOpen(rows, turn.at) && !episodes[table * EPISODE_SIZE + EPISODE.isOver]) {
        flags = reader.read(given, table * reader.parts.length, turn);
      } else {
        actions.fill(0, turn.actionAt, turn.actionAt + ACTION_SIZE)[turn.actionAt + ACTION.choice] = SIT_OUT;
      }
      clipped[table] = flags & CLIPPED ? 1 : 0;
      misplaced[table] = flags & MISPLACED ? 1 : 0;
    }
  }

  /** The agent's actions, each with the elevation at which it is about to be played. */
  private showActions(rows: Float64Array, played: Float64Array): void {
    const { game } = this.setup;
    played.set(this.actions.subarray(0, played.length));
    for (let at = 0, actionAt = 0; actionAt < played.length; at += game.rowSize, actionAt += ACTION_SIZE) {
      if (played[actionAt + ACTION.choice] !== PLAY) continue;
      const [, angleDeg, side, height, elevationDeg] = played.subarray(actionAt);
      const world = { ...game.world, cueBall: cueBallOf(game, rows, at) };
      const stroke = { angleDeg, side, height, elevationDeg };
      played[actionAt + ELEVATION] = playedElevationDeg(world, rows, stroke, ballAt(at, 0));
    }
  }

  /** The opponent plays on at each table until the agent is to act. What it gains, the agent may be charged. */
  private async answer(arrays: SharedArrays, isCharged: boolean): Promise<void> {
    const { opponent, actions, answers, seeds } = this;
    const { game, settings, opponentBudget: budget } = this.setup;
    const { rows, episodes, rewards } = arrays;
    // It is told the nominal physics and noise, and not those that were drawn.
    const agentNoise = this.setup.noise ?? resolveNoise({});
    const terms = { noise: this.setup.opponentNoise ?? agentNoise, opponentNoise: agentNoise, budget };
    while (opponent && settings) {
      const tables: number[] = [];
      for (let table = 0, at = 0; table < rewards.length; table++, at += game.rowSize) {
        actions[table * ACTION_SIZE + ACTION.choice] = SIT_OUT;
        seeds[table] = episodes[table * EPISODE_SIZE + EPISODE.noiseSeed];
        if (rows[at + TABLE.player] === OPPONENT && this.isOpen(rows, at)) tables.push(table);
      }
      if (tables.length === 0) return;
      await opponent({ ...terms, game, settings, tables, rows, seeds, actions });
      this.play(arrays, actions, answers, true);
      for (const table of tables) {
        const refusal = answers[table * RULING_SIZE + RULING.refusal];
        if (refusal !== ACCEPTED) throw new Forfeit(`its action is illegal: the rules refuse its ${REFUSALS[refusal]}`);
        if (isCharged) rewards[table] -= this.reward(answers, table * RULING_SIZE);
      }
    }
  }

  private play(arrays: SharedArrays, actions: Float64Array, rulings: Int32Array, isOpponent: boolean): void {
    const { game, varied, opponentNoise } = this.setup;
    const { rows, episodes, constants } = arrays;
    const count = arrays.rewards.length;
    const ownNoise = isOpponent ? opponentNoise : undefined;
    const given = ownNoise ?? this.setup.noise;
    const noise = given && varied.noise.length === 0 && isFaultless(given) ? undefined : given;
    for (let table = 0; noise && table < count; table++) {
      this.seeds[table] = episodes[table * EPISODE_SIZE + EPISODE.noiseSeed];
      this.turns[table] = rows[table * game.rowSize + TABLE.turn];
    }
    const width = this.setup.variedRanges.length;
    const drawn = constants && { ...varied, values: constants };
    if (drawn && ownNoise && varied.noise.length > 0) {
      drawn.values = drawn.values.filter((_, cell) => cell % width < varied.physics.length);
      drawn.noise = [];
    }
    const errors = { noise: [noise, noise] as const, seed: this.seeds, noiseIndexes: this.turns };
    const before = this.setup.keepStrokes ? rows.slice() : undefined;
    const executed: ExecutedStroke[] | undefined = before && [];
    this.stepper.step({ count, rows, actions, rulings, varied: drawn, executed, ...errors });
    for (let table = 0; before && executed && table < count; table++) {
      const own = (array: Float64Array, size: number): Float64Array => array.slice(table * size, (table + 1) * size);
      if (!executed[table]) continue;
      const [row, action] = [own(before, game.rowSize), own(actions, ACTION_SIZE)];
      const episode = episodes[table * EPISODE_SIZE + EPISODE.noiseSeed];
      const drawn = constants && own(constants, width);
      this.strokes.push({ table, episode, isOpponent, row, action, executed: executed[table], constants: drawn });
    }
  }

  private async restart(arrays: SharedArrays): Promise<void> {
    const { game } = this.setup;
    const { rows, chosen, observations, ballsOn, player } = arrays;
    const balls = game.ids.length;
    for (let table = 0; table < chosen.length; table++) if (chosen[table]) startEpisode(this.setup, arrays, table);
    await this.answer(arrays, false);
    for (let table = 0; table < chosen.length; table++) {
      const on = this.observe(rows, table, observations);
      for (let ball = 0; ball < balls; ball++) ballsOn[table * balls + ball] = (on >> ball) & 1;
      player[table] = rows[table * game.rowSize + TABLE.player];
    }
  }

  /** Returns the mask of the balls that are on. */
  private observe(rows: Float64Array, table: number, into: Observations): number {
    const { game } = this.setup;
    const at = table * game.rowSize;
    const on = ballsOnAt(game, rows, at);
    this.observer(rows, at, on, into, table);
    return on;
  }
}
