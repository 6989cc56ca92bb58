import { describe, expect, test } from "vitest";
import example from "../../examples/evaluator.mjs";
import { newGame, playTurn } from "../../src/games/play.ts";
import { readState } from "../../src/games/state/read.ts";
import { inThreadRunner } from "../../src/runners/runner.ts";
import { resolveNoise } from "../../src/scene/noise.ts";
import { advise, adviseNow } from "../../src/search/advise.ts";
import { cueOf, intentOf, playedOf } from "../../src/search/candidates/intent.ts";
import { gameProblemOf } from "../../src/search/decide.ts";
import { describeDecision } from "../../src/search/describe-advice.ts";
import { workFolder } from "../support/command.ts";

const R = 0.028575;
const position = (game, places, rest = {}) =>
  newGame({ game, balls: Object.entries(places).map(([id, [x, y]]) => ({ id, x, y })), ...rest });
const best = (state, options) => adviseNow(state, { budget: 3000, ...options }).actions[0];
/** By the referee alone, on errors that the search never saw. */
const shareOf = (state, action, holds, noise = "advanced") =>
  Array.from({ length: 40 }, (_, seed) => playTurn(state, action, { noise, seed })).filter(holds).length / 40;

const OPEN = { cue: [1.2, 0.5], 1: [2.1, 0.3], 5: [0.6, 0.9], 9: [1.9, 1.0] };
/** A wall of balls hides the 1. */
const HOOKED = { cue: [0.4, 0.635], 1: [1.3, 0.635], 7: [0.6, 0.575], 8: [0.6, 0.635], 9: [0.6, 0.695] };

