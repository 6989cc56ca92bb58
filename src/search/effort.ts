/** The preference for the plainer and softer of two strokes that are otherwise about as good. */
import { ACTION_SIZE } from "../games/flat/layout.ts";
import { clamp } from "../kernel/math.ts";
import { FOULED, type RolloutResults } from "./objectives/rollouts.ts";
import { PARAMS } from "./params.ts";

/** Of the stroke whose numbers start at `at`. */
export function effortOf(strokes: Float64Array, at: number, weights: typeof PARAMS.ranking.effort): number {
  const spin = weights.side * Math.abs(strokes[at + 2]) + weights.height * Math.abs(strokes[at + 3]);
  return weights.speed * strokes[at] + spin + weights.elevationDeg * strokes[at + 4];
}

/**
 * Marks down a game's rollouts, `samples` for each action, for their effort and their fouls. The charge is a share of the
 * standard deviation of their values, which is the search's own noise. So it weighs the same in a rack that one stroke
 * decides as in a race to 100 points, and it fades where every stroke is sure.
 */
export function chargeEffort({ values, facts }: RolloutResults, actions: Float64Array, samples: number): void {
  const { effort, foul } = PARAMS.ranking.inGames;
  let [sum, squares] = [0, 0];
  for (const value of values) sum += value;
  const mean = sum / values.length;
  for (const value of values) squares += (value - mean) * (value - mean);
  const spread = Math.sqrt(squares / values.length);
  for (let rollout = 0, at = 0; rollout < values.length; at += ACTION_SIZE) {
    const own = effortOf(actions, at, effort);
    for (const end = rollout + samples; rollout < end; rollout++) {
      values[rollout] -= spread * (facts[rollout] & FOULED ? own + foul : own);
    }
  }
}

/**
 * The same for a faultless player, who has no errors to tell a straight pot from a kick. So a stroke also pays for how
 * little an ordinary player could count on it. The charge fades as the game is decided.
 */
export function chargeShowiness({ values }: RolloutResults, actions: Float64Array, intents: { prior: number }[]): void {
  const { effort, indirect, least, most } = PARAMS.ranking.faultless;
  const samples = values.length / intents.length;
  for (let rollout = 0; rollout < values.length; rollout++) {
    const index = Math.floor(rollout / samples);
    const own = effortOf(actions, index * ACTION_SIZE, effort) + indirect * (1 - intents[index].prior);
    values[rollout] -= own * clamp(Math.min(values[rollout], 1 - values[rollout]), least, most);
  }
}
