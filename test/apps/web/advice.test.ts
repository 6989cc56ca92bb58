import { expect, test } from "vitest";
import { advicePanels } from "../../../src/apps/cli/reports/advice.ts";
import { FreePlay } from "../../../src/apps/web/game/game.ts";
import { Session } from "../../../src/apps/web/game/session.ts";
import { distinctNames, tell } from "../../../src/apps/web/match/advice-words.ts";
import { goalOf } from "../../../src/apps/web/match/goal.ts";
import { givenRules } from "../../../src/apps/web/match/house-rules.ts";
import { Match } from "../../../src/apps/web/match/match.ts";
import { reviewMatch } from "../../../src/apps/web/match/review.ts";
import { PERSON } from "../../../src/apps/web/match/seats.ts";
import { newGame, parseScene, playTurn, simulate, startRecord } from "../../../src/browser.ts";
import { GAME_NAMES } from "../../../src/games/games.ts";
import { drawShots } from "../../../src/render/shot.ts";
import { adviseNow } from "../../../src/search/advise.ts";

const matchOf = (state) => new Match(startRecord(state), [PERSON, PERSON]);
const CUE = { id: "cue", x: 2.19, y: 0.92 };
const hanging = (id) => ({ id, x: 2.42, y: 1.15 });
const STUN = { speed: 2, angleDeg: 45, height: -0.2 };
const AWAY = { speed: 0.3, angleDeg: 180 };

test.each(GAME_NAMES)("the break that is set up in %s is fair, and moves the balls", { tags: "slow" }, (game) => {
  for (let seed = 0; seed < 4; seed++) {
    const match = matchOf(newGame({ game, seed, player: seed % 2 }));
    match.shoot(match.stroke);
    const [{ ruling, before, state }] = match.turns;
    expect([ruling.foul, state.question, state.break]).toEqual([null, null, false]);
    const moved = before.balls.filter(({ id, x }) => state.balls.find((ball) => ball.id === id)?.x !== x);
    expect(moved.length).toBeGreaterThanOrEqual(3);
  }
});

test("the aim stays on its ball while a ball in hand is moved", () => {
  const match = matchOf(newGame({ game: "9-ball", balls: [CUE, hanging("9")], inHand: "anywhere" }));
  match.adjust(STUN);
  for (const spot of [
    [1, 0.2],
    [2.1, 0.95],
  ])
    match.moveBall(0, spot);
  match.shoot(match.stroke);
  expect(match.state.winner).toBe(0);
});

test("a hint's nomination holds for its ball, and lapses for another; the player's own stays", () => {
  const balls = [
    { id: "cue", x: 2, y: 0.9 },
    { id: "pink", x: 2.5, y: 0.9 },
    { id: "black", x: 2, y: 1.4 },
  ];
  const match = matchOf(newGame({ game: "snooker", balls, onColour: true }));
  match.adopt(match.draftOf({ shot: { speed: 1, angleDeg: 0 }, call: { ball: "pink" } }));
  const callAt = (angleDeg) => {
    match.adjust({ angleDeg });
    return match.draft.call?.ball;
  };
  expect([1, 90, 0].map(callAt)).toEqual(["pink", undefined, "pink"]);
  match.intend({ call: { ball: "pink" } });
  expect(callAt(90)).toBe("pink");
});

test("a hint's push-out lapses for a fair shot, and stays for one that needs it", () => {
  const match = matchOf({ ...newGame({ game: "9-ball", balls: [CUE, hanging("9")] }), pushOut: true });
  match.adopt(match.draftOf({ shot: AWAY, declare: "push-out" }));
  match.adjust(STUN);
  expect(match.draft.declare).toBeUndefined();
  match.adjust({ angleDeg: 270 });
  expect(match.draft.declare).toBe("push-out");
});

