/**
 * Improves candidates by stochastic gradient ascent on their value under the player's errors, with the gradient taken by
 * simultaneous perturbation (Spall, 1992). A probe is four rollouts: a random step and its opposite, each with an error
 * and its opposite. So the luck of the error cancels out of what the step gains, the step cancels out of which way to
 * aim, and the same rollouts say what the candidate is worth.
 */
import { STROKE_SIZE } from "../kernel/world.ts";
import { DIMENSIONS, type Intent, moved, randomStep } from "./candidates/intent.ts";
import { SUCCEEDED } from "./objectives/rollouts.ts";
import { PARAMS } from "./params.ts";
import { needsSuccess, type Problem } from "./problem.ts";
import type { Search } from "./run.ts";
import { type Candidate, drawPairs, play, worthOf } from "./trials.ts";

const PROBE_SIZE = 4;

/** What a round of so many probes costs for one candidate. Where its move must be checked, that takes a shot too. */
export const shotsFor = (problem: Problem, probes: number): number =>
  PROBE_SIZE * probes + Number(needsSuccess(problem));

/** The probes for each of `candidates` that so many shots pay for. */
export const probesFor = (problem: Problem, shots: number, candidates: number): number =>
  (shots / candidates - shotsFor(problem, 0)) / PROBE_SIZE;

/** Moves every candidate once. All meet the same probes, whose steps are `scale` times the usual size. */
export function* ascend(problem: Problem, field: Candidate[], probes: number, scale: number): Search<void> {
  const { faintGain, faintLean, aimRate, memory, optimism } = PARAMS.optimise;
  const { errors, aims, weights } = drawPairs(problem, probes);
  const steps = aims.map(() => randomStep(problem));
  const stepped = bothWays(problem, field, steps, scale);
  const uniforms = eachPairTwice(errors.uniforms);
  const results = yield* play(problem, stepped, { noise: errors.noise, uniforms, samples: 2 });

  const moves = field.map((candidate, index) => {
    const gradient = new Float64Array(DIMENSIONS);
    let [sum, gains, turn, leans] = [0, 0, 0, 0];
    for (let probe = 0; probe < probes; probe++) {
      const at = PROBE_SIZE * (index * probes + probe);
      const worth = (k: number): number => (weights[probe] * worthOf(results, at + k)) / PROBE_SIZE;
      const [a, b, c, d] = [worth(0), worth(1), worth(2), worth(3)];
      const [gain, lean] = [a + b - c - d, a - b + c - d];
      for (let k = 0; k < DIMENSIONS; k++) gradient[k] += gain * steps[probe][k];
      sum += a + b + c + d;
      gains += Math.abs(gain);
      turn += lean * aims[probe];
      leans += Math.abs(lean);
    }
    candidate.sum = memory * candidate.sum + PROBE_SIZE * (sum + optimism * gains);
    candidate.samples = memory * candidate.samples + PROBE_SIZE * probes;
    const intent = moved(problem, candidate.intent, gradient, scale / (gains + probes * faintGain));
    intent.offsetDeg += (aimRate * problem.noise.angleDeg * turn) / (leans + probes * faintLean);
    return intent;
  });
  // A stroke that fails a goal when it is played perfectly is no advice, however often errors rescue it.
  const checked = needsSuccess(problem) ? yield* play(problem, moves) : undefined;
  for (const [index, candidate] of field.entries()) {
    if (!checked || checked.facts[index] & SUCCEEDED) candidate.intent = moves[index];
  }
}

/** Each candidate, moved by each step and by its opposite. Loops stay out of generators, which are slow to compile. */
function bothWays(problem: Problem, field: Candidate[], steps: Float64Array[], scale: number): Intent[] {
  const stepped: Intent[] = [];
  for (const { intent } of field) {
    for (const step of steps) stepped.push(moved(problem, intent, step, scale), moved(problem, intent, step, -scale));
  }
  return stepped;
}

function eachPairTwice(uniforms: Float64Array): Float64Array {
  const size = 2 * STROKE_SIZE;
  const twice = new Float64Array(2 * uniforms.length);
  for (let k = 0; k < twice.length; k++) twice[k] = uniforms[size * Math.floor(k / (2 * size)) + (k % size)];
  return twice;
}

/** For a faultless player one trial says all, so each candidate takes the best of its steps, if that is better. */
export function* takeBestSteps(problem: Problem, field: Candidate[], probes: number, scale: number): Search<void> {
  const each = PROBE_SIZE * probes;
  const steps = field.flatMap(({ intent }) =>
    Array.from({ length: each }, () => moved(problem, intent, randomStep(problem), scale)),
  );
  const results = yield* play(problem, steps);
  for (const [rollout, intent] of steps.entries()) {
    const [candidate, sum] = [field[Math.floor(rollout / each)], worthOf(results, rollout)];
    if (sum > candidate.sum / candidate.samples) Object.assign(candidate, { intent, sum, samples: 1 });
  }
}
