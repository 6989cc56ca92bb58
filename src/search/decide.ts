/** From a game's row to its best actions: strokes, and the choices that the rules may give in place of one. */
import { ballAt, ballsIn, cueBallOf } from "../games/flat/balls.ts";
import { choicesAt } from "../games/flat/before-stroke.ts";
import { mayPlace } from "../games/flat/in-hand.ts";
import { ACTION, ACTION_SIZE, CHOICES, PUSH_OUT, RULING_SIZE, SAFETY, TABLE } from "../games/flat/layout.ts";
import { centreOf } from "../geometry/lines.ts";
import { cueOf, type Intent, intentOf, playedOf } from "./candidates/intent.ts";
import { BREAK_BOOKS } from "./data.generated.ts";
import { isPotting } from "./evaluators/evaluator.ts";
import { FOULED } from "./objectives/rollouts.ts";
import { type GameSetting, gameRolloutsFor } from "./objectives/winning.ts";
import { limitsOf } from "./options.ts";
import { PARAMS } from "./params.ts";
import type { GameProblem, Problem } from "./problem.ts";
import { Random } from "./random.ts";
import { differentShots } from "./route.ts";
import { runSearchSync, type Search } from "./run.ts";
import { type Measurement, measure, rank } from "./search.ts";
import { rankBySecondPly, shotsForSecondPly } from "./second-ply.ts";
import { intentsOf, play } from "./trials.ts";

/** An action, with what fresh rollouts say of it. Its `value` is the chance of winning. */
export interface Decision extends Measurement {
  /** [ACTION_SIZE] */
  action: Float64Array;
  /** A choice has none. */
  intent?: Intent;
  /** It fouls when played exactly, and did in every rollout. */
  isSureFoul?: boolean;
}

/** `row` is one unfinished game, from index 0. `player` may be an earlier problem, whose random numbers and count go on. */
export function gameProblemOf(
  setting: GameSetting,
  row: Float64Array,
  {
    maxSpeed,
    jumps,
    random,
    spent = { shots: 0 },
  }: Pick<Problem, "maxSpeed" | "jumps" | "random"> & Partial<Pick<Problem, "spent">>,
): GameProblem {
  const { game } = gameRolloutsFor(setting);
  const { rules, ids, pocketNames } = game;
  const width = row[TABLE.isBreak] === 1 ? rules.breakWidth : undefined;
  const { setup, evaluator, noise, budget } = setting;
  const cueBall = cueBallOf(game, row, 0);
  // What the hot loops read is not spread together: Node 20 would give it new hidden classes, and compile them all again.
  return {
    objective: { kind: "winning", setup, evaluator, noise, budget, row },
    world: cueBall === game.world.cueBall ? game.world : Object.assign({}, game.world, { cueBall }),
    ids,
    pocketNames,
    layout: row.slice(ballAt(0, 0), ballAt(0, ids.length)),
    noise: noise[row[TABLE.player]],
    maxSpeed,
    jumps: jumps && rules.allowsJumps,
    firstBalls: ballsIn(rules.ballsOn(game, row, 0)),
    wantedBalls: isPotting(game) ? ballsIn(rules.ballsThatScore(game, row, 0)) : [],
    winningBall: rules.winningBall?.(game),
    inHand: row[TABLE.inHand],
    mayPlace: ([x, y]) => mayPlace(game, row, 0, x, y),
    mayPushOut: rules.mayDeclare?.(game, row, 0, PUSH_OUT),
    mayDeclareSafety: rules.mayDeclare?.(game, row, 0, SAFETY),
    call: rules.mustCall?.(game, row, 0) ? (first, potted) => (rules.nominates ? first : potted) : undefined,
    rack: width === undefined ? undefined : { width, isSafety: rules.breaksSafe, book: BREAK_BOOKS[rules.name] ?? [] },
    random,
    spent,
  };
}

