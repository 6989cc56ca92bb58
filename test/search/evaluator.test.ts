import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GAME_NAMES } from "../../src/games/games.ts";
import { newGame } from "../../src/games/play.ts";
import { readState } from "../../src/games/state/read.ts";
import { accuracyOf, potChanceFrom } from "../../src/geometry/chance.ts";
import { potLine } from "../../src/geometry/windows.ts";
import { resolveNoise } from "../../src/scene/noise.ts";
import { BuiltInEvaluator, storedWeights } from "../../src/search/evaluators/evaluator.ts";
import { Random } from "../../src/search/random.ts";

const noise = resolveNoise({ preset: "advanced" });

function evaluatorFor(game) {
  const evaluator = new BuiltInEvaluator(game, storedWeights(game));
  evaluator.setPlayers({ noise: [noise, noise], budget: 2000 });
  return evaluator;
}

function chanceOf(state) {
  const { game, row } = readState(state);
  return evaluatorFor(game).chance(row, 0);
}

test.each(["8-ball", "9-ball", "10-ball", "snooker", "three-cushion"])("%s has a weight for each feature", (name) => {
  const { game, row } = readState(newGame({ game: name }));
  const evaluator = evaluatorFor(game);
  expect(Math.abs(evaluator.chance(row, 0) - 0.55)).toBeLessThan(0.2);
  expect(storedWeights(game)).toHaveLength(evaluator.weights.length);
  expect(evaluator.features.size).toBeLessThanOrEqual(evaluator.features.wasm.GAME_FEATURES.value);
});

test("a game's network was trained on that game", () => {
  for (const name of GAME_NAMES) {
    const { network } = readState(newGame({ game: name })).game.rules;
    if (network) expect(JSON.parse(readFileSync(`data/networks/${network}.json`, "utf8")).games).toContain(name);
  }
});

test("a game with no network is valued by its own formula alone", () => {
  const { game, row } = readState(newGame({ game: "9-ball" }));
  const rules = { ...game.rules, name: "new", network: undefined, evaluate: () => Math.log(3) };
  expect(evaluatorFor({ ...game, rules }).chance(row, 0)).toBeCloseTo(3 / 4, 12);
});

test("the SIMD copy of the geometry gives a pot the chance that the f64 one does", () => {
  const { game, row } = readState(newGame({ game: "9-ball" }));
  const { features } = evaluatorFor(game);
  const [random, accuracy] = [new Random(1), accuracyOf(noise)];
  row.fill(Number.NaN, 18);
  features.usePlayer(accuracy);
  for (let table = 0; table < 300; table++) {
    const [cue, ball] = [0, 1].map(() => [random.between(0.03, 2.51), random.between(0.03, 1.24)]);
    row.set([...cue, 0, ...ball], 18);
    features.setPosition(row, 0);
    const chances = game.pocketNames.map((_, pocket) =>
      potChanceFrom(potLine(game.world, ball, 1, pocket), cue, accuracy),
    );
    // The copy leaves out pots of under 5 %.
    const best = Math.max(...chances);
    expect(Math.abs(features.wasm.findPots(0b10, 0) - best)).toBeLessThan(best < 0.05 ? 0.05 : 0.002);
  }
});

const scattered = [
  { id: "cue", x: 0.9, y: 0.5 },
  { id: "1", x: 1.9, y: 0.9 },
  { id: "2", x: 0.5, y: 0.3 },
  { id: "3", x: 1.3, y: 1.0 },
  { id: "8", x: 2.2, y: 0.25 },
  { id: "9", x: 1.5, y: 0.4 },
];

test("back-propagation gives the slope that a small change of each weight shows", () => {
  const { game, row } = readState(newGame({ game: "9-ball", balls: scattered }));
  const [evaluator, random] = [evaluatorFor(game), new Random(1)];
  const { features } = evaluator;
  const weights = evaluator.weights.map(() => 0.25 * random.normal());
  const logOddsWith = (index, change) => {
    evaluator.setWeights(weights.with(index, weights[index] + change));
    return evaluator.logOdds(row, 0);
  };
  logOddsWith(0, 0);
  features.wasm.addGradient(features.outputScale);
  const gradient = features.network("gradient");
  const indexes = [...weights.keys()].filter((index) => index % 13 === 0);
  const unchanged = logOddsWith(0, 0);
  expect(indexes.filter((index) => Math.abs(gradient[index]) > 0.01).length).toBeGreaterThan(100);
  for (const index of indexes) {
    // A unit may switch on or off within the step, on one side of the weight.
    const slopes = [1e-3, -1e-3].map((change) => (logOddsWith(index, change) - unchanged) / change);
    expect(Math.min(...slopes.map((slope) => Math.abs(slope - gradient[index])))).toBeLessThan(0.005);
  }
});

test("a table and its mirror image are worth the same", () => {
  const mirrored = scattered.map((ball) => ({ ...ball, x: 2.54 - ball.x }));
  const [chance, inMirror] = [scattered, mirrored].map((balls) => chanceOf(newGame({ game: "9-ball", balls })));
  expect(inMirror).toBeCloseTo(chance, 1.5);
});

test("a position's value does not depend on those that were read before it", () => {
  const { game, row } = readState(newGame({ game: "8-ball" }));
  const [used, random] = [evaluatorFor(game), new Random(1)];
  row[2] = row[3] = 0;
  for (let move = 0; move < 60; move++) {
    const ball = Math.floor(16 * random.next());
    const isTaken = ball % 8 !== 0 && random.next() < 0.3;
    row.set(
      isTaken ? [Number.NaN, Number.NaN] : [random.between(0.03, 2.5), random.between(0.03, 1.24)],
      18 + 3 * ball,
    );
    const chance = used.chance(row, 0);
    if (move % 10 === 9) expect(chance).toBe(evaluatorFor(game).chance(row, 0));
  }
});

test("the ball in hand is better than a hook, and a lead better than none", () => {
  const balls = [
    { id: "cue", x: 0.4, y: 0.6 },
    { id: "8", x: 2, y: 0.6 },
    { id: "9", x: 0.47, y: 0.6 },
  ];
  const hooked = newGame({ game: "9-ball", balls });
  expect(chanceOf({ ...hooked, inHand: "anywhere" })).toBeGreaterThan(chanceOf(hooked) + 0.25);
  for (const [game, lead] of Object.entries({ snooker: 50, "three-cushion": 15 })) {
    const state = newGame({ game });
    expect(chanceOf({ ...state, scores: [lead, 0] })).toBeGreaterThan(chanceOf({ ...state, scores: [0, lead] }) + 0.4);
  }
});
