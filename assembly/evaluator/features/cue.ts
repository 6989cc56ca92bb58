/** Features of the cue ball: its choice of pots and, the less likely those are, its safeties and escapes. */
import { ANYWHERE, NOT_IN_HAND } from "../constants.generated";
import { apart, isClear, nearest, objects, obstacles, xs, ys } from "../geometry/balls";
import { scatter, within } from "../geometry/chance";
import { alongXs, alongYs, blockers, margins, pocketsOf } from "../geometry/lines";
import { choice } from "../geometry/pots";
import { offRail, POCKET_LANES, table } from "../geometry/table";
import { List, larger, length, lowest } from "../lists";
import { closeness, cueRow, squash, summary } from "./record";

/** With a pot as likely as this, nothing else is looked at. */
const SURE: f64 = 0.9;
/** Kicks are tried at so many balls. */
const KICKED: i32 = 3;

export function readCue(on: i32, prize: i32, inHand: i32): void {
  const need = larger(0.0, 1.0 - summary.pot / SURE);
  const isLying = inHand === NOT_IN_HAND;
  cueRow[0] = <f32>summary.pot;
  cueRow[1] = <f32>summary.twoPots;
  cueRow[2] = <f32>squash(choice.breadth, 2.0);
  cueRow[3] = <f32>(inHand === ANYWHERE);
  cueRow[4] = <f32>(!isLying && inHand !== ANYWHERE);
  if (on && prize & ~on && popcnt(on) === 1) {
    cueRow[5] = <f32>combination(lowest(on), lowest(prize), isLying);
    cueRow[6] = <f32>closeness(0.25 * apart(lowest(on), lowest(prize)));
  }
  summary.sight = 1.0;
  if (isLying && on && need > 0.0) readEscapes(cueRow.from(7), on, need);
}

/** The chance of potting `second` by driving `first` into it. */
function combination(first: i32, second: i32, isLying: bool): f64 {
  const diameter = 2.0 * table.radius;
  let best = 0.0;
  for (let pockets = pocketsOf[second]; pockets; pockets &= pockets - 1) {
    const line = POCKET_LANES * second + lowest(pockets);
    const dx = xs[second] - diameter * alongXs[line] - xs[first];
    const dy = ys[second] - diameter * alongYs[line] - ys[first];
    const gap = length(dx, dy) + 1e-6;
    const cosine = (dx * alongXs[line] + dy * alongYs[line]) / gap;
    if (cosine < 0.3 || blockers[line] & ~(1 << first)) continue;
    const toX = xs[first] - (table.contact * dx) / gap;
    const toY = ys[first] - (table.contact * dy) / gap;
    const range = isLying ? length(toX - xs[0], toY - ys[0]) + 1e-6 : 0.15;
    const cut = isLying ? ((toX - xs[0]) * dx + (toY - ys[0]) * dy) / (range * gap) : 1.0;
    const others = objects & ~(1 << first) & ~(1 << second);
    if (cut < 0.2 || !isClear(xs[first], ys[first], xs[first] + dx, ys[first] + dy, others, table.radius)) continue;
    if (isLying && !isClear(xs[0], ys[0], toX, toY, objects & ~(1 << first), table.cueRadius)) continue;
    best = larger(best, (margins[line] * diameter * cosine) / ((gap + 0.5 * diameter) * scatter(range, cut)));
  }
  return within(best);
}