describe("positions whose answer is known", () => {
  test("an easy last ball is potted, and wins", () => {
    const state = position("9-ball", { cue: [1.9, 0.6], 9: [2.34, 0.2] });
    const noise = { preset: "advanced", lapseRate: 0 };
    const { action, winProbability, target, risks } = best(state, { noise });
    expect(target).toEqual({ ball: "9", pocket: "bottom-right" });
    expect(Math.min(winProbability, risks.pot)).toBeGreaterThan(0.95);
    expect(shareOf(state, action, (turn) => turn.state.winner === 0, noise)).toBeGreaterThan(0.94);
  });

  test.each([0, 1, 2, 3])("a faultless player takes a plain, soft pot among sure strokes: seed %i", (seed) => {
    const state = position("9-ball", OPEN);
    const { kind, action, risks } = best(state, { noise: "none", budget: 10_000, seed });
    expect(risks.pot).toBe(1);
    // Unless it wins at once.
    if (playTurn(state, action).state.winner === 0) return;
    expect(kind).toBe("pot");
    expect(action.shot.speed).toBeLessThan(4);
  });

  test("a safety beats a hopeless pot", () => {
    // The 1 is frozen to the middle of the end rail, straight ahead, and there are balls to hide behind.
    const balls = { cue: [2.1, 0.635], 1: [2.54 - R, 0.635], 7: [2.3, 0.8], 8: [2.3, 0.47], 9: [0.3, 1.27 - R] };
    const { kind, risks, target } = best(position("9-ball", balls), { noise: "amateur" });
    expect({ kind, target }).toEqual({ kind: "safety", target: undefined });
    expect(risks.leave).toBeLessThan(0.3);
  });

  test("a pot leaves the cue ball on the next ball, and the rack is run", () => {
    let state = position("9-ball", OPEN);
    for (let shot = 0; shot < 3 && state.winner === null; shot++) {
      state = playTurn(state, best(state, { noise: "professional" }).action).state;
      expect(state.player).toBe(0);
    }
    expect(state.winner).toBe(0);
  });

  test("a 9 that hangs in a pocket is won early, by way of the 1", () => {
    const state = position("9-ball", {
      cue: [1.9, 0.6],
      1: [2.3, 0.24],
      9: [2.48, 0.06],
      2: [0.03, 0.6],
      3: [0.03, 0.66],
    });
    expect(playTurn(state, best(state).action).state.winner).toBe(0);
  });

  test("a win that no geometry suggests is found, by way of two other balls", { tags: "slow" }, () => {
    const balls = {
      cue: [1.8118, 0.6718],
      "2": [1.9669, 0.6637],
      "3": [1.1627, 0.894],
      "5": [2.1069, 0.5897],
      "9": [2.022, 0.6385],
    };
    const state = position("9-ball", balls);
    const wins = (turn) => turn.state.winner === 0;
    const knowing = { angleDeg: 0.25, speedPercent: 5, side: 0.03, height: 0.03, elevationDeg: 0.5 };
    const { action } = best(state, { noise: knowing, budget: 20_000 });
    expect(shareOf(state, action, wins, knowing)).toBeGreaterThan(0.8);
    // It takes a hard stroke and an exact knowledge of the table, so a person is given the plain pot.
    expect(shareOf(state, action, wins, "advanced")).toBeLessThan(0.6);
    expect(best(state, { noise: "advanced", budget: 20_000 }).target.ball).toBe("2");
  });

  test("a faultless player takes the win that a carom gives, on every seed", () => {
    const state = position("9-ball", {
      cue: [1.5, 0.6],
      1: [2.1, 0.45],
      2: [0.03, 0.6],
      3: [0.03, 0.66],
      9: [2.46, 0.08],
    });
    for (let seed = 0; seed < 6; seed++) {
      const { action, winProbability } = best(state, { noise: "none", budget: 1500, seed });
      expect([playTurn(state, action).state.winner, winProbability]).toEqual([0, 1]);
    }
  });

  test("three-cushion on a table with pockets is still played for points", () => {
    const balls = { cue: [1, 0.6], yellow: [2, 0.3], red: [2, 1] };
    expect(best(position("three-cushion", balls, { table: "9ft" })).kind).toBe("point");
  });

  test("a pot that is aimed just outside its window is not called a safety", () => {
    const state = position("9-ball", { cue: [1.54, 1], 9: [2.04, 0.5] });
    const shotAt = (angleDeg) => ({ speed: 2, angleDeg, height: -0.3 });
    let angleDeg = -45;
    while (playTurn(state, { shot: shotAt(angleDeg) }).state.winner === 0) angleDeg += 0.02;
    const noise = resolveNoise({ angleDeg: 0.3 });
    const setting = { setup: { game: "9-ball" }, noise: [noise, noise], budget: 1000 };
    const problem = gameProblemOf(setting, readState(state).row, { maxSpeed: 10, jumps: false });
    const intent = intentOf({
      from: cueOf(problem),
      target: [2.04, 0.5],
      offsetDeg: angleDeg + 45,
      speed: 2,
      height: -0.3,
    });
    const { action } = playedOf(problem, intent);
    const tell = (scored) =>
      describeDecision(problem, { action, intent, value: 0.5, scored, succeeded: scored, fouled: 0, leftAShot: 0 });
    expect(tell(0.45)).toMatchObject({
      kind: "two-way",
      description: expect.stringMatching(/ 9 .* exact stroke misses/),
    });
    expect(tell(0.05).kind).toBe("safety");
  });

  test("a hook is escaped without a foul, and without a jump if those are off", () => {
    const state = position("9-ball", HOOKED);
    const { action, kind } = best(state, { jumps: false });
    expect(["escape", "kick"]).toContain(kind);
    expect(shareOf(state, action, ({ ruling }) => ruling.foul)).toBeLessThan(0.25);
  });

  test("where every stroke fouls, one is listed, and is called a foul", () => {
    const ring = [0, 1, 2, 3, 4, 5].map((k) => [
      4 + k,
      [1 + 2.001 * R * Math.cos((k * Math.PI) / 3), 0.6 + 2.001 * R * Math.sin((k * Math.PI) / 3)],
    ]);
    const state = position("9-ball", { cue: [1, 0.6], 1: [2, 0.3], ...Object.fromEntries(ring) });
    const { actions } = adviseNow(state, { budget: 500, jumps: false });
    expect(actions).toMatchObject([{ kind: "safety", description: expect.stringMatching(/^Take a foul: /) }]);
    // So near a ball, the stroke may be a double hit as well, and that foul is called first.
    expect(playTurn(state, actions[0].action).ruling.foul).toBeOneOf(["wrong-ball", "double-hit"]);
  });

  test("the yellow's player is told to hit the white, and not the cue", () => {
    const state = position("three-cushion", { cue: [1, 0.6], yellow: [2, 0.3], red: [2, 1] }, { player: 1 });
    const { actions } = adviseNow(state, { budget: 1000, count: 6 });
    const { description, coaching } = actions.find((action) => action.coaching.hit?.ball === "cue");
    expect(description).toContain("hit the white");
    expect(coaching.words.join(" ")).toContain("the white");
  });

  test("a hooked player pushes out, and the answer takes a good table and hands back a bad one", () => {
    const buried = {
      cue: [R, R + 0.3],
      1: [2.2, 0.9],
      6: [R, R + 0.36],
      7: [R + 0.055, R + 0.33],
      8: [R + 0.1, R + 0.28],
      9: [R, 0.15],
    };
    const hooked = position("9-ball", buried);
    const manner = { noise: "amateur", jumps: false };
    expect(best({ ...hooked, pushOut: true }, manner).action.declare).toBe("push-out");
    expect(best({ ...hooked, question: "push-out" }, manner).action).toEqual({ choice: "pass-back" });
    expect(best({ ...position("9-ball", OPEN), question: "push-out" }).action.shot).toBeDefined();
  });

  test("a ball in hand is placed, and a required call is made", () => {
    const state = {
      ...position("10-ball", { cue: [0.2, 0.2], 10: [2.2, 0.9] }, { rules: { calls: "required" } }),
      inHand: "anywhere",
    };
    const { action, target } = best(state);
    expect(action.placement).toHaveLength(2);
    expect(action.call).toEqual(target);
    expect(playTurn(state, action).state.winner).toBe(0);
  });

  test("a weaker opponent is likelier to be beaten", () => {
    const state = position("9-ball", HOOKED);
    const [weak, strong] = ["beginner", "professional"].map((opponentNoise) =>
      best(state, { opponentNoise, budget: 1000 }),
    );
    expect(weak.winProbability).toBeGreaterThan(strong.winProbability + 0.15);
  });
});

