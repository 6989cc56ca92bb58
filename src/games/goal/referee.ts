/** Has a game's own rules judge the shots of a scene, whose balls may be any of the game's and in any order. */
import {
  allocateOutcomes,
  firstContactsOf,
  layoutsOf,
  NO_BALL,
  OFF_TABLE,
  ON_TABLE,
  type Outcomes,
} from "../../kernel/outcomes.ts";
import { radiusOf, STROKE_SIZE } from "../../kernel/world.ts";
import type { GoalContext, Rules } from "../../scene/goals/goal.ts";
import { checkRules, legalGame } from "../../scene/goals/legal.ts";
import { findPocketFate } from "../../scene/goals/names.ts";
import { ballAt, lowest } from "../flat/balls.ts";
import type { Turn } from "../flat/game.ts";
import { ACTION, ACTION_SIZE, NOBODY, RULING, RULING_SIZE, TABLE } from "../flat/layout.ts";
import {
  ballLostFoul,
  contactFoul,
  FOULS,
  type Foul,
  GAME_FOULS,
  KEEP_TURN,
  LOSS,
  NO_FOUL,
  PASS_TURN,
  RESULTS,
  type Ruling,
  WIN,
} from "../fouls.ts";
import { sceneRow } from "./row.ts";

export type { Foul, Ruling };

export type Referee = (outcomes: Outcomes, shot: number) => Ruling;

const FOUL_NAMES = GAME_FOULS as readonly (Foul | null)[];
/** By foul and then by result. Every possible ruling is made once, so that ruling a shot allocates nothing. */
const RULINGS = FOUL_NAMES.map((foul) => RESULTS.map((result): Ruling => ({ foul, result })));

/**
 * The balls in the scene are the balls still on the table, less those that a batch's layout took out of play.
 * An unfinished shot is ruled as it stood when it was cut off. `field` is the path to name in an error.
 */
export function createReferee(rules: Rules, context: GoalContext, field = "rules"): Referee {
  checkRules(rules, context, field);
  const referee = new SceneReferee(rules, context, true);
  return (outcomes, shot) => referee.rule(outcomes, shot);
}

/** Copies one shot at a time into the game's order of balls, and calls `GameRules.rule`. */
export class SceneReferee {
  /** Its row and ruling are as the last shot left them. */
  readonly turn: Turn;
  /** The game's index of each of the scene's balls. */
  readonly indexes: number[];
  private readonly start: Float64Array;
  private readonly ownLayout: Float64Array;
  private readonly hasPoints: boolean;
  /** Whether `turn.before` still holds the scene's own layout. */
  private isOwnLayout = false;

  /** `isLast` is as in a `Turn`. */
  constructor(rules: Rules, context: GoalContext, isLast = false) {
    const { game, row, indexes } = sceneRow(rules, context);
    this.indexes = indexes;
    this.start = row;
    this.ownLayout = Float64Array.from(context.world.balls.flatMap(({ position }) => position));
    this.hasPoints = "scores" in game.rules.fields;
    const actions = new Float64Array(ACTION_SIZE);
    const called = rules.call?.ball ?? rules.nominate;
    if (called !== undefined) actions[ACTION.callBall] = indexes[context.ids.indexOf(called)];
    if (rules.call) actions[ACTION.callPocket] = findPocketFate(rules.call.pocket, context, "call.pocket");
    const outcomes = allocateOutcomes(1, game.ids.length);
    outcomes.fates.fill(OFF_TABLE);
    outcomes.positions.fill(Number.NaN);
    const [rows, rulings, before] = [row.slice(), new Int32Array(RULING_SIZE), outcomes.positions.slice()];
    this.turn = { game, rows, at: 0, actions, actionAt: 0, rulings, rulingAt: 0, outcomes, shot: 0, before, isLast };
  }

  /** `calledFoul` is as for `GameRules.rule`. */
  rule(outcomes: Outcomes, shot: number, calledFoul?: number): Ruling {
    const { game, rows, rulings } = this.turn;
    rows.set(this.start);
    rulings[RULING.points] = 0;
    this.takeLayout(layoutsOf(outcomes), shot);
    this.takeBalls(outcomes, shot);
    this.takeContacts(outcomes, shot);
    game.rules.rule(this.turn, calledFoul);
    const byResult = RULINGS[rulings[RULING.foul]];
    if (rows[TABLE.winner] !== NOBODY) return byResult[rows[TABLE.winner] === 0 ? WIN : LOSS];
    // A player who scores has done what the goal asks, even if lots are then drawn for the next shot.
    const keepsTurn = this.hasPoints ? rulings[RULING.points] > 0 : rows[TABLE.player] === 0;
    return byResult[keepsTurn ? KEEP_TURN : PASS_TURN];
  }

