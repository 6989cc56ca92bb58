/** The frame of the command, and simulate, scene and convert, run as a user runs them. */
import * as fs from "node:fs";
import { expect, test } from "vitest";
import { simulate } from "../../../src/simulation/simulate.ts";
import { pooltoolSystem } from "../../scene/import/samples.ts";
import { workFolder } from "../../support/command.ts";

const { path, read, write, baize, start } = workFolder();

const pot = {
  balls: [
    { id: "cue", x: 1.27, y: 0.6 },
    { id: "=1+1", x: 1.27, y: 1 },
  ],
  shot: { speed: 1.5, aim: { ball: "=1+1" }, height: -0.3 },
  goal: { pot: "=1+1" },
};
write("pot.json", JSON.stringify(pot));
write("cloth.json", JSON.stringify({ physics: { rollingFriction: 0.02 } }));
write("system.json", JSON.stringify(pooltoolSystem()));

test("simulate tells the story, and writes a trajectory, a picture and the next scene", async () => {
  const { status, stdout, stderr } = await baize(
    "simulate pot.json --trajectory t.csv --fps 10 --picture p.svg --next-scene n.json",
  );
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(
    /1.5 m\/s at 90°, 0.3 R low.*cue ball hits the =1\+1 ball.*drops in the top-middle.*goal is met/s,
  );
  const rows = read("t.csv").trimEnd().split("\n");
  expect(rows[0]).toBe("time,ball,x,y,z,vx,vy,vz,spin_x,spin_y,spin_z,on_table");
  expect(rows).toHaveLength(1 + 2 * simulate(pot, { fps: 10 }).trajectory.frames.length);
  expect(rows[2]).not.toMatch(/,"?=/);
  expect(read("p.svg")).toContain("<svg");
  expect(JSON.parse(read("n.json")).balls).toMatchObject([{ id: "cue" }]);
});

test("--json and a JSON trajectory are what the library gives, from stdin and with overrides", async () => {
  const flags = "--angle 80 --side -0.2 --physics cloth.json --noise amateur --noise-angle 2 --replay 3 --seed 1e3";
  const line = `simulate - --json --trajectory t.json --fps 5 ${flags}`;
  const { stdout } = await start(line, { input: JSON.stringify(pot) }).ended;
  const shot = { speed: 1.5, angleDeg: 80, side: -0.2, height: -0.3 };
  const scene = { ...pot, shot, physics: { rollingFriction: 0.02 }, noise: { preset: "amateur", angleDeg: 2 } };
  const expected = simulate(scene, { fps: 5, replay: { index: 3, seed: 1000 } });
  expect({ ...JSON.parse(stdout), trajectory: JSON.parse(read("t.json")) }).toEqual(expected);
});

test("under a game's rules, the story names the foul and whose turn it is", async () => {
  const { stdout } = await baize('simulate rack --speed 1 --angle 180 --goal {"legal":"8-ball"}');
  expect(stdout).toMatch(/Foul: the cue ball touches no ball. The turn passes.\nThe goal is not met: foul/);
});

test("noise flags without --replay are said to have no effect", async () => {
  const { stdout, stderr } = await baize("simulate pot.json --noise-angle 5 --json");
  expect(JSON.parse(stdout)).toEqual(simulate(pot));
  expect(stderr).toMatch(/without noise.*--replay/);
});

test("a printed scenario plays as the scenario does", async () => {
  const { stdout } = await baize("scene Rack --physics ideal");
  expect(stdout).toContain('"physics": "ideal"');
  expect(simulate({ ...JSON.parse(stdout), physics: "measured" })).toEqual(simulate("rack"));
});

test("convert writes a scene, and says on stderr what it left out", async () => {
  const { status, stdout, stderr } = await baize("convert system.json --out converted.json");
  expect([status, stdout]).toEqual([0, ""]);
  expect(stderr).toMatch(/^system.json: note: .*cushion model/);
  expect(JSON.parse(read("converted.json"))).toMatchObject({
    version: 2,
    physics: { preset: "reference", cueBody: false },
    shot: { speed: 3, angleDeg: 0 },
  });
});

test("convert writes an action for another tool, and names the file that it cannot write", async () => {
  const { stdout, stderr } = await baize(
    'convert system.json --to pooltool --action {"shot":{"speed":2,"angleDeg":30}}',
  );
  expect(JSON.parse(stdout).cue).toMatchObject({ phi: 120, cue_ball_id: "cue" });
  expect(stderr).toMatch(/^pooltool: note: /m);
  expect((await baize("convert pot.json --to fastfiz")).stderr).toMatch(/^pot.json: a FastFiz state holds no table/);
});

test.each([
  ["simulate pot.json --speed 31", /^pot.json with --speed 31: shot.speed is 31, but must be at most 30/],
  ["simulate missing.json", /^missing.json: cannot read: there is no such file/],
  ["simulate platfroms", /no such file or scenario. Did you mean platforms\?/],
  ["simulate pot.json --trajectory pot.json", /also the input/],
  ["simulate pot.json --physics cloth.json --next-scene cloth.json", /also the input/],
  ["simulate pot.json --trajectory a.json --next-scene ./a.json", /--trajectory and --next-scene both write to/],
  ["simulate pot.json --json --trajectory -", /--json and --trajectory both write to stdout/],
  ["convert pot.json --to pooltool --out pot.msgpack", /written as JSON/],
  ["scene --speed 3", /none is given/],
  ["bench pot cloth.json", /^cloth.json: /],
  ["simulate pot.json --seed 1", /--seed needs --replay/],
  ["simulate pot.json --sped 3", /Did you mean --(speed|seed)|--speed/],
  ["simulate pot.json --queue=redis://:secret@localhost", /redis:\/\/\*\*\*@localhost/],
  ["simulte", /Did you mean simulate\?/],
])("baize %s exits with 2 and no stack trace", async (line, message) => {
  const { status, stdout, stderr } = await baize(line);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("the built command, which joins simulate into one file, still knows bad input", async () => {
  const { status, stdout, stderr } = await start("simulate pot.json --speed 31").ended;
  expect([status, stdout, stderr]).toEqual([2, "", (await baize("simulate pot.json --speed 31")).stderr]);
});

test("a reader that stops reading ends the command quietly", async () => {
  const { child, ended } = start("simulate rack --trajectory - --fps 1000");
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

test.runIf(fs.existsSync("/dev/full"))("a full disk is a failure, in one line", async () => {
  const { status, stderr } = await start("scene rack", { stdio: ["ignore", fs.openSync("/dev/full", "w"), "pipe"] })
    .ended;
  expect([status, stderr]).toEqual([1, "baize: stdout: cannot write: the disk is full.\n"]);
});

test("Ctrl-C during a write leaves the old file, and nothing else", async () => {
  fs.mkdirSync(path("out"));
  write("out/t.csv", "old");
  const signalAt = { signal: "SIGINT", folder: "out", file: "tmp$" };
  expect((await start("simulate rack --trajectory out/t.csv --fps 10000", { signalAt }).ended).status).toBe(130);
  expect([fs.readdirSync(path("out")), read("out/t.csv")]).toEqual([["t.csv"], "old"]);
});
