/** Each ball's radius, and what follows from it. */
import { clamp, squaredLength } from "../math/scalar";
import { Ball } from "./ball";
import { MAX_BALLS } from "./limits";

/**
 * The kernel is compiled twice, and this is true in the second build, which plays worlds whose balls differ in size.
 * In the first, every ball's size is read from one fixed address, and the terms for a second size are left out.
 */
export const UNEQUAL: bool = false;

@unmanaged
export class Size {
  radius: f64;
  inverseRadius: f64;
  /** 2.5/R: the spin that a sideways impulse at the surface gives, since I = 2/5 mR². */
  spinPerImpulse: f64;
  /** rad/s² */
  spinDeceleration: f64;
  spinTimePerSpin: f64;
  /** Of the angle θ by which a cushion's nose touches the ball above its equator. */
  noseSine: f64;
  noseCosine: f64;
  noseSecant: f64;
}

const SIZE_BYTES: i32 = <i32>offsetof<Size>();
const usual = changetype<Size>(memory.data(SIZE_BYTES, 64));
const SIZES = memory.data(MAX_BALLS * SIZE_BYTES, 64);
let count = 0;

/** `addSize` then gives each ball's radius in turn, in the build that tells them apart. */
export function beginSizes(usualRadius: f64): void {
  usual.radius = usualRadius;
  count = 0;
}

export function addSize(radius: f64): void {
  sizeAt(count++).radius = radius;
}

/** @inline */
export function sizeAt(index: i32): Size {
  return UNEQUAL ? changetype<Size>(SIZES + <usize>(index * SIZE_BYTES)) : usual;
}

/** @inline */
export function sizeOf(ball: Ball): Size {
  return UNEQUAL ? sizeAt(ball.index) : usual;
}

/** @inline */
export function radiusOf(ball: Ball): f64 {
  return sizeOf(ball).radius;
}

/** The distance between the centres of two balls that touch. @inline */
export function reachOf(a: Ball, b: Ball): f64 {
  return radiusOf(a) + radiusOf(b);
}

/** The moment of inertia, per unit mass. @inline */
export function inertiaOf(ball: Ball): f64 {
  return 0.4 * radiusOf(ball) * radiusOf(ball);
}

/** Twice the kinetic energy, per unit mass. */
export function energyOf(ball: Ball): f64 {
  return squaredLength(ball.vx, ball.vy, ball.vz) + inertiaOf(ball) * squaredLength(ball.spinX, ball.spinY, ball.spinZ);
}

export function smallestRadius(): f64 {
  let least = usual.radius;
  for (let index = 0; UNEQUAL && index < count; index++) least = min(least, sizeAt(index).radius);
  return least;
}

export function largestRadius(): f64 {
  let most = usual.radius;
  for (let index = 0; UNEQUAL && index < count; index++) most = max(most, sizeAt(index).radius);
  return most;
}

/** `spinBraking` is the cloth's spinning friction times gravity, and `noseRatio` is of a usual ball's diameter. */
export function prepareSizes(spinBraking: f64, noseRatio: f64): void {
  prepare(usual, spinBraking, noseRatio);
  for (let index = 0; UNEQUAL && index < count; index++) {
    // The nose is at one height for all. The cushions' laws hold from a ball's equator to three quarters of its height.
    const ownRatio = clamp(noseRatio * (usual.radius / sizeAt(index).radius), 0.5, 0.75);
    prepare(sizeAt(index), spinBraking, ownRatio);
  }
}

function prepare(size: Size, spinBraking: f64, noseRatio: f64): void {
  size.inverseRadius = 1.0 / size.radius;
  size.spinPerImpulse = 2.5 / size.radius;
  size.spinDeceleration = spinBraking * size.spinPerImpulse;
  size.spinTimePerSpin = 1.0 / size.spinDeceleration;
  size.noseSine = 2.0 * noseRatio - 1.0;
  size.noseCosine = sqrt(1.0 - size.noseSine * size.noseSine);
  size.noseSecant = 1.0 / size.noseCosine;
}
