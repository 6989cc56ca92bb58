/** What a player made of each drill, as it is typed or saved. */
import * as z from "zod";
import { columnKey } from "../../formats/csv/names.ts";
import { parseCsv } from "../../formats/csv/reader.ts";
import { inSource } from "../../formats/source.ts";
import { InputError } from "../../input/error.ts";
import { validate } from "../../input/validate.ts";
import { either, quote, suggest } from "../../input/wording.ts";
import { DRILL_NAMES, type DrillName } from "./drills.ts";

export interface DrillScore {
  made: number;
  tries: number;
}

/** A score may be text, as in "14/20" or "14 of 20". A list is several sessions. */
export type DrillResults = Partial<Record<DrillName, DrillScore | string | (DrillScore | string)[]>>;

/** With more, the error of the simulated chances would pass that of the count. */
const MOST_TRIES = 1000;
const scoreSchema = z.strictObject({ made: z.int().min(0), tries: z.int().min(1) });

function readScore(written: unknown, name: string): DrillScore {
  const typed = typeof written === "string" && /^\s*(\d+)\s*(?:\/|(?:out )?of)\s*(\d+)\s*$/i.exec(written);
  if (!typed && (typeof written !== "object" || written === null)) {
    throw new InputError(`${name} is ${quote(written)}. Give so many made of so many tries, as in "14/20".`);
  }
  const given = typed ? { made: Number(typed[1]), tries: Number(typed[2]) } : written;
  const score = inSource(name, () => validate(scoreSchema, given, "the score"));
  if (score.made > score.tries) throw new InputError(`${name} has ${score.made} made, of only ${score.tries} tries.`);
  return score;
}

function findDrill(typed: string): DrillName {
  const name = DRILL_NAMES.find((known) => columnKey(known) === columnKey(typed));
  if (name) return name;
  throw new InputError(`there is no drill named ${quote(typed)}. ${suggest(typed, DRILL_NAMES)}`);
}

/** The total of each drill that was played. */
export function readResults(written: unknown): Partial<Record<DrillName, DrillScore>> {
  const totals: Partial<Record<DrillName, DrillScore>> = {};
  for (const [typed, sessions] of Object.entries(validate(z.looseObject({}), written, "results"))) {
    const name = findDrill(typed);
    for (const session of sessions === undefined ? [] : [sessions].flat()) {
      const [{ made, tries }, sum = { made: 0, tries: 0 }] = [readScore(session, name), totals[name]];
      totals[name] = { made: sum.made + made, tries: sum.tries + tries };
      if (sum.tries + tries > MOST_TRIES)
        throw new InputError(`${name} has more than the limit of ${MOST_TRIES} tries.`);
    }
  }
  if (Object.keys(totals).length === 0)
    throw new InputError(`there are no results. Give some for ${either(DRILL_NAMES)}.`);
  return totals;
}

/** A row for each session, under the columns drill, made and tries. */
export function resultsOfCsv(text: string, source: string): DrillResults {
  const { table, rows } = parseCsv(text, source, (keys) => keys.includes("drill"));
  const [drill, ...counts] = [["drill"], ["made"], ["tries", "attempts", "of"]].map((names) => {
    const column = table.find(...names);
    if (column < 0) throw new InputError(`there is no column ${quote(names[0])}. It needs drill, made and tries.`);
    return column;
  });
  const results: Partial<Record<DrillName, DrillScore[]>> = {};
  for (const row of rows) {
    const [made, tries] = counts.map((column) => table.number(row, column));
    if (!table.text(row, drill)) throw table.fault(row, drill, "is empty. Every row names its drill.");
    inSource(`row ${row.number}`, () => {
      const name = findDrill(table.text(row, drill));
      results[name] ??= [];
      results[name].push(readScore({ made, tries }, name));
    });
  }
  return results;
}
