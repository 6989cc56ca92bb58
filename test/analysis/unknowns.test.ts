import { expect, test } from "vitest";
import { analyzeScene } from "../../src/analysis/analyze.ts";
import { newGame, playTurn } from "../../src/games/play.ts";
import { sceneOf } from "../../src/index.ts";
import { Engine } from "../../src/kernel/engine.ts";
import { FINISHED, strokeAt } from "../../src/kernel/outcomes.ts";
import { drawsOf } from "../../src/kernel/sampler.ts";
import { MAX_MISJUDGEMENT, STROKE_FIELDS } from "../../src/kernel/world.ts";
import { inThreadRunner } from "../../src/runners/runner.ts";
import { parseScene } from "../../src/scene/parse.ts";
import { CONDITIONS } from "../../src/scene/physics-presets.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { brokenLaw } from "../harness/laws.ts";

const runner = inThreadRunner();

function play(input, count, sampler = "random") {
  const { world, shot, noise } = parseScene(input);
  const strokes = Float64Array.from(STROKE_FIELDS, (field) => shot[field]);
  const engine = new Engine(world);
  return { engine, shot, outcomes: engine.run({ ...drawsOf({ seed: 3, sampler }, 0, count, noise), strokes }) };
}

const positionsOf = ({ positions, balls }, shot) => [...positions.subarray(3 * balls * shot, 3 * balls * (shot + 1))];
const mean = (all) => all.reduce((sum, one) => sum + one) / all.length;
const deviation = (all) => Math.sqrt(mean(all.map((one) => one * one)) - mean(all) ** 2);

const roll = {
  physics: { cueBody: false },
  balls: [{ id: "cue", x: 0.3, y: 0.6 }],
  shot: { speed: 0.5, angleDeg: 0, height: 0.4 },
};
const human = { preset: "amateur", lapseRate: 0.05, misjudgement: 0.8, unseenGap: 1e-4 };
const opening = { rack: { game: "9-ball", gap: 1e-5 }, shot: { speed: 8, aim: { ball: "1" } } };

test("a rolling ball's run strays as the cloth does: by half the distance between the two conditions", () => {
  const { outcomes } = play({ ...roll, noise: { misjudgement: 1 } }, 2000);
  const runs = Array.from({ length: 2000 }, (_, shot) => positionsOf(outcomes, shot)[0] - 0.3);
  const apart = Math.log(CONDITIONS.measured.rollingFriction / CONDITIONS.tournament.rollingFriction);
  expect(mean(runs)).toBeCloseTo(0.5 ** 2 / (2 * 0.009 * 9.81), 1);
  expect(deviation(runs) / mean(runs) / (apart / 2)).toBeCloseTo(1, 1);
});

test.each([0, 90, 180, 270])("a square rebound at %d° strays sideways by a twentieth of its speed", (angleDeg) => {
  const { world, shot } = parseScene({
    ...roll,
    balls: [{ id: "cue", x: 0.9, y: 0.635 }],
    shot: { speed: 1, angleDeg, height: 0.4 },
  });
  const engine = new Engine(world);
  const slopesAt = (misjudgement) =>
    Array.from({ length: 600 }, (_, nth) => {
      const { events } = engine.record({ ...shot, unknowns: { misjudgement, unseenGap: 0, draw: (nth + 0.5) / 600 } });
      const [vx, vy] = events.find(({ type }) => type === "cushion").balls[0].velocity;
      return angleDeg % 180 === 0 ? vy / vx : vx / vy;
    });
  const strange = slopesAt(1);
  expect(mean(strange)).toBeCloseTo(0, 2);
  expect(deviation(strange) / 0.05).toBeCloseTo(1, 1);
  expect(Math.max(...slopesAt(0).map(Math.abs))).toBeLessThan(1e-9);
});

test("a misjudged rebound gains no energy, even off a cushion that loses none", () => {
  const { world, shot } = parseScene({ ...roll, physics: "ideal", shot: { speed: 3, angleDeg: 20 } });
  const engine = new Engine(world);
  for (let nth = 0; nth < 40; nth++) {
    const unknowns = { misjudgement: MAX_MISJUDGEMENT, unseenGap: 0, draw: (nth + 0.5) / 40 };
    expect(brokenLaw(world, engine.record({ ...shot, unknowns }, { paths: true }))).toBeUndefined();
  }
});

test("a jump comes to rest on a lively slate, however that is misjudged", () => {
  const physics = { preset: "reference", bounceRestitution: 0.85 };
  const shot = { speed: 1, angleDeg: 0, elevationDeg: 90 };
  const { outcomes } = play({ ...roll, physics, shot, noise: { misjudgement: MAX_MISJUDGEMENT } }, 40);
  expect(new Set(outcomes.status)).toEqual(new Set([FINISHED]));
});

