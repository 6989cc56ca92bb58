import { describe, expect, test } from "vitest";
import { parseJson } from "../../src/formats/json.ts";
import { InputError } from "../../src/input/error.ts";
import { formatScene } from "../../src/scene/format.ts";
import { parseScene } from "../../src/scene/parse.ts";
import { SCENARIO_NAMES } from "../../src/scene/scenarios.ts";

const R = 0.028575;
const cue = { id: "cue", x: 1, y: 0.5 };
const good = { balls: [cue, { id: "1", x: 2, y: 0.9 }], shot: { speed: 2, angleDeg: 20 } };
const platform = { min: [1.4, 0.2, 0], max: [1.8, 0.6, 0.06] };

const withBall = (ball, more = {}) => ({ ...good, ...more, balls: [...good.balls, { id: "8", ...ball }] });
const withShot = (shot) => ({ ...good, shot: { ...good.shot, ...shot } });
const withBlocks = (...blocks) => ({ ...good, table: { blocks } });
const heightOf = (input) => parseScene(input).world.balls[2].position[2];

describe("defaults", () => {
  test("balls alone make a scene: a 9 ft table, at rest on the cloth, with no noise", () => {
    const { world, shot, noise, pocketNames } = parseScene({ balls: [cue] });
    expect([world.table.length, world.table.width, pocketNames.length]).toEqual([2.54, 1.27, 6]);
    expect(world.balls).toEqual([{ position: [1, 0.5, R], velocity: [0, 0, 0], spin: [0, 0, 0] }]);
    expect(shot).toBeUndefined();
    expect(Object.values(noise)).toEqual([0, 0, 0, 0, 0, 0]);
  });

  test("a numeric id is text, and presets ignore case", () => {
    const scene = parseScene({ balls: [{ ...cue, id: 7 }], table: "8FT", physics: "Ideal", noise: "OLYMPIAD" });
    expect(scene.ids).toEqual(["7"]);
    expect([scene.world.table.length, scene.world.physics.ballRestitution]).toEqual([2.3368, 1]);
    expect(scene.noise).toMatchObject({ speed: 0.11, speedPercent: 0, angleDeg: 0.125 });
  });

  test("a key overrides its preset, and a key set to undefined does not", () => {
    const { world, noise } = parseScene({
      ...good,
      physics: { preset: "ideal", gravity: undefined, rollingFriction: 0.02 },
      noise: { preset: "amateur", angleDeg: 0 },
    });
    expect(world.physics).toMatchObject({ gravity: 9.81, rollingFriction: 0.02, cushionRestitution: 1 });
    expect(noise).toMatchObject({ angleDeg: 0, speedPercent: 6 });
  });

  test("a carom table brings its balls, unless the scene names others", () => {
    expect(parseScene({ ...good, table: "carom" }).world.physics).toMatchObject({
      ballRadius: 0.03075,
      ballMass: 0.21,
    });
    const { world, pocketNames } = parseScene({ ...good, table: "carom", physics: { ballRadius: 0.03 } });
    expect([world.physics.ballRadius, world.physics.ballMass, pocketNames]).toEqual([0.03, 0.21, []]);
  });

  test("under measured physics, a snooker table brings its own rubber", () => {
    const rubber = (table, preset) => parseScene({ ...good, table, physics: preset }).world.physics.cushionRestitution;
    expect(rubber("snooker", "measured")).not.toBe(rubber("9ft", "measured"));
    expect(rubber("snooker", "reference")).toBe(0.82);
  });

  test("a ball rests on a platform, on top of a stack, and under a bridge", () => {
    const at = (...blocks) => heightOf(withBall({ x: 1.6, y: 0.4 }, { table: { blocks } }));
    expect(at(platform)).toBe(0.06 + R);
    expect(at({ min: [1.5, 0.3, 0.06], max: [1.7, 0.5, 0.1] }, platform)).toBe(0.1 + R);
    expect(at({ min: [1.4, 0.2, 0.1], max: [1.8, 0.6, 0.12] })).toBe(R);
  });

  test("shot.ball or cueBall chooses the ball to strike", () => {
    expect(parseScene(withShot({ ball: 1 })).world.cueBall).toBe(1);
    expect(parseScene({ ...good, cueBall: "1" }).world.cueBall).toBe(1);
  });

  test("shot.aim gives the angle", () => {
    const { shot } = parseScene({ ...good, shot: { speed: 1, aim: { point: [1.5, 1] } } });
    expect(shot.angleDeg).toBeCloseTo(45, 10);
  });

  test("a stick gives the ball less speed off centre", () => {
    const launch = (side) => parseScene({ ...good, shot: { stickSpeed: 2, angleDeg: 0, side } }).shot.speed;
    expect(launch(0)).toBeGreaterThan(2);
    expect(launch(0.4)).toBeLessThan(0.8 * launch(0));
  });
});

