import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Environment } from "../../src/environment/environment.ts";
import { encodeSaved } from "../../src/environment/saved-bytes.ts";
import { decodeArrow } from "../../src/formats/arrow.ts";
import { createGame } from "../../src/games/create.ts";
import { ACTION_SIZE, RULING, RULING_SIZE } from "../../src/games/flat/layout.ts";
import { GAME_NAMES } from "../../src/games/games.ts";
import { playTurn, rulingOf, turnOptions } from "../../src/games/play.ts";
import { actionOf } from "../../src/games/state/action.ts";
import { uniform } from "../../src/kernel/math.ts";
import { workFolder } from "../support/command.ts";

const { path } = workFolder();
const randomize = { physics: { rollingFriction: [0.007, 0.012], ballFriction: [0.03, 0.08] } };
const LESSON = {
  balls: [
    { id: "cue", x: 1.9, y: 0.7 },
    { id: "1", x: 2.3, y: 1.05 },
    { id: "2", x: 0.5, y: 0.25 },
  ],
  goal: { pot: "1" },
};

const randomActions = ({ description: { tables, action } }, step) =>
  Float64Array.from({ length: tables * action.length }, (_, k) => 2 * uniform(step, k, 0) - 1);

async function playOn(environment, steps, onStep = () => {}) {
  const hashes = [];
  for (let step = 0; step < steps; step++) {
    const result = await environment.step(randomActions(environment, step));
    onStep(result);
    hashes.push(Buffer.from(new Float32Array([...result.rewards, ...result.observations]).buffer).toString("base64"));
  }
  return hashes;
}

test.each(GAME_NAMES)("%s goes as it does through playTurn, with noise, drawn physics and choices", async (game) => {
  const action = !createGame({ game }).rules.pots || game === "9-ball" ? "stroke" : "pot";
  const options = {
    game,
    tables: 2,
    opponent: "self",
    noise: "amateur",
    randomize: { ...randomize, noise: { angleDeg: [0, 1], speed: [0, 0.2] } },
    action,
    choices: true,
    played: true,
  };
  const environment = new Environment(options);
  const { ids } = environment.description;
  await environment.reset();
  for (let step = 0; step < 12; step++) {
    const state = environment.gameState(1);
    const { played, ruling, ballsOn } = await environment.step(randomActions(environment, step));
    if (state.winner !== null) continue;
    const meant = actionOf(createGame(state), played, ACTION_SIZE);
    const turn = playTurn(state, meant, { seed: state.seed + 1 });
    expect(environment.gameState(1)).toEqual(turn.state);
    expect(rulingOf(ruling, RULING_SIZE)).toEqual(turn.ruling);
    expect(ids.filter((_, ball) => ballsOn[ids.length + ball])).toEqual(turnOptions(turn.state).ballsOn);
  }
});

test("one seed gives the same bits at any thread count, and a restored state plays on alike", async () => {
  const drawn = { ...randomize, noise: { angleDeg: [0, 1] } };
  const options = { game: "9-ball", tables: 300, opponent: "random", opponentNoise: "amateur", randomize: drawn };
  const [one, two, other] = [{ threads: 1 }, { threads: 2 }, { seed: 1 }].map(
    (own) => new Environment({ ...options, ...own }),
  );
  for (const environment of [one, two, other]) await environment.reset();
  const saved = one.save();
  const games = await playOn(one, 5);
  expect(await playOn(two, 5)).toEqual(games);
  expect(await playOn(other, 1)).not.toEqual(games.slice(0, 1));
  await other.restore(saved);
  expect(await playOn(other, 5)).toEqual(games);
});

test.each(
  GAME_NAMES.flatMap((game) => [
    [game, "random"],
    [game, "aimer"],
    [game, game === "8-ball" ? "potter" : "strategist"],
  ]),
)("in %s, the %s plays until the agent is to act", async (game, opponent) => {
  const budget = !["random", "aimer"].includes(opponent) && { opponentBudget: 500, maxTurns: 4, tables: 1 };
  const environment = new Environment({ game, opponent, tables: 8, noise: "amateur", threads: 1, ...budget });
  await environment.reset();
  let ended = 0;
  await playOn(environment, budget ? 2 : 8, ({ player, terminated, truncated }) => {
    ended += 2 * (terminated[0] | truncated[0]);
    // A new episode may be won, or reach the limit of turns, before the agent has a turn. The next step then ends it.
    const isOver = (table) => {
      const { winner, turn } = environment.gameState(table);
      return terminated[table] || truncated[table] || winner !== null || (budget && turn === 4);
    };
    expect(player.filter((who, table) => who === 1 && !isOver(table))).toHaveLength(0);
  });
  expect(environment.gameState(0).turn + ended).toBeGreaterThan(1);
});

