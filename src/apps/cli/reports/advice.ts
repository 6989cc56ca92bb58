/** Advice in words. */

import { whole } from "../../../formats/figures.ts";
import { findRules } from "../../../games/games.ts";
import type { GameState } from "../../../games/state/view.ts";
import type { ShotPanel } from "../../../render/shot.ts";
import { assumedWords } from "../../../scene/assumed.ts";
import type { Advice } from "../../../search/advise.ts";
import type { AdvisedAction } from "../../../search/describe-advice.ts";
import { whyWords } from "../../../search/why/words.ts";
import { shownUnits } from "../units.ts";
import { percent } from "./figures.ts";
import { describeTurn, shotFrom } from "./game.ts";
import { coachLines } from "./plan.ts";

function actionLines(
  { action, description, winProbability, risks, coaching, why }: AdvisedAction,
  index: number,
  isCarom: boolean,
): string {
  const [pot, foul, leave] = [risks.pot, risks.foul, risks.leave].map((chance) => percent(chance, 0));
  const outcomes = isCarom ? `Scores ${pot}, fouls ${foul}.` : `Pots ${pot}, fouls ${foul}, leaves a shot ${leave}.`;
  const lines = [
    description,
    `Wins ${percent(winProbability)}.${coaching ? ` ${outcomes}` : ""}`,
    ...(coaching
      ? [...coachLines(coaching, action.placement), ...whyWords(why ?? {}, coaching.table, shownUnits())]
      : []),
    `--action '${JSON.stringify(action)}'`,
  ];
  return `${index + 1}. ${lines.join("\n   ")}\n`;
}

export function describeAdvice({ actions, shots, partial, assumed }: Advice, state: GameState): string {
  return [
    describeTurn(state),
    `${assumedWords(assumed)}\n`,
    ...actions.map((advised, index) => actionLines(advised, index, !findRules(state.game).pots)),
    `${whole(shots)} shots simulated${partial ? ", before the search was stopped" : ""}. baize game turn takes each --action.`,
  ].join("\n");
}

/** A panel for each action that is a stroke. */
export function advicePanels({ actions }: Advice, state: GameState): ShotPanel[] {
  return actions.flatMap(({ action, coaching, description, winProbability, why }, index) => {
    if (!coaching) return [];
    const [layout, recording] = shotFrom(state, action.placement, coaching.stroke);
    return {
      layout,
      recording,
      coaching,
      zone: why?.zone?.outline,
      title: `${index + 1}. ${description}`,
      subtitle: `Wins ${percent(winProbability)}`,
    };
  });
}
