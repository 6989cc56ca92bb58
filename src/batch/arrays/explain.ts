/** Words for a row that is not legal. The caller says where the row is. */
import { tidy } from "../../formats/figures.ts";
import { quote } from "../../input/wording.ts";
import { radiusOf, STROKE_FIELDS } from "../../kernel/world.ts";
import { explainObstruction } from "../../scene/balls.ts";
import { MAX_HEIGHT, MISCUE_LIMIT } from "../../scene/limits.ts";
import type { Scene } from "../../scene/scene.ts";
import { type Fault, type LayoutFault, STROKE_RANGES } from "./check.ts";
import type { RowFault } from "./row-form.ts";

export function isLayoutFault(fault: Fault): fault is LayoutFault {
  return "ball" in fault;
}

/** Starts with the column. */
export function explainRow({ label, cause }: RowFault, scene: Scene): string {
  return `${label}: ${typeof cause === "string" ? cause : explainFault(cause, scene)}`;
}

export function explainFault(fault: Fault, { world, ids }: Scene): string {
  const name = (ball: number, key = ""): string => `${key && `${key.slice(1)} of `}ball ${quote(ids[ball])}`;
  switch (fault.kind) {
    case "range": {
      const { field, value } = fault;
      if (Number.isNaN(value)) return `${STROKE_FIELDS[field]} is empty or NaN, but must be a number.`;
      return `${STROKE_FIELDS[field]} is ${value}, but must be from ${STROKE_RANGES[field].join(" to ")}.`;
    }
    case "miscue": {
      const { side, height } = fault;
      return (
        `the shot is a miscue: side ${side} and height ${height} put the tip ${tidy(Math.hypot(side, height))} radii ` +
        `off centre, and the limit is ${MISCUE_LIMIT}.`
      );
    }
    case "no-cue-ball":
      return `${name(fault.ball)} is out of play, but it is the one that is struck.`;
    case "stale-aim":
      return `${name(fault.ball)} is not where the scene has it, so shot.aim does not hold. Give the shot an angle.`;
    case "coordinate":
      return fault.axis === 2
        ? `${name(fault.ball, ".z")} is ${fault.position[2]}, but must be at most ${MAX_HEIGHT}.`
        : `${name(fault.ball)} has no ${"xy"[fault.axis]}. A ball that is out of play has neither x nor y.`;
    case "obstructed": {
      const { obstruction, ball, position } = fault;
      const { table } = world;
      return explainObstruction(obstruction, { index: ball, position, table, ballRadius: radiusOf(world, ball), name });
    }
  }
}
