/** The columns that say what a shot did. */
import { type FlatColumn, NO_TEXT } from "../../formats/column.ts";
import type { RunColumn } from "../../formats/parquet/runs.ts";
import { compileGoal, rulesOf } from "../../games/goal/goal.ts";
import { compileFoul, foulsUnder } from "../../games/goal/referee.ts";
import { OFF_TABLE, ON_TABLE, type Outcomes } from "../../kernel/outcomes.ts";
import type { Goal, GoalContext } from "../../scene/goals/goal.ts";
import { type BallEnds, findEnds, roomForEnds } from "./ends.ts";
import { AXES, strokeTable } from "./names.ts";

/** A parsed scene is one. */
export interface OutcomeContext extends GoalContext {
  goal?: Goal;
}

/** By the values of `Outcomes.status`. */
const STATUSES = ["finished", "miscue", "unfinished", "no-room"];

const COUNTS = [
  ["cushionsBeforeContact", "cushions_before_contact", "Cushions that the cue ball touched before its first ball"],
  ["cushionsBeforeSecond", "cushions_before_second", "Cushions that the cue ball touched before its second ball"],
  ["cueCushions", "cue_cushions", "Cushions that the cue ball touched in the whole shot"],
  ["cushionsAfterContact", "cushions_after_contact", "Cushions that any ball touched after the first contact"],
  ["ballsToCushion", "balls_to_cushion", "Object balls that touched a cushion"],
] as const;

/** Columns are views of `outcomes` and of `ends`, so use the table before those are filled again. */
export function outcomeTable(
  outcomes: Outcomes,
  context: OutcomeContext,
  ends = roomForEnds(outcomes.count, outcomes.balls),
): (FlatColumn | RunColumn)[] {
  const { count } = outcomes;
  findEnds(outcomes, ends);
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
    pottedColumn(ends, count, context.world.cueBall),
    foulColumn(outcomes, context),
    ...(context.goal ? [goalColumn(outcomes, context.goal, context)] : []),
    ...ends.flatMap((own, ball) => ballColumns(ball, own, count, context)),
  ];
}

function pottedColumn(ends: BallEnds[], count: number, cueBall: number): FlatColumn {
  const values = new Int32Array(count);
  for (const { fate } of ends.toSpliced(cueBall, 1)) {
    const { values: fates, starts } = fate.runs(count);
    for (let run = 0; run < fates.length; run++) {
      if (fates[run] === ON_TABLE || fates[run] >= OFF_TABLE) continue;
      for (let shot = starts[run]; shot < starts[run + 1]; shot++) values[shot]++;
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

function ballColumns(ball: number, ends: BallEnds, count: number, { ids, pocketNames }: GoalContext): RunColumn[] {
  const fates = ends.fate.runs(count);
  const pockets = Array.from({ length: OFF_TABLE - 1 }, (_, pocket) => pocketNames[pocket] ?? `pocket-${pocket}`);
  return [
    ...AXES.map(
      (axis): RunColumn => ({
        name: `end_${axis}_${ids[ball]}`,
        unit: "m",
        description: "Where the ball stopped, dropped or left the table; NaN if it was out of play",
        type: "float64",
        runs: ends[axis].runs(count),
      }),
    ),
    {
      name: `fate_${ids[ball]}`,
      description: "rest, a pocket's name, off-table, or absent (out of play before the shot)",
      type: "text",
      runs: { values: new Int32Array(fates.values), starts: fates.starts },
      labels: ["rest", ...pockets, "off-table", "absent"],
    },
  ];
}
