import { describe, expect, test } from "vitest";
import { analyze } from "../../src/analysis/library.ts";
import { InputError } from "../../src/input/error.ts";
import { inThreadRunner } from "../../src/runners/runner.ts";
import { parseScene } from "../../src/scene/parse.ts";
import { intentOf } from "../../src/search/candidates/intent.ts";
import { plan } from "../../src/search/library.ts";
import { goalProblemOf } from "../../src/search/objectives/goal-problem.ts";
import { planScene, planSceneSync } from "../../src/search/plan.ts";
import { differentShots, trace } from "../../src/search/route.ts";
import { simulate } from "../../src/simulation/simulate.ts";

const R = 0.028575;
const ballsAt = (...spots) => spots.map(([x, y], index) => ({ id: index === 0 ? "cue" : String(index), x, y }));
const quick = (scene, options = {}) => planSceneSync(parseScene(scene), { budget: 20_000, ...options });
const played = (scene, { shot }) => simulate({ ...scene, shot });
const typesOf = ({ events }, id) =>
  events.filter(({ balls }) => balls.some((ball) => ball.id === id)).map(({ type }) => type);

const open = { balls: ballsAt([1.3, 0.5], [1.9, 0.85]), noise: "amateur", goal: { pot: "1" } };

test("a pot that is just missed, at any pace, is not listed as another shot", () => {
  const problem = goalProblemOf(parseScene(open), {});
  const aimed = (speed, offsetDeg) => ({
    intent: intentOf({ family: "", ball: 1, from: [1.3, 0.5], target: [2.54, 1.27], sends: true, speed, offsetDeg }),
  });
  const pot = aimed(1.5, 0);
  const potsAt = (offsetDeg) =>
    trace(problem, aimed(3, offsetDeg).intent).route.name === trace(problem, pot.intent).route.name;
  expect(potsAt(0)).toBe(true);
  let offsetDeg = 0;
  while (potsAt(offsetDeg)) offsetDeg += 0.02;
  const [near, wide] = [aimed(3, offsetDeg), aimed(3, offsetDeg + 2)];
  expect(differentShots(problem, [pot, near, wide], 3)).toEqual([pot, wide]);
});

describe("a plan for an open table", () => {
  const { shots, message, simulated } = quick(open, { seed: 3 });

  test("starts with the direct pot, and goes on with different shots, best first", () => {
    expect(shots[0]).toMatchObject({ kind: "direct", description: "Pot the 1 in the top-right pocket." });
    expect(new Set(shots.map(({ description }) => description)).size).toBe(3);
    const chances = shots.map(({ probability }) => probability);
    expect(chances).toEqual(chances.toSorted((a, b) => b - a));
    expect(message).toBeUndefined();
  });

  test("does at least as well as aiming at the pocket, at any of several speeds", async () => {
    const best = await analyze({ ...open, shot: shots[0].shot }, { shots: 10_000, seed: 9 });
    for (const speed of [1, 2, 4]) {
      const shot = { speed, aim: { ball: "1", pocket: "top-right" } };
      const aimed = await analyze({ ...open, shot }, { shots: 10_000, seed: 9 });
      expect(best.probability).toBeGreaterThan(aimed.probability - 0.03);
    }
  });

  test("keeps to its budget, but for the measuring", () => {
    expect(simulated).toBeGreaterThan(19_000);
    expect(simulated).toBeLessThanOrEqual(20_000 + 4 * 3 * shots[0].samples);
  });
});

test("a planned shot strikes the ball that the scene's own shot names", () => {
  const scene = { ...open, shot: { ball: "1", speed: 1, angleDeg: 0 }, goal: { firstContact: "cue" } };
  const [planned] = quick(scene, { budget: 1000, count: 1 }).shots;
  expect(typesOf(played(scene, planned), "1")).toEqual(expect.arrayContaining(["strike", "ball"]));
});

test("probabilities are not flattered by the search: over many plans they are as often low as high", {
  tags: "slow",
}, async () => {
  const scene = { ...open, noise: "beginner" };
  let surplus = 0;
  const plans = 30;
  for (let seed = 0; seed < plans; seed++) {
    const [{ shot, probability, samples }] = quick(scene, { seed, budget: 2000, count: 1 }).shots;
    const truth = (await analyze({ ...scene, shot }, { shots: 4000, seed: 1000 + seed })).probability;
    surplus += (probability - truth) / Math.sqrt((truth * (1 - truth)) / samples);
  }
  // The sum of so many standard scores has a standard deviation of √plans.
  expect(Math.abs(surplus)).toBeLessThan(3 * Math.sqrt(plans));
});

