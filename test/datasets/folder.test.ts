import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { idOf, parseManifest } from "../../src/datasets/manifest.ts";
import { MANIFEST_FILE, manifestBytes, readManifest } from "../../src/datasets/manifest-file.ts";
import { replayRow } from "../../src/datasets/replay.ts";
import { RowMaker } from "../../src/datasets/rows.ts";
import { inspectShard, writeShard } from "../../src/datasets/shard-file.ts";
import { shardJob } from "../../src/datasets/shard-job.ts";
import { readRows } from "../../src/datasets/stored-rows.ts";
import { verifyDataset } from "../../src/datasets/verify.ts";
import { writeDataset } from "../../src/datasets/write.ts";
import { flattened } from "../../src/formats/parquet/runs.ts";
import { InputError } from "../../src/input/error.ts";
import { parseScene } from "../../src/scene/parse.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { workFolder } from "../support/command.ts";
import { contentsOf, folderNamer, POT, rowsOf, SMALL, withNulls } from "./support.ts";

const newFolder = folderNamer(workFolder());
const write = (out, options, scene = POT) => writeDataset(scene, { ...SMALL, out, threads: 2, ...options });
const shard = (folder, number, split = "train") => join(folder, `split=${split}/shard-${split}-0000${number}.parquet`);
const reference = newFolder();
beforeAll(() => write(reference, { threads: 1 }));

function copy() {
  const folder = newFolder();
  cpSync(reference, folder, { recursive: true });
  return folder;
}

function flipBit(path, at) {
  const bytes = readFileSync(path);
  bytes[at < 0 ? bytes.length + at : at] ^= 4;
  writeFileSync(path, bytes);
}

/** A dataset with right checksums, as made by another release (`origin`) or by a faulty one, which may `change` a row's `end_x_cue`. */
async function forge(origin, change = () => {}) {
  const folder = copy();
  const manifest = { ...readManifest(reference), ...origin };
  const { recipe } = manifest;
  manifest.id = idOf(manifest);
  for (const [number, { firstRow, rows }] of manifest.shards.entries()) {
    const made = new RowMaker(recipe, parseScene(recipe.scene)).groups(firstRow, rows);
    const groups = Array.from(made, (group) => structuredClone({ ...group, table: group.table.map(flattened) }));
    for (const { table } of groups) {
      const [numbers, ends] = ["row", "end_x_cue"].map((wanted) => table.find(({ name }) => name === wanted).values);
      for (const [index, row] of numbers.entries()) change(ends.subarray(index, index + 1), row);
    }
    manifest.shards[number] = await writeShard(folder, manifest, number, { groups }, "0");
  }
  writeFileSync(join(folder, MANIFEST_FILE), manifestBytes(manifest));
  return folder;
}

