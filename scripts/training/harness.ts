/** What the two training scripts share: their options, their threads, and writing to `data/`. */
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { Piscina } from "piscina";

/** An option of `parseArgs`. */
export const numberOption = (usual: number) => ({ type: "string", default: String(usual) }) as const;

/** Writes a file of `data/`, formatted as the linter wants it. `madeBy` is the command that makes it again. */
export function writeData<Data extends { madeBy: string }>(file: string, data: Data): void {
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const formatter = ["node_modules/@biomejs/biome/bin/biome", "format", `--stdin-file-path=data/${file}`];
  writeFileSync(`${cwd}/data/${file}`, execFileSync(process.execPath, formatter, { cwd, input: JSON.stringify(data) }));
}

/**
 * Returns a function that gives each task to the default export of `module`, and returns the results in order.
 * Threads cannot read TypeScript, so the module is bundled for them.
 */
export function onThreads<Task, Result>(module: URL, threads: number): (tasks: Task[]) => Promise<Result[]> {
  const entry = fileURLToPath(module);
  const filename = fileURLToPath(new URL(`../../.cache/${basename(entry, ".ts")}-${process.pid}.mjs`, import.meta.url));
  buildSync({ entryPoints: [entry], outfile: filename, bundle: true, format: "esm", platform: "node" });
  process.on("exit", () => rmSync(filename));
  const pool = new Piscina({ filename, minThreads: threads, maxThreads: threads });
  return (tasks) => Promise.all(tasks.map((task) => pool.run(task)));
}
