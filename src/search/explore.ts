/**
 * The wide half of the search. An exact trial costs one shot and sifts out most candidates. A small budget goes on those
 * that geometry suggests. Most of a large one goes on looking further: a wide scan, a closer one around its near misses,
 * and mutations of the best.
 */
import { bearingDeg, centreOf } from "../geometry/lines.ts";
import { aroundMiss } from "./candidates/contacts.ts";
import { type Intent, mutated } from "./candidates/intent.ts";
import { CandidateMix } from "./candidates/mix.ts";
import { FOULED, SUCCEEDED } from "./objectives/rollouts.ts";
import { PARAMS } from "./params.ts";
import { needsSuccess, type Problem } from "./problem.ts";
import type { Search } from "./run.ts";
import { type Candidate, halve, meanOf, select, tryExactly } from "./trials.ts";

const bestMean = (field: Candidate[]): number => field.reduce((most, one) => Math.max(most, meanOf(one)), 0);

/** Gathers the field to optimise, with a part of `budget`. `seeds` join the candidates. */
export function* explore(problem: Problem, budget: number, seeds: Intent[]): Search<Candidate[]> {
  const { levelIsEnough, raisedShare, raisedPremium, leastRetry } = PARAMS.explore;
  const mix = new CandidateMix(problem);
  const end = problem.spent.shots + budget;
  const left = (): number => end - problem.spent.shots;
  let field: Candidate[];
  do {
    field = yield* gather(problem, mix, left(), seeds, false);
    if (!needsSuccess(problem)) return field;
    if (problem.jumps && !field.some((one) => meanOf(one) > levelIsEnough * one.exact)) {
      const bar = raisedPremium * bestMean(field);
      const raised = yield* gather(problem, mix, raisedShare * left(), [], true);
      field = field.concat(raised.filter((one) => meanOf(one) >= bar));
    }
  } while (field.length === 0 && left() >= leastRetry);
  return field;
}

function* gather(
  problem: Problem,
  mix: CandidateMix,
  budget: number,
  seeds: Intent[],
  isRaised: boolean,
): Search<Candidate[]> {
  const shares = PARAMS.explore;
  const { random } = problem;
  const extra = Math.min(shares.mostExtra, Math.max(0, budget - shares.smallBudget));
  const some = (share: number, make: () => Intent): Intent[] => Array.from({ length: share * extra }, make);
  const viable = (tried: Candidate[]): Candidate[] =>
    needsSuccess(problem) ? tried.filter(({ facts }) => facts & SUCCEEDED) : tried;

  const usual = Math.floor(shares.smallShare * Math.min(budget, shares.smallBudget) + shares.geometry * extra);
  const known = seeds.slice(0, usual >> 1);
  const suggested = [...known, ...mix.suggested(usual - known.length, isRaised)];
  const scan = mix.wide(Math.floor(shares.scan * extra), isRaised);
  let first = yield* tryExactly(problem, needsSuccess(problem) ? [...suggested, ...scan] : suggested);
  if (extra === 0) return viable(first);
  // Most of a scan fouls, and a foul that is worth playing on purpose is among the suggestions.
  const foulValue = needsSuccess(problem) ? undefined : usualFoul(first);
  if (!needsSuccess(problem)) first = first.concat(yield* tryExactly(problem, scan, foulValue));

  const near = byDirection(
    problem,
    first.filter(({ facts }) => !(facts & FOULED)),
  );
  const second =
    near.length > 0
      ? some(shares.nearMisses, () => aroundMiss(problem, random.pick(random.pick(near))))
      : mix.wide(Math.floor(shares.nearMisses * extra), isRaised);
  let field = viable(first.concat(yield* tryExactly(problem, second, foulValue)));
  yield* screen(problem, field, shares.screening * extra);

  const generations =
    !needsSuccess(problem) && budget < shares.oneGenerationUnder && problem.wantedBalls.length > 0
      ? 1
      : shares.generations;
  for (let generation = 0; generation < generations && field.length > 0; generation++) {
    const parents = select(field, shares.parents, PARAMS.ranking.diversity.parents);
    const mutations = some(shares.mutations, () => mutated(problem, random.pick(parents).intent));
    const children = viable(yield* tryExactly(problem, mutations, foulValue));
    yield* screen(problem, children, shares.mutationScreening * extra);
    field = field.concat(children);
  }
  return field;
}

/** The median value of the fouls, if there are any. */
function usualFoul(field: Candidate[]): number | undefined {
  const fouls = Float64Array.from(
    field.filter(({ facts }) => facts & FOULED),
    ({ exact }) => exact,
  );
  return fouls.sort()[fouls.length >> 1];
}

/** Groups by the way that the cue ball sets off, so that kicks are not drowned by the many straight hits. */
function byDirection({ layout }: Problem, field: Candidate[]): Intent[][] {
  const groups = new Map<number, Intent[]>();
  for (const { intent } of field) {
    const aimDeg = bearingDeg(intent.from, intent.sends ? centreOf(layout, intent.ball) : intent.target);
    const direction = Math.floor(aimDeg / PARAMS.explore.directionDeg);
    if (groups.get(direction)?.push(intent) === undefined) groups.set(direction, [intent]);
  }
  return [...groups.values()];
}

/**
 * Most strokes that do wonders when played exactly are flukes. A few are robust, such as a carom that the balls funnel
 * onto the 9, and only the player's errors can tell which.
 */
function* screen(problem: Problem, field: Candidate[], shots: number): Search<void> {
  const believed = bestMean(field);
  yield* halve(
    problem,
    field.filter(({ exact }) => exact > believed),
    shots,
    {
      rounds: PARAMS.explore.screeningPairs,
      diversity: PARAMS.ranking.diversity.screening,
      firstBy: ({ exact }) => exact,
    },
  );
}
