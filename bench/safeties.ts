/**
 * What the preference for plain strokes changes: the same positions are advised without it and with it, and each
 * answer is then played on fresh errors. `npx tsx bench/safeties.ts GAME POSITIONS BUDGET`
 */
import { newGame, playTurn, readNoise } from "../src/games/play.ts";
import { readAction } from "../src/games/state/action.ts";
import { readState } from "../src/games/state/read.ts";
import type { GameState } from "../src/games/state/view.ts";
import type { Noise } from "../src/kernel/world.ts";
import { adviseNow } from "../src/search/advise.ts";
import { FOULED } from "../src/search/objectives/rollouts.ts";
import { gameRolloutsFor } from "../src/search/objectives/winning.ts";
import { PARAMS } from "../src/search/params.ts";
import { Random } from "../src/search/random.ts";
import { mean } from "./sample.ts";

const [game = "9-ball", positions = "100", shots = "10000"] = process.argv.slice(2);
const [budget, noise, samples] = [Number(shots), "advanced", 1000];
const SETTINGS = [{ effort: { speed: 0, side: 0, height: 0, elevationDeg: 0 }, foul: 0 }, PARAMS.ranking.inGames];

interface Answer {
  isSafety: boolean;
  speed: number;
  fouls: number;
  wins: number;
}

function answer(state: GameState, seed: number): Answer & { next: GameState } {
  const [{ action, kind }] = adviseNow(state, { noise, budget, seed, count: 1, why: false }).actions;
  const next = playTurn(state, action, { noise, seed }).state;
  const opened = readState(state);
  const own = readNoise(noise, opened.game.world) as Noise;
  const errors = { noise: own, uniforms: new Random(seed + 1e6).latinHypercube(samples), samples };
  const actions = readAction(opened, action);
  const rollouts = gameRolloutsFor({ setup: state, noise: [own, own], budget, evaluator: "learned" });
  const { values, facts } = rollouts.play({ count: samples, actions, errors, skipped: 0 }, opened.row, false);
  const fouls = facts.filter((fact) => fact & FOULED).length / samples;
  return { isSafety: kind === "safety", speed: actions[0], fouls, wins: mean([...values]), next };
}

const answers: Answer[][] = SETTINGS.map(() => []);
for (let seed = 0, state = newGame({ game, seed }); answers[0].length < Number(positions); seed++) {
  if (state.winner !== null) state = newGame({ game, seed });
  const isCounted = !state.break && !state.question;
  const given = SETTINGS.slice(0, isCounted ? undefined : 1).map((setting) => {
    PARAMS.ranking.inGames = setting;
    return answer(state, seed);
  });
  if (isCounted) for (const [k, one] of given.entries()) answers[k].push(one);
  state = given[0].next;
}

console.table(
  answers.map((all) => {
    const safeties = all.filter(({ isSafety }) => isSafety);
    const gains = all.map(({ wins }, k) => wins - answers[0][k].wins);
    const gain = mean(gains);
    const figures = {
      safeties: safeties.length,
      "their m/s": mean(safeties.map(({ speed }) => speed)),
      "over 4 m/s": safeties.filter(({ speed }) => speed > 4).length,
      "their fouls": mean(safeties.map(({ fouls }) => fouls)),
      "all m/s": mean(all.map(({ speed }) => speed)),
      "gain in wins": gain,
      "standard error": Math.sqrt(mean(gains.map((one) => (one - gain) ** 2)) / gains.length),
    };
    return Object.fromEntries(Object.entries(figures).map(([name, figure]) => [name, Number(figure.toFixed(4))]));
  }),
);
