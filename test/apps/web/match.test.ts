import { expect, test } from "vitest";
import { FreePlay } from "../../../src/apps/web/game/game.ts";
import { Session } from "../../../src/apps/web/game/session.ts";
import { callAt } from "../../../src/apps/web/match/calling.ts";
import { Match } from "../../../src/apps/web/match/match.ts";
import { reviewMatch } from "../../../src/apps/web/match/review.ts";
import { PERSON } from "../../../src/apps/web/match/seats.ts";
import { ballsOnWords } from "../../../src/apps/web/match/words.ts";
import { newGame, parseScene, playTurn, replayRecord, startRecord } from "../../../src/browser.ts";
import { GAME_NAMES } from "../../../src/games/games.ts";

const COMPUTER = { computer: true, skill: "amateur" };
const LATE = [
  { id: "cue", x: 2.19, y: 0.92 },
  { id: "2", x: 2.42, y: 1.15 },
  { id: "8", x: 1, y: 0.3 },
];

function start(options, seats = [PERSON, PERSON], changes = {}) {
  const session = new Session(new FreePlay({ name: "rack", scene: parseScene("rack") }));
  session.begin(new Match(startRecord({ ...newGame(options), ...changes }), seats));
  return { session, match: session.match };
}

function shoot(session, stroke = {}) {
  session.game.adjust(stroke);
  session.shoot();
  session.interrupt();
}

function dragCueBall(session, x, y) {
  session.carry(0);
  session.dragTo([x, y]);
  return session.game.position.scene.world.balls[0].position.slice(0, 2);
}