describe("writing", () => {
  test("the shards hold the recipe's rows, and the manifest their columns, sizes and plain SHA-256", async () => {
    const { shards, columns, complete } = readManifest(reference);
    expect(complete).toBe(true);
    expect(shards.map(({ rows }) => rows)).toEqual([100, 100, 100, 100, 100, 30]);
    const stored = [];
    for (const { files, firstRow, rows } of shards) {
      for (const { file, sha256, bytes } of files)
        expect([sha256, bytes]).toEqual([contentsOf(reference)[file], statSync(join(reference, file)).size]);
      stored.push(...(await readRows(reference, readManifest(reference), firstRow, rows)));
    }
    const expected = rowsOf(POT, SMALL).rows.map(withNulls);
    expect(stored).toEqual(expected);
    expect(columns.map(({ name }) => name)).toEqual(Object.keys(expected[0]));
    expect(columns.find(({ name }) => name === "speed")).toMatchObject({ type: "float64", unit: "m/s" });
  });

  test("any thread count, and the manifest's own recipe, give the same bytes; another seed does not", {
    tags: "slow",
  }, async () => {
    const [again, other] = [newFolder(), newFolder()];
    const { recipe } = readManifest(reference);
    await writeDataset(recipe.scene, { ...recipe, out: again, threads: 3 });
    expect(contentsOf(again)).toEqual(contentsOf(reference));
    await write(other, { seed: 8 });
    expect((await replayRow(other, 0)).stored.x_cue).not.toBe((await replayRow(again, 0)).stored.x_cue);
  });

  test.each([0, 1])("parts numbered from %i end in the bytes of one run", async (from) => {
    const out = newFolder();
    const results = [];
    for (const index of [2, 0, 1]) results.push(await write(out, { part: { index: from + index, count: 3 } }));
    expect(results.map(({ complete, written }) => [complete, written])).toEqual([
      [false, 2],
      [false, 2],
      [true, 2],
    ]);
    expect(contentsOf(out)).toEqual(contentsOf(reference));
  });

  test("shards gathered in a folder with no manifest are recognised", async () => {
    const out = copy();
    rmSync(join(out, MANIFEST_FILE));
    expect(await write(out)).toMatchObject({ written: 0, kept: 6, complete: true });
    expect(contentsOf(out)).toEqual(contentsOf(reference));
  });

  test("an aborted run leaves whole shards and an unfinished manifest, and resumes", { tags: "slow" }, async () => {
    const out = newFolder();
    const controller = new AbortController();
    const stopped = write(out, { threads: 1, signal: controller.signal, onProgress: () => controller.abort() });
    await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
    expect(readManifest(out).complete).toBe(false);
    expect((await verifyDataset(out)).problems[0]).toMatch(/unfinished/);
    expect((await write(out)).kept).toBeGreaterThan(0);
    expect(contentsOf(out)).toEqual(contentsOf(reference));
  });

  test("verify names missing, cut, flipped and misplaced shards, and a rerun redoes only those", async () => {
    const out = copy();
    rmSync(shard(out, 0));
    writeFileSync(shard(out, 1), readFileSync(shard(out, 1)).subarray(0, 2000));
    flipBit(shard(out, 2), 900);
    flipBit(shard(out, 3), -100);
    cpSync(shard(out, 5), shard(out, 4));
    writeFileSync(join(out, ".baize-0-0-shard-00001.parquet.tmp"), "left by a kill");
    const { ok, intact, problems } = await verifyDataset(out);
    expect([ok, intact]).toEqual([false, 1]);
    expect(
      problems.map((problem) =>
        problem
          .match(/train-0*(\d).parquet is (\w+)/)
          .slice(1)
          .join(" "),
      ),
    ).toEqual(["0 missing", "1 damaged", "2 damaged", "3 damaged", "4 damaged"]);
    await expect(replayRow(out, 250)).rejects.toThrow(/shard-train-00002.parquet.*damaged/);
    const { ino } = statSync(shard(out, 5));
    expect(await write(out)).toMatchObject({ written: 5, repaired: 4, kept: 1 });
    expect(statSync(shard(out, 5)).ino).toBe(ino);
    expect(contentsOf(out)).toEqual(contentsOf(reference));
  });
});

