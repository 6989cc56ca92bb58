/**
 * A search is a generator: it yields the rollouts that it wants and is handed their results. So the same search runs on
 * a pool, in a page or without a pause, and a rollout's result is the same in whichever task it is played.
 */
import type { Models } from "../kernel/models.ts";
import { chunks, paceOf } from "../runners/chunks.ts";
import { headStart } from "../runners/head-start.ts";
import type { Runner } from "../runners/runner.ts";
import { playRollouts, type RolloutTask, rolloutJob } from "./objectives/objective.ts";
import { allocateResults, partOf, type RolloutResults } from "./objectives/rollouts.ts";
import { gameRolloutsFor } from "./objectives/winning.ts";

export type Search<Result> = Generator<RolloutTask, Result, RolloutResults>;

/** Rollouts in a task. `usual` is for a runner that is not timed. */
const TASK = { least: 256, usual: 1024, most: 4096 };

export function runSearchSync<Result>(search: Search<Result>, models?: Models): Result {
  let step = search.next();
  while (!step.done) step = search.next(playRollouts(step.value, models));
  return step.value;
}

/** Sees each task's results, which it may complete, with the count of rollouts so far. It may throw to stop the search. */
type Observer = (done: number, results: RolloutResults, set: RolloutTask) => void | Promise<void>;

export async function runSearch<Result>(
  search: Search<Result>,
  runner: Runner,
  observe: Observer,
  signal?: AbortSignal,
): Promise<Result> {
  let done = 0;
  const started = performance.now();
  const pace = paceOf(runner, () => done);
  const threads = runner.threads ?? 2;
  signal?.throwIfAborted();
  let step = search.next();
  while (!step.done) {
    const set = step.value;
    const results = allocateResults(set.count);
    const start = done;
    const take = async (part: RolloutResults): Promise<void> => {
      await observe(done + part.values.length, part, set);
      results.values.set(part.values, done - start);
      results.facts.set(part.facts, done - start);
      done += part.values.length;
    };
    const { objective } = set;
    // A user's evaluator is better off with whole tasks, and a goal's shots may be slow enough to need stopping.
    if (objective.kind === "winning" && objective.evaluator && (threads === 1 || set.count <= 2 * TASK.least)) {
      const balls = gameRolloutsFor(objective).game.ids.length;
      const known = done > 0 ? (performance.now() - started) / done : undefined;
      for await (const slice of headStart(runner, set.count, balls, signal, known))
        await take(playRollouts(slice.count === set.count ? set : partOf(set, slice)));
    }
    const left = start + set.count - done;
    if (left > 0) {
      const largest = pace ? Math.max(TASK.least, Math.min(TASK.most, 2 * pace(Infinity))) : TASK.usual;
      const size = Math.max(TASK.least, Math.ceil(left / (threads * Math.ceil(left / (threads * largest)))));
      const tasks = Array.from(chunks(left, size, done - start), (chunk) => partOf(set, chunk));
      for await (const part of runner.run(rolloutJob, tasks, signal)) await take(part);
    }
    step = search.next(results);
  }
  return step.value;
}
