import { counted } from "../../../formats/figures.ts";
import type { MatchResult } from "../../../play/match/match.ts";
import type { PlayerFigures } from "../../../play/match/tally.ts";
import { assumedWords } from "../../../scene/assumed.ts";
import { formatColumns } from "../output.ts";
import { percent, withInterval } from "./figures.ts";

const FORFEITS_SHOWN = 5;

const ROWS: Record<string, (player: PlayerFigures) => string | number | undefined> = {
  "run-outs from the break": ({ runOuts, breaks }) => `${runOuts} of ${breaks}`,
  shots: ({ shots }) => shots,
  fouls: ({ fouls }) => fouls,
  forfeits: ({ forfeits }) => forfeits || undefined,
  "average break": ({ averageBreak }) => averageBreak?.toFixed(1),
  "highest break": ({ highestBreak }) => highestBreak,
  "points an inning": ({ pointsPerInning }) => pointsPerInning?.toFixed(3),
  "seconds a shot": ({ secondsPerShot }) => secondsPerShot.toFixed(3),
};

function describeClaims({ name, calibration }: PlayerFigures): string[] {
  if (!calibration) return [];
  const rows = calibration.map(({ from, to, turns, games, claimed, won, interval }) => [
    `${from.toFixed(1)} to ${to.toFixed(1)}`,
    ...[turns, games].map(String),
    ...[claimed, won].map((share) => percent(share)),
    interval.map((share) => percent(share)).join(" to "),
  ]);
  const head = [`${name}'s chances`, "turns", "games", "claimed", "won", "95 % interval"];
  return [formatColumns([head, ...rows], [1, 2, 3, 4])];
}

function describeIrregular({ irregular, players, draws }: MatchResult): string[] {
  const forfeits = irregular.filter(({ ending }) => ending === "forfeit");
  const lines = forfeits
    .slice(0, FORFEITS_SHOWN)
    .map(({ index, winner, reason }) => `Game ${index}: ${players[winner === 0 ? 1 : 0].name} forfeits: ${reason}`);
  if (forfeits.length > FORFEITS_SHOWN) lines.push(`--json lists all ${forfeits.length} forfeits.`);
  const stopped = irregular.length - forfeits.length;
  const drawn = draws > 0 ? `${counted(draws, "draw")}, each counted as half a win` : "no draw";
  if (stopped > 0) lines.push(`The turn limit stopped ${counted(stopped, "game")}, with ${drawn}.`);
  return lines.length > 0 ? [lines.join("\n")] : [];
}

/** Players of one name are told apart by their places in `--players`. */
function withDistinctNames(result: MatchResult): MatchResult {
  const [a, b] = result.players;
  if (a.name !== b.name) return result;
  return {
    ...result,
    players: [
      { ...a, name: `${a.name} A` },
      { ...b, name: `${b.name} B` },
    ],
  };
}

export function describeMatch(played: MatchResult): string {
  const result = withDistinctNames(played);
  const { game, games, wins, draws, interval, players, partial } = result;
  if (games === 0) return "Interrupted before any game was finished.";
  const [first, second] = players.map(({ name }) => name);
  const rows = Object.entries(ROWS)
    .filter(([, show]) => players.some((player) => show(player) !== undefined))
    .map(([label, show]) => [label, ...players.map((player) => String(show(player) ?? 0))]);
  return [
    `${partial ? "Interrupted. " : ""}${first} ${wins[0]}, ${second} ${wins[1]}, in ${games} game${games > 1 ? "s" : ""} of ${game}.\n` +
      `${first} wins ${withInterval((wins[0] + draws / 2) / games, interval)}.\n${assumedWords(result.assumed)}`,
    formatColumns([["", first, second], ...rows], [1, 2]),
    ...players.flatMap(describeClaims),
    ...describeIrregular(result),
    ...(result.resumed ? [`Resumed: ${counted(result.resumed, "game")} came from the records.`] : []),
  ].join("\n\n");
}