test("a choice that is set up is taken by Shoot, unless the player aims first", () => {
  const pushed = { ...newGame({ game: "9-ball", balls: [CUE, hanging("9")] }), pushOut: true };
  const session = new Session(new FreePlay({ name: "rack", scene: parseScene("rack") }));
  session.begin(matchOf(playTurn(pushed, { shot: AWAY, declare: "push-out" }).state));
  const { match } = session;
  const handBack = () => match.adopt(match.draftOf({ choice: "pass-back" }));
  handBack();
  match.adjust({ speed: 1 });
  expect(match.draft.choice).toBeUndefined();
  handBack();
  session.shoot();
  expect(match.turns.map(({ action }) => action)).toEqual([{ choice: "pass-back" }]);
});

test("Study's goal is what an action is played for: its push-out, its safety or its call", () => {
  const meets = (state, action, toScore) => {
    const { input } = matchOf(state).position.scene;
    return simulate({ ...input, shot: action.shot, goal: goalOf(state, action, toScore).goal }).verdict.met;
  };
  const nine = newGame({ game: "9-ball", balls: [CUE, hanging("9")] });
  expect([{ declare: "push-out" }, {}].map((said) => meets(nine, { shot: AWAY, ...said }))).toEqual([true, false]);
  const far = newGame({ game: "9-ball", balls: [CUE, { id: "9", x: 1.5, y: 0.92 }] });
  expect([false, true].map((toScore) => meets(far, { shot: { speed: 2, angleDeg: 180 } }, toScore))).toEqual([
    true,
    false,
  ]);
  const ten = newGame({ game: "10-ball", balls: [CUE, hanging("10")] });
  const calling = (pocket) => meets(ten, { shot: STUN, call: { ball: "10", pocket } });
  expect(["top-right", "top-left"].map(calling)).toEqual([true, false]);
});

test("a review tells a poor choice from bad luck", async () => {
  const state = newGame({ game: "9-ball", balls: [CUE, hanging("9")] });
  const causeOf = async (shot) => {
    const game = { turns: [{ before: state, action: { shot } }], seats: [PERSON, PERSON], state: { winner: 1 } };
    const { costly } = await reviewMatch(game, async () => [{ winProbability: 0.99 }]);
    return costly[0].cause;
  };
  expect([await causeOf(STUN), await causeOf(AWAY)]).toEqual(["luck", "choice"]);
});

test.each(GAME_NAMES)("hints in %s lead in a few words, and each has a name of its own", { tags: "slow" }, (game) => {
  const match = matchOf(newGame({ game, seed: 3 }));
  match.shoot(match.stroke);
  const tellings = adviseNow(match.state, { budget: 1500 }).actions.map(tell);
  expect(new Set(distinctNames(tellings)).size).toBe(tellings.length);
  for (const { lead, details } of tellings) {
    expect(lead.split(" ").length).toBeLessThan(22);
    expect(`${lead} ${details("si")}`).not.toMatch(/undefined|(red|yellow)\d|Declare a/);
  }
});

test("two hints are not named for the same english, though it is the first spin of one and the second of the other", () => {
  const traits = [
    ["off red", "left english", "soft", "no side"],
    ["off red", "draw", "soft", "left english"],
    ["off red", "draw", "firm", "right english"],
  ];
  expect(new Set(distinctNames(traits.map((own) => ({ name: "Point", traits: own })))).size).toBe(3);
});

test("a hint's details tell how to play a pot before what to play for", () => {
  const state = newGame({ game: "9-ball", balls: [CUE, hanging("1"), { id: "9", x: 2.2, y: 0.3 }] });
  const [best] = adviseNow(state, { budget: 1500, count: 1 }).actions;
  const lines = tell(best).details("si").split("\n");
  expect(lines).toEqual(
    [/^Pot the 1/, /^Hit the 1/, /^Play for the 9 next/].map((start) => expect.stringMatching(start)),
  );
  const pictureOf = (action) => drawShots(advicePanels({ actions: [action] }, state));
  expect([best, { ...best, why: undefined }].map((one) => pictureOf(one).includes("zone to stop in"))).toEqual([
    true,
    false,
  ]);
});

test("a new game is offered the rules that the last was given, and no others", () => {
  expect(givenRules(newGame({ game: "snooker", rules: { reds: 6 } }))).toEqual({ reds: 6 });
  expect(givenRules(newGame({ game: "9-ball" }))).toEqual({});
});
