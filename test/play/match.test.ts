import { spawn } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { binomialInterval } from "../../src/analysis/interval.ts";
import { describeMatch } from "../../src/apps/cli/reports/match.ts";
import { readRecord } from "../../src/games/files/disk.ts";
import { replayRecord } from "../../src/games/files/history.ts";
import { GAME_NAMES } from "../../src/games/games.ts";
import { newGame, playTurn, readNoise } from "../../src/games/play.ts";
import { match } from "../../src/play/match/match.ts";
import { ClusteredShare, PlayerTally } from "../../src/play/match/tally.ts";
import { builtInPlayer } from "../../src/play/players/built-in.ts";
import { moveOf } from "../../src/play/players/player.ts";
import { MAIN, workFolder } from "../support/command.ts";

const { path } = workFolder();
const QUICK = { game: "9-ball", players: ["random", "random"], games: 4, budget: 1000, threads: 1 };
const untimed = (result) => ({ ...result, players: result.players.map(({ secondsPerShot: _, ...rest }) => rest) });
const saved = (name, text) => {
  writeFileSync(path(name), text);
  return path(name);
};
/** A zombie has ended, and only waits to be reaped. */
function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("both sides break each rack, the records replay, and threads change nothing", async () => {
  const result = await match({ ...QUICK, records: path("records") });
  const records = readdirSync(path("records")).map((name) => readRecord(path(`records/${name}`)));
  expect(records.map(({ start }) => start.player)).toEqual([0, 1, 0, 1]);
  expect(records[1].start.balls).toEqual(records[0].start.balls);
  expect(records[2].start.balls).not.toEqual(records[0].start.balls);
  const turns = records.flatMap(replayRecord);
  expect(result.wins).toEqual([0, 1].map((player) => records.filter(({ state }) => state.winner === player).length));
  expect(result.players[0].fouls + result.players[1].fouls).toBe(turns.filter(({ ruling }) => ruling.foul).length);
  expect(untimed(await match({ ...QUICK, threads: 2 }))).toEqual(untimed(result));
});

test("the potter beats the random player, and the strategist claims chances", { tags: "slow" }, async () => {
  const result = await match({ ...QUICK, players: ["potter", "random"], games: 2, breaks: 0 });
  expect(result).toMatchObject({ wins: [2, 0], players: [{ breaks: 2 }, { breaks: 0 }] });
  const { players } = await match({ ...QUICK, players: ["strategist:hand-written", "random"], games: 1, maxTurns: 1 });
  expect(players.map(({ calibration }) => calibration?.[0].turns)).toEqual([1, undefined]);
});

test.each(GAME_NAMES)("in %s the aimer's actions are legal, and the record carries the noise", async (game) => {
  const games = [];
  const onGame = (played) => games.push(played);
  await match({ ...QUICK, game, players: ["aimer", "random"], games: 1, maxTurns: 12, noise: "beginner", onGame });
  expect(games[0].ending).not.toBe("forfeit");
  expect(games[0].record.state.noise).toEqual({ preset: "beginner" });
});

test.each([
  ["8-ball", "kitchen", { calls: "required" }, { 8: [1.5, 0.2], 1: [0.3, 1], 2: [2.3, 1.05] }, "2"],
  ["snooker", "D", {}, { red1: [0.25, 0.25], black: [3.2, 0.89] }, "red1"],
])("in %s the potter places a ball in the %s and scores", async (game, inHand, rules, places, wanted) => {
  const balls = Object.entries({ cue: [0.6, 0.89], ...places }).map(([id, [x, y]]) => ({ id, x, y }));
  const state = { ...newGame({ game, balls, rules }), inHand };
  const noise = readNoise("professional");
  const terms = { noise, opponentNoise: noise, budget: 2000 };
  const { action } = await moveOf(builtInPlayer({ builtIn: "potter" }), state, terms, 1);
  const { state: next, ruling } = playTurn(state, action);
  expect([action.placement.length, ruling.result]).toEqual([2, "keep-turn"]);
  expect(next.balls.map(({ id }) => id)).not.toContain(wanted);
});

test("a game ends at the turn limit, and an abort gives the games so far", async () => {
  const stop = new AbortController();
  const onGame = ({ index }) => index === 1 && stop.abort();
  const result = await match({ ...QUICK, games: 50, maxTurns: 1, signal: stop.signal, onGame });
  expect(result).toMatchObject({ games: 2, draws: 2, partial: true, irregular: [{ ending: "turn-limit" }, {}] });
});

test("a report tells apart two players of one name, and says what the turn limit did", async () => {
  const report = describeMatch(await match({ ...QUICK, players: ["random", "random"], games: 2, maxTurns: 1 }));
  expect(report).toMatch(/^random A 0, random B 0, in 2 games.*\nrandom A wins 50 %/);
  expect(report).toMatch(/The turn limit stopped 2 games, with 2 draws, each counted as half a win\.$/);
});

