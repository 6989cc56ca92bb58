/** A scene with a goal, as a game of one shot: player 0 wins it by meeting the goal. */

import { layoutOf } from "../../geometry/lines.ts";
import { InputError } from "../../input/error.ts";
import type { Goal } from "../../scene/goals/goal.ts";
import { findBalls, objectBalls } from "../../scene/goals/names.ts";
import type { Scene } from "../../scene/scene.ts";
import { ballAt, ballsInPlay, maskOf } from "../flat/balls.ts";
import type { Game, GameRules } from "../flat/game.ts";
import { RULING, TABLE } from "../flat/layout.ts";
import { GAME_FOULS } from "../fouls.ts";
import { rowSizeOf } from "../games.ts";
import { compileGoal, requiredParts, rulesOf } from "./goal.ts";
import { ballsOn } from "./order.ts";
import { compileFoul } from "./referee.ts";

/** A set of balls is a mask in an Int32. */
const MOST_BALLS = 31;

/** Writes the balls' places for a seed, from `at` on. */
export type LayOut = (seed: number, rows: Float64Array, at: number) => void;

/** Without `layOut`, the balls lie as in the scene. */
export function goalGame(scene: Scene, layOut?: LayOut): Game {
  const { goal, world, ids, pocketNames } = scene;
  if (!goal) throw new InputError('the scene has no goal. Give it one, such as { "pot": "1" }.');
  if (ids.length > MOST_BALLS) {
    throw new InputError(`the scene has ${ids.length} balls, but an environment takes at most ${MOST_BALLS}.`);
  }
  const isMet = compileGoal(goal, scene);
  const foulOf = compileFoul(rulesOf(goal), scene);
  const on = maskOf(ballsToHit(goal, scene));
  const ownLayout = layoutOf(world);
  const stillOn: GameRules["ballsOn"] = (game, rows, at) => on & ballsInPlay(game, rows, at);
  const rules: GameRules = {
    name: "scene",
    table: "9ft",
    ids,
    cueBalls: [world.cueBall, world.cueBall],
    inHand: [],
    options: {},
    fields: {},
    questions: [],
    pots: pocketNames.length > 0,
    allowsJumps: true,
    // One shot ends the game, so no position is left to value.
    evaluate: () => 0,
    sceneRack() {},
    rack(_, rows, at, seed) {
      if (layOut) layOut(seed, rows, ballAt(at, 0));
      else rows.set(ownLayout, ballAt(at, 0));
      rows[at + TABLE.isBreak] = 0;
    },
    fault: () => undefined,
    ballsOn: stillOn,
    ballsThatScore: stillOn,
    rule({ rows, at, rulings, rulingAt, outcomes, shot }) {
      const points = isMet(outcomes, shot) ? 1 : 0;
      rulings[rulingAt + RULING.foul] = GAME_FOULS.indexOf(foulOf(outcomes, shot));
      rulings[rulingAt + RULING.points] = points;
      rows[at + TABLE.winner] = 1 - points;
    },
    words: ({ rulings, rulingAt }) => `the goal is ${rulings[rulingAt + RULING.points] ? "met" : "not met"}`,
  };
  return { rules, options: {}, rowSize: rowSizeOf(rules), world, ids, pocketNames };
}

/** Those that the goal says to hit first, or its rules do, or else that it wants to drop. */
function ballsToHit(goal: Goal, scene: Scene): number[] {
  const [parts, rules] = [requiredParts(goal), rulesOf(goal)];
  const first = parts.find((part) => part.firstContact !== undefined)?.firstContact;
  if (first === undefined && rules) return ballsOn(rules, scene).first;
  const named = first ?? parts.map((part) => part.pot ?? part.potAny).find((balls) => balls !== undefined);
  return named === undefined ? objectBalls(scene) : findBalls(named, scene, "goal");
}
