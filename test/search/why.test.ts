import { describe, expect, test } from "vitest";
import { describeAdvice } from "../../src/apps/cli/reports/advice.ts";
import { ACTION_SIZE } from "../../src/games/flat/layout.ts";
import { newGame, playTurn } from "../../src/games/play.ts";
import { readAction } from "../../src/games/state/action.ts";
import { readState } from "../../src/games/state/read.ts";
import { Engine } from "../../src/kernel/engine.ts";
import { resolveNoise } from "../../src/scene/noise.ts";
import { adviseNow } from "../../src/search/advise.ts";
import { gameProblemOf } from "../../src/search/decide.ts";
import { brokenOut } from "../../src/search/describe-advice.ts";
import { chargeEffort } from "../../src/search/effort.ts";
import { FOULED } from "../../src/search/objectives/rollouts.ts";
import { whyOf } from "../../src/search/why/why.ts";
import { whyWords } from "../../src/search/why/words.ts";

const position = (game, places, rest = {}) =>
  newGame({ game, balls: Object.entries(places).map(([id, [x, y]]) => ({ id, x, y })), ...rest });

function problemAt(state) {
  const noise = resolveNoise({ angleDeg: 0.15, speedPercent: 5, side: 0.03, height: 0.03 });
  const setting = { setup: state, noise: [noise, noise], budget: 1000, evaluator: "hand-written" };
  return gameProblemOf(setting, readState(state).row, { maxSpeed: 10, jumps: false });
}

/** The reasons for a given stroke, so that no search decides what is tested. */
const reasonsFor = (state, shot) =>
  whyOf(problemAt(state), { intent: {}, action: readAction(readState(state), { shot }) });

/** A stop shot into the top-middle pocket, which leaves the cue ball near (1.27, 0.95) on a 9 ft table. */
const stop = (ball) => ({ speed: 2, height: -0.15, aim: { ball, pocket: "top-middle" } });
const [CUE, FIRST] = [
  [1.27, 0.75],
  [1.27, 1],
];