test("trials that always agree within a cluster count once, and ones that never do count in full", () => {
  const [agreeing, opposed] = [new ClusteredShare(), new ClusteredShare()];
  for (let rack = 0; rack < 50; rack++) {
    agreeing.add(2 * (rack % 2), 2);
    opposed.add(1, 2);
  }
  expect([agreeing.interval(), opposed.interval()]).toEqual([binomialInterval(25, 50), binomialInterval(50, 100)]);
});

test("breaks, innings, run-outs and claims are counted as by hand", () => {
  const turn = (player, from, to, result, winProbability) => {
    const [before, state] = [from, to].map((score) => ({ player, scores: [score, 0] }));
    return { before, state, ruling: { result }, shot: {}, seconds: 1, winProbability };
  };
  const tally = new PlayerTally(0);
  const visit = [turn(0, 0, 1, "keep-turn", 0.1), turn(0, 1, 8, "keep-turn", 0.9), turn(0, 8, 8, "pass-turn")];
  const turns = [...visit, turn(1, 8, 12, "pass-turn"), turn(0, 12, 12, "pass-turn"), turn(1, 12, 12, "win")];
  tally.add({ breaker: 0, winner: 1, ending: "won", turns });
  tally.add({ breaker: 0, winner: 0, ending: "won", turns: [turn(0, 0, 4, "win", 1)] });
  expect(tally.figures("a", { scoring: "innings" }).pointsPerInning).toBe(4);
  expect(tally.figures("a", { scoring: "breaks" })).toMatchObject({
    ...{ breaks: 2, runOuts: 1, shots: 5, averageBreak: 6, highestBreak: 8 },
    calibration: [
      { from: 0, turns: 1, won: 0 },
      { to: 1, turns: 2, games: 2, claimed: 0.95, won: 0.5 },
    ],
  });
});

test.each([
  [{ players: ["poter", "random"] }, /players\[0\] is "poter".*potter/],
  [{ players: ["potter"] }, /must name two/],
  [{ players: ["absent.mjs", "random"] }, /absent.mjs/],
  [{ players: ["run:baize-no-such-program", "random"] }, /no such program/],
  [{ budget: [1000, 5] }, /budget is 5/],
  [{ noise: "pro" }, /noise/],
])("%j is refused", (options, message) => expect(match({ ...QUICK, ...options })).rejects.toThrow(message));

describe("a user's player", () => {
  const own = (player, options) => match({ ...QUICK, players: [player, "random"], breaks: 0, games: 1, ...options });

  test("forfeits each game in which it goes wrong, with the reason, and is started afresh for the next", {
    tags: "slow",
  }, async () => {
    const count = saved("count", "");
    const module = saved(
      "faulty.mjs",
      `import fs from "node:fs";
       const ways = [
         () => process.exit(3),
         () => { throw new Error("no idea"); },
         () => ({ action: { placement: [2, 0.5], shot: { speed: 1, angleDeg: 0 } } }),
         () => ({ action: { shot: { speed: 1, angleDeg: 180 } }, winProbability: 0.3 }),
       ];
       const nth = fs.statSync(${JSON.stringify(count)}).size;
       fs.appendFileSync(${JSON.stringify(count)}, "x");
       export default ways[nth];`,
    );
    const { irregular, wins, players } = await own(module, { games: 4, maxTurns: 1 });
    const reasons = [/status 3/, /no idea/, /illegal.*kitchen/].map((reason) => expect.stringMatching(reason));
    expect(irregular.map(({ reason }) => reason)).toEqual([...reasons, undefined]);
    expect([wins, players[0].forfeits, players[0].calibration[0].claimed]).toEqual([[0, 3], 3, 0.3]);
  });

  test("is given its command's words as they are, and must answer in JSON and in time", async () => {
    expect((await own("run:echo '$HOME; x' *")).irregular[0].reason).toContain('"$HOME; x *", which is not JSON');
    expect((await own(["sleep", "600"], { timeout: 0.05 })).irregular[0].reason).toMatch(/no answer in 0.05 s/);
  });

  test.each(["SIGINT", "SIGKILL"])(
    "and what it started end with a match that gets %s",
    { tags: "slow" },
    async (signal) => {
      // It waits to be asked, by when the match has noted it among the processes to end.
      const script = saved(`${signal}.sh`, `read -r request; sleep 600 & echo $$ $! > "$0.pids"; wait`);
      const pids = saved(`${signal}.sh.pids`, "");
      const words = ["match", "--game", "9-ball", "--players", `run:sh "${script}"`, "random", "--threads", "1"];
      const command = spawn(process.execPath, [MAIN, ...words], { stdio: "ignore" });
      const patience = { timeout: 60_000 };
      await vi.waitFor(() => expect(readFileSync(pids, "utf8")).toMatch(/\n/), patience);
      const started = readFileSync(pids, "utf8").trim().split(" ").map(Number);
      expect(started.map(isRunning)).toEqual([true, true]);
      command.kill(signal);
      await vi.waitFor(() => expect([command.pid, ...started].filter(isRunning)).toEqual([]), patience);
    },
  );
});
