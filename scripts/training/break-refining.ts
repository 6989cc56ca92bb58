/**
 * Breeds the best breaks of a book over many racks, for `scripts/find-breaks.ts`. A search of one rack takes small steps
 * and partly fits that rack's gaps, so it can stay on a lesser peak.
 */
import { bookBreaks, bookEntryOf } from "../../src/search/candidates/breaks.ts";
import { type Intent, moved, randomStep } from "../../src/search/candidates/intent.ts";
import type { Problem } from "../../src/search/problem.ts";
import { Random } from "../../src/search/random.ts";
import { runSearchSync } from "../../src/search/run.ts";
import { measure } from "../../src/search/search.ts";
import { type BreakFound, type BreakTask, breakProblem, storedEntry } from "./break-trials.ts";

/** Each generation's step, in usual steps. The aim takes a share of it, and the speed too. */
const STEPS = [1.2, 1, 0.8, 0.6, 0.4, 0.3];
const [AIM_SHARE, SPEED_SHARE] = [0.25, 0.4];
const [PARENTS, CHILDREN, FINALISTS, KEPT] = [12, 500, 50, 6];
/** A comparison shares its samples among so many racks. */
const RACKS = 8;

export default function refineBreaks(task: BreakTask): BreakFound[] {
  const random = new Random(task.seed);
  let racks = 0;
  const newRack = (): Problem => breakProblem(task, task.seed + ++racks, random);
  const best = (intents: Intent[], samples: number, count: number): { intent: Intent; win: number; kept: number }[] => {
    const all = intents.map((intent) => ({ intent, win: 0, kept: 0 }));
    for (let rack = 0; rack < RACKS; rack++) {
      const measured = runSearchSync(measure(newRack(), intents, random.latinHypercube(samples / RACKS)));
      for (const [k, { value, succeeded }] of measured.entries()) {
        all[k].win += value / RACKS;
        all[k].kept += succeeded / RACKS;
      }
    }
    return all.sort((a, b) => b.win - a.win).slice(0, count);
  };
  const survivors = (intents: Intent[]): Intent[] => {
    const finalists = best(intents, 32, FINALISTS).map(({ intent }) => intent);
    return best(finalists, 256, PARENTS).map(({ intent }) => intent);
  };

  const problem = newRack();
  let parents = survivors(bookBreaks(problem));
  for (const scale of STEPS) {
    const children = Array.from({ length: CHILDREN }, () => {
      const [aim, speed, ...rest] = randomStep(problem);
      return moved(
        problem,
        random.pick(parents),
        Float64Array.of(AIM_SHARE * aim, SPEED_SHARE * speed, ...rest),
        scale,
      );
    });
    parents = survivors([...parents, ...children]);
  }
  return best(parents, 1024, KEPT).map(({ intent, ...rest }) => ({
    entry: storedEntry(bookEntryOf(problem, intent)),
    ...rest,
  }));
}