describe("why a pot is played", () => {
  test("9-ball names the lowest ball, though another is easier, and has no order to choose", () => {
    const why = reasonsFor(position("9-ball", { cue: CUE, 1: FIRST, 2: [2.1, 0.35], 9: [0.15, 1.15] }), stop("1"));
    expect(why.next).toEqual({ ball: "2", pocket: "bottom-right" });
    expect(why.run).toBeUndefined();
    expect(why.words[0]).toBe("Play for the 2 next, in the bottom-right pocket.");
    expect(why.words[1]).toMatch(
      /^The zone to stop in is [\d.]+ m to [\d.]+ m from the ball, for a cut of up to \d+° /,
    );
  });

  test("the zone is on the table, holds the stop, and ends where a ball comes in the way", () => {
    const places = { cue: CUE, 1: FIRST, 2: [2.1, 0.35], 9: [0.15, 1.15] };
    const [open, shut] = [places, { ...places, 9: [1.75, 0.72] }].map(
      (balls) => reasonsFor(position("9-ball", balls), stop("1")).zone,
    );
    for (const { range, outline } of [open, shut]) {
      expect(range[0]).toBeLessThan(0.95);
      expect(range[1]).toBeGreaterThan(0.95);
      for (const [x, y] of outline) expect(Math.min(x, y, 2.54 - x, 1.27 - y)).toBeGreaterThan(0.028);
    }
    // From the ghost ball, the 9 lies 9° off the pot's line, and hides 7° to each side of that.
    expect(open.cutDeg[1]).toBeGreaterThan(9);
    expect(shut.cutDeg[1]).toBeLessThan(3);
  });

  test("8-ball's run has the player's own balls, a ball in another's way first, and the 8 last", () => {
    const places = { cue: CUE, 1: FIRST, 2: [1.9, 0.04], 3: [2.4, 0.06], 4: [0.3, 1.1], 8: [0.3, 0.3], 12: [0.8, 0.3] };
    const { run, left, words } = reasonsFor(position("8-ball", places, { groups: ["solids", "stripes"] }), stop("1"));
    const order = run.map(({ ball }) => ball);
    expect([order.toSorted(), order.at(-1), left]).toEqual([["2", "3", "4", "8"], "8", []]);
    expect(order.indexOf("3")).toBeLessThan(order.indexOf("2"));
    expect(words[2]).toMatch(/^Then take .* and the 8 in the bottom-left pocket\.$/);
  });

  test("a run stops short of the 8 at a ball that has no pocket, and names it", () => {
    const ring = Object.fromEntries(
      [0, 1, 2, 3, 4].map((k) => [9 + k, [2 + 0.06 * Math.cos(1.2566 * k), 0.6 + 0.06 * Math.sin(1.2566 * k)]]),
    );
    const places = { cue: CUE, 1: FIRST, 2: [2, 0.6], 4: [0.3, 1.1], 8: [0.3, 0.3], ...ring };
    const { run, left, words } = reasonsFor(position("8-ball", places, { groups: ["solids", "stripes"] }), stop("1"));
    expect([run, left]).toEqual([[{ ball: "4", pocket: "top-left" }], ["2"]]);
    expect(words.at(-1)).toBe("There is no clear pocket yet for the 2.");
  });

  test("an open table has a next ball, but no run, which would mix the groups", () => {
    const places = { cue: [0.5, 0.45], red1: [1.2, 0.2], red2: [1.6, 0.8], yellow1: [0.2, 0.2], black: [1.5, 0.45] };
    const why = reasonsFor(position("blackball", places, { freeShot: true }), { speed: 0.9, angleDeg: 0 });
    expect([why.next === undefined, why.run, why.left]).toEqual([false, undefined, undefined]);
  });

  test.each([
    [[0.1, 0.1], [-0.2, 12], "si", "0.1 m from the ball, for a cut of up to 12° to the left"],
    [[0.2, 0.4], [-50, -50], "si", "0.2 m to 0.4 m from the ball, for a cut of 50° to the right"],
    [[0.2, 0.4], [-59, -21], "si", "0.2 m to 0.4 m from the ball, for a cut of 21° to 59° to the right"],
    [[0.2, 0.4], [-44, 44], "si", "0.2 m to 0.4 m from the ball, for a cut of up to 44° either way"],
    [[0.2, 0.2], [-12, 22], "si", "0.2 m from the ball, for a cut of up to 22° to the left or 12° to the right"],
    [[0.04, 0.36], [-0.2, 0.2], "imperial", "1.5 in to 14 in from the ball, for a straight pot"],
  ])("a zone of %o m and %o° is told in %s as %s", (range, cutDeg, units, words) => {
    const reasons = { next: { ball: "2", pocket: "top-left" }, zone: { range, cutDeg } };
    expect(whyWords(reasons, { game: "9-ball" }, units)[1]).toBe(`The zone to stop in is ${words}.`);
  });

  test("straight pool keeps the ball beside the rack for last", () => {
    const places = { cue: CUE, 1: FIRST, 2: [1.98, 0.88], 3: [0.3, 1.1], 4: [0.3, 0.3] };
    const { run, breakBall, words } = reasonsFor(position("straight-pool", places), stop("1"));
    expect([run.length, run.at(-1).ball, breakBall]).toEqual([3, "2", "2"]);
    expect(words.at(-1)).toBe("Keep the 2 as the break ball.");
    expect(reasonsFor(position("straight-pool", places, { scores: [96, 0] }), stop("1")).breakBall).toBeUndefined();
  });

  test("the zone for a break ball has only the cuts that send the cue ball to the rack", () => {
    // The rack lies to the right of the 2's line to the top-right pocket, so the cut must be to the left.
    const places = { cue: CUE, 1: FIRST, 2: [1.98, 0.88] };
    const [breaking, winning] = [0, 98].map((score) =>
      reasonsFor(position("straight-pool", places, { scores: [score, 0] }), stop("1")),
    );
    expect([breaking.next, breaking.words.at(-1)]).toEqual([
      { ball: "2", pocket: "top-right" },
      "It is the break ball.",
    ]);
    expect(breaking.zone.cutDeg[0]).toBeGreaterThanOrEqual(20);
    expect(winning.zone.cutDeg[0]).toBeLessThan(0);
  });

  test("of balls that look alike, the next is told by its place", () => {
    const places = { cue: [1.7845, 1.3], blue: [1.7845, 1.55], red1: [3.3, 1.68], red2: [0.5, 0.89] };
    const { nextAt, words } = reasonsFor(position("snooker", places, { onColour: true }), stop("blue"));
    expect(nextAt).toEqual([3.3, 1.68]);
    expect(words[0]).toBe(
      "Play for a red next, in the green-side corner pocket: the one 0.27 m from the black cushion and 0.1 m from the green-side cushion.",
    );
  });

  test("snooker goes from a red to a colour, in its own words", () => {
    const places = { cue: [1.7845, 1.3], red1: [1.7845, 1.55], red2: [1, 0.3], black: [3.3, 1.72] };
    const { words } = reasonsFor(position("snooker", places), stop("red1"));
    expect(words[0]).toBe("Play for the black next, in the green-side corner pocket.");
  });

  test("a winning pot and a foul have no reasons", () => {
    expect(reasonsFor(position("9-ball", { cue: CUE, 9: FIRST }), stop("9"))).toBeUndefined();
    expect(reasonsFor(position("9-ball", { cue: CUE, 1: [2, 1], 2: FIRST, 9: [2, 0.2] }), stop("2"))).toBeUndefined();
  });
});

test("a safety says what it leaves", () => {
  // The cue ball stays by the 1, and a wall of balls stands before the only stripe.
  const wall = Object.fromEntries([2, 3, 4, 5, 6, 7, 8].map((id, k) => [id, [0.9, 0.03 + 0.06 * k]]));
  const places = { cue: [0.5, 0.3], 1: [0.5, 0.15], 12: [2, 0.2], ...wall };
  const state = position("8-ball", places, { groups: ["solids", "stripes"] });
  const { leaves, words } = reasonsFor(state, { speed: 0.6, angleDeg: -88 });
  expect([leaves, words]).toEqual(["hidden", ["Struck exactly, it hooks the opponent behind the 4."]]);
});

