/** A decision as a player is told it: the action, what kind of shot it is, its words and its risks. */
import { ballsIn, ballsInPlay } from "../games/flat/balls.ts";
import type { Game } from "../games/flat/game.ts";
import { ACTION, CHOICES, type GameChoice, PUSH_OUT, SAFETY, TABLE } from "../games/flat/layout.ts";
import { theBalls, type Vocabulary } from "../games/flat/vocabulary.ts";
import { actionOf, type GameAction } from "../games/state/action.ts";
import { vocabularyOf } from "../games/words.ts";
import { ON_TABLE } from "../kernel/outcomes.ts";
import type { Vec2 } from "../kernel/world.ts";
import { type Coaching, coachingOf } from "../simulation/coach/coaching.ts";
import { sightOf } from "./candidates/contacts.ts";
import { type Intent, intentOf } from "./candidates/intent.ts";
import { linesOf } from "./candidates/pots.ts";
import { type Decision, playExactly } from "./decide.ts";
import { describeRoute, kindOf, listed } from "./describe.ts";
import { presetOf } from "./describe-table.ts";
import { gameRolloutsFor } from "./objectives/winning.ts";
import type { GameProblem } from "./problem.ts";
import { type Route, type Trace, trace } from "./route.ts";
import type { Why } from "./why/why.ts";

/** `docs/reference/advice.md` defines each. */
export type AdviceKind =
  | "pot"
  | "bank"
  | "kick"
  | "combination"
  | "carom"
  | "jump"
  | "masse"
  | "break-out"
  | "two-way"
  | "safety"
  | "escape"
  | "push-out"
  | "break"
  | "point"
  | "choice";

export interface AdvisedAction {
  /** Ready for `playTurn`. */
  action: GameAction;
  winProbability: number;
  kind: AdviceKind;
  description: string;
  /** The chances of a fair pot (in three-cushion, a point), of a foul, and of leaving the opponent a likely pot. */
  risks: { pot: number; foul: number; leave: number };
  /** What the exact stroke pots. */
  target?: { ball: string; pocket: string };
  /** Where the exact stroke leaves the cue ball, if on the table. */
  cueBallStop?: Vec2;
  /** How to play the stroke, as a coach would say. A choice has none. */
  coaching?: Coaching;
  /** What the stroke is played for. */
  why?: Why;
}

const CHOICE_WORDS: Record<GameChoice, string> = {
  play: "Take the table as it is.",
  "pass-back": "Hand the shot back.",
  rerack: "Have the balls racked again, and break.",
  "rerack-pass": "Have the balls racked again, and let the opponent break.",
  "in-position": "Play the cue ball from where it stopped.",
  replace: "Have the balls put back, and the opponent shoot again.",
  "in-hand": "Take the cue ball in hand.",
  spot: "Ask for the spotting that the rules allow.",
};

/** A sure foul is told as one, whatever its kind, and so are a pot that takes luck and a free shot that pots nothing. */
type Telling = AdviceKind | "foul" | "lucky" | "position";

const ENDINGS: Partial<Record<Telling, string>> = {
  "two-way": ", so that a miss leaves little.",
  lucky: ", with luck: the exact stroke misses.",
};
const openingsIn = ({ hook }: Vocabulary): Partial<Record<Telling, string>> => ({
  escape: `Get out of the ${hook}`,
  foul: "Take a foul",
  safety: "Play safe",
  position: "Play for position",
  "push-out": "Push out",
  point: "Go for the point",
});

export function describeDecision(asked: GameProblem, decision: Decision): AdvisedAction {
  const { game } = gameRolloutsFor(asked.objective);
  const { row } = asked.objective;
  const { action: flat, intent, value, scored, fouled, leftAShot } = decision;
  const action = actionOf(game, flat);
  const advised = { action, winProbability: value, risks: { pot: scored, foul: fouled, leave: leftAShot } };
  if (!intent) return { ...advised, kind: "choice", description: CHOICE_WORDS[CHOICES[flat[ACTION.choice]]] };

  const called = flat[ACTION.callBall];
  const counting = asked.rack ? ballsIn(ballsInPlay(game, row, 0) & ~1) : asked.wantedBalls;
  const problem = Object.assign({}, asked, { wantedBalls: called ? [called] : counting });
  const exact = trace(problem, intent, true);
  const { route, recording } = exact;
  const exactKind = classify(asked, decision, exact);
  const seemsSafe = (exactKind === "safety" || exactKind === "escape") && intent.declare !== SAFETY;
  const nearPot = seemsSafe && scored >= OFTEN ? findNearPot(problem, intent) : undefined;
  const kind = nearPot ? "two-way" : exactKind;
  const keepsTable = seemsSafe && decision.succeeded - scored > 0.5;
  const telling = decision.isSureFoul ? "foul" : nearPot ? "lucky" : keepsTable ? "position" : kind;
  const target = route.pocket === undefined || kind === "break" ? undefined : targetOf(game, route);
  if (target && action.call?.ball === target.ball && game.options.calls) action.call = target;
  const { world } = problem;
  const preset = presetOf(asked);
  const freed = kind === "break-out" ? brokenOut(asked, exact) : [];
  const { fates, positions } = recording.outcome;
  return {
    ...advised,
    kind,
    description: telling === "break" ? breakWords(game, asked, exact) : inWords(game, telling, nearPot ?? route, freed),
    coaching: coachingOf({ ...game, world, game: game.rules.name, input: { table: { preset } } }, recording),
    ...(target && { target }),
    ...(fates[world.cueBall] === ON_TABLE && {
      cueBallStop: [positions[3 * world.cueBall], positions[3 * world.cueBall + 1]],
    }),
  };
}