test("a game has a match's noise and the aimer unless it is told otherwise", async () => {
  const play = async (options) => {
    const environment = new Environment({ game: "9-ball", tables: 4, ...options });
    await environment.reset();
    return playOn(environment, 2);
  };
  const plain = await play({});
  expect(await play({ noise: "advanced", opponent: "aimer" })).toEqual(plain);
  expect(await play({ noise: "none" })).not.toEqual(plain);
});

test("no copy has the errors of its original, of its twin or of an earlier copy, and yet a run repeats", async () => {
  const make = (tables) => new Environment({ game: "9-ball", tables, opponent: "self" });
  const outcomesOf = async (environment) => {
    const { tables, action } = environment.description;
    await environment.step(new Float32Array(tables * action.length));
    return Array.from({ length: tables }, (_, table) => JSON.stringify(environment.gameState(table).balls));
  };
  const search = async () => {
    const [real, copies] = [make(1), make(2)];
    await real.reset();
    await real.restore(real.save(), { from: [0] });
    const saved = real.save();
    const seen = await outcomesOf(real);
    for (let round = 0; round < 2; round++) {
      await copies.restore(saved, { from: [0, 0] });
      seen.push(...(await outcomesOf(copies)));
    }
    return seen;
  };
  const seen = await search();
  expect(new Set(seen).size).toBe(5);
  expect(await search()).toEqual(seen);
});

test("a state that 0.2.0 saved goes on with no opponent and no noise, through later saves too", async () => {
  const saved = readFileSync(new URL("saved-1.arrow", import.meta.url));
  const [plain, again, told] = [{}, {}, { opponent: "self", noise: "none" }].map(
    (own) => new Environment({ game: "9-ball", ...own }),
  );
  await plain.restore(saved);
  await again.restore(plain.save());
  await told.restore(saved);
  expect(plain.gameState(0).turn).toBe(1);
  const games = await playOn(told, 3);
  expect([await playOn(plain, 3), await playOn(again, 3)]).toEqual([games, games]);
  await expect(new Environment({ game: "9-ball", opponent: "aimer" }).restore(saved)).rejects.toThrow("opponent");
});

test("a state that 0.2.0 saved keeps what its options meant, until a seeded reset", async () => {
  const saved = readFileSync(new URL("saved-1.arrow", import.meta.url));
  const environment = new Environment({ game: "9-ball", noise: "amateur" });
  await environment.restore(saved);
  await environment.step(new Float64Array(environment.description.action.length).fill(0.3));
  const { x, y } = environment.gameState(0).balls[0];
  // Where 0.2.0 leaves the cue ball.
  expect([x, y]).toEqual([1.6346846, 0.2232031].map((value) => expect.closeTo(value, 6)));
  const fresh = new Environment({ game: "9-ball", noise: "amateur" });
  for (const each of [environment, fresh]) await each.reset({ seed: 3 });
  expect(environment.description.assumed).toEqual(fresh.description.assumed);
  expect(environment.save()).toEqual(fresh.save());
});

test("a user's module is the opponent at every table, and its failure is an error", async () => {
  const passes =
    "export default ({ state }) => ({ action: state.turn < 4 && { shot: { speed: 0.01, angleDeg: 0 } } });";
  writeFileSync(path("opponent.mjs"), passes);
  const ranges = { speed: [0.01, 0.02] };
  const options = { game: "three-cushion", tables: 3, noise: "none", ranges };
  const environment = new Environment({ ...options, opponent: path("opponent.mjs") });
  await environment.reset();
  const { player } = await environment.step(randomActions(environment, 0));
  expect([...player]).toEqual([0, 0, 0]);
  expect(environment.gameState(2).turn).toBeGreaterThan(1);
  await expect(playOn(environment, 3)).rejects.toThrow(/opponent cannot go on.*no action/);
  await environment.reset();
  await environment.close();
});

test("two environments with the same options can be stepped at once", async () => {
  const [one, two, alone] = [0, 1, 1].map((seed) => new Environment({ game: "9-ball", tables: 4, seed }));
  for (const environment of [one, two, alone]) await environment.reset();
  const [, together] = await Promise.all([playOn(one, 4), playOn(two, 4)]);
  expect(together).toEqual(await playOn(alone, 4));
});

test("the aimer beats random strokes, and each loss costs 1", async () => {
  const environment = new Environment({ game: "9-ball", opponent: "aimer", tables: 40, autoreset: "same-step" });
  await environment.reset();
  const wins = [0, 0];
  await playOn(environment, 10, ({ winner, rewards }) => {
    expect(Array.from(rewards, (reward) => reward + 0)).toEqual(Array.from(winner, (who) => [0, 1, -1][who + 1]));
    for (const who of winner) if (who >= 0) wins[who]++;
  });
  expect(wins[1]).toBeGreaterThan(5 * wins[0] + 20);
});

