import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { loadScene } from "../../src/apps/cli/scene-flags.ts";
import { formatScene } from "../../src/scene/format.ts";
import { resolveNoise } from "../../src/scene/noise.ts";
import { parseScene } from "../../src/scene/parse.ts";
import { noiseOfSkill } from "../../src/scene/skill-file.ts";
import { simulate } from "../../src/simulation/simulate.ts";
// Each scene with where baize 0.2.0 left its ball.
import stored from "./version-1.json" with { type: "json" };

const balls = [{ id: "cue", x: 0.6, y: 0.5 }];
const fit = stored.find(({ name }) => name === "a fit's physics");

describe.each(stored)("a scene of version 1 with $name", ({ scene, end }) => {
  test("plays as it did with the cue that it had, and is written as version 2", () => {
    const before = structuredClone(scene);
    const written = JSON.parse(formatScene(parseScene(scene).input));
    expect([written.version, scene]).toEqual([2, before]);
    const physics = { ...parseScene(written).input.physics, cueBody: false, pocketDropTime: 0 };
    expect(simulate({ ...written, physics }).balls[0].position).toEqual(end);
  });
});

test("one that gives no constants gets today's default", () => {
  for (const physics of [undefined, {}]) {
    expect(parseScene({ version: 1, balls, physics }).world).toEqual(parseScene({ balls, physics: "measured" }).world);
  }
});

test.each([1, undefined])("old names open in a scene of version %s", (version) => {
  const { noise, world, input } = parseScene({
    version,
    balls,
    physics: { cushionModel: "nose" },
    noise: { preset: "Human-Amateur", angleDeg: 2 },
    shot: { speed: 1, aim: { point: [1, 1], raiseCue: true } },
  });
  expect(noise).toEqual(resolveNoise({ preset: "amateur", angleDeg: 2 }));
  expect(world.physics).toMatchObject({ cushionModel: "rubber", cushionRecoil: 0, cueEndMass: 0, cueBody: true });
  expect(input.shot.aim).toEqual({ point: [1, 1] });
});

test("version 2 has no old names, and a later version is refused", () => {
  expect(() => parseScene({ version: 2, balls, noise: "human-amateur" })).toThrow(/noise/);
  expect(() => parseScene({ version: 2, balls, physics: { cushionModel: "nose" } })).toThrow(/cushionModel/);
  expect(() => parseScene({ version: 3, balls })).toThrow(/later release/);
});

test("what is wrong in an old scene is still told", () => {
  expect(() => parseScene({ version: 1, balls, physics: { preset: "mesured", gravity: 9 } })).toThrow(/measured/);
  expect(() => parseScene({ version: 1, balls, physics: { gravty: 9 } })).toThrow(/gravity/);
  expect(() => parseScene({ version: 1, balls, physics: [] })).toThrow(/physics/);
});

test("an old fit's physics keeps its laws in a scene with no version", () => {
  expect(simulate({ ...fit.scene, version: undefined }).balls[0].position).toEqual(fit.end);
});

test("an old skill keeps its errors", () => {
  const errors = (noise) => resolveNoise(noiseOfSkill({ format: "baize-skill", version: 1, noise }));
  expect(errors({ angleDeg: 0.3 })).toEqual(resolveNoise({ angleDeg: 0.3 }));
  expect(errors("amateur")).toMatchObject({ angleDeg: 0.5, powerGrowth: 0, elevationGrowth: 0, englishGrowth: 0 });
  expect(errors("human-amateur")).toEqual(
    resolveNoise({
      preset: "amateur",
      angleDeg: 0.5,
      speedPercent: 8,
      powerGrowth: 0.25,
      elevationGrowth: 0.04,
      side: 0.05,
      height: 0.05,
      lapseRate: 0,
      misjudgement: 0,
      unseenGap: 0,
    }),
  );
});

describe("with flags", () => {
  const folder = mkdtempSync(join(tmpdir(), "baize-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const file = (name, json) => {
    writeFileSync(join(folder, name), JSON.stringify(json));
    return join(folder, name);
  };

  test("a stored fit keeps its laws, over a scene that has another cushion", () => {
    const scene = file("scene.json", { ...fit.scene, physics: { cushionSpinBlend: 0.1 } });
    const physics = file("fit.json", { version: 1, physics: fit.scene.physics, fitted: [] });
    expect(simulate(loadScene(scene, { physics }).input).balls[0].position).toEqual(fit.end);
  });

  test("a file of constants is today's, even on an old scene", () => {
    const [scene, physics] = [file("bare.json", { version: 1, balls }), file("cloth.json", { rollingFriction: 0.02 })];
    expect(loadScene(scene, { physics }).world.physics).toMatchObject({
      cushionModel: "rubber",
      rollingFriction: 0.02,
    });
  });
});
