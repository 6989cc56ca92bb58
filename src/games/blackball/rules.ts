/** Blackball, the English form of 8-ball. `docs/reference/blackball.md` says which rules, and what is left out. */
import { ballAt, ballsInPlay, takeBall } from "../flat/balls.ts";
import type { Evaluate, Game, GameRules, LegalSettings } from "../flat/game.ts";
import { giveInHand } from "../flat/in-hand.ts";
import { IN_BAULK, NOBODY, NOT_IN_HAND, TABLE } from "../flat/layout.ts";
import { RACK_OPTIONS } from "../flat/rack.ts";
import { isShutIn } from "../flat/shut-in.ts";
import { STALEMATE_FIELDS, STALEMATE_RULE } from "../flat/stalemate.ts";
import { BRITISH } from "../flat/vocabulary.ts";
import { OPEN_TABLE, POOL, SOLIDS, STRIPES } from "../pool/balls.ts";
import { evaluateEightBall } from "../pool/evaluator.ts";
import { rackObjectBalls } from "../pool/rack.ts";
import { isRed } from "../snooker/balls.ts";
import { BLACK, blackballsOn, COLOURS, FREE_SHOT, GROUPS, groupAt, IDS, OBJECTS, ownBalls } from "./balls.ts";
import { layBlackball } from "./rack.ts";
import { ruleBlackball } from "./turn.ts";
import { blackballWords } from "./words.ts";

const isYellow = (id: string): boolean => /^yellow[-_ ]?\d*$/.test(id);

/** Log-odds. A free shot can free a ball or take up position, so even a bad table is then about even. */
const FREE_SHOT_WORTH = 0.7;
/** The share of a table's difficulty that a free shot leaves. */
const LEFT_BY_FREE_SHOT = 0.3;

const evaluate: Evaluate = (features, rows, at, mine, theirs) => {
  const logOdds = evaluateEightBall(features, rows, at, mine, theirs);
  const isFreeShot = rows[at + FREE_SHOT] === 1;
  features.outputScale = isFreeShot ? LEFT_BY_FREE_SHOT : 1;
  return isFreeShot ? FREE_SHOT_WORTH + Math.max(logOdds, LEFT_BY_FREE_SHOT * logOdds) : logOdds;
};

const legal: LegalSettings = {
  keys: ["break", "group", "freeShot"],
  balls: 'up to seven reds, seven yellows and the "black"',
  fouls: ["wrong-pot", "push", "jump"],
  indexes(ids) {
    const [reds, yellows] = [ids.filter(isRed), ids.filter(isYellow)];
    const numbered = (id: string): string =>
      isRed(id) ? `red${reds.indexOf(id) + 1}` : isYellow(id) ? `yellow${yellows.indexOf(id) + 1}` : id;
    return ids.map((id) => IDS.indexOf(numbered(id), 1));
  },
  fault: (_, ids) =>
    ids.includes("black") ? undefined : ': blackball needs ball "black" among the scene\'s object balls.',
};

function fault(game: Game, rows: Float64Array, at: number): string | undefined {
  const inPlay = ballsInPlay(game, rows, at);
  const [mine, theirs] = rows.subarray(at + POOL.groups);
  if (mine + theirs !== OPEN_TABLE && mine * theirs !== SOLIDS * STRIPES) {
    return 'groups must be null for both players, or "reds" for one and "yellows" for the other.';
  }
  if (rows[at + TABLE.winner] !== NOBODY) return undefined;
  if (!(inPlay & BLACK)) return 'balls has no ball "black", without which the frame is over.';
  if (rows[at + TABLE.isBreak] && ((inPlay & OBJECTS) !== OBJECTS || mine !== OPEN_TABLE || rows[at + FREE_SHOT])) {
    return "break is true, but the rest of the state is that of a game under way.";
  }
  return rows[at + TABLE.question] && !rows[at + FREE_SHOT]
    ? 'question is "after-foul", but freeShot is false.'
    : undefined;
}

const coloursThenBlack = (game: Game, rows: Float64Array, at: number): number[] =>
  [COLOURS[groupAt(rows, at)], BLACK].map((balls) => balls & ballsInPlay(game, rows, at));

export const blackball: GameRules = {
  name: "blackball",
  table: "english",
  ids: IDS,
  cueBalls: [0, 0],
  inHand: [IN_BAULK],
  options: { ...STALEMATE_RULE, ...RACK_OPTIONS },
  fields: {
    groups: { slot: POOL.groups, length: 2, values: GROUPS },
    freeShot: { slot: FREE_SHOT, values: [false, true] },
    ...STALEMATE_FIELDS,
  },
  questions: [{ name: "after-foul", choices: ["in-hand"] }],
  pots: true,
  allowsJumps: false,
  breakWidth: 3,
  vocabulary: BRITISH,
  evaluate,
  network: "blackball",
  ballGroups: { reds: isRed, yellows: isYellow },
  legal,
  sceneRack: layBlackball,

  rack(game, rows, at, seed) {
    rackObjectBalls(game, rows, at, seed);
    takeBall(rows, at, 0);
    giveInHand(game, rows, at, IN_BAULK);
  },

  fault,
  standing: (_, rows, at, player) => GROUPS[rows[at + POOL.groups + player]] ?? undefined,
  ballsOn: (game, rows, at) => blackballsOn(rows, at, ballsInPlay(game, rows, at)),
  onWords: (_, rows, at) =>
    rows[at + FREE_SHOT] ? "any ball, as this is a free shot" : rows[at + TABLE.isBreak] ? "any ball" : undefined,
  ballsThatScore: (game, rows, at) => ownBalls(ballsInPlay(game, rows, at), groupAt(rows, at)),
  orderOfPlay: coloursThenBlack,
  orderOfRun: ({ game }, rows, at) => (groupAt(rows, at) ? coloursThenBlack(game, rows, at) : undefined),

  /** A free shot may be played from baulk. */
  choose(game, rows, at) {
    giveInHand(game, rows, at, IN_BAULK);
    return 0;
  },

  /** It is a stalemate at once if no legal shot is possible. */
  isDeadlocked(game, rows, at) {
    if (rows[at + TABLE.inHand] !== NOT_IN_HAND) return false;
    const objects = ballsInPlay(game, rows, at) & OBJECTS;
    const on = blackballsOn(rows, at, objects);
    return on !== objects && isShutIn(game.world, rows, ballAt(at, 0), on, objects & ~on);
  },

  rule: ruleBlackball,
  words: blackballWords,
};
