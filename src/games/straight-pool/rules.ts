/** Straight pool, or 14.1 continuous. Rule numbers are those of the WPA's Rules of Play of 2025. */

import { oneOf, trueOrFalse, wholeNumber } from "../../input/options.ts";
import { NO_BALL } from "../../kernel/outcomes.ts";
import { randomFor } from "../../kernel/streams.ts";
import { ballsInPlay, takeBall } from "../flat/balls.ts";
import type { Game, GameRules } from "../flat/game.ts";
import { giveInHand } from "../flat/in-hand.ts";
import { KITCHEN, NOBODY, SAFETY, SPOT, TABLE } from "../flat/layout.ts";
import { RACK_OPTIONS } from "../flat/rack.ts";
import { STALEMATE_FIELDS, STALEMATE_RULE } from "../flat/stalemate.ts";
import { targetFault } from "../flat/target.ts";
import { POOL } from "../pool/balls.ts";
import { rackObjectBalls } from "../pool/rack.ts";
import { ballToSpot, spot } from "../pool/turn.ts";
import { breakShot, evaluateStraightPool, orderOfRun } from "./evaluator.ts";
import { layFifteen, OBJECTS, rackForOpeningBreak } from "./rack.ts";
import { ALL_BEHIND, FOULS_IN_A_ROW, PENALTIES, ruleStraightPool } from "./turn.ts";
import { straightPoolWords } from "./words.ts";

const objectsInPlay = (game: Game, rows: Float64Array, at: number): number => ballsInPlay(game, rows, at) & OBJECTS;

export const straightPool: GameRules = {
  name: "straight-pool",
  table: "9ft",
  ids: ["cue", ...Array.from({ length: 15 }, (_, k) => String(k + 1))],
  cueBalls: [0, 0],
  inHand: [KITCHEN],
  options: {
    target: { usual: 100, check: wholeNumber(1, 1000), label: "Points to win", offer: [15, 25, 50, 100, 150] },
    calls: {
      usual: true,
      check: oneOf(true, false, "required"),
      label: "Called shots",
      offer: [true, false, "required"],
    },
    continuous: { usual: true, check: trueOrFalse },
    ...STALEMATE_RULE,
    ...RACK_OPTIONS,
  },
  fields: {
    scores: { slot: TABLE.scores, length: 2, min: Number.MIN_SAFE_INTEGER, max: Number.MAX_SAFE_INTEGER },
    fouls: { slot: POOL.fouls, length: 2, max: FOULS_IN_A_ROW - 1 },
    ...STALEMATE_FIELDS,
  },
  questions: [
    { name: "breaking-foul", choices: ["rerack-pass"] },
    { name: "all-behind", choices: ["spot"] },
  ],
  pots: true,
  allowsJumps: true,
  breakWidth: 2,
  breaksSafe: true,
  scoring: "breaks",
  evaluate: evaluateStraightPool,
  network: "straight-pool",
  orderOfRun,
  breakShot,
  legal: {
    keys: ["break", "call"],
    balls: 'balls "1" to "15"',
    // A scene has only the balls that it lists, so there are none to rack.
    options: { continuous: false },
    fault: (_, ids) => (ids.length > 0 ? undefined : ": straight-pool needs an object ball."),
  },
  sceneRack: layFifteen,

  rack(game, rows, at, seed) {
    rackObjectBalls(game, rows, at, seed);
    giveInHand(game, rows, at, KITCHEN);
  },

  fault(game, rows, at) {
    const objects = objectsInPlay(game, rows, at);
    if (objects === 0 && rows[at + TABLE.winner] === NOBODY) return "balls has no object ball, but winner is null.";
    if (rows[at + TABLE.isBreak] && (objects !== OBJECTS || rows[at + TABLE.question] !== 0)) {
      return "break is true, but the rest of the state is that of a game under way.";
    }
    if (rows[at + TABLE.question] === ALL_BEHIND && ballToSpot(game, rows, at) === NO_BALL) {
      return 'question is "all-behind", which needs the cue ball in hand and every other ball behind the head string.';
    }
    return objects === 0 && !game.options.continuous ? undefined : targetFault(game, rows, at);
  },

  ballsOn: objectsInPlay,
  ballsThatScore: objectsInPlay,
  mustCall: ({ options }) => options.calls !== false,
  mayCall: () => true,
  // WPA 7.5
  mayDeclare: (_game, _rows, _at, declaration) => declaration === SAFETY,

  choose(game, rows, at, choice) {
    if (choice === SPOT) {
      const ball = ballToSpot(game, rows, at);
      takeBall(rows, at, ball);
      spot(game, rows, at, ball);
      return 1 << ball;
    }
    // WPA 7.3(b)
    rows[at + TABLE.player] = 1 - rows[at + TABLE.player];
    rackForOpeningBreak(game, rows, at);
    return 0;
  },

  /** WPA 7.12: the scores stand, and the players lag for the break. Here they draw lots. */
  restart(game, rows, at) {
    rows[at + TABLE.player] = randomFor("rerack", rows[at + TABLE.seed], rows[at + TABLE.turn]) < 0.5 ? 0 : 1;
    rows[at + TABLE.question] = 0;
    rackForOpeningBreak(game, rows, at);
  },

  // WPA 3.13
  warning: (_, rows, at) =>
    rows[at + POOL.fouls + rows[at + TABLE.player]] === FOULS_IN_A_ROW - 1
      ? `one more foul costs ${PENALTIES.standard + PENALTIES.third} points`
      : undefined,

  rule: ruleStraightPool,
  words: straightPoolWords,
};
