import { expect, test } from "vitest";
import { advise, coach, coachWords, newGame, plan, simulate } from "../../src/index.ts";

const R = 0.028575;
const DIAMOND = 2.54 / 8;
/** The diamonds stand 3 11/16 in behind the cushions' noses. */
const BEHIND = 3.6875 * 0.0254;
const heading = (dx, dy) => (Math.atan2(dy, dx) * 180) / Math.PI;
const ideal = (balls, shot, table) => ({
  table,
  physics: "ideal",
  shot,
  balls: balls.map(([x, y], i) => ({ id: i ? String(i) : "cue", x, y })),
});

test.each([
  // Moving along +x, a ball whose centre is one radius to the left is met on its right edge, and goes 30° left.
  [R, 30, "half full on its right side, a cut of 30° to the left"],
  [-R, -30, "half full on its left side, a cut of 30° to the right"],
  [R / 2, 14.4775, "three quarters full on its right side, a cut of 14° to the left"],
  [-1.5 * R, -48.5904, "a quarter full on its left side, a cut of 49° to the right"],
  [0, 0, "full"],
])("a ball %d m off the line is a cut of %d°", (offset, cutDeg, words) => {
  const { hit, words: said } = coach(
    ideal(
      [
        [0.5, DIAMOND],
        [1.2, DIAMOND + offset],
      ],
      { speed: 1, angleDeg: 0 },
    ),
  );
  expect(hit.cutDeg).toBeCloseTo(cutDeg, 3);
  expect(hit.fullness).toBeCloseTo(1 - Math.abs(offset) / (2 * R), 6);
  expect(hit.ghostBall[0]).toBeCloseTo(1.2 - Math.sqrt(4 * R * R - offset * offset), 6);
  expect(said.slice(0, 2)).toEqual([
    `Hit the 1 ${words}.`,
    "The cue points through diamond 1 of the right rail, counted from the bottom.",
  ]);
});

test("a bank names the diamond that the ball is sent through", () => {
  // The line from the ball to diamond 3 of the top rail, mirrored where the ball's centre turns, ends at the side pocket.
  const [targetX, targetY, turnY] = [3 * DIAMOND, 1.27 + BEHIND, 1.27 - R];
  const slope = (1.27 - targetX) / (2 * turnY - targetY);
  const onLine = (y) => [targetX + slope * (y - targetY), y];
  const { hit, words } = coach(
    ideal([onLine(0.8), onLine(1.1)], { speed: 6, angleDeg: heading(slope, 1), height: -0.2 }),
  );
  expect(hit.bank.diamond).toBeCloseTo(3, 3);
  expect(words).toContain(
    "Bank the 1 off one cushion: send it towards diamond 3 of the top rail, counted from the left.",
  );
  expect(words).toContain("That puts the 1 in the bottom-middle pocket.");
});

test("a bank that crosses the table twice says so", () => {
  // Unfolded at both long cushions, the straight line from the ball ends in the mouth of the top side pocket.
  const slope = 0.5 / (1.27 + 2 * (1.27 - 2 * R) - 1.1);
  const onLine = (y) => [0.77 + slope * (y - 1.1), y];
  const { words } = coach(ideal([onLine(0.9), onLine(1.1)], { speed: 6, angleDeg: heading(slope, 1), height: -0.2 }));
  expect(words[2]).toMatch(/^Bank the 1 off 2 cushions: send it towards diamond 2.6 of the top rail/);
  expect(words).toContain("That puts the 1 in the top-middle pocket.");
});

test("a rebound beside the pocket counts if the ball leaves again, and a brush along the rail does not", () => {
  /** By a cut, which takes the cue ball out of the way. */
  const sent = (from, direction, angleDeg) => {
    const along = [Math.cos((angleDeg * Math.PI) / 180), Math.sin((angleDeg * Math.PI) / 180)];
    const cue = from.map((at, i) => at - (2 * R * direction[i]) / Math.hypot(...direction) - 0.2 * along[i]);
    return coach(ideal([cue, from], { speed: 6, angleDeg }));
  };
  // It meets the top cushion 11 cm short of the side pocket, crosses the table and comes back into that pocket.
  const there = sent([1.15, 1.05], [0.037, 1], 115);
  expect([there.pots[0].pocket, there.hit.bank.cushions]).toEqual(["top-middle", 2]);
  const brushed = sent([1.8, 1.27 - R - 0.004], [1, 0.01], 20);
  expect([brushed.pots[0].pocket, brushed.hit.bank]).toEqual(["top-right", undefined]);
});

test.each([
  [0.035, 0.4, "1¼ tips at 12 o'clock (follow)"],
  [-0.4, -0.035, "1¼ tips at 9 o'clock (left english)"],
  [0.02, -0.08, "¼ tip at 5:30 (draw with right english)"],
  [0.03, 0.02, "centre ball"],
])("the spin named for a side of %d and a height of %d is that of the clock", (side, height, words) => {
  expect(coach(ideal([[1, 1]], { speed: 0.3, angleDeg: 0, side, height })).words[1]).toBe(`Use ${words}.`);
});

