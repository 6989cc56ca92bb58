/** The calls that the host makes: load a world, then play shots in it. */
import { prepareNoses } from "../detect/noses";
import { unitVector } from "../math/angles";
import { Stroke } from "../motion/strike";
import { Detail, flushLog, openLog } from "../record/log";
import { tally } from "../record/tally";
import { balls } from "../world/ball";
import { preparePhysics } from "../world/physics";
import { table } from "../world/table";
import { CAPACITY, INTENDED, LAYOUTS, POSITION_SIZE, STROKE_SIZE, strokes, writeOutcome } from "./columns";
import { drawErrors, perturb } from "./noise";
import { placeLayout } from "./placement";
import { Driver, playShot } from "./shot";
import { takeVaried, variedCount } from "./varied";

/** How much of an input buffer the host has filled. */
export const enum Rows {
  None,
  /** One row, which every shot shares. */
  Shared,
  Each,
}

/** Each stroke's direction on the table. */
const AIMS = memory.data(CAPACITY * 16, 16);

function strokeAt(column: usize, row: i32): Stroke {
  return changetype<Stroke>(column + <usize>(row * STROKE_SIZE));
}

/** Call once the physics and the table are set. */
export function prepareWorld(cueBall: i32, uneven: bool): void {
  preparePhysics();
  prepareNoses();
  tally.cueBall = cueBall;
  table.uneven = uneven;
}

/** Plays `count` shots, numbered from `firstIndex`, and writes their outcomes. */
export function runBatch(
  count: i32,
  seed: f64,
  firstIndex: f64,
  strokeRows: Rows,
  layoutRows: Rows,
  uniformRows: Rows,
  driver: Driver,
  detail: Detail,
): void {
  openLog(detail);
  if (strokeRows === Rows.None) memory.fill(strokes, 0, count * STROKE_SIZE);
  else drawStrokes(count, seed, firstIndex, strokeRows, uniformRows);
  if (layoutRows === Rows.Shared) placeLayout(LAYOUTS, true);
  for (let row = 0; row < count; row++) {
    if (variedCount) {
      takeVaried(row);
      preparePhysics();
    }
    if (layoutRows === Rows.Each) placeLayout(LAYOUTS + <usize>(row * balls.count * POSITION_SIZE), row === 0);
    const stroke: Stroke | null = strokeRows === Rows.None ? null : strokeAt(strokes, row);
    const isNewLayout = row === 0 || layoutRows === Rows.Each;
    writeOutcome(row, playShot(stroke, v128.load(<usize>(row << 4), AIMS), driver, isNewLayout));
  }
  flushLog();
}

/** Before any shot is played, so that the processor can work on several at a time. */
function drawStrokes(count: i32, seed: f64, firstIndex: f64, strokeRows: Rows, uniformRows: Rows): void {
  drawErrors(count, seed, firstIndex, uniformRows === Rows.Each);
  for (let row = 0; row < count; row++) {
    if (variedCount) takeVaried(row);
    perturb(strokeAt(INTENDED, strokeRows === Rows.Each ? row : 0), strokeAt(strokes, row), row);
  }
  for (let row = 0; row < count; row++) {
    v128.store(<usize>(row << 4), unitVector(strokeAt(strokes, row).angleDeg), AIMS);
  }
}
