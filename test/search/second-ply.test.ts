import { expect, onTestFinished, test } from "vitest";
import { ballAt } from "../../src/games/flat/balls.ts";
import { newGame } from "../../src/games/play.ts";
import { readState } from "../../src/games/state/read.ts";
import { resolveNoise } from "../../src/scene/noise.ts";
import { advise, adviseNow } from "../../src/search/advise.ts";
import { gameProblemOf } from "../../src/search/decide.ts";
import { limitsOf } from "../../src/search/options.ts";
import { PARAMS } from "../../src/search/params.ts";
import { Random } from "../../src/search/random.ts";
import { runSearchSync } from "../../src/search/run.ts";
import { rank } from "../../src/search/search.ts";
import { rankBySecondPly } from "../../src/search/second-ply.ts";

/** The 1 and the 2 are mirror images, so either pot is as good as the other. */
const PLACES = { cue: [1.7, 0.635], 1: [2.2, 0.3], 2: [2.2, 0.97], 8: [1.2, 0.635], 9: [0.3, 0.635] };
const state = newGame({
  game: "8-ball",
  groups: ["solids", "stripes"],
  balls: Object.entries(PLACES).map(([id, [x, y]]) => ({ id, x, y })),
});

test.each([1, 2])(
  "a stroke is passed over if searches find little after it, as after potting the %i",
  { tags: "slow" },
  (ball) => {
    const noise = resolveNoise({ preset: "olympiad" });
    const setting = { setup: { game: "8-ball" }, noise: [noise, noise], budget: 20_000, evaluator: "learned" };
    const problem = gameProblemOf(setting, readState(state).row, { ...limitsOf({}), random: new Random(1) });
    const ranked = runSearchSync(rank(problem, 4000, 1, []));
    const pots = [ball, 3 - ball].map((one) => ranked.find(({ intent }) => intent.pots === one));
    // With that ball gone, the player cannot hit hard enough to pot anything, which the evaluator does not know.
    const problemAt = (next, row) => ({
      ...gameProblemOf(next, row, problem),
      maxSpeed: Number.isNaN(row[ballAt(0, ball)]) ? 0.1 : 10,
    });
    const before = problem.spent.shots;
    const [best] = runSearchSync(rankBySecondPly(problem, pots, 12_000, problemAt));
    expect(best).toBe(pots[1]);
    expect(problem.spent.shots - before).toBeLessThanOrEqual(12_000);
  },
);

test("advice that looks a second stroke ahead keeps to its budget, and is the same in tasks", {
  tags: "slow",
}, async () => {
  const { leastBudget } = PARAMS.secondPly;
  PARAMS.secondPly.leastBudget = 50_000;
  onTestFinished(() => {
    PARAMS.secondPly.leastBudget = leastBudget;
  });
  const options = { budget: 60_000, seed: 2 };
  const advice = adviseNow(state, options);
  expect(advice.shots).toBeLessThanOrEqual(60_000);
  expect(await advise(state, options)).toEqual(advice);
});
