/** Sending a task to a thread costs as much as hundreds of quick shots, so a call may play its first shots itself. */
import type { Chunk } from "./chunks.ts";
import type { Runner } from "./runner.ts";

/** A call of more ball-shots than this is worth sharing out, however quick its shots are. */
export const SMALL_CALL = 65_536;

/** Milliseconds of work after which the event loop has a turn. */
const SLICE = 4;
/** Milliseconds of work that several threads would finish no sooner. */
const NOT_WORTH_SHARING = 8;
/** Milliseconds. Beside a shot this slow, sending it costs nothing. */
const SLOW_SHOT = 0.1;
/** Milliseconds allowed for compiling and collecting garbage, before shots are called slow. */
const ALLOWANCE = 50;

/** Slices grow from a few shots, so that slow ones are found out before many are played. */
const FIRST_SLICE = 4;
const GROWTH = 16;
const MOST_BALL_SHOTS = 16_384;

/** Calls that overlap are better off on the pool, side by side. */
let isTaken = false;

/**
 * Slices of `total` shots, from the first on, for the caller to play at once. They end when the rest are better sent to
 * the runner. The cuts depend on the clock, so no result may depend on them. `known` is the milliseconds that such a
 * shot has taken, if the caller has played some.
 */
export async function* headStart(
  { threads, allowsHeadStart }: Runner,
  total: number,
  balls: number,
  signal?: AbortSignal,
  known?: number,
): AsyncGenerator<Chunk> {
  if (!allowsHeadStart || isTaken) return;
  isTaken = true;
  try {
    const sizeAt = (each: number): number => Math.ceil(Math.min(SLICE / each, MOST_BALL_SHOTS / balls));
    let [first, size, spent, pauseAt] = [0, known ? sizeAt(known) : FIRST_SLICE, 0, 0];
    while (first < total && spent <= ALLOWANCE + first * SLOW_SHOT) {
      if (spent >= pauseAt) {
        await new Promise((resolve) => setImmediate(resolve));
        pauseAt = spent + SLICE / 2;
      }
      signal?.throwIfAborted();
      const count = Math.min(size, total - first);
      const started = performance.now();
      yield { first, count };
      const each = (performance.now() - started) / count;
      spent += each * count;
      first += count;
      if (threads !== 1 && first > FIRST_SLICE && (total - first) * each > NOT_WORTH_SHARING) return;
      size = Math.min(sizeAt(each), GROWTH * count);
    }
  } finally {
    isTaken = false;
  }
}
