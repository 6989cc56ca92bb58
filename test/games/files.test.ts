import { expect, test } from "vitest";
import * as browser from "../../src/browser.ts";
import {
  formatRecord,
  newGame,
  readRecord,
  readScene,
  recordTurn,
  replayRecord,
  startRecord,
  writeRecord,
} from "../../src/index.ts";
import { workFolder } from "../support/command.ts";

const { baize, path, read, write } = workFolder();

function played(game, turns = 3) {
  let record = startRecord(newGame({ game, seed: 3 }));
  for (let turn = 0; turn < turns; turn++) {
    const shot = { speed: 3, angleDeg: 5 + 70 * turn };
    ({ record } = recordTurn(record, { shot }, { noise: "advanced", seed: turn }));
  }
  return record;
}

test.each(["9-ball", "snooker", "three-cushion"])(
  "a record of %s is saved, opened and replayed to the bit",
  async (game) => {
    const record = played(game, 2);
    await writeRecord(path("saved.json"), record);
    expect(readRecord(path("saved.json"))).toEqual(record);
    expect(browser.openRecord(read("saved.json"), "saved.json")).toEqual(record);
    expect(replayRecord(record).at(-1).state).toEqual(record.state);
  },
);

test("a record that another program wrote needs only its actions, and says that they were replayed", () => {
  const record = played("snooker");
  expect(browser.openRecord(JSON.stringify(record), "a")).toEqual(record);
  const turns = record.turns.map(({ action, noise, seed }) => ({ action, noise, seed }));
  expect(browser.openRecord(JSON.stringify({ ...record, turns, state: undefined }), "a")).toEqual({
    ...record,
    note: expect.stringMatching(/replayed under today's laws/),
  });
});

test("a record keeps its rulings and positions under other physics", async () => {
  const record = played("snooker");
  write("foreign.json", formatRecord(record).replaceAll('"measured"', '"reference"'));
  const seen = (turns) => turns.map(({ shot, ruling, state }) => [shot, ruling, state.balls]);
  expect(seen(JSON.parse((await baize("game replay foreign.json --json")).stdout))).toEqual(seen(replayRecord(record)));
  await baize("game replay foreign.json --turns 2 --out undone.json");
  expect(readRecord(path("undone.json")).state.balls).toEqual(played("snooker", 2).state.balls);
});

test("the command plays the game that the library plays", async () => {
  await baize("game new snooker frame.json --seed 3");
  const turn = await baize(
    "game turn frame.json --place 0.65,0.889 --speed 0.1 --angle 180 --noise advanced --seed 5 --picture turn.svg",
  );
  expect(turn.stdout).toMatch(
    /^player 0: foul and a miss: .*\nsnooker, 0 to 4: player 1 to play\n.*pass-back or replace/s,
  );
  await baize("game choose frame.json replace");
  const action = { placement: [0.65, 0.889], shot: { speed: 0.1, angleDeg: 180 } };
  const { record } = recordTurn(played("snooker", 0), action, { noise: "advanced", seed: 5 });
  expect(readRecord(path("frame.json"))).toEqual(recordTurn(record, { choice: "replace" }).record);
  expect(read("turn.svg")).toContain("foul and a miss");
  expect((await baize("game show frame.json")).stdout).toMatch(/ball in hand in the D.*cue +0\.6500 +0\.8890/s);
  expect((await baize("game replay frame.json --turns 1 --out rewound.json")).stdout).toMatch(/^1 +player 0 +foul/);
  expect(readRecord(path("rewound.json"))).toEqual(record);
});

test("a game's file or state is a scene, with the player's cue ball and the rules as its goal", async () => {
  const record = played("three-cushion", 1);
  expect(record.state.player).toBe(1);
  for (const text of [formatRecord(record), JSON.stringify(record.state)]) {
    const scene = readScene(write("position.json", text));
    expect(scene).toMatchObject({ cueBall: "yellow", balls: record.state.balls, goal: { threeCushion: true } });
    expect(browser.openScene(text, "position.json").scene.input).toEqual(scene);
    const { events } = JSON.parse((await baize("simulate position.json --speed 1 --angle 0 --json")).stdout);
    expect(events[0].balls[0].id).toBe("yellow");
  }
});

test.each(["8-ball", "9-ball", "10-ball", "snooker"])(
  "simulate rules on a position of %s as the game does",
  async (game) => {
    const record = played(game, 2);
    write("position.json", formatRecord(record));
    for (const angleDeg of [0, 100, 200, 300]) {
      const { verdict } = JSON.parse(
        (await baize(`simulate position.json --speed 2 --angle ${angleDeg} --json`)).stdout,
      );
      expect(verdict.ruling).toMatchObject(recordTurn(record, { shot: { speed: 2, angleDeg } }).ruling);
    }
  },
);

const SHOOT = "game turn bad.json --speed 1 --angle 0";
const edit = (change) => (text) => JSON.stringify(change(JSON.parse(text)));
const same = (text) => text;

test.each([
  [
    "a later record",
    edit((file) => ({ ...file, version: 3, more: 1 })),
    SHOOT,
    /bad.json: version must be 1 or 2.*later release/,
  ],
  ["a later state", edit((file) => ({ ...file.state, version: 3 })), SHOOT, /bad.json: .*version is 3.*later release/],
  [
    "an edited score",
    edit((file) => ({ ...file, state: { ...file.state, scores: [9, 0] } })),
    SHOOT,
    /state.scores is not/,
  ],
  [
    "a nonsense turn",
    edit((file) => ({ ...file, turns: [{ action: {} }], state: undefined })),
    SHOOT,
    /turns\[0\]: shot is missing/,
  ],
  ["a turn with no position", edit((file) => ({ ...file, turns: [{ action: {} }] })), SHOOT, /state.balls is not/],
  ["a nonsense state", edit((file) => ({ ...file.state, player: 2 })), "analyze bad.json", /bad.json: player is 2/],
  ["a file that is cut off", (text) => text.slice(0, 300), SHOOT, /bad.json: line \d+/],
  ["a scene", () => read("scene.json"), SHOOT, /neither a game's record nor its state/],
  ["a bad action", same, `${SHOOT} --place 1,1`, /bad.json: placement/],
  ["a choice that is not open", same, "game choose bad.json spot", /choice is "spot"/],
  ["a picture that cannot be written", same, `${SHOOT} --picture no/shot.svg`, /no\/shot.svg/],
  ["a new game over an old one", same, "game new snooker bad.json", /--force/],
  ["a scene over a game", same, "simulate bad.json --speed 1 --angle 0 --next-scene bad.json", /it holds a game/],
])("%s is refused by name, and the file is left alone", async (_, change, line, message) => {
  const text = change(formatRecord(played("three-cushion", 1)));
  write("bad.json", text);
  expect(await baize(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(read("bad.json")).toBe(text);
});

test("a game's commands name the physics and the player, and a turn gives its elevation", async () => {
  const assumed = "Physics: measured. Player: amateur.";
  expect((await baize("game new 9-ball named.json --noise amateur")).stdout).toContain(assumed);
  expect((await baize("game show named.json")).stdout).toContain(assumed);
  const { stdout } = await baize("game turn named.json --speed 1 --angle 90 --noise-elevation 0");
  expect(stdout).toMatch(/elevation of [1-4].*\nPhysics: measured. Player: amateur with elevationDeg 0/);
  const turn = JSON.parse((await baize("game turn named.json --speed 1 --angle 90 --noise advanced --json")).stdout);
  expect(turn.assumed).toEqual({ physics: "measured", noise: "advanced" });
  expect(replayRecord(readRecord(path("named.json")))[1]).toEqual(turn);
});

test.each(["", " --speed 2", " --angle 0 --call 1"])(
  "game turn with half a stroke (%s) names the flags",
  async (flags) => {
    write("half.json", formatRecord(played("9-ball", 0)));
    expect((await baize(`game turn half.json${flags}`)).stderr).toMatch(/give --speed and --angle/);
  },
);
