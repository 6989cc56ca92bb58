/** The table of a game, as advice speaks of it. */
import type { Game } from "../games/flat/game.ts";
import { type SightedTable, sighted } from "../simulation/coach/rails.ts";
import { gameRolloutsFor } from "./objectives/winning.ts";
import type { GameProblem } from "./problem.ts";

export function presetOf({ objective }: GameProblem): Game["rules"]["table"] {
  const usual = gameRolloutsFor(objective).game.rules.table;
  const { table = usual } = objective.setup;
  return typeof table === "string" ? table : (table.preset ?? usual);
}

export const sightedTableOf = (problem: GameProblem): SightedTable =>
  sighted(problem.world.table, { preset: presetOf(problem) }, problem.objective.setup.game);