test("a plan depends on the seed and the budget, and not on the threads", { tags: "slow" }, async () => {
  const options = { seed: 5, budget: 20_000 };
  const expected = quick(open, options);
  for (const threads of [1, 3]) expect(await plan(open, { ...options, threads })).toEqual(expected);
  expect(quick(open, { seed: 6 })).not.toEqual(expected);
});

describe("the kinds of shot", () => {
  const noise = { preset: "professional", lapseRate: 0, misjudgement: 0 };

  test("a bank, to a pocket on the cue ball's side", () => {
    const scene = { balls: ballsAt([1.0, 0.6], [1.1, 1.0]), noise, goal: { pot: "1", pocket: "bottom-middle" } };
    const words = "Bank the 1 off the top cushion into the bottom-middle pocket.";
    const bank = quick(scene).shots.find(({ description }) => description === words);
    expect(bank.kind).toBe("bank");
    expect(typesOf(played(scene, bank), "1")).toContain("cushion");
    expect(bank.probability).toBeGreaterThan(0.5);
  });

  test("a kick, round a block that is too high to jump", () => {
    const table = { blocks: [{ min: [1.5, 0.5, 0], max: [1.6, 1.32, 3] }] };
    const scene = { table, balls: ballsAt([1.0, 0.9], [2.46, 1.19]), noise, goal: { pot: "1" } };
    const [best] = quick(scene).shots;
    expect(best.kind).toBe("kick");
    const contacts = typesOf(played(scene, best), "cue").filter((type) => ["cushion", "block", "ball"].includes(type));
    expect(contacts[0]).not.toBe("ball");
    expect(best.probability).toBeGreaterThan(0.5);
  });

  test("a combination, when another ball must be hit first", () => {
    const scene = {
      balls: ballsAt([1.7, 0.5], [2.2, 0.93], [2.45, 1.18]),
      noise,
      goal: { pot: "2", firstContact: "1" },
    };
    const combination = quick(scene).shots.find(({ kind }) => kind === "combination");
    expect(combination.description).toBe("Play the 1 onto the 2, which goes into the top-right pocket.");
    expect(combination.probability).toBeGreaterThan(0.8);
  });

  const wall = { blocks: [{ min: [1.5, -0.05, 0], max: [1.53, 1.32, 0.05] }] };
  const walled = { table: wall, balls: ballsAt([1.2, 0.6], [2.4, 1.16]), noise, goal: { pot: "1" } };

  test("a jump, when a wall crosses the whole table", () => {
    const [best] = quick(walled).shots;
    expect(best.kind).toBe("jump");
    expect(played(walled, best).balls[1].status).toBe("pocketed");
    expect(best.probability).toBeGreaterThan(0.5);
  });

  test("no jump where a level stroke will do", () => {
    const { shots } = quick({ ...open, noise: "beginner" }, { count: 5 });
    expect(shots.length).toBeGreaterThan(2);
    for (const { shot } of shots) expect(shot.elevationDeg).toBeLessThan(5);
  });

  test("none, in plain words, when the wall may not be jumped", () => {
    const { shots, message } = quick(walled, { jumps: false, budget: 3000 });
    expect(shots).toEqual([]);
    expect(message).toMatch(/^No shot works/);
  });
});

describe("goals that pot nothing", () => {
  test("a zone for the cue ball", () => {
    const scene = {
      balls: ballsAt([0.5, 0.5]),
      noise: "professional",
      goal: { cueBallIn: { centre: [2, 0.9], radius: 0.2 } },
    };
    const [best] = quick(scene).shots;
    const [x, y] = played(scene, best).balls[0].position;
    expect(Math.hypot(x - 2, y - 0.9)).toBeLessThan(0.2);
    expect(best.probability).toBeGreaterThan(0.9);
  });

  test("a three-cushion point", () => {
    const scene = {
      table: "carom",
      balls: ballsAt([0.7, 0.55], [2.1, 0.7], [0.3, 0.3]),
      noise: { preset: "professional", lapseRate: 0 },
      goal: { threeCushion: true },
    };
    const [best] = quick(scene).shots;
    expect(best.description.match(/cushion/g).length).toBeGreaterThanOrEqual(3);
    expect(best.probability).toBeGreaterThan(0.5);
  });

  test("a function", async () => {
    const goal = ({ balls, firstContact }) => firstContact === "1" && balls[1].position[0] < 0.5;
    const { shots } = await plan({ ...open, goal }, { budget: 5000 });
    expect(played({ balls: open.balls }, shots[0]).balls[1].position[0]).toBeLessThan(0.5);
  });
});