  private takeLayout(layouts: Float64Array | undefined, shot: number): void {
    if (!layouts && this.isOwnLayout) return;
    this.isOwnLayout = !layouts;
    const { indexes, ownLayout } = this;
    const { before, game } = this.turn;
    const layout = layouts ?? ownLayout;
    let from = layout.length > ownLayout.length ? shot * ownLayout.length : 0;
    for (let ball = 0; ball < indexes.length; ball++, from += 3) {
      const to = 3 * indexes[ball];
      before[to] = layout[from];
      before[to + 1] = layout[from + 1];
      before[to + 2] = Number.isNaN(layout[from + 2]) ? radiusOf(game.world, indexes[ball]) : layout[from + 2];
    }
  }

  private takeBalls({ fates, positions }: Outcomes, shot: number): void {
    const { indexes } = this;
    const { rows, rulings, outcomes: seen } = this.turn;
    let potted = 0;
    let offTable = 0;
    for (let ball = 0, from = shot * indexes.length; ball < indexes.length; ball++, from++) {
      const index = indexes[ball];
      const cell = ballAt(0, index);
      const fate = fates[from];
      seen.fates[index] = fate;
      if (fate === ON_TABLE) {
        rows[cell] = positions[3 * from];
        rows[cell + 1] = positions[3 * from + 1];
        rows[cell + 2] = positions[3 * from + 2];
        continue;
      }
      rows[cell] = rows[cell + 1] = rows[cell + 2] = Number.NaN;
      if (fate !== OFF_TABLE) potted |= 1 << index;
      else if (!Number.isNaN(positions[3 * from])) offTable |= 1 << index;
    }
    rulings[RULING.potted] = potted;
    rulings[RULING.offTable] = offTable;
  }

  /** A mask of the scene's balls as one of the game's. */
  private inGame(balls: number): number {
    let mask = 0;
    for (let rest = balls; rest !== 0; rest &= rest - 1) mask |= 1 << this.indexes[lowest(rest)];
    return mask;
  }

  private takeContacts(outcomes: Outcomes, shot: number): void {
    const { indexes } = this;
    const { actions, outcomes: seen } = this.turn;
    const first = outcomes.firstContact[shot];
    const second = outcomes.secondContact[shot];
    const jumped = outcomes.jumpedBall[shot];
    seen.firstContacts[0] = this.inGame(firstContactsOf(outcomes, shot));
    seen.closeContacts[0] = this.inGame(outcomes.closeContacts[shot]);
    seen.jumpedBall[0] = jumped === NO_BALL ? NO_BALL : indexes[jumped];
    seen.firstContact[0] = first === NO_BALL ? NO_BALL : indexes[first];
    seen.secondContact[0] = second === NO_BALL ? NO_BALL : indexes[second];
    seen.doubleHit[0] = outcomes.doubleHit[shot];
    seen.status[0] = outcomes.status[shot];
    seen.cushionsBeforeContact[0] = outcomes.cushionsBeforeContact[shot];
    seen.cushionsBeforeSecond[0] = outcomes.cushionsBeforeSecond[shot];
    seen.cueCushions[0] = outcomes.cueCushions[shot];
    seen.frozenCueCushions[0] = outcomes.frozenCueCushions[shot];
    seen.railAfterContact[0] = outcomes.railAfterContact[shot];
    if (this.start[TABLE.isBreak]) {
      for (let k = 0; k < 2; k++) seen.pastStrings[k] = this.inGame(outcomes.pastStrings[2 * shot + k]);
    }
    seen.ballsToRail[0] = outcomes.ballsToRail[shot];
    for (let k = 0; k < STROKE_SIZE; k++) actions[k] = seen.strokes[k] = outcomes.strokes[shot * STROKE_SIZE + k];
  }
}

/** Every foul that can be ruled under these rules, or without any. */
export function foulsUnder(rules: Rules | undefined): Foul[] {
  return [...FOULS, ...((rules && legalGame(rules).legal.fouls) ?? []), "no-room", "double-hit"];
}

/** Finds a shot's foul under these rules. Without any, the fouls are pool's, and any ball may be hit first. */
export function compileFoul(
  rules: Rules | undefined,
  context: GoalContext,
): (outcomes: Outcomes, shot: number) => Foul | null {
  const referee = rules && createReferee(rules, context, "goal.legal");
  if (referee) return (outcomes, shot) => referee(outcomes, shot).foul;
  return (outcomes, shot) => {
    let hasPotted = false;
    let isOffTable = false;
    const { balls, fates, positions } = outcomes;
    for (let cell = shot * balls, end = cell + balls; cell < end; cell++) {
      if (fates[cell] === ON_TABLE) continue;
      hasPotted ||= fates[cell] !== OFF_TABLE;
      // A ball that was out of play has no position.
      isOffTable ||= fates[cell] === OFF_TABLE && !Number.isNaN(positions[3 * cell]);
    }
    const foul = ballLostFoul(outcomes, shot, dropped(outcomes, shot, context.world.cueBall), isOffTable);
    return FOUL_NAMES[foul === NO_FOUL ? contactFoul(outcomes, shot, true, hasPotted, false) : foul];
  };
}

export function dropped(outcomes: Outcomes, shot: number, ball: number): boolean {
  const fate = outcomes.fates[shot * outcomes.balls + ball];
  return fate !== ON_TABLE && fate !== OFF_TABLE;
}