test("an episode is truncated, and the next step starts another and ignores its action", async () => {
  const environment = new Environment({ game: "three-cushion", opponent: "self", maxTurns: 2, randomize });
  const first = [...(await environment.reset()).constants];
  const seen = [];
  await playOn(environment, 3, ({ truncated, ruling, constants }) => {
    seen.push([truncated[0], ruling[RULING.refusal], environment.gameState(0).turn, constants[0] === first[0]]);
  });
  expect(seen).toEqual([
    [0, 0, 1, true],
    [1, 0, 2, true],
    [0, 1, 0, false],
  ]);
});

test("in a scene, a pot at the near pocket meets the goal, and one at a far pocket does not", async () => {
  const environment = new Environment({ scene: LESSON, layouts: "scene", tables: 2, action: "pot" });
  const at = (pocket) =>
    environment.description.action.map(({ name }) =>
      name === `pocket ${pocket}` ? 7 : ({ speed: -0.6, height: -0.7 }[name] ?? 0),
    );
  expect([...(await environment.reset()).ballsOn]).toEqual([0, 1, 0, 0, 1, 0]);
  const result = await environment.step(Float64Array.from([...at("top-right"), ...at("bottom-left")]));
  expect([...result.rewards, ...result.terminated, ...result.clipped]).toEqual([1, 0, 1, 1, 1, 1]);
});

test("a level stroke is shown at the elevation that clears the rail, and a pot with english allows for its swerve", async () => {
  const balls = [
    { id: "cue", x: 0.635, y: 0.3175 },
    { id: "1", x: 1.905, y: 0.9525 },
  ];
  const scene = { balls, goal: { pot: "1", pocket: "top-right" } };
  const environment = new Environment({ scene, layouts: "scene", action: "pot", played: true });
  const wanted = { speed: -0.6, side: 0.65, "pocket top-right": 1 };
  await environment.reset();
  const { played, rewards } = await environment.step(
    Float64Array.from(environment.description.action, ({ name }) => wanted[name] ?? 0),
  );
  expect(played[4]).toBeGreaterThan(1);
  expect(played[4]).toBeLessThan(5);
  expect(rewards[0]).toBe(1);
});

test("an image has each kind of ball in its own channel, centred where the ball is", async () => {
  const { observations } = await new Environment({
    scene: LESSON,
    layouts: "scene",
    observation: "image",
    imageSize: [64, 32],
  }).reset();
  for (const [channel, { x, y }] of LESSON.balls.entries()) {
    let [sum, across, down] = [0, 0, 0];
    for (let pixel = 0; pixel < 64 * 32; pixel++) {
      const weight = observations[3 * pixel + channel] - Math.min(...observations.subarray(3 * pixel, 3 * pixel + 3));
      sum += weight;
      across += weight * ((pixel % 64) + 0.5);
      down += weight * ((pixel >> 6) + 0.5);
    }
    expect(((across / sum) * 2.54) / 64).toBeCloseTo(x, 2);
    expect(1.27 - ((down / sum) * 1.27) / 32).toBeCloseTo(y, 2);
  }
});

test("NaN, and a saved state that is damaged, later or of another game, are refused and change nothing", async () => {
  const environment = new Environment({ game: "9-ball", tables: 2 });
  await expect(environment.step(randomActions(environment, 0))).rejects.toThrow("reset first");
  await environment.reset();
  const saved = environment.save();
  const message = decodeArrow(saved, "it");
  const later = encodeSaved({ ...message, header: { ...message.header, version: 3 } });
  const damaged = saved.with(-100, saved.at(-100) ^ 1);
  await expect(environment.step(randomActions(environment, 0).with(8, Number.NaN))).rejects.toThrow("row 1: side");
  await expect(environment.restore(later)).rejects.toThrow("version is 3");
  await expect(environment.restore(damaged)).rejects.toThrow("damaged");
  await expect(environment.restore(saved.slice(0, 200))).rejects.toThrow("the saved state");
  await expect(environment.restore(saved, { from: [0, 2] })).rejects.toThrow("from[1] is 2");
  await expect(new Environment({ game: "8-ball", tables: 2 }).restore(saved)).rejects.toThrow('game is "9-ball"');
  expect(environment.save()).toEqual(saved);
});

test.each([
  [{}, "either game"],
  [{ game: "9-ball", tables: 1e6, observation: "image" }, "fit in 1 GB"],
  [{ game: "9-ball", randomize: { physics: { rollingFriction: [0, 1] } } }, "randomize.physics.rollingFriction"],
  [
    { game: "9-ball", physics: "reference", randomize: { physics: { cushionNoseRatio: [0.6, 0.7] } } },
    "cushionNoseRatio",
  ],
  [{ game: "three-cushion", action: "pot" }, "no pockets"],
  [{ scene: { balls: LESSON.balls } }, "no goal"],
])("%j is refused", (options, message) => {
  expect(() => new Environment(options)).toThrow(message);
});
