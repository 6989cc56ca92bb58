/**
 * The chance of a pot in closed form, by first-order propagation of a player's Gaussian errors to the object ball's
 * direction. The evaluators' networks were trained with these constants.
 */
import { exp } from "../kernel/math.ts";
import type { Noise, Vec2 } from "../kernel/world.ts";
import { distance, turnCosine } from "./lines.ts";
import { type Pot, THINNEST_CUT } from "./pots.ts";
import type { PotLine } from "./windows.ts";

/** A player's noise, reduced to what decides a pot. */
export interface Accuracy {
  /** rad. The standard deviation of the cue ball's direction. */
  aim: number;
  /** rad. The same of the object ball's, off a perfect contact: throw varies with spin, and a pocket with speed. */
  throw: number;
  /** From 0 for a faultless player toward 1. An advanced player has about a half of each. */
  wildAim: number;
  wildSpeed: number;
  /** The same for lapses, which put even an easy pot at risk. A level has about a half. */
  lapsing: number;
}

/** Radians of squirt, and of spin-induced throw, for an error of one ball radius in the tip's side offset. */
const SQUIRT_PER_SIDE = 0.06;
export const THROW_PER_SIDE = 0.15;
/** A cut needs a harder stroke, whose errors are larger by this share for each metre to the pocket, over cos²(cut). */
export const ERROR_PER_METRE = 0.012;
/** The stroke that stands for all. */
const TYPICAL = { speed: 2.5, side: 0.15 };
/** A lapse counts as so many more of the usual errors. It is larger, but a pot can only be missed once. */
const LAPSE_EXCESS = 3;
/** What a strange table adds to that stroke: radians of squirt and of throw, and the share of speed that a cushion keeps. */
const STRANGE_TABLE = { aim: 0.16 * SQUIRT_PER_SIDE * TYPICAL.side, throw: 0.18 * 0.03, speed: 0.054 };
/** The errors at which each of a player's measures of wildness is a half. */
const HALF_WILD = { aim: 0.005, speed: 0.05, lapseRate: 0.04 };

const norm = (a: number, b: number): number => Math.sqrt(a * a + b * b);

export function accuracyOf(noise: Noise): Accuracy {
  const growth = 1 + (noise.powerGrowth ?? 0) * (TYPICAL.speed - 2) + (noise.englishGrowth ?? 0) * TYPICAL.side;
  const { lapseRate = 0, misjudgement = 0 } = noise;
  const lapses = 1 + LAPSE_EXCESS * lapseRate;
  const stray = lapses * growth * norm((noise.angleDeg * Math.PI) / 180, SQUIRT_PER_SIDE * noise.side);
  const aim = norm(stray, STRANGE_TABLE.aim * misjudgement);
  const pace = lapses * norm(norm(noise.speedPercent / 100, noise.speed / TYPICAL.speed), noise.height / 2);
  const speed = norm(pace, STRANGE_TABLE.speed * misjudgement);
  return {
    aim,
    throw: norm(norm(THROW_PER_SIDE * noise.side, 0.003), STRANGE_TABLE.throw * misjudgement),
    wildAim: aim / (aim + HALF_WILD.aim),
    wildSpeed: speed / (speed + HALF_WILD.speed),
    lapsing: lapseRate / (lapseRate + HALF_WILD.lapseRate),
  };
}

/** The chance that a Gaussian error is within `sigmas` of zero, by the logistic fit Φ(z) ≈ 1 / (1 + e^(−1.6z − 0.07z³)). */
const chanceWithin = (sigmas: number): number => 2 / (1 + exp(-sigmas * (1.5976 + 0.070566 * sigmas * sigmas))) - 1;

/** With the cue ball `range` metres from the ghost ball. An error e in the aim moves the contact by e·range. */
export function potChanceAt(line: PotLine, range: number, cutCosine: number, accuracy: Accuracy): number {
  if (!(cutCosine >= THINNEST_CUT)) return 0;
  const scatter = norm((accuracy.aim * range) / (line.contact * cutCosine), accuracy.throw);
  return chanceWithin(line.margin / (scatter * (1 + (ERROR_PER_METRE * line.range) / (cutCosine * cutCosine))));
}

/** With the cue ball at `from`, if nothing is in the way. */
export function potChanceFrom(line: PotLine, from: Vec2, accuracy: Accuracy): number {
  return potChanceAt(line, distance(from, line.ghost), turnCosine(from, line.ghost, line.target), accuracy);
}

/** Even a faultless player is given a little error, to prefer easy pots. */
export function potChance(pot: Pot, noise: Noise): number {
  const fromAim = Math.max(noise.angleDeg, 0.05) / pot.marginDeg;
  return chanceWithin(1 / norm(fromAim, (THROW_PER_SIDE * noise.side) / pot.pocketMargin));
}