describe("a folder that is not this recipe's is refused and left as it was", () => {
  const remove = (name) => (out) => rmSync(join(out, name));
  const put = (name, text) => (out) => writeFileSync(join(out, name), text);
  const stranger = (out, file = "thesis.tex") => {
    for (const name of readdirSync(out)) rmSync(join(out, name), { recursive: true });
    put(file, "mine")(out);
  };
  test.each([
    ["another seed", () => {}, { seed: 8 }, POT, /seed is 7 there, and 8 here/],
    ["more rows", () => {}, { shots: 600 }, POT, /shots is 530 there, and 600 here/],
    ["another scene", () => {}, {}, { ...POT, noise: "amateur" }, /the scenes differ/],
    ["another recipe's shards alone", remove(MANIFEST_FILE), { seed: 8 }, POT, /holds "split=.*shard-[a-z]+-0/],
    ["a stranger's files", stranger, {}, POT, /holds "thesis.tex"/],
    ["a stranger's manifest", (out) => stranger(out, "manifest.json"), {}, POT, /not a dataset's manifest/],
    ["a cut manifest", put(MANIFEST_FILE, "PAR1"), {}, POT, /delete _manifest.parquet and run again/],
  ])("%s", async (_, prepare, options, scene, message) => {
    const out = copy();
    prepare(out);
    const before = contentsOf(out);
    const error = await write(out, options, scene).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(contentsOf(out)).toEqual(before);
  });
});

describe("verify and replay", () => {
  test("every row replays to the bit, optional columns included", async () => {
    const out = newFolder();
    await write(out, { shots: 130, layouts: "break", balls: 10, replays: 5, events: true, trajectory: 4 });
    expect(await verifyDataset(out, { threads: 2 })).toMatchObject({ ok: true, intact: 2, replayed: 130 });
    const { stored, replayed, differences, scene } = await replayRow(out, 129);
    expect(differences).toEqual([]);
    expect(stored).toMatchObject(replayed);
    expect(Object.keys(replayed)).toEqual(expect.arrayContaining(["events", "trajectory", "success_probability"]));
    expect(simulate(scene).duration).toBe(stored.duration);
    await expect(replayRow(out, 130)).rejects.toThrow(/row is 130.*0 to 129/);
  });

  test("a row that is off by one bit is caught, though its checksum is right", async () => {
    const folder = await forge({}, (end, row) => {
      if (row === 317) new Uint8Array(end.buffer, end.byteOffset)[0] ^= 1;
    });
    expect((await verifyDataset(folder, { threads: 2 })).problems).toEqual(["Row 317 replays to another end_x_cue."]);
    expect((await replayRow(folder, 317)).differences).toEqual(["end_x_cue"]);
  });

  test("a shard with damaged pages is reported, and never reaches the decoder", async () => {
    const folder = copy();
    writeFileSync(shard(folder, 0), readFileSync(shard(folder, 0)).fill(255, 30, 3000));
    expect(await verifyDataset(folder, { threads: 1 })).toMatchObject({ ok: false, intact: 5, replayed: 430 });
    await expect(replayRow(folder, 0)).rejects.toThrow(/shard-train-00000.parquet.*is damaged/);
  });

  test("a wrong entry in the manifest, and a Parquet file that does not belong, are reported", async () => {
    const folder = copy();
    const manifest = readManifest(folder);
    manifest.shards[1].sha256 = "0".repeat(64);
    writeFileSync(join(folder, MANIFEST_FILE), manifestBytes(manifest));
    cpSync(shard(folder, 0), shard(folder, 6));
    const { problems, replayed } = await verifyDataset(folder, { sample: 0 });
    expect(problems).toEqual([expect.stringMatching(/00001.*entry/), expect.stringMatching(/00006.*no part/)]);
    expect(replayed).toBe(0);
    await expect(replayRow(folder, 100)).rejects.toThrow(/00001.*entry/);
  });

  test("another kernel's rows that replay to other bits are no fault", async () => {
    const folder = await forge({ kernel: "f".repeat(64), packageVersion: "0.0.1" }, (end, row) => {
      if (row % 100 === 5) end[0] += 1e-9;
    });
    const verification = await verifyDataset(folder, { threads: 2 });
    expect(verification).toMatchObject({ ok: true, intact: 6, replayed: 0 });
    expect(verification.notReplayed).toMatch(/made by baize 0.0.1 with kernel ffff/);
    expect((await replayRow(folder, 5)).caveat).toMatch(/kernel ffff/);
  });

  test.each([
    [{ kernel: "f".repeat(64), packageVersion: "0.0.1" }, /begun by baize 0.0.1.*nothing was written/],
    [{ probe: "0".repeat(64) }, /this is another build of it/],
  ])("another build's dataset is replayed, but not added to (%#)", async (origin, message) => {
    const folder = await forge(origin);
    rmSync(shard(folder, 2));
    const before = contentsOf(folder);
    expect((await verifyDataset(folder, { threads: 2 })).replayed).toBe(430);
    await expect(write(folder)).rejects.toThrow(message);
    expect(contentsOf(folder)).toEqual(before);
  });

  test("a split without rows has no file, and one put there is found and cleared away", async () => {
    const out = newFolder();
    const options = { shots: 100, split: [1, 1, 0] };
    await write(out, options);
    const before = contentsOf(out);
    expect(readdirSync(join(out, "split=test"))).toEqual([]);
    cpSync(shard(out, 0), shard(out, 0, "test"));
    expect((await verifyDataset(out, { threads: 1 })).problems).toEqual([
      expect.stringMatching(/shard-test-00000.parquet is damaged/),
    ]);
    expect(await write(out, options)).toMatchObject({ complete: true, repaired: 1 });
    expect(contentsOf(out)).toEqual(before);
  });

  test("a shard that is cut or changed anywhere is found damaged", { tags: "slow" }, () => {
    const [folder, manifest, whole] = [copy(), readManifest(reference), readFileSync(shard(reference, 5))];
    const place = fc.oneof(
      fc.nat(whole.length - 1),
      fc.nat(12).map((back) => whole.length - 1 - back),
    );
    const property = fc.property(place, fc.nat(255), (at, bits) => {
      writeFileSync(shard(folder, 5), bits === 0 ? whole.subarray(0, at) : whole.with(at, whole[at] ^ bits));
      expect(inspectShard(folder, manifest, 5).state).toBe("damaged");
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("a manifest with any text changed is read or refused, and nothing else", () => {
    const text = JSON.stringify({ ...readManifest(reference), columns: [] });
    const tokens = text.match(/"[^"]*"|[^"\][{},:]+|./g);
    const junk = fc.constantFrom("", "null", "[]", "{}", "-1", "1e400", '"x"', "0.5", "[[", "true");
    let refused = 0;
    const property = fc.property(fc.nat(tokens.length - 1), fc.nat(2), junk, (at, removed, token) => {
      try {
        const { recipe, shards } = parseManifest(tokens.toSpliced(at, removed, token).join(""));
        expect([recipe, shards.length]).toEqual([JSON.parse(text).recipe, 6]);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        refused++;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
    expect(refused).toBeGreaterThan(500);
    expect(() => parseManifest(text.replace('"version":3', '"version":4'))).toThrow(/later release/);
  });
});

test("a shard job writes only under its root, and only where its dataset was begun", async () => {
  const [target, root] = [copy(), newFolder()];
  rmSync(shard(target, 0));
  mkdirSync(join(root, "empty"), { recursive: true });
  symlinkSync(target, join(root, "link"));
  const task = { root, dataset: readManifest(target).id, shard: 0, run: "0" };
  for (const folder of [target, `../../${basename(target)}`, "link"]) {
    await expect(shardJob.run({ ...task, folder })).rejects.toThrow(/outside the folder/);
  }
  await expect(shardJob.run({ ...task, folder: "empty" })).rejects.toThrow(/finds no manifest/);
  const inside = { ...task, root: dirname(target), folder: basename(target) };
  await expect(shardJob.run({ ...inside, dataset: "0".repeat(64) })).rejects.toThrow(/another dataset/);
  await expect(shardJob.run({ ...inside, shard: 6 })).rejects.toThrow(/no shard 6/);
  expect(Object.keys(contentsOf(target))).not.toContain("split=train/shard-train-00000.parquet");
  expect((await shardJob.run(inside)).found).toBe("missing");
  expect(contentsOf(target)).toEqual(contentsOf(reference));
});

describe("a user's models", () => {
  function moduleWith(factor) {
    const path = `${newFolder()}.mjs`;
    const step = `({ position: p, velocity: v, spin, dt }) => {
      const velocity = v.map((part) => part * ${factor});
      return { position: p.map((x, i) => x + velocity[i] * dt), velocity, spin, atRest: Math.hypot(...velocity) < 0.05 };
    }`;
    writeFileSync(path, `export const roll = { step: ${step} };`);
    return path;
  }
  const few = { shots: 12, shardRows: 6, balls: 2 };

  test("are known again by their module, and are needed to replay or resume", async () => {
    const [out, models] = [newFolder(), moduleWith("0.95")];
    await write(out, { ...few, models });
    expect((await replayRow(out, 3, { models })).stored.duration).toBeLessThan(0.2);
    expect(await verifyDataset(out, { models, threads: 1 })).toMatchObject({ ok: true, replayed: 12 });
    expect((await verifyDataset(out)).notReplayed).toMatch(/user's models/);
    await expect(replayRow(out, 3, { models: moduleWith("0.9") })).rejects.toThrow(/another module/);
    await expect(write(out, few)).rejects.toThrow(/made with a user's models/);
    await expect(write(out, { ...few, models: moduleWith("0.9") })).rejects.toThrow(/modules differ/);
  });

  test("are refused if they do not repeat themselves", async () => {
    const models = moduleWith("(0.9 + 0.05 * Math.random())");
    await expect(write(newFolder(), { ...few, models })).rejects.toThrow(/two results/);
  });
});
