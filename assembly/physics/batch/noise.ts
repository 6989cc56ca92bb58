/** Execution noise. It is drawn for a whole call at once, in short loops whose iterations the CPU can pipeline. */
import { gaussians, keyFrom, uniformFromKey, writeKeys } from "../math/random";
import { clamp, greater } from "../math/scalar";
import { Stroke } from "../motion/strike";
import { MAX_SPEED } from "../world/limits";
import { CAPACITY, STROKE_SIZE, UNIFORMS } from "./columns";
import { variedCount } from "./varied";

/** Standard deviations of the player's errors. The two errors of speed add in quadrature. */
@unmanaged
export class Noise {
  speed: f64;
  speedPercent: f64;
  angleDeg: f64;
  side: f64;
  height: f64;
  elevationDeg: f64;
  powerGrowth: f64;
  elevationGrowth: f64;
  englishGrowth: f64;
  lapseRate: f64;
  misjudgement: f64;
  unseenGap: f64;
}

/** m/s and degrees. Up to these, a stroke is as accurate as it can be. */
const EASY_SPEED: f64 = 2.0;
const EASY_ELEVATION_DEG: f64 = 5.0;
/** A lapse multiplies all of a stroke's errors by this. */
const LAPSE: f64 = 10.0;

export const noise = changetype<Noise>(memory.data(<i32>offsetof<Noise>(), 16));

/** A stream for each field of a stroke. */
const STREAMS: i32 = STROKE_SIZE / 8;
const KEYS = memory.data(CAPACITY * 8, 16);
/** [STREAMS, CAPACITY] Standard normal values. */
const NORMALS = memory.data(CAPACITY * STROKE_SIZE, 16);

const LUCK = memory.data(CAPACITY * 8, 16);

/** After `drawErrors`: the key of a row's lapse, table and gaps, if the noise has any of them. */
export function luckOf(row: i32): u64 {
  return load<u64>(<usize>(row << 3), LUCK);
}

/** @inline */
function drawnFor(stream: i32, row: i32, hasUniforms: bool): f64 {
  return hasUniforms
    ? load<f64>(<usize>((row * STREAMS + stream) << 3), UNIFORMS)
    : uniformFromKey(load<u64>(<usize>(row << 3), KEYS), stream);
}

function normalAt(stream: i32, row: i32): usize {
  return NORMALS + <usize>((stream * CAPACITY + row) << 3);
}

function isNoisy(stream: i32): bool {
  if (variedCount) return true;
  if (stream === 0) return noise.speed !== 0.0 || noise.speedPercent !== 0.0;
  if (stream === 1) return noise.angleDeg !== 0.0;
  if (stream === 2) return noise.side !== 0.0;
  return (stream === 3 ? noise.height : noise.elevationDeg) !== 0.0;
}

/** Readies `perturb` for `count` shots, from the host's own random numbers or from the shots' indexes. */
export function drawErrors(count: i32, seed: f64, firstIndex: f64, hasUniforms: bool): void {
  if (!hasUniforms) writeKeys(KEYS, count, seed, firstIndex);
  for (let stream = 0; stream < STREAMS; stream++) {
    if (!isNoisy(stream)) continue;
    for (let row = 0; row < count; row++) store<f64>(normalAt(stream, row), drawnFor(stream, row, hasUniforms));
    if (count & 1) store<f64>(normalAt(stream, count), 0.5);
    for (let at = normalAt(stream, 0); at < normalAt(stream, count); at += 16) v128.store(at, gaussians(v128.load(at)));
  }
  if (noise.lapseRate === 0.0 && noise.misjudgement === 0.0 && noise.unseenGap === 0.0) return;
  // Hashed from the stroke's last number, so that every sampler gives them, and that one number replays them.
  for (let row = 0; row < count; row++) {
    store<u64>(<usize>(row << 3), keyFrom(drawnFor(STREAMS - 1, row, hasUniforms)), LUCK);
  }
}

/** The shift tests `sigma !== 0` as an integer. No numbers are drawn for a field without noise. @inline */
function error(sigma: f64, stream: i32, row: i32): f64 {
  return reinterpret<u64>(sigma) << 1 ? sigma * load<f64>(normalAt(stream, row)) : 0.0;
}

/** The factor by which a hard, steep or off-centre stroke's errors grow. Without growth it is exactly 1. @inline */
function strainOf(intended: Stroke, elevationDeg: f64): f64 {
  return (
    1.0 +
    noise.powerGrowth * greater(intended.speed - EASY_SPEED, 0.0) +
    noise.elevationGrowth * greater(elevationDeg - EASY_ELEVATION_DEG, 0.0) +
    noise.englishGrowth * abs(intended.side)
  );
}

/** Writes the stroke that a row executes when `intended` is meant, with the cue held at `elevationDeg`. */
export function perturb(intended: Stroke, elevationDeg: f64, executed: Stroke, row: i32): void {
  const relative = 0.01 * noise.speedPercent * intended.speed;
  let speedSigma = sqrt(relative * relative + noise.speed * noise.speed);
  let strain = strainOf(intended, elevationDeg);
  if (noise.lapseRate !== 0.0 && uniformFromKey(luckOf(row), 0) < noise.lapseRate) {
    speedSigma *= LAPSE;
    strain *= LAPSE;
  }
  executed.speed = clamp(intended.speed + error(speedSigma, 0, row), 0.0, MAX_SPEED);
  executed.angleDeg = intended.angleDeg + error(strain * noise.angleDeg, 1, row);
  executed.side = intended.side + error(strain * noise.side, 2, row);
  executed.height = intended.height + error(strain * noise.height, 3, row);
  executed.elevationDeg = clamp(elevationDeg + error(strain * noise.elevationDeg, 4, row), 0.0, 90.0);
}
