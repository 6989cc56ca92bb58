/** The likeliest pots of the player who comes to the table. */
import { ANYWHERE, KITCHEN, NOT_IN_HAND } from "../constants.generated";
import { larger, lowest, smaller } from "../lists";
import { isClear, objects, xs, ys } from "./balls";
import { within, zScore } from "./chance";
import { alongXs, alongYs, blockers, crowders, ghostXs, ghostYs, pocketsOf, rooms } from "./lines";
import { POCKET_LANES, table } from "./table";

export const MOST_POTS: i32 = 3;
/** m. Where a ball in hand is put: behind the ghost ball, and to one side for an angle. */
const BEHIND: f64 = 0.2;
const ASIDE: f64 = 0.06;

/** A pot along a line, from (x, y). */
@unmanaged
export class Pot {
  zScore: f64;
  x: f64;
  y: f64;
  ball: i32;
  line: i32;
}

@unmanaged
class Choice {
  /** The sum of the chances of all pots. */
  breadth: f64;
  /** The greatest z-score of a pot whose ghost ball the cue ball cannot reach. */
  hiddenZScore: f64;
  /** The line behind which a ball in hand must stay, unless it may go anywhere, and how far to each side it may be. */
  lineX: f64;
  halfLine: f64;
  count: i32;
}

const pots = memory.data(MOST_POTS * offsetof<Pot>(), 8);
export const choice = changetype<Choice>(memory.data(offsetof<Choice>(), 8));

/** The likeliest first. */
export function potAt(rank: i32): Pot {
  return changetype<Pot>(pots + <usize>rank * offsetof<Pot>());
}

export function setLine(x: f64, half: f64): void {
  choice.lineX = x;
  choice.halfLine = half;
}

/** Returns the chance of the best. */
export function findPots(on: i32, inHand: i32): f64 {
  choice.count = 0;
  choice.breadth = choice.hiddenZScore = 0.0;
  for (let rest = on; rest; rest &= rest - 1) {
    const ball = lowest(rest);
    if (inHand === KITCHEN && xs[ball] < choice.lineX) continue;
    for (let pockets = pocketsOf[ball]; pockets; pockets &= pockets - 1) {
      const line = POCKET_LANES * ball + lowest(pockets);
      if (blockers[line] === 0) consider(ball, line, inHand);
    }
  }
  return choice.count ? within(potAt(0).zScore) : 0.0;
}

/** @inline */
function consider(ball: i32, line: i32, inHand: i32): void {
  let x = xs[0];
  let y = ys[0];
  if (inHand === ANYWHERE) {
    x = ghostXs[line] - BEHIND * alongXs[line] + ASIDE * alongYs[line];
    y = ghostYs[line] - BEHIND * alongYs[line] - ASIDE * alongXs[line];
  } else if (inHand !== NOT_IN_HAND) {
    x = choice.lineX;
    const straight = ys[ball] + ((x - xs[ball]) * alongYs[line]) / (alongXs[line] + 1e-9) - 0.5 * table.width;
    y = 0.5 * table.width + larger(-choice.halfLine, smaller(choice.halfLine, straight));
  }
  let found = zScore(line, x, y);
  if (found < 0.06) return;
  if (inHand === ANYWHERE) {
    found *= rooms[line] * (crowders[line] ? 0.6 : 1.0);
  } else if (!isClear(x, y, ghostXs[line], ghostYs[line], objects & ~(1 << ball), table.cueRadius)) {
    choice.hiddenZScore = larger(choice.hiddenZScore, found);
    return;
  }
  choice.breadth += within(found);
  let rank = choice.count;
  for (; rank > 0 && potAt(rank - 1).zScore < found; rank--) {
    const worse = potAt(rank - 1);
    if (rank < MOST_POTS) put(potAt(rank), worse.zScore, worse.ball, worse.line, worse.x, worse.y);
  }
  if (rank < MOST_POTS) put(potAt(rank), found, ball, line, x, y);
  choice.count = min(MOST_POTS, choice.count + 1);
}

/** @inline */
function put(pot: Pot, found: f64, ball: i32, line: i32, x: f64, y: f64): void {
  pot.zScore = found;
  pot.ball = ball;
  pot.line = line;
  pot.x = x;
  pot.y = y;
}
