/**
 * Searches many racks for each game's best breaks, and writes those to `data/break-book.json`. Run it after a change to
 * the `measured` physics or to the levels.
 *
 *     npx tsx scripts/find-breaks.ts [--seed 1] [--threads 2] [--games 8-ball,9-ball]
 *
 * It starts from the book of the last build. With `--games`, the books of the others are kept. The same book and seed give
 * the same result on any number of threads.
 */
import { parseArgs } from "node:util";
import stored from "../data/break-book.json" with { type: "json" };
import { resolveNoise } from "../src/scene/noise.ts";
import type { BreakFound, BreakTask } from "./training/break-breeding.ts";
import { numberOption, onThreads, writeData } from "./training/harness.ts";

/** How many breaks are scanned, and for whom the best are bred. A precise player's break may not suit a wilder one. */
const SEARCHES = {
  "8-ball": { scanned: 60_000, players: ["olympiad", "professional", "advanced"] },
  "9-ball": { scanned: 80_000, players: ["professional", "advanced", "olympiad"] },
  "10-ball": { scanned: 30_000, players: ["professional", "advanced"] },
  "straight-pool": { scanned: 6000, players: ["advanced"] },
  blackball: { scanned: 10_000, players: ["advanced"] },
} as const;

const { values } = parseArgs({
  options: { seed: numberOption(1), threads: numberOption(2), games: { type: "string" } },
});
const tasks = Object.entries(SEARCHES)
  .filter(([game]) => values.games?.split(",").includes(game) ?? true)
  .map(([game, { scanned, players }]) => ({
    game,
    players: players.map((preset) => resolveNoise({ preset })),
    seed: Number(values.seed),
    scanned,
  }));
const breed = onThreads<BreakTask, BreakFound[][]>(
  new URL("training/break-breeding.ts", import.meta.url),
  Number(values.threads),
);

const breaks: Record<string, number[][]> = { ...stored.breaks };
for (const [index, byPlayer] of (await breed(tasks)).entries()) {
  const { game } = tasks[index];
  console.log(game, ...byPlayer.map(([{ win, kept }]) => `wins ${win.toFixed(3)}, stays ${kept.toFixed(3)};`));
  // A small search takes only the first entries, so each player's best come first.
  breaks[game] = byPlayer[0].flatMap((_, place) =>
    byPlayer.flatMap((found) => (found[place] ? [found[place].entry] : [])),
  );
}

const command = `scripts/find-breaks.ts --seed ${values.seed}`;
const madeBy = values.games ? `${stored.madeBy}; ${command} --games ${values.games}` : command;
writeData("break-book.json", { madeBy, breaks });
