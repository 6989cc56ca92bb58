/** What each game's rules provide, and what they are given. `rows` holds tables' rows, and `at` is where one starts. */

import type { Accuracy } from "../../geometry/chance.ts";
import type { Check } from "../../input/options.ts";
import type { Outcomes } from "../../kernel/outcomes.ts";
import type { Recording } from "../../kernel/recording.ts";
import type { Goal, GoalContext, Rules } from "../../scene/goals/goal.ts";
import type { TABLE_PRESET_NAMES } from "../../scene/table.ts";
import type { Foul } from "../fouls.ts";
import type { GameChoice } from "./layout.ts";
import type { Vocabulary } from "./vocabulary.ts";

export type HouseRules = Record<string, boolean | number | string>;

export interface HouseRule {
  usual: HouseRules[string];
  /** The default, where the rules listed before this one change it. */
  follows?(earlier: HouseRules): HouseRules[string] | undefined;
  check: Check;
  /** For a form that starts a game. A rule without a label is not offered, and one without `offer` is true or false. */
  label?: string;
  offer?: readonly HouseRules[string][];
}

/** A game's rules on one table. `ids` and `world.balls` have every ball of the game, in play or not. */
export interface Game extends GoalContext {
  rules: GameRules;
  /** Every house rule, defaults included. */
  options: HouseRules;
  rowSize: number;
}

/** A key of the JSON state, and the numbers of a row that it shows. */
export interface StateField {
  slot: number;
  /** A list of so many numbers, from `slot` on. Default: a single one. */
  length?: number;
  /** The row holds an index into these. */
  values?: readonly (string | number | boolean | null)[];
  /** Without `values`, a whole number up to this. Without either, any number, with NaN shown as null. */
  max?: number;
  /** The least such whole number. Default 0. */
  min?: number;
  /** The key is left out of the state while its first number is NaN. */
  optional?: true;
  /** The number that stands for a key left out, if that is not NaN. */
  absent?: number;
  /** Its number is a player's, 0 or 1. */
  isPlayer?: true;
}

/** One action at one table. A step has a single `Turn`, which it moves from row to row. */
export interface Turn {
  game: Game;
  rows: Float64Array;
  at: number;
  actions: Float64Array;
  actionAt: number;
  rulings: Int32Array;
  rulingAt: number;
  /** The stroke is row `shot` of `outcomes`. Ball k started at `before[3 * (shot * outcomes.balls + k)]`. */
  outcomes: Outcomes;
  shot: number;
  before: Float64Array;
  /** Set by the step: plays the stroke again, with its paths. It allocates, so it is only for a rare ruling. */
  replay?(): Recording;
  /** No shot follows, so `rule` may stop once it has set the foul, the points, the winner and the next player. */
  isLast?: boolean;
  /** Set by the step: after the ruling, the game was started again. */
  isStalemate?: boolean;
}

/** How a goal's `legal` names a game. The scene may have any of the game's balls, in any order. */
export interface LegalSettings {
  /**
   * The keys that it takes besides `game` and `result`. `break`, `group`, `lead`, `call` and `nominate` mean the same in
   * every game, and any other is a true-or-false key of `GameRules.fields` or a house rule that is a whole number.
   */
  keys: readonly string[];
  /** The object balls, in words for an error message. */
  balls: string;
  /** House rules that differ from the usual ones, since a goal knows of only one shot. */
  options?: HouseRules;
  /** Those that it can rule besides `FOULS`, `no-room` and `double-hit`. */
  fouls?: readonly Foul[];
  /** The index of each of a scene's object balls, or -1 for a stranger. Default: that of its id. */
  indexes?(ids: readonly string[]): number[];
  /** What is wrong with these settings among these object balls, as the words that follow the setting's path. */
  fault(rules: Rules, ids: readonly string[]): string | undefined;
}

/**
 * `gap` is the mean distance between neighbours, in m. Ball k's x and y go to `layout[from + 3 * k]`. The cue ball's
 * are left alone if it belongs on the head spot.
 */
