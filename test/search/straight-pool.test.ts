import { expect, test } from "vitest";
import { newGame, playTurn } from "../../src/games/play.ts";
import { adviseNow } from "../../src/search/advise.ts";
import { ballsAt, placeOf } from "../games/support/places.ts";

const [L, W] = [2.54, 1.27];
const best = (state, budget = 2000) => adviseNow(state, { budget, noise: "professional", count: 1 }).actions[0];
/** How many object balls a turn moves by more than so many metres. */
const countMoved = (before, after, metres) =>
  before.balls.filter(({ id, x, y }) => {
    const [nowX, nowY] = placeOf(after, id);
    return id !== "cue" && Math.hypot(nowX - x, nowY - y) > metres;
  }).length;

test("the opening break is fair, sends few balls far, and sends the cue ball back", { tags: "slow" }, () => {
  const state = newGame({ game: "straight-pool", seed: 3 });
  const { action } = best(state);
  const turns = Array.from({ length: 20 }, (_, seed) => playTurn(state, action, { noise: "professional", seed }));
  const sound = turns.filter(
    ({ ruling, state: next }) => !ruling.foul && countMoved(state, next, 0.15) <= 4 && placeOf(next, "cue")[0] < L / 2,
  );
  expect(sound.length).toBeGreaterThanOrEqual(15);
});

test.each([1, -1])("of two balls, the one beside the rack is kept, and then breaks it", { tags: "slow" }, (side) => {
  const at = (x, y) => [x, W / 2 + side * y];
  // The 7 is the easier pot, but it is the break ball.
  const state = newGame({
    game: "straight-pool",
    balls: ballsAt({ cue: at(1.7, 0.02), 7: at(2, 0.24), 3: at(1.3, 0.3) }),
  });
  const first = best(state, 6000);
  expect(first.target.ball).toBe("3");
  const racked = playTurn(state, first.action).state;
  const broken = playTurn(racked, best(racked, 6000).action).state;
  expect([racked.balls.length, broken.scores[0] >= 2, broken.player]).toEqual([16, true, 0]);
  expect(countMoved(racked, broken, 0.05)).toBeGreaterThanOrEqual(4);
});