test.each([
  ["balls that overlap by 0.1 mm", withBall({ x: 1 + 2 * R - 1e-4, y: 0.5 })],
  ["a ball 0.1 mm into a cushion", withBall({ x: 0.5, y: R - 1e-4 })],
  ["a ball 0.1 mm into a block", withBall({ x: 1.4 - R + 1e-4, y: 0.4 }, { table: { blocks: [platform] } })],
  ["a ball above a cushion", withBall({ x: 0.6, y: -0.02, z: 0.1 })],
  ["a ball above a pocket", withBall({ x: -0.03, y: -0.03, z: 0.2 })],
  ["a ball above another", withBall({ ...cue, id: "8", z: 3 * R })],
  ["a ball in the jaws", withBall({ x: 0.02, y: 0.02 })],
  ["a block over a pocket", withBlocks({ min: [1.1, -0.2, 0], max: [1.4, 0.1, 0.05] })],
  ["a tip on the miscue limit", withShot({ side: 0.3, height: -0.4 })],
  ["the greatest speed and elevation", withShot({ speed: 30, elevationDeg: 90 })],
  ["$schema and version", { $schema: "./scene.schema.json", version: 2, ...good }],
  ["moving balls with no cue ball", { balls: [{ id: "a", x: 1, y: 1, velocity: [30, 0, 0] }] }],
])("accepts %s", (_, input) => {
  expect(() => parseScene(input)).not.toThrow();
});

const many = (count) =>
  Array.from({ length: count }, (_, k) => ({ id: k, x: 0.2 + (k % 20) * 0.1, y: 0.1 + 0.1 * (k >> 4) }));

