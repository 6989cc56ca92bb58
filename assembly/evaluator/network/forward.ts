/**
 * The value network: a Deep Sets model (Zaheer and others, 2017), so the order of balls and pots does not matter. Each
 * ball goes through its group's layer, and a group is sum-pooled. Each pot goes through two layers, and pots are
 * max-pooled, since a player takes the best. Two more layers read both together with the features of the whole table.
 */
import {
  BALL_FEATURES,
  ballRow,
  CUE_FEATURES,
  cueRow,
  GAME_FEATURES,
  GROUPS,
  groupAt,
  POT_FEATURES,
  potRows,
  summary,
} from "../features/record";
import { MOST_POTS } from "../geometry/pots";
import { MAX_BALLS } from "../geometry/table";
import { all, greater, plus, times, total } from "../lanes";
import { List, lowest } from "../lists";
import { runDenseLayer, runLayer } from "./layer";

export const BALL_UNITS: i32 = 16;
export const POT_UNITS: i32 = 32;
export const FIRST_UNITS: i32 = 48;
export const SECOND_UNITS: i32 = 32;
/** A group's sum is scaled by this, since it may have seven balls or more. */
export const SHARE: f64 = 0.5;

/** Where each part lies in `pooled`. */
export const POOLED_POTS: i32 = GROUPS * BALL_UNITS;
export const POOLED_CUE: i32 = POOLED_POTS + POT_UNITS;
export const POOLED: i32 = POOLED_CUE + CUE_FEATURES + GAME_FEATURES;

/** Where each layer's weights start. */
export const GROUP_WEIGHTS: i32 = (BALL_FEATURES + 1) * BALL_UNITS;
export const POT_FIRST: i32 = GROUPS * GROUP_WEIGHTS;
export const POT_SECOND: i32 = POT_FIRST + (POT_FEATURES + 1) * POT_UNITS;
export const FIRST: i32 = POT_SECOND + (POT_UNITS + 1) * POT_UNITS;
export const SECOND: i32 = FIRST + (POOLED + 1) * FIRST_UNITS;
/** The output has no bias. */
export const OUTPUT: i32 = SECOND + (FIRST_UNITS + 1) * SECOND_UNITS;
export const WEIGHTS: i32 = OUTPUT + SECOND_UNITS;

export const weights = changetype<List<f32>>(memory.data(4 * WEIGHTS, 64));
/** What each layer gave last. */
const ballUnits = changetype<List<f32>>(memory.data(4 * GROUPS * MAX_BALLS * BALL_UNITS, 64));
export const potFirsts = changetype<List<f32>>(memory.data(4 * MOST_POTS * POT_UNITS, 64));
export const potSeconds = changetype<List<f32>>(memory.data(4 * MOST_POTS * POT_UNITS, 64));
export const pooled = changetype<List<f32>>(memory.data(4 * POOLED, 64));
export const firsts = changetype<List<f32>>(memory.data(4 * FIRST_UNITS, 64));
export const seconds = changetype<List<f32>>(memory.data(4 * SECOND_UNITS, 64));

export function unitsOfBall(group: i32, ball: i32): List<f32> {
  return ballUnits.from((group * MAX_BALLS + ball) * BALL_UNITS);
}

/** The host calls this when it has changed the weights. */
export function forgetUnits(): void {
  for (let group = 0; group < GROUPS; group++) groupAt(group).isPooled = 0;
}

/** On the position that was read last. */
export function runNetwork(): f64 {
  for (let group = 0; group < GROUPS; group++) if (!groupAt(group).isPooled) poolGroup(group);
  const tops = pooled.from(POOLED_POTS);
  for (let k = 0; k < POT_UNITS; k += 4) tops.setFour(k, all(0.0));
  for (let rank = 0; rank < summary.pots; rank++) {
    const hidden = potFirsts.from(rank * POT_UNITS);
    const units = potSeconds.from(rank * POT_UNITS);
    runLayer(weights.from(POT_FIRST), potRows.from(rank * POT_FEATURES), POT_FEATURES, hidden, POT_UNITS);
    runLayer(weights.from(POT_SECOND), hidden, POT_UNITS, units, POT_UNITS);
    for (let k = 0; k < POT_UNITS; k += 4) tops.setFour(k, greater(tops.four(k), units.four(k)));
  }
  for (let k = 0; k < CUE_FEATURES + GAME_FEATURES; k += 4) pooled.setFour(POOLED_CUE + k, cueRow.four(k));
  runLayer(weights.from(FIRST), pooled, POOLED, firsts, FIRST_UNITS);
  runLayer(weights.from(SECOND), firsts, FIRST_UNITS, seconds, SECOND_UNITS);
  let output = all(0.0);
  for (let k = 0; k < SECOND_UNITS; k += 4) output = plus(output, times(seconds.four(k), weights.four(OUTPUT + k)));
  return total(output);
}

function poolGroup(group: i32): void {
  const sums = pooled.from(group * BALL_UNITS);
  for (let k = 0; k < BALL_UNITS; k += 4) sums.setFour(k, all(0.0));
  for (let rest = groupAt(group).balls; rest; rest &= rest - 1) {
    const units = unitsOfBall(group, lowest(rest));
    runDenseLayer(weights.from(group * GROUP_WEIGHTS), ballRow(group, lowest(rest)), BALL_FEATURES, units);
    for (let k = 0; k < BALL_UNITS; k += 4) sums.setFour(k, plus(sums.four(k), times(all(SHARE), units.four(k))));
  }
  groupAt(group).isPooled = 1;
}
