/** The columns of a batch's results, and a user's choice among them. */
import type { FlatColumn } from "../../formats/column.ts";
import { flattened, type RunColumn } from "../../formats/parquet/runs.ts";
import { InputError } from "../../input/error.ts";
import { closest, quote } from "../../input/wording.ts";
import { allocateOutcomes, type Outcomes } from "../../kernel/outcomes.ts";
import type { BallEnds } from "../columns/ends.ts";
import { ROW_COLUMN } from "../columns/names.ts";
import { type OutcomeContext, outcomeTable } from "../columns/outcomes.ts";
import type { Shots } from "./shots.ts";

export function resultTable(
  outcomes: Outcomes,
  indexes: Shots["indexes"],
  context: OutcomeContext,
  ends?: BallEnds[],
): (FlatColumn | RunColumn)[] {
  const values = typeof indexes === "number" ? new Float64Array(outcomes.count).map((_, i) => indexes + i) : indexes;
  const row: FlatColumn = { name: ROW_COLUMN, description: "The shot's index", type: "int64", values };
  return [row, ...outcomeTable(outcomes, context, ends)];
}

/** The chosen columns, without rows. A pattern is a name, or the start of some names followed by "*". */
export function chooseColumns(context: OutcomeContext, patterns: readonly string[] = ["*"]): FlatColumn[] {
  const all = resultTable(allocateOutcomes(0, context.ids.length), 0, context).map(flattened);
  const chosen = patterns.flatMap((pattern) => {
    const matches = all.filter(
      ({ name }) => name === pattern || (pattern.endsWith("*") && name.startsWith(pattern.slice(0, -1))),
    );
    if (matches.length > 0) return matches;
    if (pattern === "goal") throw new InputError('there is no result column "goal", because the scene has no goal.');
    const guess = closest(
      pattern,
      all.map(({ name }) => name),
    );
    const advice = guess ? `Did you mean ${quote(guess)}?` : "Without a choice of columns, you get them all.";
    throw new InputError(`there is no result column ${quote(pattern)}. ${advice}`);
  });
  return [...new Set(chosen)];
}
