/**
 * The search, for any objective. It makes candidates from geometry and from a wide scan, and tries each exactly. It
 * optimises the better ones under the player's errors, in rounds that drop the weaker as in successive halving. The best
 * play off in a final. Those listed are then measured on errors that played no part in choosing them.
 *
 * It knows a game or a goal only through a `Problem`, and its constants are in `params.ts`.
 */
import { exp, log } from "../kernel/math.ts";
import { isFaultless, STROKE_SIZE } from "../kernel/world.ts";
import { bookBreaks, randomBreaks } from "./candidates/breaks.ts";
import { type Intent, moved, randomStep } from "./candidates/intent.ts";
import { explore } from "./explore.ts";
import { FOULED, LEFT_A_SHOT, SCORED, SUCCEEDED } from "./objectives/rollouts.ts";
import { ascend, probesFor, shotsFor, takeBestSteps } from "./optimise.ts";
import { PARAMS } from "./params.ts";
import type { Problem } from "./problem.ts";
import { differentShots } from "./route.ts";
import type { Search } from "./run.ts";
import { bestFirst, type Candidate, candidateOf, halve, intentsOf, play, select, tryWithNoise } from "./trials.ts";

/** From `first` at a `share` of 0 to `last` at 1, in equal ratios. */
const between = (first: number, last: number, share: number): number => first * exp(share * log(last / first));

/** Up to `count` different shots, best first, for at most `budget` rollouts. `seeds` join the candidates. */
export function* search(problem: Problem, budget: number, count: number, seeds: Intent[] = []): Search<Candidate[]> {
  return differentShots(problem, yield* rank(problem, budget, count, seeds), count);
}

/** The same with the near copies left in: the finalists, and then those that dropped out, the latest first. */
export function* rank(problem: Problem, budget: number, count: number, seeds: Intent[]): Search<Candidate[]> {
  const ranked = yield* problem.rack
    ? searchBreaks(problem, budget, seeds)
    : searchStrokes(problem, budget, count, seeds);
  return [...new Set(ranked)];
}

function* searchStrokes(problem: Problem, budget: number, count: number, seeds: Intent[]): Search<Candidate[]> {
  const { shotsPerRound, leastRounds, firstProbes, lastField, lastStep } = PARAMS.optimise;
  const { diversity } = PARAMS.ranking;
  const end = problem.spent.shots + budget;
  const finalShots = PARAMS.final.share * budget;
  let field = yield* explore(problem, budget, seeds);
  if (field.length === 0) return field;
  const reserves = count > 1 ? select(field, PARAMS.alternatives.mostTraced, diversity.alternatives) : [];

  const rounds = Math.max(leastRounds, Math.floor(log(budget / shotsPerRound) / Math.LN2));
  const roundShots = (end - finalShots - problem.spent.shots) / rounds;
  const scaled = ({ scale, power, least }: typeof lastField): number =>
    Math.max(least, scale * between(1, budget, power));
  const lastProbes = Math.max(1, probesFor(problem, roundShots, scaled(lastField)));
  const improve = isFaultless(problem.noise) ? takeBestSteps : ascend;
  const byRound: Candidate[][] = [];
  for (let round = 0; round < rounds; round++) {
    const late = round / (rounds - 1);
    const wanted = Math.round(between(scaled(firstProbes), lastProbes, late));
    const size = Math.max(1, Math.floor(roundShots / shotsFor(problem, wanted)));
    // The best of each shot that is to be listed goes on too.
    const isRough = round % PARAMS.alternatives.roundsPerTrace > 0;
    const leaders = differentShots(problem, round === 0 ? reserves : bestFirst(field), count > 1 ? count : 0, isRough);
    const spread = diversity.firstRound + late * (diversity.lastRound - diversity.firstRound);
    field = [...new Set([...select(field, size, spread), ...leaders])];
    const probes = Math.floor(probesFor(problem, roundShots, field.length));
    if (probes > 0) yield* improve(problem, field, probes, between(1, lastStep, late));
    byRound.unshift(bestFirst(field));
  }
  const finalists = yield* final(problem, field, end - problem.spent.shots);
  return [...finalists, ...byRound.slice(0, -1).flat(), ...reserves];
}