describe("a break-out", () => {
  /** The balls 9 to 13, with the 2 inside them. */
  const ringAt = (x, y) => ({
    2: [x, y],
    ...Object.fromEntries(
      [0, 1, 2, 3, 4].map((k) => [9 + k, [x + 0.06 * Math.cos(1.2566 * k), y + 0.06 * Math.sin(1.2566 * k)]]),
    ),
  });
  function freedBy(state, shot) {
    const problem = problemAt(state);
    const stroke = { side: 0, height: 0, elevationDeg: 0, ...shot };
    const recording = new Engine(problem.world).record(stroke, { layout: problem.layout });
    const action = readAction(readState(state), { shot });
    return brokenOut(problem, { action, recording }).map((ball) => problem.ids[ball]);
  }

  test("gives a pocket to a ball that had none, and is not for the opponent's", () => {
    const places = { cue: [1.7, 0.6], 8: [0.3, 0.3], ...ringAt(2, 0.6) };
    const freed = (groups, speed) => freedBy(position("8-ball", places, { groups }), { speed, angleDeg: 15 });
    expect(freed(["solids", "stripes"], 3)).toEqual(["2"]);
    expect(freed(["solids", "stripes"], 0.4)).toEqual([]);
    expect(freed(["stripes", "solids"], 3)).not.toContain("2");
  });

  test("on an open table is not for the group that its pot gives to the opponent", () => {
    // The cue ball draws back from the pot into the ring.
    const freed = (potted) =>
      freedBy(position("8-ball", { cue: CUE, [potted]: FIRST, 8: [0.3, 0.3], ...ringAt(1.27, 0.5) }), {
        speed: 6,
        angleDeg: 90,
        height: -0.45,
      });
    expect(freed(1)).toEqual(["2"]);
    expect(freed(15)).not.toContain("2");
  });
});

test("a choice is listed with no risks, since it is no stroke", () => {
  const { state } = playTurn(newGame({ game: "8-ball" }), { shot: { speed: 1, angleDeg: 0 } });
  const choice = {
    action: { choice: "rerack" },
    description: "Rack.",
    winProbability: 0.5,
    risks: { pot: 0, foul: 0, leave: 0 },
  };
  const advice = { actions: [choice], shots: 1, assumed: { physics: "measured", noise: "advanced" } };
  expect(describeAdvice(advice, state)).toMatch(/Wins 50.0 %\.\n +--action/);
});

test("a free shot that pots nothing keeps the table, and is not told as a safety", () => {
  const places = { cue: [0.5, 0.45], red1: [1.2, 0.2], red2: [1.6, 0.6], yellow1: [0.2, 0.3], black: [1.5, 0.45] };
  const state = position("blackball", places, { freeShot: true, groups: ["reds", "yellows"] });
  const { actions } = adviseNow(state, { budget: 1500, count: 20, noise: "beginner" });
  const quiet = actions.filter(({ kind, risks }) => kind === "safety" && risks.pot + risks.foul < 0.5);
  expect(quiet.length).toBeGreaterThan(0);
  for (const { description } of quiet) expect(description).toMatch(/^Play for position: /);
});

test("advice has its reasons unless they are turned off, and is otherwise the same", () => {
  const state = position("9-ball", { cue: CUE, 1: FIRST, 2: [2.1, 0.35], 9: [0.15, 1.15] });
  const [{ why, ...told }, bare] = [true, false].map(
    (why) => adviseNow(state, { budget: 1000, count: 1, why }).actions[0],
  );
  expect(why.next.ball).toBe("2");
  expect(bare).toEqual(told);
});

describe("the charge for effort", () => {
  /** Each stroke's mean value after the charge, from its speed and its two rollouts. */
  function charged(strokes) {
    const actions = new Float64Array(strokes.length * ACTION_SIZE);
    for (const [k, { speed }] of strokes.entries()) actions[k * ACTION_SIZE] = speed;
    const values = Float64Array.from(strokes.flatMap((stroke) => stroke.values));
    const facts = Uint8Array.from(strokes.flatMap(({ fouls }) => [fouls ? FOULED : 0, 0]));
    chargeEffort({ values, facts }, actions, 2);
    return strokes.map((_, k) => (values[2 * k] + values[2 * k + 1]) / 2);
  }

  test.each([1, 0.01])("settles a near tie and not a clear lead, with stakes of %d", (stakes) => {
    const stroke = (speed, mean, fouls = false) => ({
      speed,
      fouls,
      values: [stakes * (mean - 0.15), stakes * (mean + 0.15)],
    });
    const [soft, smash, fouling, better] = charged([
      stroke(1.5, 0.5),
      stroke(6.8, 0.505),
      stroke(1.5, 0.5, true),
      stroke(6.8, 0.55),
    ]);
    expect(soft).toBeGreaterThan(Math.max(smash, fouling));
    expect(better).toBeGreaterThan(soft);
  });
});