test.each([
  [null, /^the scene is null, but must be an object/],
  [{}, /^balls is missing/],
  [{ ...good, version: 3 }, /^version must be 1 or 2/],
  [{ ...good, tabel: "9ft" }, /unknown key "tabel". Did you mean "table"\?/],
  [withShot({ heigth: 0.2 }), /^shot has an unknown key "heigth". Did you mean "height"\?/],
  [{ ...good, shot: { speed: 2, angle: 3 } }, /Did you mean "angleDeg"\?/],
  [withShot({ speed: "2" }), /^shot.speed is "2", but must be a number. Leave out the quotes/],
  [withShot({ speed: Number.NaN }), /^shot.speed is NaN/],
  [withShot({ speed: 31 }), /^shot.speed is 31, but must be at most 30/],
  [withShot({ speed: undefined }), /^shot.speed is missing/],
  [withShot({ stickSpeed: 1 }), /both speed and stickSpeed/],
  [withShot({ speed: undefined, stickSpeed: 29 }), /^shot.stickSpeed is 29.* The limit is 30/],
  [withShot({ side: 0.4, height: 0.4 }), /^shot is a miscue/],
  [withShot({ elevationDeg: 91 }), /^shot.elevationDeg must be from 0 .* to 90/],
  [withShot({ aim: { ball: "1" } }), /both angleDeg and aim/],
  [withShot({ ball: "cie" }), /^shot.ball is "cie", but no ball has that id. Did you mean "cue"\?/],
  [{ ...good, balls: [good.balls[1]] }, /^shot needs a cue ball/],
  [{ ...good, table: "nine" }, /^table is "nine", but must be "10ft", "9ft", /],
  [{ ...good, table: { length: 254 } }, /^table.length must be at most 100. Sizes are in metres/],
  [{ ...good, table: { width: 0.1 } }, /^table.width is 0.1 m, and the pockets' mouths alone/],
  [{ ...good, table: { pockets: { corner: { shelf: 0.2 } } } }, /^table.pockets.corner would let a ball leave/],
  [{ ...good, table: { pockets: { side: { facingDeg: 160 } } } }, /^table.pockets.side has facings that meet/],
  [{ ...good, physics: { ballRestitution: 1.5 } }, /^physics.ballRestitution is 1.5, but must be at most 1/],
  [{ ...good, physics: { gravity: 101 } }, /^physics.gravity is 101/],
  [{ ...good, physics: { rollingFriction: 0 } }, /^physics.rollingFriction .* never stop/],
  [{ ...good, physics: { bounceRestitution: 1 } }, /^physics.bounceRestitution .* never stop/],
  [{ ...good, noise: { angleDeg: -1 } }, /^noise.angleDeg is -1, but must be at least 0/],
  [{ ...good, goal: { pot: "9" } }, /^goal.pot.*"9"/],
  [{ ...good, goal: { pot: true } }, /^goal.pot must be a ball's id, a group/],
  [{ ...good, goal: { legal: { game: "golf" } } }, /^goal.legal.game is "golf"/],
  [{ ...good, goal: { legal: { game: "snooker" } } }, /^goal.legal: snooker is played with "red1"/],
  [{ state: {}, words: "" }, /^the scene is a game's record or a played turn. Pass its state/],
  [{ ...good, game: "9-ball", inHand: false }, /^the scene is a whole game's state. Pass sceneOf/],
  [{ balls: many(65) }, /^balls has 65 items, but must have at most 64/],
  [
    { balls: many(60).map((ball) => ({ ...ball, id: `b${ball.id}` })), rack: "9-ball" },
    /70 balls, but must have at most 64/,
  ],
  [withBall({ x: 0.3 }), /^balls\[2\].y \(ball "8"\) is missing/],
  [withBall({ id: "cue", x: 0.3, y: 0.3 }), /^balls\[2\] \(ball "cue"\) has the same id as balls\[0\]/],
  [withBall({ id: "\u001b[2J", x: 0.3, y: 0.3 }), /\(ball "\\u001b\[2J"\) has a control character/],
  [withBall({ x: 150, y: 55 }), /^balls\[2\].x \(ball "8"\) is 150, beyond the 2.54 m table.*did you mean 1.5\?/],
  [withBall({ x: 1500, y: 550 }), /did you mean 1.5\?/],
  [withBall({ x: 0.5, y: 2 }), /are they swapped\?/],
  [withBall({ x: -0.5, y: 0.2 }), /origin is the bottom-left corner/],
  [withBall({ x: 0.6, y: -0.06, z: 0.2 }), /^balls\[2\].y .* beyond/],
  [withBall({ x: 1 + 2 * R - 1.1e-4, y: 0.5 }), /\(ball "8"\) .* overlaps balls\[0\] \(ball "cue"\) by 0.11 mm/],
  [withBall({ x: 0.5, y: R - 1.1e-4 }), /\(ball "8"\) .* inside the bottom-left cushion/],
  [withBall({ x: 0.6, y: -0.02, z: 0.06 }), /inside the bottom-left cushion/],
  [withBall({ x: 2.54, y: 1.27 }), /inside the top-right pocket/],
  [withBall({ x: 0.5, y: 0.5, z: 0 }), /^balls\[2\].z \(ball "8"\) is 0, which sinks it below the cloth/],
  [withBall({ x: 1.6, y: 0.4, z: R }, { table: { blocks: [platform] } }), /\(ball "8"\) .* inside table.blocks\[0\]/],
  [withBall({ x: 0.5, y: 0.5, velocity: [25, 25, 0] }), /^balls\[2\].velocity \(ball "8"\) must be at most 30 m\/s/],
  [withBall({ x: 0.5, y: 0.5, velocity: [1, 0] }), /has 2 items, but must have 3/],
  [withBall({ x: 0.5, y: 0.5, spin: [0, 0, 1e9] }), /spin .* must be at most 10000 rad\/s/],
  [withBlocks(platform, { min: [1, 1, 0], max: [1.2, 1.2, 0] }), /^table.blocks\[1\] has no volume: its max z/],
  [withBlocks({ min: [100, 45, 0], max: [150, 85, 6] }), /^table.blocks\[0\] lies off .* metres/],
  [withBlocks(...Array(65).fill(platform)), /^table.blocks has 65 items/],
  ["platfroms", /no scenario named "platfroms". Did you mean "platforms"\?/],
])("refuses wrong scene %#, and says why", (input, message) => {
  expect(() => parseScene(input)).toThrow(InputError);
  expect(() => parseScene(input)).toThrow(message);
});

test("a flood of faults is cut short", () => {
  const balls = many(50).map(({ id }) => ({ id }));
  expect(() => parseScene({ balls })).toThrow(/^(.*\n){5}… and 95 more.$/);
});

test.each(SCENARIO_NAMES)("the scenario %s survives being printed and read again", (name) => {
  const scene = parseScene(name);
  expect(parseScene(scene.input)).toEqual(scene);
  expect(parseScene(parseJson(formatScene(scene.input)))).toEqual(scene);
});

test("parsing leaves the caller's object alone, and shares nothing with it", () => {
  const input = { rack: "9-ball", balls: [{ ...cue, velocity: [1, 0, 0] }] };
  const before = structuredClone(input);
  parseScene(input).world.balls[0].velocity[0] = 5;
  expect(input).toEqual(before);
});

test("a ball may rest on a low block that covers a pocket, but not in the pocket under a bridge", () => {
  const over = (bottom, top) => ({
    table: { blocks: [{ min: [1.17, -0.05, bottom], max: [1.37, 0.1, top] }] },
    balls: [{ id: "cue", x: 1.27, y: -0.02 }],
  });
  expect(parseScene(over(0, 0.02)).world.balls[0].position[2]).toBeCloseTo(0.02 + 0.028575, 12);
  expect(() => parseScene(over(0.1, 0.12))).toThrow(/inside the bottom-middle pocket/);
});
