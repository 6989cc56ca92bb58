/** Functions that give the same bits in every JavaScript engine, which `Math`'s do not. Physics may depend on these. */

import type { KernelCalls } from "./bindings.ts";
import { spareInstance } from "./instance.ts";

let calls: KernelCalls | undefined;

function math(): KernelCalls {
  calls ??= spareInstance().calls;
  return calls;
}

export const sinDeg = (degrees: number): number => math().sinDeg(degrees);
export const cosDeg = (degrees: number): number => math().cosDeg(degrees);
export const atan2Deg = (y: number, x: number): number => math().atan2Deg(y, x);
export const asinDeg = (sine: number): number => math().asinDeg(sine);
export const exp = (x: number): number => math().exp(x);
export const log = (x: number): number => math().log(x);

/** Strictly between 0 and 1, fixed by three whole numbers. Draw through `streams.ts`, which hands out the streams. */
export const uniform = (seed: number, index: number, stream: number): number => math().uniform(seed, index, stream);

/** The standard normal value below which a share `p` falls. */
export const gaussian = (p: number): number => math().gaussian(p);

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));