/** All are scaled by `need`, so that they fade as a pot becomes sure. */
function readEscapes(row: List<f32>, on: i32, need: f64): void {
  // The ball to play at is the one that is most in sight, and of those the nearest.
  let target = 0;
  let merit = -100.0;
  let seen = 0;
  let allSeen = 0;
  for (let rest = on; rest; rest &= rest - 1) {
    const thirds = thirdsSeen(lowest(rest), on);
    const own = <f64>thirds - 0.2 * apart(0, lowest(rest));
    allSeen += thirds;
    if (own <= merit) continue;
    merit = own;
    seen = thirds;
    target = lowest(rest);
  }
  summary.sight = <f64>seen / 3.0;

  let easiest = 0.0;
  let kicks = 0.0;
  for (let rest = seen < 2 ? on : 0, tried = 0; rest && tried < KICKED; rest &= rest - 1, tried++) {
    for (let rail = 0; rail < 4; rail++) {
      const ease = kickEase(lowest(rest), rail, on);
      easiest = larger(easiest, ease);
      kicks += ease;
    }
  }

  const x = xs[target];
  const y = ys[target];
  const others = objects & ~on;
  const between = obstacles(xs[0], ys[0], x, y, others, table.cueRadius);
  // Places are mirrored so that the target is in one quarter of the table.
  const unitX = copysign(2.0 / table.length, x - 0.5 * table.length);
  const unitY = copysign(2.0 / table.width, y - 0.5 * table.width);
  row[0] = <f32>need;
  row[1] = <f32>(need * (1.0 - summary.sight));
  row[2] = <f32>(need * <f64>(seen === 0));
  row[3] = <f32>(need * squash(<f64>allSeen, 6.0));
  row[4] = <f32>(need * 2.0 * easiest);
  row[5] = <f32>(need * squash(kicks, 1.0));
  row[6] = <f32>(need * within(choice.hiddenZScore));
  row[7] = <f32>(need * squash(apart(0, target), 0.8));
  row[8] = <f32>(need * closeness(apart(0, target) - table.contact));
  row[9] = <f32>(need * closeness(offRail(xs[0], ys[0], table.cueRadius)));
  row[10] = <f32>(need * closeness(offRail(x, y, table.radius)));
  row[11] = <f32>(need * closeness(nearest(xs[0], ys[0], others) - table.contact));
  row[12] = <f32>(need * closeness(0.25 * nearest(x, y, others)));
  row[13] = <f32>(need * squash(<f64>popcnt(between), 1.0));
  row[14] = between ? <f32>(need * closeness(nearest(xs[0], ys[0], between) - table.contact)) : 0;
  row[15] = between ? <f32>(need * squash(nearest(xs[0], ys[0], between), 0.6)) : 0;
  row[16] = between ? <f32>(need * closeness(0.5 * nearest(x, y, between) - table.radius)) : 0;
  row[17] = <f32>(need * unitX * (x - 0.5 * table.length));
  row[18] = <f32>(need * unitY * (y - 0.5 * table.width));
  row[19] = <f32>(need * unitX * (xs[0] - 0.5 * table.length));
  row[20] = <f32>(need * unitY * (ys[0] - 0.5 * table.width));
}

/** From 0 to 3: of a ball's middle and its two edges, how many the cue ball can reach. Balls `on` hide nothing. */
function thirdsSeen(ball: i32, on: i32): i32 {
  const scale = (0.5 * table.contact) / apart(0, ball);
  const dx = scale * (xs[ball] - xs[0]);
  const dy = scale * (ys[ball] - ys[0]);
  let seen = 0;
  for (let edge = -1.0; edge <= 1.0; edge++) {
    const back = 2.0 - 0.8 * abs(edge);
    const toX = xs[ball] - back * dx - 1.6 * edge * dy;
    seen += <i32>isClear(xs[0], ys[0], toX, ys[ball] - back * dy + 1.6 * edge * dx, objects & ~on, table.cueRadius);
  }
  return seen;
}

/** From 0 to 1, by its length: how easy it is to kick at a ball off one of the four rails. 0 if the way is shut. */
function kickEase(ball: i32, rail: i32, on: i32): f64 {
  const across = rail < 2 ? xs : ys;
  const edge = rail & 1 ? (rail < 2 ? table.length : table.width) - table.cueRadius : table.cueRadius;
  const before = larger(1e-6, abs(across[0] - edge));
  const share = before / (before + abs(across[ball] - edge));
  const viaX = rail < 2 ? edge : xs[0] + share * (xs[ball] - xs[0]);
  const viaY = rail < 2 ? ys[0] + share * (ys[ball] - ys[0]) : edge;
  const others = objects & ~on;
  if (
    !isClear(xs[0], ys[0], viaX, viaY, others, table.cueRadius) ||
    !isClear(xs[ball], ys[ball], viaX, viaY, others, table.cueRadius)
  )
    return 0.0;
  return 1.0 / (1.0 + length(viaX - xs[0], viaY - ys[0]) / share);
}
