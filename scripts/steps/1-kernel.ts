/**
 * Compiles `assembly/physics/` and writes modules into `src/kernel/`: the Wasm as text, so that Node and browsers load it
 * the same way, and the layout of the records and enumerations that the host shares with it. It is compiled a second
 * time for balls of unequal size. `assembly/evaluator/` is compiled in the same way.
 */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import type { CompiledKernel } from "../kernel/compile.ts";

const CACHE = "node_modules/.cache/baize";

/** Compiling takes seconds, so the result is kept under a hash of all that goes into it. */
async function compiled(root: string, flag?: string): Promise<CompiledKernel> {
  const sources = [...new Set([root, "assembly/physics/math", "scripts/kernel"])].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .map((file) => `${folder}/${file}`),
  );
  const hash = createHash("sha256").update(flag ?? "");
  for (const file of [...sources.sort(), "asconfig.json", "node_modules/assemblyscript/package.json"]) {
    hash.update(file).update(readFileSync(file));
  }
  const cached = `${CACHE}/${hash.digest("hex")}.json`;
  if (existsSync(cached)) return JSON.parse(readFileSync(cached, "utf8"));

  const kernel = await (await import("../kernel/compile.ts")).compileKernel(`${root}/index.ts`, flag);
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(`${cached}.${process.pid}`, JSON.stringify(kernel));
  renameSync(`${cached}.${process.pid}`, cached);
  return kernel;
}

const HEADER = "// Written by `npm run build`.\n";
const constant = (name: string, value: unknown): string =>
  `export const ${name} = ${JSON.stringify(value)} as const;\n`;
const text = (name: string, value: string): string => `export const ${name}: string = "${value}";\n`;

const { base64, records, enums } = await compiled("assembly/physics");
const unequal = await compiled("assembly/physics", "UNEQUAL");
const kernelHash = createHash("sha256").update(base64, "base64").update(unequal.base64, "base64").digest("hex");
writeFileSync(
  "src/kernel/binary.generated.ts",
  HEADER + text("KERNEL_HASH", kernelHash) + text("KERNEL_BASE64", base64),
);
// A function, so that the page's bundle can keep it packed until it is needed.
writeFileSync(
  "src/kernel/unequal-binary.generated.ts",
  `${HEADER}export const unequalKernelBase64 = (): string => "${unequal.base64}";\n`,
);
writeFileSync("src/kernel/layout.generated.ts", HEADER + constant("RECORDS", records) + constant("ENUMS", enums));

// The evaluator repeats the geometry in f32 SIMD, and takes the host's constants. These modules need the kernel.
const { ERROR_PER_METRE } = await import("../../src/geometry/chance.ts");
const { THINNEST_CUT } = await import("../../src/geometry/pots.ts");
const { APPROACHES } = await import("../../src/geometry/windows.ts");
const { MAX_BLOCKS } = await import("../../src/kernel/world.ts");
const { NOT_IN_HAND, ANYWHERE, KITCHEN } = await import("../../src/games/flat/layout.ts");
const typed = (type: string, values: Record<string, number>): string =>
  Object.entries(values)
    .map(([name, value]) => `export const ${name}: ${type} = ${value};\n`)
    .join("");
writeFileSync(
  "assembly/evaluator/constants.generated.ts",
  HEADER +
    typed("f64", { THINNEST_CUT, ERROR_PER_METRE }) +
    typed("i32", { APPROACHES, MAX_BLOCKS, NOT_IN_HAND, ANYWHERE, KITCHEN }),
);

const evaluator = await compiled("assembly/evaluator");
writeFileSync("src/search/evaluators/binary.generated.ts", HEADER + text("EVALUATOR_BASE64", evaluator.base64));