export type RackLayer = (
  table: { length: number; width: number },
  ballRadius: number,
  gap: number,
  seed: number,
  layout: Float64Array,
  from: number,
) => void;

export interface GameRules {
  name: string;
  table: (typeof TABLE_PRESET_NAMES)[number];
  /** At most 31. Ball 0 is player 0's cue ball. */
  ids: readonly string[];
  /** The index of each player's cue ball. */
  cueBalls: readonly [number, number];
  /** The ways in which the cue ball can be in hand, as indexes into `IN_HAND`. */
  inHand: readonly number[];
  options: Record<string, HouseRule>;
  /** The keys of the state besides those that every game has. A game of points lists `scores`. */
  fields: Record<string, StateField>;
  /** Numbers that a row has after its balls. */
  extraSize?: number;
  /** Each question, with the choices that it allows besides `play`. */
  questions: readonly { name: string; choices: readonly GameChoice[] }[];
  /** Balls are played into pockets, so the table must have them. */
  pots: boolean;
  /** The cue ball may jump over another. */
  allowsJumps: boolean;
  /** A call names the ball to be hit, and not the ball to be potted. */
  nominates?: true;
  /** For the break of a rack: how many radii beside the head ball's centre it may be aimed. */
  breakWidth?: number;
  /** The break is a safety, and `breakWidth` is measured outward from a corner ball at the back of the rack. */
  breaksSafe?: true;
  /** How a match sums up a player's scoring: by the average and highest break, or by points per inning. */
  scoring?: "breaks" | "innings";
  /** What its players call the balls, the table and the spins. Default: `AMERICAN`. */
  vocabulary?: Vocabulary;
  evaluate: Evaluate;
  /** The file in `data/networks/` that was trained on this game, to correct `evaluate`. Without one, that stands alone. */
  network?: string;

  /** The groups of balls that a goal may name, each with a test of an id. */
  ballGroups?: Record<string, (id: string) => boolean>;
  /** Without it, a goal's `legal` cannot name the game. */
  legal?: LegalSettings;
  /** The goal of a shot that scores, in a game that has no `legal`. */
  scoringGoal?(game: Game): Goal;
  /** The balls as a scene's `rack` sets them up. */
  sceneRack: RackLayer;

