/** The columns that say what a shot did. */
import { columnsOf, type FlatColumn, NO_TEXT } from "../../formats/column.ts";
import { compileGoal, rulesOf } from "../../games/goal/goal.ts";
import { compileFoul, foulsUnder } from "../../games/goal/referee.ts";
import { OFF_TABLE, ON_TABLE, type Outcomes } from "../../kernel/outcomes.ts";
import type { Goal, GoalContext } from "../../scene/goals/goal.ts";
import { AXES, strokeTable } from "./names.ts";

/** A parsed scene is one. */
export interface OutcomeContext extends GoalContext {
  goal?: Goal;
}

/** By the values of `Outcomes.status`. */
const STATUSES = ["finished", "miscue", "unfinished", "no-room"];
/** The fate of a ball that was out of play before the shot. */
const ABSENT = OFF_TABLE + 1;

const COUNTS = [
  ["cushionsBeforeContact", "cushions_before_contact", "Cushions that the cue ball touched before its first ball"],
  ["cushionsBeforeSecond", "cushions_before_second", "Cushions that the cue ball touched before its second ball"],
  ["cueCushions", "cue_cushions", "Cushions that the cue ball touched in the whole shot"],
  ["cushionsAfterContact", "cushions_after_contact", "Cushions that any ball touched after the first contact"],
  ["ballsToCushion", "balls_to_cushion", "Object balls that touched a cushion"],
] as const;

/** Memory for the balls' columns. Made anew for each table, it costs more than filling it. */
export interface OutcomeRoom {
  ends: Float64Array;
  fates: Int32Array;
}

export function outcomeRoom(count: number, balls: number): OutcomeRoom {
  return { ends: new Float64Array(count * balls * 3), fates: new Int32Array(count * balls) };
}

/** Columns are views of `outcomes` and of `room`, so use the table before those are filled again. */
export function outcomeTable(
  outcomes: Outcomes,
  context: OutcomeContext,
  room = outcomeRoom(outcomes.count, outcomes.balls),
): FlatColumn[] {
  const { count } = outcomes;
  const ends = columnsOf(outcomes.positions, count, 3 * outcomes.balls, room.ends);
  const fates = fatesByBall(outcomes, ends, room.fates);
  const contact = (order: "first" | "second"): FlatColumn => ({
    name: `${order}_contact`,
    description: `The id of the ${order} ball that the cue ball touched, or null`,
    type: "text",
    values: outcomes[`${order}Contact`].subarray(0, count),
    labels: context.ids,
  });
  return [
    ...strokeTable(outcomes.strokes, count, "executed"),
    {
      name: "status",
      description: "finished, miscue (no ball moved) or unfinished (cut off; not a result)",
      type: "text",
      values: new Int32Array(outcomes.status.subarray(0, count)),
      labels: STATUSES,
    },
    {
      name: "duration",
      unit: "s",
      description: "The time of the last event",
      type: "float64",
      values: outcomes.duration.subarray(0, count),
    },
    contact("first"),
    contact("second"),
    ...COUNTS.map(([key, name, description]): FlatColumn => {
      return { name, description, type: "int32", values: outcomes[key].subarray(0, count) };
    }),
    pottedColumn(outcomes, context.world.cueBall),
    foulColumn(outcomes, context),
    ...(context.goal ? [goalColumn(outcomes, context.goal, context)] : []),
    ...context.ids.flatMap((_, ball) =>
      ballColumns(ball, ends.slice(3 * ball, 3 * ball + 3), fates.subarray(ball * count, (ball + 1) * count), context),
    ),
  ];
}

function pottedColumn({ count, balls, fates }: Outcomes, cueBall: number): FlatColumn {
  const values = new Int32Array(count);
  for (let shot = 0, cell = 0; shot < count; shot++) {
    for (let ball = 0; ball < balls; ball++, cell++) {
      if (fates[cell] !== ON_TABLE && fates[cell] !== OFF_TABLE && ball !== cueBall) values[shot]++;
    }
  }
  return { name: "potted", description: "Object balls that dropped", type: "int32", values };
}

/** Fouls are those of the game that the goal names, or else those that all pool games share. */
function foulColumn(outcomes: Outcomes, context: OutcomeContext): FlatColumn {
  const rules = context.goal && rulesOf(context.goal);
  const foulOf = compileFoul(rules, context);
  const labels = foulsUnder(rules);
  const values = new Int32Array(outcomes.count);
  for (let shot = 0; shot < values.length; shot++) {
    const foul = foulOf(outcomes, shot);
    values[shot] = foul === null ? NO_TEXT : labels.indexOf(foul);
  }
  return { name: "foul", description: `Null, or one of ${labels.join(", ")}`, type: "text", values, labels };
}

function goalColumn(outcomes: Outcomes, goal: Goal, context: GoalContext): FlatColumn {
  const meetsGoal = compileGoal(goal, context);
  const values = new Uint8Array(outcomes.count);
  for (let shot = 0; shot < values.length; shot++) values[shot] = meetsGoal(outcomes, shot) ? 1 : 0;
  return { name: "goal", description: "Whether the shot met the scene's goal", type: "boolean", values };
}

/** Shots at a time, so that their fates stay in the L1 cache. */
const TILE_SHOTS = 512;

/** [balls, count] It also gives each absent ball's `ends` one NaN: a file's bytes must not depend on the processor's own. */
function fatesByBall({ count, balls, fates }: Outcomes, ends: Float64Array[], into: Int32Array): Int32Array {
  for (let first = 0; first < count; first += TILE_SHOTS) {
    const end = Math.min(count, first + TILE_SHOTS);
    for (let ball = 0; ball < balls; ball++) {
      for (let shot = first; shot < end; shot++) {
        const fate = fates[shot * balls + ball];
        const isAbsent = fate === OFF_TABLE && Number.isNaN(ends[3 * ball][shot]);
        into[ball * count + shot] = isAbsent ? ABSENT : fate;
        if (isAbsent) for (let axis = 0; axis < 3; axis++) ends[3 * ball + axis][shot] = Number.NaN;
      }
    }
  }
  return into;
}

function ballColumns(
  ball: number,
  ends: Float64Array[],
  values: Int32Array,
  { ids, pocketNames }: GoalContext,
): FlatColumn[] {
  const pockets = Array.from({ length: OFF_TABLE - 1 }, (_, pocket) => pocketNames[pocket] ?? `pocket-${pocket}`);
  return [
    ...AXES.map(
      (axis, i): FlatColumn => ({
        name: `end_${axis}_${ids[ball]}`,
        unit: "m",
        description: "Where the ball stopped, dropped or left the table; NaN if it was out of play",
        type: "float64",
        values: ends[i],
      }),
    ),
    {
      name: `fate_${ids[ball]}`,
      description: "rest, a pocket's name, off-table, or absent (out of play before the shot)",
      type: "text",
      values,
      labels: ["rest", ...pockets, "off-table", "absent"],
    },
  ];
}
