import { expect, test } from "vitest";
import { analyzeScene } from "../../src/analysis/analyze.ts";
import { sweepScene } from "../../src/analysis/sweep/sweep.ts";
import { inThreadRunner } from "../../src/runners/runner.ts";
import { parseScene } from "../../src/scene/parse.ts";
import { planSceneSync } from "../../src/search/plan.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { HALF_WINDOW, hit, ONE_SIGMA, pot, TWO_SIGMA } from "./scenes.ts";

const runner = inThreadRunner();
const executed = (shot, noise) => simulate({ ...pot, shot, noise }, { replay: { index: 3, seed: 1 } }).replay.shot;
const NO_GROWTH = { powerGrowth: 0, elevationGrowth: 0, englishGrowth: 0 };
const steadily = (preset) => ({ preset, ...NO_GROWTH });
const easy = { speed: 2, angleDeg: 30, side: 0, height: 0.2, elevationDeg: 5 };

test.each([
  [{ speed: 7 }, 2],
  [{ elevationDeg: 17.5 }, 2],
  [{ side: -0.25 }, 1.5],
  [{ speed: 4, elevationDeg: 55, side: 0.1 }, 5.6],
])("with %j an amateur's errors are %f times those of an easy stroke, but for that of speed", (change, times) => {
  const shot = { ...easy, ...change };
  const [steady, growing] = [steadily("amateur"), "amateur"].map((noise) => executed(shot, noise));
  for (const field of ["angleDeg", "side", "height", "elevationDeg"]) {
    expect((growing[field] - shot[field]) / (steady[field] - shot[field])).toBeCloseTo(times, 9);
  }
  expect(growing.speed).toBe(steady.speed);
});

test("an easy stroke has the same bits with growth as without", () => {
  expect(executed(easy, steadily("beginner"))).toEqual(executed(easy, "beginner"));
});

const firm = { ...hit, shot: { speed: 3, angleDeg: 0 }, noise: { angleDeg: HALF_WINDOW / 2 } };

test("Sobol points and error costs take the growth", async () => {
  const scene = parseScene({ ...firm, noise: { ...firm.noise, powerGrowth: 1 } });
  const { probability, errorCosts } = await analyzeScene(
    scene,
    { sampler: "sobol", shots: 2048, errorCosts: true },
    runner,
  );
  expect(probability).toBeCloseTo(ONE_SIGMA, 2);
  expect(errorCosts).toMatchObject([{ error: "aim", cost: expect.closeTo(1 - ONE_SIGMA, 1) }]);
});

test("a sweep varies a growth that the scene leaves out", async () => {
  const vary = [{ parameter: "noise.powerGrowth", from: 0, to: 1, steps: 2 }];
  const { cells } = await sweepScene(parseScene(firm), { vary, shots: 2000 }, runner);
  expect(cells.map(({ probability }) => probability)).toEqual(
    [TWO_SIGMA, ONE_SIGMA].map((p) => expect.closeTo(p, 1.2)),
  );
});

test("growth alone is no noise", () => {
  expect(planSceneSync(parseScene({ ...pot, noise: { powerGrowth: 1 } }), { budget: 1000 }).message).toMatch(
    /no noise/,
  );
});

test("the planner gives a player whose errors grow softer strokes with less english", { tags: "slow" }, () => {
  // On so slow a cloth the pot needs more than 2 m/s, above which errors grow.
  const physics = { preset: "reference", rollingFriction: 0.15 };
  const totals = (noise) => {
    const shots = [0, 1, 2, 3, 4, 5].map(
      (seed) =>
        planSceneSync(parseScene({ ...pot, physics, noise }), { seed, budget: 5000, count: 1, jumps: false }).shots[0]
          .shot,
    );
    return ["speed", "side"].map((field) => shots.reduce((sum, shot) => sum + Math.abs(shot[field]), 0));
  };
  const errors = { angleDeg: 0.5, speedPercent: 8, side: 0.05, height: 0.05, elevationDeg: 1 };
  const [steady, growing] = [errors, { ...errors, powerGrowth: 0.25, englishGrowth: 2 }].map(totals);
  expect(growing[0]).toBeLessThan(steady[0]);
  expect(growing[1]).toBeLessThan(steady[1]);
});