  /** Sets up the break, in a row that has no balls and is all zeros but for `player`, `winner`, `isBreak` and `seed`. */
  rack(game: Game, rows: Float64Array, at: number, seed: number): void;
  /** Fills in a game under way, in a row that has its balls and is otherwise blank. */
  resume?(game: Game, rows: Float64Array, at: number): void;
  /** What is wrong with a row that was read from a state, as a sentence that names the key. */
  fault(game: Game, rows: Float64Array, at: number): string | undefined;
  /** The mask of the balls that the player may hit first. */
  ballsOn(game: Game, rows: Float64Array, at: number): number;
  /** Those balls in words, such as "a colour", where to name each would not do. */
  onWords?(game: Game, rows: Float64Array, at: number): string | undefined;
  /** The mask of the balls that keep the turn by dropping on a fair shot. */
  ballsThatScore(game: Game, rows: Float64Array, at: number): number;
  /** For position play, masks of the balls in play: the next pot is from the first of these that still has one. */
  orderOfPlay?(game: Game, rows: Float64Array, at: number): number[];
  /**
   * Only for a game whose player chooses the order of a run: masks of the balls in play, each to be cleared before the
   * next. Advice then lays out that run. An open table has none. `features` holds the row's position.
   */
  orderOfRun?(features: Features, rows: Float64Array, at: number): number[] | undefined;
  /** The loose ball whose pot is to open the pack or the next rack, and the middle of those balls. None, if no ball is fit or needed. */
  breakShot?(features: Features, rows: Float64Array, at: number): { ball: number; pack: [number, number] } | undefined;
  /** The index of the ball that wins by dropping on any fair shot, if the house rules have one. */
  winningBall?(game: Game): number | undefined;
  /** Whether the player should call a ball on this shot, since the rules would not take the obvious one as meant. */
  mustCall?(game: Game, rows: Float64Array, at: number): boolean;
  /** Whether the player may declare `PUSH_OUT` or `SAFETY`. Without this, neither. */
  mayDeclare?(game: Game, rows: Float64Array, at: number, declaration: number): boolean;
  /** Whether the player may call this ball, which is in play. Without this, no ball may be called. */
  mayCall?(game: Game, rows: Float64Array, at: number, ball: number): boolean;
  /**
   * Carries out a choice that the question allows, other than `PLAY`, and returns the mask of the balls that it spots.
   * The row's `question` is already cleared, and was the last argument.
   */
  choose?(game: Game, rows: Float64Array, at: number, choice: number, question: number): number;
  /** Whether the position is a stalemate at once, in a game that has `STALEMATE_RULE`. */
  isDeadlocked?(game: Game, rows: Float64Array, at: number): boolean;
  /** Starts again after a stalemate, in a game that has `STALEMATE_RULE`. Default: a new rack, broken by `opener`. */
  restart?(game: Game, rows: Float64Array, at: number, opener: number): void;
  /** What stands beside a player's name besides a score, such as "solids" or "2 fouls". */
  standing?(game: Game, rows: Float64Array, at: number, player: number): string | undefined;
  /** What the referee must warn the player at the table of. */
  warning?(game: Game, rows: Float64Array, at: number): string | undefined;
  /**
   * Rules on a stroke. The row has the balls where they stopped, less those that dropped or left the table, and is
   * otherwise as before the stroke but for a cleared `question`. The ruling has its `player`, `on`, `potted`, `offTable`
   * and `firstContact`. This sets the rest of both, `inHand` and `isBreak` included; the step adds `result` and `turn`.
   * A `calledFoul`, an index into `GAME_FOULS`, is an earlier ruling on this stroke, and stands.
   */
  rule(turn: Turn, calledFoul?: number): void;
  /** Says what happened in a stroke and why, once it has been ruled on. Only this may allocate. */
  words(turn: Turn): string;
}

/**
 * A hand-written evaluator. It returns the log-odds of a win by the player at the table, whose accuracy is `mine`, and
 * adds the features from which the game's network, if it has one, corrects them. It must not allocate.
 */
export type Evaluate = (features: Features, rows: Float64Array, at: number, mine: Accuracy, theirs: Accuracy) => number;

/** What an evaluator is given of a position. Sets of balls are masks. */
export interface Features {
  readonly game: Game;
  /** The object balls on the table: all but ball 0. */
  readonly objects: number;
  /** [balls] Their centres, in metres. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** The player whose chances `readBalls` and `readVisit` give. It starts as the player at the table. */
  usePlayer(accuracy: Accuracy): void;
  /**
   * Reads `balls` into one of four groups, and returns the rough chance of potting them all. `earlier` are the balls
   * that may be potted before one of them: if `isOrdered`, only those with a lower index.
   */
  readBalls(group: number, balls: number, earlier: number, isOrdered: boolean): number;
  /**
   * Reads the best pots of the balls `on`, and sets the next three. The pot after is of another ball on if `again` and
   * one is left, and else of `after`. `prize` are the balls that win, or score most.
   */
  readVisit(on: number, again: boolean, after: number, prize: number, inHand: number): void;
  /** The chance of the best pot, of two pots in a row, and how much of a ball on is in sight, from 0 to 1. */
  readonly pot: number;
  readonly twoPots: number;
  readonly sight: number;
  /** A player with a choice of plan has the best. An evaluator values `plan`, and sets `plans` to 2 if there are two. */
  readonly plan: number;
  plans: number;

  /** For the network only: up to 22 inputs of about −1 to 1, in a fixed order, and the log-odds in one unit of output. */
  add(feature: number): void;
  flag(holds: boolean): void;
  outputScale: number;
}
