/** Tries candidates, exactly or under the player's errors, and keeps the better ones by successive halving. */
import { exp, gaussian } from "../kernel/math.ts";
import { isFaultless, STROKE_FIELDS, STROKE_SIZE } from "../kernel/world.ts";
import { actionsOf, type Intent } from "./candidates/intent.ts";
import { chargeEffort, chargeShowiness } from "./effort.ts";
import {
  allocateResults,
  type Errors,
  type RolloutResults,
  type RolloutSet,
  SUCCEEDED,
} from "./objectives/rollouts.ts";
import { descending } from "./order.ts";
import { PARAMS } from "./params.ts";
import type { Problem } from "./problem.ts";
import type { Trace } from "./route.ts";
import type { Search } from "./run.ts";

export interface Candidate {
  intent: Intent;
  /** The number of its intent's family. */
  family: number;
  /** The sum of its rollouts' values, and their number. The exact trial counts as one, discounted by the prior. */
  sum: number;
  samples: number;
  /** The value and the facts of its exact trial. */
  exact: number;
  facts: number;
  /** Kept by `differentShots`, so that an intent is traced only once. */
  trace?: Trace;
}

/** Families are named after balls, pockets and rails, so there are only so many. */
const families = new Map<string, number>();

export function candidateOf(intent: Intent): Candidate {
  let family = families.get(intent.family);
  if (family === undefined) {
    family = families.size;
    families.set(intent.family, family);
  }
  return { intent, family, sum: 0, samples: 0, exact: 0, facts: 0, trace: undefined };
}

export const intentsOf = (field: Candidate[]): Intent[] => field.map(({ intent }) => intent);
export const meanOf = ({ sum, samples }: Candidate): number => (samples > 0 ? sum / samples : 0);
export const bestFirst = (field: Candidate[]): Candidate[] => field.toSorted((a, b) => meanOf(b) - meanOf(a));

export const worthOf = ({ values, facts }: RolloutResults, rollout: number): number =>
  values[rollout] + (facts[rollout] & SUCCEEDED ? PARAMS.ranking.successBonus : 0);

/** Every rollout of the search is asked for here. */
export function* play(
  problem: Problem,
  intents: Intent[],
  errors?: Errors,
  { isMeasurement = false, foulValue }: Pick<RolloutSet, "isMeasurement" | "foulValue"> = {},
): Search<RolloutResults> {
  const count = intents.length * (errors?.samples ?? 1);
  if (count === 0) return allocateResults(0);
  problem.spent.shots += count;
  const { objective } = problem;
  const actions = actionsOf(problem, intents);
  const results = yield { objective, count, actions, errors, skipped: 0, isMeasurement, foulValue };
  if (isMeasurement || objective.kind !== "winning" || problem.rack) return results;
  if (isFaultless(problem.noise)) chargeShowiness(results, actions, intents);
  else if (errors) chargeEffort(results, actions, errors.samples);
  return results;
}

/** Plays each intent once, exactly. Unless the player is faultless, its value is shrunk by its prior towards a typical miss. */
export function* tryExactly(problem: Problem, intents: Intent[], foulValue?: number): Search<Candidate[]> {
  return candidatesOf(problem, intents, yield* play(problem, intents, undefined, { foulValue }));
}

function candidatesOf(problem: Problem, intents: Intent[], results: RolloutResults): Candidate[] {
  const { values, facts } = results;
  const miss = medianMiss(results);
  const isSure = isFaultless(problem.noise);
  return intents.map((intent, index) => {
    const exact = values[index];
    const prior = facts[index] & SUCCEEDED ? intent.prior : PARAMS.ranking.missPrior;
    const sum = isSure ? worthOf(results, index) : Math.min(exact, miss + prior * (exact - miss));
    const candidate = candidateOf(intent);
    candidate.sum = sum;
    candidate.samples = 1;
    candidate.exact = exact;
    candidate.facts = facts[index];
    return candidate;
  });
}

function medianMiss({ values, facts }: RolloutResults): number {
  const misses = new Float64Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) if (!(facts[index] & SUCCEEDED)) misses[count++] = values[index];
  return count > 0 ? misses.subarray(0, count).sort()[count >> 1] : 0;
}

