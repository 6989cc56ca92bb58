import { describe, expect, test } from "vitest";
import { expectNear, FIELD, first, heading, play, polar, R, size, stateAfter } from "../support.ts";

const HERTZ = { clusterModel: "hertz" };
const ELASTIC = { preset: "ideal", ...HERTZ };

/** Every ball's velocity just after the first, which touches the second, hits at `speed` along x. */
function afterBlow(physics, places, speed = 2) {
  const balls = places.map(([x, y], i) => ({ x: 50 + x, y: 50 + y, velocity: [i === 0 ? speed : 0, 0, 0] }));
  const recording = play({ table: FIELD, physics, balls });
  return balls.map((_, ball) => stateAfter(recording, 0, ball)?.velocity ?? [0, 0, 0]);
}

const chain = (count, gap = 0) => [[-2 * R, 0], ...Array.from({ length: count - 1 }, (_, i) => [i * (2 * R + gap), 0])];

/** Three elastic balls in a row, by brute force, in units that make the stiffness and the first speed 1. */
function integrateChainOfThree() {
  const [places, speeds, step] = [[0, 0, 0], [1, 0, 0], 1e-4];
  for (let time = 0; time < 10; time += step) {
    for (const i of [0, 1, 2]) places[i] += speeds[i] * step;
    const [left, right] = [0, 1].map((i) => Math.max(0, places[i] - places[i + 1]) ** 1.5 * step);
    speeds[0] -= left;
    speeds[1] += left - right;
    speeds[2] += right;
  }
  return speeds;
}

test.each([0.1, 2, 20])("a blow of %f m/s on two frozen balls bounces back a little", (speed) => {
  const shares = afterBlow(ELASTIC, chain(3), speed).map(([vx]) => vx / speed);
  expectNear(shares, integrateChainOfThree(), 0.005);
});

test("a dead-centre blow on two balls at once sends the striker back at a fifth of its speed", () => {
  const [cue, left, right] = afterBlow(ELASTIC, [[0, 0], polar(2 * R, 30), polar(2 * R, -30)], 1);
  expectNear(cue, [-0.2, 0, 0], 0.003);
  expectNear(left, polar(0.4 * Math.sqrt(3), 30), 0.003);
  expectNear(right, polar(0.4 * Math.sqrt(3), -30), 0.003);
});

test("with restitution e, two contacts that are alike part at e of their closing speed", () => {
  const physics = { ...ELASTIC, ballRestitution: 0.8 };
  const [cue, left] = afterBlow(physics, [[0, 0], polar(2 * R, 30), polar(2 * R, -30)], 1);
  const closing = Math.sqrt(3) / 2;
  expect((size(left) - cue[0] * closing) / closing).toBeCloseTo(0.8, 2);
});

// Jim Belk, "Perfectly centered break of a perfectly aligned pool ball rack", Wolfram Community: elastic Hertz balls.
test("a perfect rack opens as in Belk's solution", () => {
  const rack = [0, 1, 2, 3, 4].flatMap((row) =>
    Array.from({ length: row + 1 }, (_, column) => [row * Math.sqrt(3) * R, (2 * column - row) * R]),
  );
  const velocities = afterBlow(ELASTIC, [[-2 * R, 0], ...rack], 10);
  const published = { 0: 1.79, 1: 1.2, 2: 1.57, 4: 1.42, 5: 0.12, 7: 1.31, 8: 0.25, 11: 5.6, 12: 2.57, 13: 2.63 };
  for (const [ball, speed] of Object.entries(published)) {
    expect(Math.abs(size(velocities[ball]) - speed), `ball ${ball}`).toBeLessThan(0.1);
  }
  expect(heading(velocities[15])).toBeCloseTo(30, 1);
});

describe("a gap", () => {
  test("that the squeeze closes passes the blow on at once", () => {
    expect(afterBlow(ELASTIC, chain(3, 2e-5))[2][0]).toBeGreaterThan(1.9);
  });

  test("that it does not close leaves a lone collision", () => {
    expectNear(afterBlow(HERTZ, chain(3, 8e-4)).flat(), [0.05, 0, 0, 1.95, 0, 0, 0, 0, 0], 1e-12);
  });

  test("matters less between softer balls", () => {
    const recoil = (ballModulus) => -afterBlow({ ...ELASTIC, ballModulus }, chain(3, 1e-4))[0][0];
    expect(recoil(5e8)).toBeGreaterThan(2 * recoil(5e9));
  });
});

test("a blow on a cluster of over a hundred contacts keeps its symmetry and its energy", () => {
  const rack = Array.from({ length: 10 }, (_, row) =>
    Array.from({ length: row + 1 }, (_, column) => [row * Math.sqrt(3) * R, (2 * column - row) * R]),
  ).flat();
  const velocities = afterBlow(ELASTIC, [[-2 * R, 0], ...rack], 10);
  const [left, right] = [velocities.at(-10), velocities.at(-1)];
  expect(size(left)).toBeGreaterThan(2);
  expectNear(left, [right[0], -right[1], 0], 1e-6);
  expect(velocities.reduce((sum, velocity) => sum + size(velocity) ** 2, 0) / 100).toBeCloseTo(1, 2);
});

test("in the air, a wave with friction is the same however the cluster is tipped", () => {
  function afterBlowAt(degrees) {
    const [cos, sin] = polar(1, degrees);
    const tip = ([x, y, z]) => [x * cos - z * sin, y, x * sin + z * cos];
    const balls = [[-2 * R, 0], [0, 0], polar(2 * R, 35), polar(2 * R + 1e-5, -30)].map(([along, y], i) => {
      const [x, , z] = tip([along, y, 0]);
      const motion = i === 0 && { velocity: tip([3, 0.5, 0.2]), spin: tip([20, 90, -40]) };
      return { x: 50 + x, y: 50 + y, z: 1 + z, ...motion };
    });
    const recording = play({ table: FIELD, physics: HERTZ, balls });
    const back = ([x, y, z]) => [x * cos + z * sin, y, z * cos - x * sin];
    const states = balls.map((_, ball) => stateAfter(recording, 0, ball));
    return states.flatMap(({ velocity, spin }) => [...back(velocity), ...back(spin).map((rate) => R * rate)]);
  }
  for (const degrees of [40, 90]) expectNear(afterBlowAt(degrees), afterBlowAt(0), 1e-6);
});

test("a frozen pair throws its second ball toward the side that the first is driven to", () => {
  const [, , second] = afterBlow(HERTZ, [[-2 * R, 0], [0, 0], polar(2 * R, 30)], 1);
  expect(30 - heading(second)).toBeGreaterThan(2);
  expect(30 - heading(second)).toBeLessThan(7);
});

test("the first ball hit is the one that was touched, not one that the squeeze reached", () => {
  const places = [[0, 0], polar(2 * R + 1e-6, -30), polar(2 * R, 30)];
  const balls = places.map(([x, y], i) => ({ x: 50 + x, y: 50 + y, velocity: [i === 0 ? 2 : 0, 0, 0] }));
  const recording = play({ table: FIELD, physics: HERTZ, balls });
  expect([recording.outcome.firstContact[0], recording.outcome.secondContact[0]]).toEqual([2, 1]);
  expect(first(recording, "ball", 1).time).toBeLessThan(1e-9);
});