test.each(GAME_NAMES)(
  "in %s, the balls are shown stopping where the referee has them, and the record replays",
  (game) => {
    const shaky = { computer: false, skill: "beginner" };
    const { session, match } = start({ game, seed: 4 }, [shaky, shaky]);
    let compared = 0;
    for (let turn = 0; turn < 6 && !match.over; turn++) {
      if (match.position.inHand) dragCueBall(session, 0.6, 0.7);
      shoot(session, { speed: 3.5 });
      const { played, state } = match.turns.at(-1);
      for (const [ball, { position, presence }] of played.posesAt(played.duration).entries()) {
        const id = played.scene.ids[ball];
        if (presence !== "on-table" || (id === "cue" && state.inHand)) continue;
        const { x, y } = state.balls.find((other) => other.id === id);
        // A ball of a cluster that is not hit may be shown an unseen gap from where the referee has it.
        const isUnhit = position.distanceTo(played.posesAt(0)[ball].position) === 0;
        expect(Math.hypot(position.x - x, position.y - y)).toBeLessThan(isUnhit ? 1.5e-4 : 1e-6);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(12);
    expect(replayRecord(match.record).map(({ words }) => words)).toEqual(match.turns.map(({ words }) => words));
  },
);

test("a ball in hand slides along the head string or the D, and the referee accepts it there", () => {
  const pool = start({ game: "9-ball" }).session;
  const [x, y] = dragCueBall(pool, 1.5, 0.2);
  expect(x).toBeLessThan(2.54 / 4);
  expect([x, y]).toEqual([expect.closeTo(2.54 / 4, 5), 0.2]);
  shoot(pool);

  const { session, match } = start({ game: "snooker" });
  const [along, across] = dragCueBall(session, 0.737 - 0.3, 0.889 - 0.4);
  expect([along, across]).toEqual([expect.closeTo(0.737 - 0.6 * 0.292, 9), expect.closeTo(0.889 - 0.8 * 0.292, 9)]);
  expect(session.canMove(1)).toBe(false);
  shoot(session);
  expect(match.record.turns[0].action.placement).toEqual([along, across]);
});

test("the cue is raised over a ball behind the cue ball, and comes down again when the aim is clear", () => {
  const balls = [
    { id: "cue", x: 1, y: 0.6 },
    { id: "9", x: 0.93, y: 0.6 },
  ];
  const { session, match } = start({ game: "9-ball", balls });
  match.adjust({ angleDeg: 0 });
  const { elevationDeg } = session.raisedStroke;
  expect(elevationDeg).toBeGreaterThan(20);
  expect(playTurn(match.state, { shot: match.draft.stroke }).shot.elevationDeg).toBe(elevationDeg);
  match.adjust({ angleDeg: 90 });
  expect(session.raisedStroke.elevationDeg).toBeLessThan(4);
  shoot(session, { angleDeg: 0 });
  expect(match.turns[0].shot.elevationDeg).toBe(elevationDeg);
});

test("a push-out is offered only when it is due, and the choice after it is a turn of the record", () => {
  expect(start({ game: "9-ball" }).match.tableState.declarations).toEqual([]);
  const { session, match } = start({ game: "9-ball", balls: LATE.with(2, { ...LATE[2], id: "9" }) }, undefined, {
    pushOut: true,
  });
  expect(match.tableState.declarations).toEqual(["push-out"]);
  match.intend({ declare: "push-out" });
  shoot(session, { speed: 0.2, angleDeg: 180 });
  expect([match.state.player, match.tableState.options.choices, match.draft.declare]).toEqual([
    1,
    ["pass-back"],
    undefined,
  ]);
  match.act({ choice: "pass-back" });
  expect([match.state.player, match.record.turns.length, match.position.shots.length]).toEqual([0, 2, 1]);
});

test("presses on the table call a ball and then a pocket, or nominate a colour", () => {
  const { session, match } = start({ game: "8-ball", balls: LATE });
  callAt(session, [2.4, 1.1]);
  expect(session.calling).toBe(true);
  callAt(session, [0.1, 0.1]);
  expect([match.draft.call, session.calling]).toEqual([{ ball: "2", pocket: "bottom-left" }, false]);
  shoot(session, { speed: 2, angleDeg: 45, height: -0.2 });
  expect(match.turns[0].words).toContain("the call was the 2 in the bottom-left pocket");

  const snooker = start({ game: "snooker", balls: newGame({ game: "snooker" }).balls }, undefined, { onColour: true });
  expect(ballsOnWords(snooker.match.state)).toBe("On: a colour");
  callAt(snooker.session, [2.8, 0.889]);
  expect([snooker.match.draft.call, snooker.session.calling]).toEqual([{ ball: "pink" }, false]);
});

test("nobody else can play the computer's turn, and undo goes back to the person's, with its stroke", () => {
  const { session, match } = start({ game: "8-ball", balls: LATE }, [PERSON, COMPUTER]);
  const before = match.record;
  shoot(session, { speed: 0.3, angleDeg: 180 });
  expect([match.position.inHand, session.aiming, session.canMove(0)]).toEqual([true, false, false]);
  shoot(session, { speed: 0.3, angleDeg: 180 });
  match.undo();
  expect([match.record, match.canUndo, match.stroke.speed]).toEqual([before, false, 0.3]);
  match.redo();
  expect([match.record.turns.length, match.turns.length, match.canRedo]).toEqual([2, 2, false]);
});

test("a review follows one player's chance, and blames the person's turns in order of their cost", async () => {
  const [players, chances] = [
    [0, 1, 0, 0, 1, 0, 1],
    [0.5, 0.6, 0.9, 0.89, 0.7, 0.8, 0.9],
  ];
  const turns = players.map((player, turn) => ({ before: { player, turn }, action: { choice: "pass-back" } }));
  const adviser = async ({ turn }) => [{ winProbability: chances[turn], action: { turn } }];
  const review = await reviewMatch({ turns, seats: [PERSON, COMPUTER], state: { winner: 1 } }, adviser);
  expect(review.chances).toEqual([0.5, 0.4, 0.9, 0.89, 0.3, 0.8, 0.1, 0].map((chance) => expect.closeTo(chance)));
  expect(review.costly.map(({ better }) => better.action.turn)).toEqual([5, 3, 0]);
});