/** Errors in antithetic pairs: each is followed by its opposite. */
interface PairedErrors {
  errors: Errors;
  /** [pairs] The first error of aim, in the player's standard deviations, and the pair's importance weight. */
  aims: number[];
  weights: number[];
}

const AIM = STROKE_FIELDS.indexOf("angleDeg");

export function drawPairs({ random, noise }: Problem, pairs: number): PairedErrors {
  const firsts = random.latinHypercube(pairs);
  const wider = pairs < PARAMS.ranking.leastWidenedPairs ? 1 : PARAMS.ranking.widerAim;
  const uniforms = new Float64Array(2 * firsts.length);
  const aims = Array.from({ length: pairs }, (_, pair) => {
    firsts[pair * STROKE_SIZE + AIM] = 0.5 + (0.5 * (pair + 0.5)) / pairs;
    for (let field = 0; field < STROKE_SIZE; field++) {
      uniforms[2 * pair * STROKE_SIZE + field] = firsts[pair * STROKE_SIZE + field];
      uniforms[(2 * pair + 1) * STROKE_SIZE + field] = 1 - firsts[pair * STROKE_SIZE + field];
    }
    return wider * gaussian(firsts[pair * STROKE_SIZE + AIM]);
  });
  const raw = aims.map((aim) => exp(-0.5 * (1 - 1 / (wider * wider)) * aim * aim));
  const total = raw.reduce((sum, weight) => sum + weight);
  const errors = {
    noise: Object.assign({}, noise, { angleDeg: wider * noise.angleDeg }),
    uniforms,
    samples: 2 * pairs,
  };
  return { errors, aims, weights: raw.map((weight) => (weight * pairs) / total) };
}

/** Adds so many pairs of noisy rollouts to each candidate's record. */
export function* tryWithNoise(problem: Problem, field: Candidate[], pairs: number): Search<void> {
  const { errors, weights } = drawPairs(problem, pairs);
  addPairs(field, weights, yield* play(problem, intentsOf(field), errors));
}

function addPairs(field: Candidate[], weights: number[], results: RolloutResults): void {
  let rollout = 0;
  for (const candidate of field) {
    for (const weight of weights) candidate.sum += weight * (worthOf(results, rollout++) + worthOf(results, rollout++));
    candidate.samples += 2 * weights.length;
  }
}

/**
 * The best `count`, best first. A lone good stroke is often the edge of a better one, while the hundredth of a known shot
 * adds nothing. So by `diversity`, each is marked down for the better ones of its family that succeed or fail as it does.
 */
export function select(field: Candidate[], count: number, diversity: number, meritOf = meanOf): Candidate[] {
  const penalty = (diversity * PARAMS.ranking.crowding) / count;
  const merits = new Float64Array(field.length);
  for (let index = 0; index < field.length; index++) merits[index] = meritOf(field[index]);
  const ranked = descending(merits);
  const marked = new Float64Array(field.length);
  /** For each family, how many have failed and how many have succeeded. */
  const ahead = new Int32Array(2 * families.size);
  for (let rank = 0; rank < ranked.length; rank++) {
    const { family, facts } = field[ranked[rank]];
    marked[rank] = merits[ranked[rank]] - penalty * ahead[2 * family + (facts & SUCCEEDED)]++;
  }
  const best: Candidate[] = [];
  for (const rank of descending(marked).subarray(0, count)) best.push(field[ranked[rank]]);
  return best;
}

/**
 * Successive halving (Karnin, Koren and Somekh, 2013): in rounds that share `shots` equally, ever fewer candidates meet
 * ever more errors. The first round takes the best by `firstBy`. Returns those of the last.
 */
export function* halve(
  problem: Problem,
  field: Candidate[],
  shots: number,
  { rounds, diversity, firstBy = meanOf }: { rounds: number[]; diversity: number; firstBy?: typeof meanOf },
): Search<Candidate[]> {
  let left = field;
  for (const [round, pairs] of rounds.entries()) {
    const room = Math.floor(shots / rounds.length / (2 * pairs));
    if (room === 0) break;
    left =
      round === 0
        ? select(left, room, diversity, firstBy)
        : select(left, Math.min(room, Math.ceil(left.length / 2)), diversity);
    yield* tryWithNoise(problem, left, pairs);
  }
  return left;
}