test("a kick is aimed through a diamond, and a snooker table has none", () => {
  const [dx, dy] = [2 * DIAMOND - 0.3, -BEHIND - 0.6];
  const mirrored = [0.3 + (dx / dy) * 2 * (R - 0.6), 0.6];
  const { words } = coach(ideal([[0.3, 0.6], mirrored], { speed: 12, angleDeg: heading(dx, dy) }));
  expect(words[0]).toBe("Aim through diamond 2 of the bottom rail, counted from the left.");
  expect(words[1]).toMatch(/^After one cushion, the cue ball meets the 1 /);
  const snooker = coach(ideal([[1, 0.778]], { speed: 1, angleDeg: 45 }, "snooker"));
  expect(coachWords(snooker, "metric")[0]).toBe("Aim at the green-side cushion, 200 cm from the baulk cushion.");
});

test("the pace and the stop are those of a rolling ball, in the reader's units", () => {
  // At 0.4 radii high the ball rolls at once, and goes v²/2μg: here five diamonds.
  const speed = Math.sqrt(2 * 0.01 * 9.81 * 5 * DIAMOND);
  const coaching = coach(ideal([[DIAMOND, DIAMOND]], { speed, angleDeg: 0, height: 0.4 }));
  expect(coaching.words.slice(1)).toEqual([
    "Use 1¼ tips at 12 o'clock (follow).",
    // Struck in the centre it rolls off at 5/7 of the speed, and goes some 25/49 as far.
    "Play it softly: 0.56 m/s, which would send a lone ball ¼ table length.",
    "The cue ball should stop 2 diamonds from the right cushion and 1 diamond from the bottom.",
  ]);
  expect(coachWords(coaching, "imperial").join(" ")).toMatch(
    /1.2 mph.* 25 in from the right cushion and 12.5 in from the bottom/,
  );
  expect(() => coachWords(coaching, "furlongs")).toThrow('units is "furlongs"');
  expect(coach(ideal([[1, 1]], { speed, angleDeg: 0, side: -0.2, height: -0.2 })).words[1]).toBe(
    "Use ¾ tip at 7:30 (draw with left english).",
  );
});

test("a stop is given no finer than a player can play it", () => {
  const coaching = { ...coach(ideal([[1, 1]], { speed: 0.3, angleDeg: 0 })), cueBallStops: [2.54 - 0.033, 0.4811] };
  expect(["si", "metric", "imperial"].map((units) => coachWords(coaching, units).at(-1))).toEqual(
    ["1½ diamonds", "48 cm", "19 in"].map(
      (gap) => `The cue ball should stop close to the right cushion and ${gap} from the bottom.`,
    ),
  );
});

test("a ball that leaves the table is no pot", () => {
  const scene = ideal(
    [
      [0.5, 0.5],
      [2.4, 0.6],
    ],
    { speed: 0.3, angleDeg: 0 },
  );
  Object.assign(scene.balls[1], { z: 0.2, velocity: [5, 0, 0] });
  expect(coach(scene).pots).toEqual([]);
});

test("a plan with the ball in hand is coached from where the ball is put", async () => {
  const scene = {
    ...ideal([
      [0.2, 0.2],
      [2, 1],
    ]),
    goal: { pot: "1" },
  };
  const [{ placement, shot, coaching }] = (
    await plan(scene, { budget: 1000, ballInHand: true, maxSpeed: "5mph", threads: 1 })
  ).shots;
  expect(shot.speed).toBeLessThanOrEqual(2.2352);
  expect(coaching).toEqual(coach(ideal([placement, [2, 1]], shot)));
  expect(coaching.pots[0].ball).toBe("1");
});

test("advice in a game is coached as the same stroke is in a scene", async () => {
  const balls = [
    { id: "cue", x: "2d", y: "1d" },
    { id: "9", x: "6d", y: "3d" },
  ];
  const state = newGame({ game: "9-ball", balls });
  const [{ action, coaching }] = (await advise(state, { budget: 1000, threads: 1 })).actions;
  expect(coaching.hit.ball).toBe("9");
  expect(coaching.words).toEqual(coach({ physics: "measured", balls, shot: action.shot }).words);
});

test("a stroke that pots nothing says where the object ball stops, unless it scatters a rack", () => {
  const balls = [
    { id: "cue", x: 0.5, y: DIAMOND },
    { id: "1", x: 1, y: DIAMOND },
  ];
  const safety = { balls, shot: { speed: 0.8, angleDeg: 0 } };
  const { hit, words } = coach(safety);
  expect(hit.stops).toEqual(simulate(safety).balls[1].position.slice(0, 2));
  expect(words.at(-2)).toMatch(/^The 1 should stop .* cushion and 1 diamond from the bottom\.$/);
  const pot = { balls, shot: { speed: 3, aim: { ball: "1", pocket: "bottom-right" } } };
  const rack = { rack: "9-ball", shot: { speed: 2, angleDeg: 0 } };
  expect([pot, rack].map((scene) => coach(scene).hit.stops)).toEqual([undefined, undefined]);
});
