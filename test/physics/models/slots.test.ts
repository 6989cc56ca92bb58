import { mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import {
  analyze,
  clothRoll,
  coulombRoll,
  defaultBounce,
  dragAndMagnus,
  InputError,
  simulate,
} from "../../../src/index.ts";
import { G, R } from "../support.ts";
import { eventOf, LEVEL, playAlone } from "./support.ts";

const JUMP = { shot: { speed: 2, angleDeg: 10, side: 0.2, elevationDeg: 35 } };
const stopDead = { step: ({ position }) => ({ position, velocity: [0, 0, 0], spin: [0, 0, 0], atRest: true }) };
const deadBounce = { bounce: ({ velocity: [vx, vy], spin }) => ({ velocity: [vx, vy, 0], spin }) };
const bounces = ({ events }) => events.filter(({ type }) => type === "bounce");

describe("the slots are independent", () => {
  const usual = () => playAlone({}, { ...JUMP, terrain: LEVEL });

  test("a roll model changes nothing until the ball stays down", () => {
    const result = playAlone({}, JUMP, { models: { roll: stopDead } });
    expect(bounces(result)).toEqual(bounces(usual()));
    expect(result.balls[0].position).toEqual(bounces(result).at(-1).balls[0].position);
  });

  test("a bounce model leaves the fall before it and the roll after it to the defaults", () => {
    const result = playAlone({ z: R + 0.2, velocity: [1, 0, 0] }, {}, { models: { bounce: deadBounce } });
    expect(bounces(result).map(({ time }) => time)).toEqual([expect.closeTo(Math.sqrt(0.4 / G), 9)]);
    expect(eventOf(result, "roll").balls[0].velocity[0]).toBeCloseTo(5 / 7, 3);
  });

  test("an aerodynamic model acts in flight alone", () => {
    const models = { aerodynamics: { acceleration: () => [0, 0, G / 2] } };
    const [landing] = bounces(playAlone({ z: R + 0.2 }, {}, { models }));
    expect(landing.time).toBeCloseTo(Math.sqrt(0.8 / G), 9);
    expect(landing.balls[0].velocity[2]).toBeCloseTo(0.5 * Math.sqrt(0.2 * G), 9);
    const shot = { speed: 1, angleDeg: 0 };
    expect(playAlone({}, { shot }, { models })).toEqual(playAlone({}, { shot, terrain: LEVEL }));
  });

  test("the exported models give the bits of the same models chosen by name", () => {
    const terrain = { tilt: { xDeg: 0.3 } };
    const models = { roll: clothRoll(), bounce: defaultBounce(), aerodynamics: dragAndMagnus() };
    const played = (scene, options) => playAlone({}, { ...JUMP, ...scene }, options);
    expect(played({ terrain }, { models })).toEqual(played({ terrain, physics: { aerodynamics: "drag-magnus" } }));
    expect(played({ physics: { rollingFriction: 0.1 } }, { models: { roll: coulombRoll() } })).toEqual(
      played({ physics: { rollingFriction: 0.1, rollModel: "coulomb" } }),
    );
  });
});

describe("what the engine keeps to itself", () => {
  test("it overwrites the height, and hands the model the terrain and its surface", () => {
    const seen = [];
    const roll = {
      step(state, surface) {
        seen.push([state.position[2], state.terrain.height(51, 50), state.dt, surface.rollingFriction]);
        return { ...state, position: [50, 50, 7], atRest: seen.length === 2 };
      },
    };
    const terrain = {
      grid: {
        spacing: [1, 1],
        heights: [
          [2, 2],
          [2, 2],
        ],
      },
      patches: [{ centre: [50, 50], radius: 1, rollingFriction: 0.3 }],
    };
    expect(playAlone({}, { terrain }, { models: { roll } }).balls[0].position).toEqual([50, 50, 2 + R]);
    expect(seen).toEqual([0, 1].map(() => [2 + R, 2, 0.001, 0.3]));
  });

  test("balls still collide under a model that stops them dead", () => {
    const coast = { step: (state) => (state.velocity[0] > 0.5 ? clothRoll().step(state) : stopDead.step(state)) };
    const balls = [
      { id: "cue", x: 1, y: 0.6 },
      { id: "1", x: 1.2, y: 0.6 },
    ];
    const result = simulate({ balls, shot: { speed: 1.2, angleDeg: 0 } }, { models: { roll: coast } });
    expect(result.balls[0].position[0]).toBeCloseTo(1.2 - 2 * R, 8);
    expect(result.balls[1].position[0]).toBeGreaterThan(1.3);
  });

  test("on level ground a model is called for moving balls alone, once for each substep reported", () => {
    const speeds = [];
    const cloth = clothRoll();
    const roll = {
      step: (state) => speeds.push(state.velocity[0]) && { ...cloth.step(state), atRest: speeds.length === 71 },
    };
    const balls = [
      { id: "1", x: 2, y: 1 },
      { id: "cue", x: 1, y: 0.6 },
    ];
    const { substeps } = simulate({ balls, shot: { speed: 1, angleDeg: 0 } }, { models: { roll } });
    expect([substeps, speeds.length]).toEqual([71, 71]);
    expect(Math.min(...speeds)).toBeGreaterThan(0.8);
  });

  test("a model may itself run a shot", () => {
    const inner = () => playAlone({}, { shot: { speed: 1, angleDeg: 0 } });
    const bounce = { bounce: (state, surface) => inner() && defaultBounce().bounce(state, surface) };
    expect(playAlone({}, JUMP, { models: { bounce } })).toEqual(playAlone({}, { ...JUMP, terrain: LEVEL }));
  });
});

describe("a model at fault", () => {
  const fail = () => {
    throw new Error("no grip");
  };
  const elastic = { bounce: ({ velocity, spin }) => ({ velocity: [0, 0, -velocity[2]], spin }) };

  test.each([
    [{ roll: { step: fail } }, /models\.roll.*threw: no grip/],
    [{ roll: { step: () => undefined } }, /models\.roll.*returned undefined/],
    [{ roll: { step: async (state) => state } }, /models\.roll.*synchronous/],
    [{ roll: { step: (state) => state } }, /models\.roll.*atRest undefined/],
    [{ roll: { step: (state) => ({ ...state, velocity: [Number.NaN, 0, 0] }) } }, /models\.roll.*velocity \[NaN/],
    [{ roll: { step: (state) => ({ ...state, position: [1, 2] }) } }, /models\.roll.*position \[1, 2\]/],
    [{ roll: { step: (state) => ({ ...state, position: [0, 0, 0], atRest: true }) } }, /models\.roll.*too far/],
    [{ roll: { step: (state) => ({ ...state, velocity: [0, 0, 0], atRest: false }) } }, /models\.roll never lets/],
    [{ bounce: { bounce: fail } }, /models\.bounce.*no grip/],
    [{ bounce: { bounce: ({ velocity }) => ({ velocity }) } }, /models\.bounce.*spin undefined/],
    [{ bounce: elastic, roll: clothRoll() }, /models\.bounce never lets/],
    [{ aerodynamics: { acceleration: () => 3 } }, /models\.aerodynamics.*acceleration 3/],
    [
      { aerodynamics: { acceleration: ({ velocity }) => [-velocity[0], -velocity[1], G - velocity[2]] } },
      /models\.aerodynamics never/,
    ],
    [{ terrain: { height: () => Number.NaN } }, /models\.terrain.*height NaN/],
    [{ terrain: { height: () => 0, normal: () => [0, 0, -1] } }, /models\.terrain.*upward/],
    [{ terrain: { height: () => 0, surface: () => ({ rollingFriction: -1 }) } }, /models\.terrain.*rollingFriction/],
  ])("is named with its ball and the time, and the engine goes on working (%#)", (models, message) => {
    const before = playAlone({}, JUMP);
    const attempt = () => playAlone({}, JUMP, { models });
    expect(attempt).toThrow(new RegExp(`(?=.*${message.source})(?=.*ball "cue")(?=.*t = [\\d.]+ s)`));
    expect(playAlone({}, JUMP)).toEqual(before);
  });

  test("does not leave the table that its stroke misjudged to the next shot", () => {
    const kick = { balls: [{ id: "cue", x: 0.3, y: 0.3 }], shot: { speed: 3, angleDeg: 10 } };
    const before = simulate(kick);
    const shot = { ...kick.shot, unknowns: { misjudgement: 1, unseenGap: 0, draw: 0.3 } };
    expect(() => simulate({ ...kick, shot }, { models: { roll: { step: fail } } })).toThrow(/no grip/);
    expect(simulate(kick)).toEqual(before);
  });

  test.each([
    [{ rol: stopDead }, /models\.rol is not a slot/],
    [{ roll: stopDead.step }, /models\.roll must be an object with a step\(\) method/],
  ])("is refused before it is called if its shape is wrong (%#)", (models, message) => {
    expect(() => playAlone({}, JUMP, { models })).toThrow(message);
  });
});

describe("models from a module, in the workers", () => {
  const folder = mkdtempSync(join(tmpdir(), "baize-models-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const moduleWith = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const scene = {
    balls: [{ id: "cue", x: 1, y: 0.6 }],
    shot: { speed: 0.5, angleDeg: 0 },
    noise: { speedPercent: 5 },
    goal: { cueBallIn: { centre: [1, 0.6], radius: 0.01 } },
  };
  const STOP = "{ step: ({ position }) => ({ position, velocity: [0, 0, 0], spin: [0, 0, 0], atRest: true }) }";
  const successes = async (models) => (await analyze(scene, { shots: 300, threads: 2, models })).successes;

  test.each([
    ["named.mjs", `export const roll = ${STOP};`],
    ["default.mjs", `export default { roll: ${STOP} };`],
    ["common.cjs", `module.exports = { roll: ${STOP} };`],
    ["typed.ts", `export const roll: object = ${STOP};`],
  ])("%s is used for every shot, and not by the next call", async (name, text) => {
    expect(await successes(moduleWith(name, text))).toBe(300);
    expect(await successes(undefined)).toBe(0);
  });

  test("an error in a worker arrives whole, and mending the file is enough", async () => {
    const path = moduleWith("edited.mjs", 'export const roll = { step() { throw new Error("no grip"); } };');
    const error = await successes(path).catch((caught) => caught);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/models\.roll, for ball "cue" at t = 0 s, threw: no grip/);
    moduleWith("edited.mjs", `export const roll = ${STOP};`);
    utimesSync(path, 1e9, 1e9);
    expect(await successes(path)).toBe(300);
  });

  test.each([
    ["empty.mjs", "export const other = 1;", /empty\.mjs exports no model/],
    ["broken.mjs", "export const roll = {", /broken\.mjs: the models could not be loaded/],
  ])("%s is refused by name", async (name, text, message) => {
    await expect(successes(moduleWith(name, text))).rejects.toThrow(message);
  });
});