describe("position", () => {
  const balls = ballsAt([1.9, 0.6], [2.3, 1.0], [0.4, 0.35]);
  const scene = { balls, noise: "olympiad", goal: { pot: "1" } };

  test("leaves a better shot at the next ball", () => {
    const nextChance = (planned) => {
      const [cue, , next] = played(scene, planned).balls.map(({ id, position: [x, y] }) => ({ id, x, y }));
      return quick({ ...scene, balls: [cue, next], goal: { pot: "2" } }, { budget: 5000 }).shots[0].probability;
    };
    const [plain] = quick(scene).shots;
    const [shaped] = quick(scene, { position: 2 }).shots;
    expect(plain.position).toBeUndefined();
    expect(shaped.probability * nextChance(shaped)).toBeGreaterThan(0.9);
    expect(nextChance(shaped)).toBeGreaterThan(nextChance(plain));
  });
});

describe("ball in hand", () => {
  const scene = {
    balls: ballsAt([2.4, 0.2], [1.7, 1.0], [2.34, 0.23]),
    noise: "amateur",
    goal: { pot: "1", firstContact: "1" },
  };
  const placed = ({ placement: [x, y] }) => ({ ...scene, balls: scene.balls.with(0, { id: "cue", x, y }) });

  test("turns a hidden ball into an easy one, from a legal spot", async () => {
    const [best] = quick(scene, { ballInHand: true }).shots;
    expect((await analyze({ ...placed(best), shot: best.shot }, { shots: 2000 })).probability).toBeGreaterThan(0.9);
    expect(quick(scene).shots[0].probability).toBeLessThan(0.5);
  });

  test("stays in snooker's D", () => {
    const snooker = { table: "snooker", balls: ballsAt([3, 0.3], [1.5, 1.3]), noise: "amateur", goal: { pot: "1" } };
    const { shots } = quick(snooker, { ballInHand: "D", budget: 3000 });
    expect(shots[0].probability).toBeGreaterThan(0.1);
    // The baulk line is 737 mm from the cushion, and the D's radius is 292 mm.
    for (const {
      placement: [x, y],
    } of shots) {
      expect(x).toBeLessThan(0.738);
      expect(Math.hypot(x - 0.737, y - 1.778 / 2)).toBeLessThan(0.294);
    }
  });

  test("stays behind the head string in the kitchen", () => {
    const { shots } = quick(scene, { ballInHand: "kitchen" });
    expect(shots).toHaveLength(3);
    for (const { placement } of shots) expect(placement[0]).toSatisfy((x) => x >= R && x <= 2.54 / 4);
  });
});

test("without noise, the shots are certain and the plan says why", () => {
  const { shots, message } = quick({ ...open, noise: undefined });
  expect(shots.map(({ probability }) => probability)).toEqual([1, 1, 1]);
  expect(message).toMatch(/no noise/);
});

test("no stroke is harder than maxSpeed", () => {
  const { shots } = quick(open, { maxSpeed: 1.2 });
  expect(Math.max(...shots.map(({ shot }) => shot.speed))).toSatisfy((speed) => speed > 0 && speed <= 1.2);
});

test("progress rises to its total, and an abort rejects", async () => {
  const seen = [];
  await planScene(
    parseScene(open),
    { budget: 5000, onProgress: (progress) => seen.push(progress.done / progress.total) },
    inThreadRunner(),
  );
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect(seen.at(-1)).toBe(1);

  const controller = new AbortController();
  const stopped = plan(open, { budget: 1e7, signal: controller.signal, onProgress: () => controller.abort() });
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
});

test.each([
  [{ budget: 10 }, /^budget is 10/],
  [{ budget: 1e9 }, /^budget is 1000000000/],
  [{ count: 0 }, /^count is 0/],
  [{ seed: -1 }, /^seed is -1/],
  [{ maxSpeed: 31 }, /^maxSpeed is 31/],
  [{ jumps: "no" }, /^jumps is "no"/],
  [{ ballInHand: "table" }, /^ballInHand is "table"/],
  [{ position: "7" }, /^position names ball "7"/],
  [{ position: "cue" }, /^position names ball "cue"/],
  [{ position: {} }, /^position is an object/],
])("the options %j are refused by name", async (options, message) => {
  await expect(plan(open, options)).rejects.toThrow(InputError);
  await expect(plan(open, options)).rejects.toThrow(message);
});

test("a scene with no cue ball, or nothing to plan for, is refused", () => {
  expect(() => quick({ balls: [{ id: "a", x: 1, y: 1 }] })).toThrow(/needs a cue ball/);
  expect(() => quick({ balls: ballsAt([1, 1]) })).toThrow(/^goal is missing/);
});
