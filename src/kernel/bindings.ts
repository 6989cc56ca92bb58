/** The functions that cross between the host and the Wasm. `assembly/physics/index.ts` and `assembly/physics/host.ts` say what they do. */

export interface KernelCalls {
  beginTable(length: number, width: number, railDepth: number): void;
  setCorner(solid: number, corner: number, x: number, y: number): void;
  addSolid(solid: number, bottom: number, top: number): void;
  roundJaws(solid: number, startRadius: number, endRadius: number): void;
  addPocket(pocket: number, x: number, y: number, radius: number): void;
  prepareWorld(cueBall: number, uneven: boolean): void;
  weighBall(ball: number, relativeMass: number): void;
  beginSizes(usualRadius: number): void;
  addSize(radius: number): void;
  beginPlacing(count: number): void;
  placeBall(ball: number, x: number, y: number, z: number): void;
  launchBall(ball: number, vx: number, vy: number, vz: number, spinX: number, spinY: number, spinZ: number): void;
  screenLayouts(rows: number, balls: number, cueBall: number): number;
  clearElevationDeg(
    layout: number,
    balls: number,
    cueBall: number,
    angleDeg: number,
    side: number,
    height: number,
    elevationDeg: number,
  ): number;
  scramblePoint(field: number, digits: number): void;
  vary(address: number): void;
  stopVarying(): void;
  runBatch(
    count: number,
    seed: number,
    firstIndex: number,
    strokeRows: number,
    layoutRows: number,
    uniformRows: number,
    cueBody: boolean,
    driver: number,
    detail: number,
  ): void;

  preparePhysics(): void;
  stepCloth(): void;
  stepCoulomb(): void;
  defaultBounce(): void;
  dragAndMagnus(): void;
  sampleTerrain(x: number, y: number): void;

  sinDeg(degrees: number): number;
  cosDeg(degrees: number): number;
  atan2Deg(y: number, x: number): number;
  asinDeg(sine: number): number;
  exp(x: number): number;
  log(x: number): number;
  uniform(seed: number, index: number, stream: number): number;
  gaussian(p: number): number;
}

export interface KernelHost {
  drainLog(rows: number): void;
  callModel(slot: number): void;
  callTerrain(x: number, y: number): void;
  neverStops(slot: number): void;
}