/** Up to `count`, best first, for at most `budget` rollouts. `seeds` are intents that an earlier search of this row liked. */
export function* decide(problem: GameProblem, budget: number, count: number, seeds: Intent[] = []): Search<Decision[]> {
  const choices = choicesAt(gameRolloutsFor(problem.objective).game, problem.objective.row, 0);
  const share = budget / (1 + choices.length);
  const decisions = yield* bestStrokes(problem, share, count, seeds);
  for (const choice of choices) decisions.push(yield* weighChoice(problem, CHOICES.indexOf(choice), share));
  return decisions.sort((a, b) => b.value - a.value).slice(0, count);
}

/** For code that holds games as flat rows and plays many: no checks, no words, and only the best action. */
export function bestAction(setting: Required<GameSetting>, row: Float64Array, seed: number): Decision {
  const problem = gameProblemOf(setting, row, { ...limitsOf({}), random: new Random(seed) });
  return runSearchSync(decide(problem, setting.budget, 1))[0];
}

function* bestStrokes(problem: GameProblem, allowed: number, count: number, seeds: Intent[]): Search<Decision[]> {
  const { leastBudget, cost } = PARAMS.breaks;
  const budget = problem.rack ? Math.min(allowed, Math.max(leastBudget, allowed / cost)) : allowed;
  const measuring = PARAMS.advice.measurement * budget;
  const further = shotsForSecondPly(problem, budget);
  let ranked = yield* rank(problem, budget - measuring - further, count, seeds);
  if (further > 0) {
    const problemAt = (setting: GameSetting, row: Float64Array): Problem => gameProblemOf(setting, row, problem);
    ranked = yield* rankBySecondPly(problem, ranked, further, problemAt);
  }
  const intents = intentsOf(differentShots(problem, ranked, count));
  if (intents.length === 0) intents.push(lastResort(problem));
  const samples = Math.max(1, Math.floor(measuring / intents.length) - 1);
  const exact = yield* play(problem, intents);
  const measured = yield* measure(problem, intents, problem.random.latinHypercube(samples));
  // The search has ranked them on more rollouts than these, so its order stands.
  for (let k = 1; k < measured.length; k++) measured[k].value = Math.min(measured[k].value, measured[k - 1].value);
  const decisions = intents.map((intent, k) => {
    const isSureFoul = measured[k].fouled === 1 && (exact.facts[k] & FOULED) !== 0;
    return { ...measured[k], intent, action: playedOf(problem, intent).action, isSureFoul };
  });
  // A sure foul may be the best that there is, but it is no alternative.
  return decisions.filter(({ isSureFoul }, place) => place === 0 || !isSureFoul);
}

/** For a position that has left the search with no candidate: a touch from above. */
function lastResort(problem: Problem): Intent {
  const [ball] = problem.firstBalls;
  return intentOf({ family: "", ball, from: cueOf(problem), target: centreOf(problem.layout, ball), elevationDeg: 90 });
}

/** The row that an action leaves when it is played exactly, and the ruling on it. */
export function playExactly(
  { objective }: GameProblem,
  action: Float64Array,
): { row: Float64Array; rulings: Int32Array } {
  const [row, rulings] = [objective.row.slice(), new Int32Array(RULING_SIZE)];
  gameRolloutsFor(objective).stepper.step({ count: 1, rows: row, actions: action, rulings });
  return { row, rulings };
}

/** A choice is worth what the best stroke after it is worth to whoever then plays. */
function* weighChoice(problem: GameProblem, choice: number, budget: number): Search<Decision> {
  const { objective } = problem;
  const { evaluator } = gameRolloutsFor(objective);
  const action = new Float64Array(ACTION_SIZE).with(ACTION.choice, choice);
  const { row } = playExactly(problem, action);
  const leftAShot = Number(evaluator.hasShot(row, 0));
  const [next] = yield* bestStrokes(gameProblemOf(objective, row, problem), budget, 1, []);
  if (row[TABLE.player] === objective.row[TABLE.player]) return { ...next, action, intent: undefined };
  return { action, value: 1 - next.value, succeeded: 0, scored: 0, fouled: 0, leftAShot };
}