/** The trials so far have been used to choose, so they count for half as much as the final's own. */
function* final(problem: Problem, field: Candidate[], shots: number): Search<Candidate[]> {
  const sizes = shots < PARAMS.final.leastShots ? [2] : PARAMS.final.fields;
  const leaders = select(field, sizes[0] + 1, PARAMS.ranking.diversity.final);
  // A stroke that has drifted to where it fouls when played exactly is bad advice, even if errors mostly rescue it.
  const { facts } = yield* play(problem, intentsOf(leaders));
  const sound = leaders.filter((leader, index) => !(facts[index] & FOULED) || leader.facts & FOULED);
  let finalists = (sound.length > 0 ? sound : leaders).slice(0, sizes[0]);
  for (const finalist of finalists) Object.assign(finalist, { sum: finalist.sum / 2, samples: finalist.samples / 2 });
  for (const size of sizes) {
    finalists = select(finalists, size, 0);
    const pairs = Math.floor((shots - leaders.length) / sizes.length / finalists.length / 2);
    if (pairs > 0 && finalists.length > 1) yield* tryWithNoise(problem, finalists, pairs);
  }
  return bestFirst(finalists);
}

/**
 * What a break does depends on every gap in the rack, and has no gradient to follow. So many breaks are raced on this
 * very rack, and then near copies of the best.
 */
function* searchBreaks(problem: Problem, budget: number, seeds: Intent[]): Search<Candidate[]> {
  const params = PARAMS.breaks;
  const { random } = problem;
  function* race(shots: number, firstPairs: number, make: (count: number) => Intent[]): Search<Candidate[]> {
    const rounds = [firstPairs];
    for (let pairs = firstPairs * params.growth; 2 * pairs * params.lastField <= shots; pairs *= params.growth)
      rounds.push(pairs);
    const field = make(Math.floor(shots / rounds.length / (2 * firstPairs))).map(candidateOf);
    const diversity = params.diversity.race;
    return select(yield* halve(problem, field, shots, { rounds, diversity }), params.survivors, diversity);
  }

  const best = yield* race(params.first * budget, params.firstPairs, (count) => {
    const known = [...seeds, ...bookBreaks(problem)].slice(0, Math.floor(params.known * count));
    return [...known, ...randomBreaks(problem, count - known.length)];
  });
  if (best.length === 0) return best;
  for (const share of params.copies) {
    const parents = select(best, params.parents, params.diversity.parents);
    const copy = (): Intent =>
      moved(problem, random.pick(parents).intent, randomStep(problem), params.copyStep * random.between(0.3, 1.7));
    best.push(...(yield* race(share * budget, params.copyPairs, (length) => Array.from({ length }, copy))));
  }
  return [...(yield* final(problem, best, params.final * budget)), ...bestFirst(best)];
}

/** The mean value of some rollouts, and the share of them that had each fact. */
export interface Measurement {
  value: number;
  succeeded: number;
  scored: number;
  fouled: number;
  leftAShot: number;
}

/** `uniforms` are to be new, so that the luck by which a candidate was chosen is not reported as its worth. */
export function* measure(problem: Problem, intents: Intent[], uniforms: Float64Array): Search<Measurement[]> {
  const samples = uniforms.length / STROKE_SIZE;
  const { values, facts } = yield* play(
    problem,
    intents,
    { noise: problem.noise, uniforms, samples },
    { isMeasurement: true },
  );
  return intents.map((_, index) => {
    const [from, to] = [index * samples, (index + 1) * samples];
    const share = (fact: number): number => facts.subarray(from, to).filter((it) => it & fact).length / samples;
    const [succeeded, scored, fouled, leftAShot] = [SUCCEEDED, SCORED, FOULED, LEFT_A_SHOT].map(share);
    const value = values.subarray(from, to).reduce((sum, one) => sum + one) / samples;
    return { value, succeeded, scored, fouled, leftAShot };
  });
}
