/** The `noise` key of a scene: how far a player's stroke strays from the one intended, and what they do not know. */
import * as z from "zod";
import { presetName } from "../input/validate.ts";
import { type ErrorGrowth, MAX_MISJUDGEMENT, MAX_SPEED, type Noise, type World } from "../kernel/world.ts";

const none: Noise = { speed: 0, speedPercent: 0, angleDeg: 0, side: 0, height: 0, elevationDeg: 0 };

/** Errors that double at this speed (m/s), at this elevation, or at this much side (radii). */
const doublingAt = (speed: number, elevationDeg: number, side: number): ErrorGrowth => ({
  powerGrowth: 1 / (speed - 2),
  elevationGrowth: 1 / (elevationDeg - 5),
  englishGrowth: 1 / side,
});

/** m. Chosen: about the thickness of paper. */
const UNSEEN_GAP = 1e-4;
/** It is what makes a professional miss an easy pot, so it sets the runs at 8-ball against those at 9-ball. */
const LAPSE_RATE = 0.04;

/** The levels at pool. `scripts/calibrate-levels.ts` sets them beside real players' figures. */
const PLAYERS = {
  beginner: {
    ...none,
    speedPercent: 15,
    angleDeg: 1,
    side: 0.08,
    height: 0.08,
    elevationDeg: 1.5,
    ...doublingAt(4.5, 15, 0.4),
    lapseRate: LAPSE_RATE,
    misjudgement: 1,
    unseenGap: UNSEEN_GAP,
  },
  amateur: {
    ...none,
    speedPercent: 6,
    angleDeg: 0.21,
    side: 0.03,
    height: 0.03,
    elevationDeg: 1,
    ...doublingAt(7, 17.5, 0.5),
    lapseRate: LAPSE_RATE,
    misjudgement: 0.7,
    unseenGap: UNSEEN_GAP,
  },
  advanced: {
    ...none,
    speedPercent: 4,
    angleDeg: 0.13,
    side: 0.02,
    height: 0.02,
    elevationDeg: 0.5,
    ...doublingAt(10, 21, 0.625),
    lapseRate: LAPSE_RATE,
    misjudgement: 0.55,
    unseenGap: UNSEEN_GAP,
  },
  professional: {
    ...none,
    speedPercent: 2.5,
    angleDeg: 0.06,
    side: 0.01,
    height: 0.01,
    elevationDeg: 0.25,
    ...doublingAt(27, 30, 1),
    lapseRate: LAPSE_RATE,
    misjudgement: 0.4,
    unseenGap: UNSEEN_GAP,
  },
} satisfies Record<string, Noise>;

export type Level = keyof typeof PLAYERS;
/** From the weakest. */
export const LEVELS = Object.keys(PLAYERS) as Level[];

const atSnooker = (angleDeg: number, side: number, speedPercent: number, height: number): Partial<Noise> => ({
  angleDeg,
  side,
  speedPercent,
  height,
  lapseRate: 0.08,
});

const atCarom = (angleDeg: number, speedPercent: number, tip: number, misjudgement: number): Partial<Noise> => ({
  angleDeg,
  speedPercent,
  side: tip,
  height: tip,
  misjudgement,
});

/** Where a level's players at snooker or carom differ from those at pool. */
const SPECIALISTS: Record<"snooker" | "carom", Partial<Record<string, Partial<Noise>>>> = {
  /** Set by the professionals' centuries. Their cue is straighter, but the long reaches and the nap cost them position. */
  snooker: {
    beginner: atSnooker(0.3, 0.04, 15, 0.08),
    amateur: atSnooker(0.12, 0.02, 8, 0.05),
    advanced: atSnooker(0.05, 0.01, 6, 0.035),
    professional: atSnooker(0.026, 0.005, 4.5, 0.028),
  },
  /** Set by the game's averages. Long routes round the cushions show up any misjudgement. */
  carom: {
    beginner: atCarom(0.5, 8, 0.05, 1),
    amateur: atCarom(0.25, 4.5, 0.03, 0.75),
    advanced: atCarom(0.21, 4, 0.025, 0.65),
    professional: atCarom(0.16, 3.1, 0.019, 0.45),
  },
};

/** What tells which of the three a table is for. */
export type Equipment = Pick<World, "table" | "physics">;

/** m. No pool table is as long, and no pool ball as large. */
const [SNOOKER_LENGTH, CAROM_RADIUS] = [3.2, 0.03];

function specialistsAt({ table, physics }: Equipment): (typeof SPECIALISTS)["carom"] {
  if (table.pockets.length > 0) return table.length > SNOOKER_LENGTH ? SPECIALISTS.snooker : {};
  return physics.ballRadius > CAROM_RADIUS ? SPECIALISTS.carom : {};
}

const NOISE_PRESETS = {
  none,
  ...PLAYERS,
  /** The Computer Olympiad's, as FastFiz has it: 0.075 m/s of stick speed, and 0.5 mm at the tip. */
  olympiad: { ...none, speed: 0.11, angleDeg: 0.125, side: 0.0175, height: 0.0175, elevationDeg: 0.1 },
} satisfies Record<string, Noise>;

export const NOISE_PRESET_NAMES = Object.keys(NOISE_PRESETS) as (keyof typeof NOISE_PRESETS)[];

const deviation = (most: number, unit: string): z.ZodNumber => z.number().min(0).max(most).describe(unit);

const deviations = z.strictObject({
  preset: presetName(NOISE_PRESET_NAMES),
  speed: deviation(MAX_SPEED, "m/s"),
  speedPercent: deviation(1000, "Per cent of the intended speed"),
  angleDeg: deviation(3600, "Degrees"),
  side: deviation(10, "Ball radii"),
  height: deviation(10, "Ball radii"),
  elevationDeg: deviation(900, "Degrees"),
  powerGrowth: deviation(10, "The share by which errors of aim, tip and elevation grow for each m/s above 2"),
  elevationGrowth: deviation(1, "The same for each degree of elevation above 5"),
  englishGrowth: deviation(20, "The same for each ball radius of side"),
  lapseRate: deviation(1, "The share of strokes whose errors are ten times as large"),
  misjudgement: deviation(MAX_MISJUDGEMENT, "How little the player knows the table: 1 is a strange one"),
  unseenGap: deviation(0.001, "Metres by which a ball in a rack or a cluster may be from where it is seen"),
});

/** What an executed stroke says of the table that it met. */
export const unknownsSchema = deviations
  .pick({ misjudgement: true, unseenGap: true })
  .extend({ draw: z.number().gt(0).lt(1).describe("Fixes what was drawn") });

export const noiseSchema = z.union([presetName(NOISE_PRESET_NAMES), deviations.partial()]);

/** The `noise` key in its object form. */
export type NoiseSettings = Partial<z.output<typeof deviations>>;

/** A level is that of the game that the table is for, and without one of pool. */
export function resolveNoise({ preset = "none", ...own }: NoiseSettings, equipment?: Equipment): Noise {
  return { ...NOISE_PRESETS[preset], ...(equipment && specialistsAt(equipment)[preset]), ...own };
}