function classify(problem: GameProblem, decision: Decision, exact: Trace): AdviceKind {
  const { intent, route } = exact;
  const { scored, succeeded, leftAShot, isSureFoul } = decision;
  if (problem.objective.row[TABLE.isBreak]) return "break";
  if (intent.declare === PUSH_OUT) return "push-out";
  if (problem.wantedBalls.length === 0) return scored > 0.05 ? "point" : "safety";
  if (intent.declare === SAFETY || isSureFoul) return "safety";
  if (route.pocket === undefined)
    return problem.firstBalls.some((ball) => sightOf(problem, ball) > 0) ? "safety" : "escape";
  const way = kindOf(route);
  if (way !== "direct" && way !== "position") return way;
  if (succeeded < 0.8 && leftAShot < (1 - succeeded) / 4) return "two-way";
  return brokenOut(problem, exact).length > 0 ? "break-out" : "pot";
}

/** The balls that a stroke hits which had no clear pocket, and then have one. The opponent's group does not count. */
export function brokenOut(problem: GameProblem, { action, recording }: Pick<Trace, "action" | "recording">): number[] {
  const { events, outcome } = recording;
  const own = ownBallsAfter(problem, action);
  const layout = problem.layout.map((_, k) =>
    outcome.fates[Math.floor(k / 3)] === ON_TABLE ? outcome.positions[k] : Number.NaN,
  );
  const after = Object.assign({}, problem, { layout });
  const hasPocket = (when: GameProblem, ball: number): boolean => linesOf(when, ball).some(({ isOpen }) => isOpen);
  const hit = new Set(events.flatMap(({ type, balls }) => (type === "ball" ? balls.map(({ index }) => index) : [])));
  return [...hit]
    .filter((ball) => ball !== problem.world.cueBall && outcome.fates[ball] === ON_TABLE)
    .filter((ball) => own?.some((mask) => mask & (1 << ball)) ?? true)
    .filter((ball) => !hasPocket(problem, ball) && hasPocket(after, ball))
    .sort((a, b) => a - b);
}

/** Masks of the shooter's balls, in a game of groups. On an open table it is the stroke that settles them. */
function ownBallsAfter(problem: GameProblem, action: Float64Array): number[] | undefined {
  const { game } = gameRolloutsFor(problem.objective);
  // Only where a player runs out a group does the order of play hold all of that player's balls.
  if (!game.rules.orderOfRun || !game.rules.orderOfPlay) return undefined;
  const { row } = playExactly(problem, action);
  row[TABLE.player] = problem.objective.row[TABLE.player];
  return game.rules.orderOfPlay(game, row, 0);
}

/** A stroke that pots this often is no safety, even if it misses when struck exactly. */
const OFTEN = 0.2;
/** Errors of aim, in the player's standard deviations and the smallest first. */
const NEAR_AIMS = [0.15, 0.3, 0.5, 0.75, 1, 1.5].flatMap((error) => [error, -error]);

/** The pot that a seeming safety is really played for, if there is one. */
function findNearPot(problem: GameProblem, intent: Intent): Route | undefined {
  for (const error of NEAR_AIMS) {
    const near = intentOf(intent);
    near.offsetDeg += error * problem.noise.angleDeg;
    const { route } = trace(problem, near);
    if (route.pocket !== undefined) return route;
  }
  return undefined;
}

function targetOf({ ids, pocketNames }: Game, { chain, pocket = 0 }: Route): AdvisedAction["target"] {
  return { ball: ids[chain[chain.length - 1]], pocket: pocketNames[pocket] };
}

function inWords(game: Game, kind: Telling, route: Route, freed: number[] = []): string {
  const terms = vocabularyOf(game.rules.name);
  const sentence = describeRoute(route, game, terms);
  const opening = openingsIn(terms)[kind];
  if (opening) return `${opening}: ${sentence[0].toLowerCase()}${sentence.slice(1)}`;
  const ids = freed.map((ball) => game.ids[ball]);
  const ending = ids.length > 0 ? `, and break out ${listed(theBalls(terms, ids))}.` : ENDINGS[kind];
  return sentence.slice(0, -1) + (ending ?? ".");
}

function breakWords(game: Game, problem: GameProblem, { intent, route }: Trace): string {
  if (problem.wantedBalls.length === 0) return inWords(game, "point", route);
  const across = intent.from[1] / problem.world.table.width;
  const place = across < 0.45 ? "the right" : across > 0.55 ? "the left" : "the middle";
  return problem.rack?.isSafety
    ? `Break safe from ${place}, with a thin hit on the corner ball.`
    : `Break from ${place}.`;
}
