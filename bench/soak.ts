/**
 * Holds a great many random shots to the laws: every shot ends, and none overlaps, escapes, turns NaN or gains energy.
 *
 *     npx tsx bench/soak.ts [--shots 1e8] [--seed 1] [--family blocks] [--misjudgement 1.5] [--processes 2]
 *
 * Each failure is printed as a scene that `baize simulate` can play, and the exit status is then 1.
 */
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { parseCount } from "../src/apps/cli/flags.ts";
import { formatColumns } from "../src/apps/cli/output.ts";
import { FAMILIES, type Family } from "../test/harness/soak/scenes.ts";
import { runTrial, type Trial } from "../test/harness/soak/trial.ts";

const { values } = parseArgs({
  options: {
    shots: { type: "string", default: "1e6" },
    seed: { type: "string", default: "1" },
    family: { type: "string", default: "" },
    misjudgement: { type: "string", default: "0" },
    processes: { type: "string", default: String(availableParallelism()) },
    part: { type: "string" },
  },
});
const families = FAMILIES.filter(({ name }) => name.includes(values.family));
if (families.length === 0) throw new Error(`--family must be one of: ${FAMILIES.map(({ name }) => name).join(", ")}`);
const processes = parseCount(values.processes);
/** A round has one scene of each family that is due. One that is picked alone always is. */
const rarityOf = ({ rarity = 1 }: Family): number => (families.length === 1 ? 1 : rarity);
const shotsPerRound = families.reduce((sum, family) => sum + family.shots / rarityOf(family), 0);
const rounds = Math.ceil(parseCount(values.shots) / shotsPerRound);

type Timed = Trial & { seconds: number };

async function playPart(part: number): Promise<void> {
  for (let round = part; round < rounds; round += processes) {
    const due = families.filter((family) => round % rarityOf(family) === 0);
    const trials = due.map((family): Timed => {
      const start = process.cpuUsage();
      const index = round * FAMILIES.length + FAMILIES.indexOf(family);
      const trial = runTrial(family, Number(values.seed), index, Number(values.misjudgement));
      return { ...trial, seconds: process.cpuUsage(start).user / 1e6 };
    });
    await new Promise((resolve) => process.send?.(trials, resolve));
  }
}

async function playAll(): Promise<void> {
  const totals = new Map(
    families.map(({ name }) => [name, { shots: 0, events: 0, walked: 0, failed: 0, seconds: 0, mostEvents: 0 }]),
  );
  const add = (trial: Timed): void => {
    const total = totals.get(trial.family);
    if (!total) return;
    for (const key of ["shots", "events", "walked", "failed", "seconds"] as const) total[key] += trial[key];
    total.mostEvents = Math.max(total.mostEvents, trial.mostEvents);
    if (trial.failure) console.log(`${trial.family}: ${trial.failure.breach}\n${JSON.stringify(trial.failure.scene)}`);
  };
  const exits = Array.from({ length: processes }, (_, part) => {
    const child = fork(import.meta.filename, [...process.argv.slice(2), "--part", String(part)]);
    child.on("message", (trials: Timed[]) => trials.forEach(add));
    return once(child, "close");
  });
  const crashed = (await Promise.all(exits)).some(([code]) => code !== 0);

  const heading = ["family", "shots", "events", "most in a shot", "walked", "failed", "CPU s"];
  const rows = [...totals].map(([name, { shots, events, mostEvents, walked, failed, seconds }]) => [
    name,
    ...[shots, events, mostEvents, walked, failed, Math.round(seconds)].map((value) => value.toLocaleString("en")),
  ]);
  console.log(formatColumns([heading, ...rows], [1, 2, 3, 4, 5, 6]));
  process.exitCode = crashed || [...totals.values()].some(({ failed }) => failed > 0) ? 1 : 0;
}

await (values.part === undefined ? playAll() : playPart(Number(values.part)));
