import { expect, test } from "vitest";
import { createGame } from "../../src/games/create.ts";
import { rackRow } from "../../src/games/flat/balls.ts";
import { ACTION, ACTION_SIZE, REFUSALS, RULING, RULING_SIZE } from "../../src/games/flat/layout.ts";
import { Stepper } from "../../src/games/flat/step.ts";
import { newGame, playTurn, readNoise } from "../../src/games/play.ts";
import { InputError } from "../../src/input/error.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { ball } from "./goals/shots.ts";

const shot = { speed: 2, angleDeg: 0 };
const balls = [ball("cue", 0.5, 0.6), ball("3", 1, 0.6), ball("9", 2, 1)];
const underWay = newGame({ game: "9-ball", balls });
const racked = newGame({ game: "8-ball" });

test.each([
  [{ game: "9ball" }, /game is "9ball".*Did you mean "9-ball"/],
  [{}, /game is missing/],
  [{ game: "9-ball", rules: { pushout: false } }, /no option "pushout" in rules/],
  [{ game: "9-ball", table: "carom" }, /table has no pockets/],
  [{ game: "snooker", table: "carom" }, /table has no pockets/],
  [{ game: "8-ball", table: { length: 0.7, width: 0.35 } }, /table has no room for the rack/],
  [{ game: "9-ball", balls: balls.slice(0, 2) }, /balls has no ball "9"/],
  [{ game: "9-ball", balls: [...balls, ball("12", 2, 0.2)] }, /ball "12"\) is no ball of 9-ball/],
])("newGame(%j) is refused", (options, message) => expect(() => newGame(options)).toThrow(message));

test.each([
  [{ ...underWay, version: 3 }, { shot }, /version is 3.*later release/],
  [{ ...underWay, winner: 1 }, { shot }, /game is over/],
  [{ ...underWay, player: 2 }, { shot }, /player is 2/],
  [{ ...underWay, fouls: [3, 0] }, { shot }, /fouls has 3/],
  [{ ...underWay, inHand: "D" }, { shot }, /inHand is "D"/],
  [{ ...underWay, break: true }, { shot }, /break is true/],
  [{ ...underWay, scores: [0, 0] }, { shot }, /unknown key "scores"/],
  [{ ...underWay, balls: balls.slice(1) }, { shot }, /no ball "cue"/],
  [{ ...underWay, balls: [...balls, ball("3", 2, 0.2)] }, { shot }, /same id/],
  [{ ...racked, groups: ["solids", "solids"] }, { shot }, /groups must be/],
  [null, { shot }, /the state is null/],
  [underWay, {}, /shot is missing/],
  [underWay, { shot, placement: [1, 1] }, /placement.*not in hand/],
  [racked, { shot, placement: [0.635, 0.6] }, /placement.*outside the kitchen/],
  [racked, { shot, placement: [0.01, 0.6] }, /placement.*cushion/],
  [{ ...underWay, inHand: "anywhere" }, { shot, placement: [1.02, 0.6] }, /placement.*overlaps ball "3"/],
  [underWay, { shot, call: { ball: 5 } }, /call.ball is "5", which is no object ball on the table/],
  [underWay, { shot, call: { ball: 3, pocket: "side" } }, /call.pocket/],
  [underWay, { choice: "pass-back" }, /choice is "pass-back"/],
  [underWay, { shot: { ...shot, ball: "3" } }, /shot.ball is "3"/],
])("a wrong state or action (%#) is refused by name, and the state is left alone", (state, action, message) => {
  const copy = structuredClone(state);
  expect(() => playTurn(state, action)).toThrow(message);
  expect(() => playTurn(state, action)).toThrow(InputError);
  expect(state).toEqual(copy);
});

test("a turn leaves the balls where simulate does, with a ball's own mass and an aim from the placement", () => {
  const start = {
    ...newGame({ game: "9-ball", balls: balls.with(0, { ...balls[0], mass: 0.19 }) }),
    inHand: "anywhere",
  };
  const aimed = { speed: 1, aim: { ball: "3" } };
  const { state } = playTurn(start, { shot: aimed, placement: [0.8, 0.3] });
  const placed = start.balls.with(0, { ...start.balls[0], x: 0.8, y: 0.3 });
  const result = simulate({ table: start.table, physics: start.physics, balls: placed, shot: aimed });
  expect(state.balls.map(({ x, y }) => [x, y])).toEqual(result.balls.map(({ position }) => position.slice(0, 2)));
  expect(state.balls[0].mass).toBe(0.19);
});

test("a stroke is raised over a ball behind, unless the game's cue has no body", () => {
  const playedAt = (physics?) =>
    playTurn(newGame({ game: "9-ball", physics, balls: [...balls, ball("4", 0.43, 0.6)] }), { shot }).shot.elevationDeg;
  expect(playedAt()).toBeGreaterThan(25);
  expect(playedAt({ cueBody: false })).toBe(0);
});

function stepFromRack(count, edit, options) {
  const game = createGame({ game: "9-ball" });
  const start = new Float64Array(game.rowSize);
  rackRow(game, start, 0, 1);
  const actions = new Float64Array(count * ACTION_SIZE).map((_, k) => (k % ACTION_SIZE === 0 ? 3 : 0));
  edit(actions);
  const step = {
    count,
    rows: new Float64Array(count * game.rowSize),
    actions,
    rulings: new Int32Array(count * RULING_SIZE),
  };
  new Stepper(game, { capacity: 4 }).step({ ...step, from: { rows: start }, ...options });
  return { ...step, start, row: (k) => step.rows.slice(k * game.rowSize, (k + 1) * game.rowSize) };
}

test("a flat step refuses one table's action, and plays the others", () => {
  const { rulings, row, start } = stepFromRack(4, (actions) => {
    actions[1] = Number.NaN;
    actions.set([1, 2, 0.5], ACTION_SIZE + ACTION.place);
    actions[2 * ACTION_SIZE + ACTION.choice] = 1;
  });
  const refusals = [0, 1, 2, 3].map((k) => REFUSALS[rulings[k * RULING_SIZE + RULING.refusal]]);
  expect(refusals).toEqual(["stroke", "placement", "choice", undefined]);
  expect([row(0), row(1), row(2)]).toEqual([start, start, start]);
  expect(row(3)).not.toEqual(start);
});

test("rollouts from one row do not depend on how they are cut up", () => {
  const noise = Array(2).fill(readNoise("amateur"));
  const whole = stepFromRack(10, () => {}, { noise, seed: 3 });
  const part = stepFromRack(3, () => {}, { noise, seed: 3, noiseIndexes: 7 });
  expect(part.row(2)).toEqual(whole.row(9));
  expect(whole.row(8)).not.toEqual(whole.row(9));
});

test("a played turn in place of its state is named as such", () => {
  expect(() => playTurn(playTurn(underWay, { shot }), { shot })).toThrow(/played turn. Pass its state/);
});