test("a lapse makes all the errors of a share of strokes ten times as large", () => {
  const noise = { angleDeg: 1, speed: 0.01 };
  const [steady, lapsing] = [noise, { ...noise, lapseRate: 0.2 }].map((one) => play({ ...roll, noise: one }, 2000));
  const times = Array.from({ length: 2000 }, (_, shot) => {
    const [usual, own] = [steady, lapsing].map(({ outcomes }) => strokeAt(outcomes, shot));
    expect((own.speed - 0.5) / (usual.speed - 0.5)).toBeCloseTo(own.angleDeg / usual.angleDeg, 6);
    return Number((own.angleDeg / usual.angleDeg).toFixed(9));
  });
  expect(new Set(times)).toEqual(new Set([1, 10]));
  expect(Math.abs(times.filter((one) => one === 10).length - 400)).toBeLessThan(60);
});

test.each(["random", "sobol"])(
  "an executed break replays to the bit, and leaves the table as it was: %s",
  (sampler) => {
    const exact = positionsOf(play(opening, 1).outcomes, 0);
    const { engine, shot, outcomes } = play({ ...opening, noise: human }, 4, sampler);
    for (let index = 0; index < 4; index++) {
      const { outcome } = engine.record(strokeAt(outcomes, index), { executed: true });
      expect(positionsOf(outcome, 0)).toEqual(positionsOf(outcomes, index));
      const { balls } = simulate({ ...opening, noise: human }, { replay: { index, seed: 3, sampler } });
      expect(balls.flatMap(({ position }) => position)).toEqual(positionsOf(outcomes, index));
    }
    expect(positionsOf(engine.record(shot).outcome, 0)).toEqual(exact);
  },
);

test("a turn's shot, as JSON in a scene, leads where the turn did", () => {
  const start = newGame({ game: "8-ball", seed: 2 });
  const { shot, state } = playTurn(start, { shot: { speed: 4, angleDeg: 0 } }, { noise: human, seed: 5 });
  const scene = sceneOf({ ...start, physics: { cueBody: false } });
  const { balls } = simulate(JSON.parse(JSON.stringify({ ...scene, shot })));
  for (const { id, x, y } of state.balls)
    expect(balls.find((ball) => ball.id === id).position.slice(0, 2)).toEqual([x, y]);
});

test("unseen gaps change a break, but move no ball that is not hit", () => {
  const noise = { unseenGap: 1e-4 };
  const broken = play({ ...opening, noise }, 2).outcomes;
  expect(positionsOf(broken, 0)).not.toEqual(positionsOf(broken, 1));
  const away = { ...opening, shot: { speed: 0.2, angleDeg: 90 } };
  expect(positionsOf(play({ ...away, noise }, 2).outcomes, 1)).toEqual(positionsOf(play(away, 1).outcomes, 0));
});

test("a tight rack may be looser than it looks, and a frozen one is as it looks", () => {
  const noise = { unseenGap: 1e-4 };
  const frozen = { ...opening, rack: { game: "9-ball", gap: 0 } };
  expect(positionsOf(play({ ...frozen, noise }, 1).outcomes, 0)).toEqual(positionsOf(play(frozen, 1).outcomes, 0));
  const [less, more] = [2e-5, 4e-5].map((unseenGap) => play({ ...opening, noise: { unseenGap } }, 1).outcomes);
  expect(positionsOf(less, 0)).not.toEqual(positionsOf(more, 0));
});

test("a strange table costs a kick much, and a straight pot nothing", async () => {
  const costOf = async (input) => {
    const scene = parseScene({ ...input, noise: { misjudgement: 1 } });
    const { errorCosts } = await analyzeScene(scene, { shots: 512, errorCosts: true }, runner);
    expect(errorCosts.map(({ error }) => error)).toEqual(["table"]);
    return errorCosts[0].cost;
  };
  const balls = [
    { id: "cue", x: 1.27, y: 0.5 },
    { id: "1", x: 1.27, y: 0.9 },
  ];
  expect(await costOf({ balls, shot: { speed: 2, angleDeg: 90, height: -0.2 }, goal: { pot: "1" } })).toBe(0);

  const kick = { balls: [{ id: "cue", x: 0.3, y: 0.3 }], shot: { speed: 3, angleDeg: 50 } };
  const [x, y] = simulate(kick).balls[0].position;
  const within = { cueBallIn: { centre: [x, y], radius: 0.06 } };
  expect(await costOf({ ...kick, goal: within })).toBeGreaterThan(0.4);
});

test("a level is that of the table's game, and a value that is given holds on any table", () => {
  const aimOn = (table, noise) => parseScene({ ...roll, table, noise }).noise.angleDeg;
  expect(aimOn("snooker", "professional")).toBeLessThan(aimOn("9ft", "professional"));
  expect(aimOn("carom", "beginner")).toBeLessThan(aimOn("9ft", "beginner"));
  expect(aimOn("snooker", { preset: "professional", angleDeg: 0.2 })).toBe(0.2);
  expect(aimOn("snooker", "olympiad")).toBe(0.125);
});
