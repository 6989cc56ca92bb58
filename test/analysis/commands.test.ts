import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { analyze, compare } from "../../src/analysis/library.ts";
import { workFolder } from "../support/command.ts";
import { pot } from "./scenes.ts";

const { read, write, baize, start } = workFolder();
write("pot.json", JSON.stringify(pot));
write("still.json", JSON.stringify({ balls: pot.balls }));

test("analyze takes overrides, and prints what the library returns", async () => {
  const { stdout, stderr } = await baize("analyze pot.json --shots 2_000 --seed 3 --speed 2 --noise-angle 0.5 --json");
  const changed = { ...pot, shot: { ...pot.shot, speed: 2 }, noise: { ...pot.noise, angleDeg: 0.5 } };
  expect(JSON.parse(stdout)).toEqual({
    ...(await analyze(changed, { shots: 2000, seed: 3 })),
    speed: expect.anything(),
  });
  expect(stderr).toBe("");
});

test("the replay command that analyze prints gives a made shot and a failed one", async () => {
  const { stdout } = await baize("analyze pot.json --shots 1e3 --seed 2 --noise-angle 3 --picture cloud.svg");
  const [, command] = /Replay a shot with: baize (.*)/.exec(stdout);
  const isMade = async (kind) => {
    const [, index] = new RegExp(`^ +${kind} +(\\d+)`, "m").exec(stdout);
    const [cue, one] = JSON.parse((await baize(`${command.replace("INDEX", index)} --json`)).stdout).balls;
    return cue.status === "rest" && one.pocket === "top-right";
  };
  expect([await isMade("made"), await isMade("failed")]).toEqual([true, false]);
  expect(stdout).toMatch(/missed .*substeps\/s covered/s);
  expect(read("cloud.svg")).toContain("1,000 shots");
});

test("Ctrl-C reports the shots done so far, marked as partial", { tags: "slow" }, async () => {
  // The model says when it is in use, so that the signal comes during the work.
  write(
    "loud.mjs",
    `let calls = 0;
    export const roll = { step({ position }) {
      if (++calls === 5000) console.error("working");
      return { position, velocity: [0, 0, 0], spin: [0, 0, 0], atRest: true };
    } };`,
  );
  const { child, ended } = start("analyze pot.json --shots 1e10 --threads 1 --models loud.mjs");
  await once(child.stderr, "data");
  child.kill("SIGINT");
  const { status, stdout } = await ended;
  expect(status).toBe(130);
  expect(stdout).toMatch(/^Partial result: interrupted after [\d,]+ shots/);
});

test("compare changes only the second shot with --with", async () => {
  const { stdout } = await baize("compare pot.json --with aim=33.9 --with speed=2 --shots 1000 --json");
  expect(JSON.parse(stdout)).toEqual(
    await compare(pot, { ...pot, shot: { speed: 2, angleDeg: 33.9 } }, { shots: 1000 }),
  );
});

test("sweep writes CSV and a heat map in which a ball's id stays text", async () => {
  write("odd.json", JSON.stringify({ ...pot, balls: [...pot.balls, { id: "=1+1<b>&", x: 0.5, y: 0.5 }] }));
  const run = await baize(
    "sweep odd.json --vary =1+1<b>&.x=0:1:3 --vary aim=+-1:2 --shots 20 --csv map.csv --picture map.svg",
  );
  expect(run.stdout).toMatch(/a ball cannot be there: 2/);
  const [header, ...rows] = read("map.csv").trim().split("\n");
  expect(header).toMatch(
    /^"?'=1\+1<b>&\.x"?,angleDeg,shots,successes,probability,low,high,unfinished,illegal,noRoom,playedElevationDeg$/,
  );
  expect([rows.length, rows[0]]).toEqual([6, "0,32.5,0,0,,,,0,position,0,"]);
  expect(read("map.svg")).not.toContain("<b>");
});

test.each([
  ["analyze still.json", /^still\.json: shot is missing/],
  ["analyze pot.json --shots 1e10 --picture cloud.gif", /cloud\.gif/],
  ["compare pot.json", /needs a second shot/],
  ["compare pot.json --with speed=99", /pot\.json with speed=99: shot\.speed/],
  ["compare pot.json --with speed=99mph --with english=6:00", /pot\.json with speed=99mph, english=6:00: shot\.speed/],
  ["analyze pot.json --noise amateur,advanced", /noise is "amateur,advanced", but must be/],
  ["sweep pot.json --vary speed=1", /NAME=FROM:TO/],
  ["sweep pot.json --vary speed --shots 1e8 --csv pot.json", /also the input/],
])("baize %s is refused at once", async (line, message) => {
  const { status, stdout, stderr } = await baize(line);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});

describe("the elevation that was played", () => {
  // The cue ball goes from the open table to just in front of the 2, and so the cue must be raised over it.
  const balls = [
    { id: "cue", x: 1.06, y: 0.6 },
    { id: "1", x: 2, y: 0.6 },
    { id: "2", x: 1, y: 0.6 },
  ];
  write("jacked.json", JSON.stringify({ balls, shot: { speed: 2, angleDeg: 0 } }));
  const json = async (line) => JSON.parse((await baize(`${line} --shots 8 --threads 1 --json`)).stdout);

  test("is in each cell of a sweep, as in an analysis, and in its report", async () => {
    const { elevationDeg } = await json("analyze jacked.json");
    const line = "sweep jacked.json --vary cue.y=0.6:0.9:2";
    const [over, open] = (await json(line)).cells;
    expect(over).toMatchObject({ elevationDeg, noRoom: 0 });
    expect(open.elevationDeg).toBeLessThan(5);
    expect(elevationDeg).toBeGreaterThan(20);
    expect((await baize(`${line} --shots 8 --threads 1`)).stdout).toContain(
      `${open.elevationDeg}° to ${elevationDeg}°`,
    );
  });

  test("a sweep counts the shots that had no room", async () => {
    const table = { blocks: [{ min: [0.9, -0.05, 0.06], max: [1.2, 0.2, 0.1] }] };
    const shot = { speed: 2, angleDeg: 90 };
    write("roofed.json", JSON.stringify({ table, balls: [{ ...balls[0], y: 0.03, z: 0.028575 }, balls[1]], shot }));
    const { cells } = await json("sweep roofed.json --vary speed=1:2:2");
    expect(cells.map(({ noRoom }) => noRoom)).toEqual([8, 8]);
  });

  test("is given for both shots of a comparison", async () => {
    const line = "compare jacked.json --with elevation=70";
    const { a, b } = await json(line);
    expect([a.elevationDeg, b.elevationDeg]).toEqual([(await json("analyze jacked.json")).elevationDeg, 70]);
    expect((await baize(`${line} --shots 8 --threads 1`)).stdout).toContain(
      `A. The cue is raised to ${a.elevationDeg}°`,
    );
  });
});

test("--physics takes away the scene's constants that its laws ignore, and no others", async () => {
  const physics = { cushionRecoil: 0.2, ballModulus: 2e9, clusterModel: "Hertz" };
  write("own.json", JSON.stringify({ ...JSON.parse(read("scene.json")), physics }));
  const { stdout } = await baize("simulate own.json --physics Reference --json");
  expect(JSON.parse(stdout).assumed.physics).toEqual({ preset: "reference", ballModulus: 2e9, clusterModel: "hertz" });
});