test.each(["8-ball", "9-ball", "10-ball", "snooker", "three-cushion"])(
  "%s: every action listed is allowed, can be cued, and does what it says",
  (game) => {
    let state = newGame({ game, seed: 2 });
    for (let turn = 0; turn < 4 && state.winner === null; turn++) {
      const { actions, shots } = adviseNow(state, { budget: 600, seed: turn });
      expect(shots).toBeLessThanOrEqual(600);
      const chances = actions.map(({ winProbability }) => winProbability);
      expect(chances).toEqual(chances.toSorted((a, b) => b - a));
      for (const { action, target } of actions) {
        const played = playTurn(state, action);
        expect(played.shot?.elevationDeg).toBe(action.shot?.elevationDeg);
        // A colour that is potted goes back on its spot.
        if (target && game === "snooker") expect(played.words).toContain("potted");
        else if (target)
          expect(played.state.balls).not.toContainEqual(state.balls.find(({ id }) => id === target.ball));
      }
      state = playTurn(state, actions[0].action, { noise: "advanced" }).state;
    }
  },
);

describe("running a search", () => {
  const state = position("9-ball", OPEN);

  test("the answer is the same however the trials are cut up, and whatever was asked before", async () => {
    const options = { budget: 4000, seed: 3 };
    const first = adviseNow(state, options);
    best(position("9-ball", HOOKED), { budget: 500, noise: "beginner" });
    expect(await advise(state, options, { ...inThreadRunner(), threads: 7 })).toEqual(first);
  });

  test("a signal or a time limit gives the best so far", async () => {
    const controller = new AbortController();
    const stopped = await advise(state, {
      budget: 1e6,
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    for (const { actions, shots, partial } of [stopped, await advise(state, { timeLimit: 1e-6 })]) {
      expect(partial).toBe(true);
      expect(shots).toBeLessThan(12_000);
      expect(playTurn(state, actions[0].action).ruling.foul).toBeNull();
    }
  });

  test("a user's evaluator decides where the cue ball goes", async () => {
    const towards =
      (x) =>
      async ({ count, rowSize, rows }) =>
        Array.from({ length: count }, (_, k) => {
          const mine = 1 / (2 + 5 * Math.abs(rows[k * rowSize + 18] - x));
          return rows[k * rowSize] === 0 ? mine : 1 - mine;
        });
    for (const x of [0.4, 2.2]) {
      const { actions } = await advise(
        position("8-ball", { cue: [1.2, 0.5], 1: [1.6, 0.7], 8: [0.1, 0.6], 9: [1, 1.1] }),
        {
          budget: 2000,
          evaluator: towards(x),
        },
      );
      expect(actions[0].cueBallStop[0]).toBeCloseTo(x, 0);
    }
    const [{ action }] = (await advise(state, { budget: 1000, evaluator: example })).actions;
    expect(playTurn(state, action).ruling.foul).toBeNull();
  });

  test.each([
    [{ budget: 10 }, /budget is 10/],
    [{ opponentNoise: "expert" }, /opponentNoise/],
    [{ evaluator: () => [0.5] }, /gave 1 numbers for \d+ rows/],
    [{ evaluator: ({ count }) => Array(count).fill(Number.NaN) }, /gave NaN for row 0/],
    [{ timelimit: 1 }, /timeLimit/],
  ])("%o is refused", (options, message) => expect(advise(state, options)).rejects.toThrow(message));

  test("a scene whose goal names a game is advised as that game under way, and any other scene is refused", async () => {
    const balls = Object.entries(OPEN).map(([id, [x, y]]) => ({ id, x, y }));
    const { actions } = await advise({ balls, noise: "amateur", goal: { legal: "9-ball" } }, { budget: 600 });
    expect(actions).toEqual(adviseNow(state, { noise: "amateur", budget: 600 }).actions);
    await expect(advise({ balls, goal: { pot: "1" } })).rejects.toThrow(/a scene whose goal names a game/);
  });

  test("the alternatives are different shots", () => {
    const { actions } = adviseNow(state, { budget: 4000, count: 5 });
    expect(new Set(actions.map(({ description }) => description.replace(/, (so|and break) .*|\.$/, ""))).size).toBe(5);
  });

  test("a finished game is refused", () => expect(advise({ ...state, winner: 1 })).rejects.toThrow(/game is over/));

  const { baize, start, write } = workFolder();

  test("the command gives the library's answer on threads, and an action that game turn takes", {
    tags: "slow",
  }, async () => {
    write("game.json", JSON.stringify(state));
    const { stdout } = await start("advise game.json --budget 2000 --threads 2").ended;
    const [, action] = stdout.match(/--action '(.*)'/);
    expect(JSON.parse(action)).toEqual(best(state, { budget: 2000 }).action);
    expect((await baize(["game", "turn", "game.json", "--action", action])).status).toBe(0);
  });
});
