/** Why a stroke is played, in a player's words. */
import { theBall, theBalls, thePocket, type Vocabulary } from "../../games/flat/vocabulary.ts";
import { vocabularyOf } from "../../games/words.ts";
import type { Vec2 } from "../../kernel/world.ts";
import { showLength, type UnitSystem } from "../../scene/units/show.ts";
import type { SightedTable } from "../../simulation/coach/rails.ts";
import { placeWords, roughLength } from "../../simulation/coach/words.ts";
import { listed } from "../describe.ts";
import type { StopZone } from "./zone.ts";

export interface PlannedPot {
  ball: string;
  pocket: string;
}

/** `docs/reference/advice.md` defines each. */
export interface Reasons {
  next?: PlannedPot;
  nextAt?: Vec2;
  zone?: StopZone;
  run?: PlannedPot[];
  left?: string[];
  breakBall?: string;
  leaves?: "hidden" | "no-pot";
  behind?: string[];
}

const wayOf = (cutDeg: number): string => `to the ${cutDeg > 0 ? "left" : "right"}`;

function cutWords(cutDeg: Vec2): string {
  const [least, most] = cutDeg.map(Math.round);
  if (least < 0 && most > 0) {
    return most === -least
      ? `a cut of up to ${most}° either way`
      : `a cut of up to ${most}° ${wayOf(most)} or ${-least}° ${wayOf(least)}`;
  }
  const [fullest, thinnest] = [least, most].map(Math.abs).sort((a, b) => a - b);
  if (thinnest === 0) return "a straight pot";
  const from = fullest === thinnest ? "" : fullest === 0 ? "up to " : `${fullest}° to `;
  return `a cut of ${from}${thinnest}° ${wayOf(least + most)}`;
}

function zoneWords({ range, cutDeg }: StopZone, units: UnitSystem): string {
  const [near, far] = range.map((metres) => showLength(roughLength(metres, units), units));
  return `The zone to stop in is ${near === far ? near : `${near} to ${far}`} from the ball, for ${cutWords(cutDeg)}.`;
}

function runWords({ next, run = [], left = [], breakBall }: Reasons, terms: Vocabulary): string[] {
  const names = run.map(({ ball }) => theBall(terms, ball));
  const pots = run.map(({ pocket }, k) => {
    const name = names.indexOf(names[k]) === k ? names[k] : names[k].replace("the", "another");
    return `${name} in ${thePocket(terms, pocket)}`;
  });
  return [
    pots.length > 1 && `Then take ${listed(pots.slice(1))}.`,
    breakBall !== undefined &&
      (breakBall === next?.ball ? "It is the break ball." : `Keep ${theBall(terms, breakBall)} as the break ball.`),
    left.length > 0 && `There is no clear pocket yet for ${listed(theBalls(terms, left))}.`,
  ].filter((sentence) => sentence !== false);
}

export function whyWords(reasons: Reasons, table: SightedTable, units: UnitSystem = "si"): string[] {
  const { next, nextAt, zone, leaves, behind = [] } = reasons;
  const terms = vocabularyOf(table.game);
  if (leaves === "hidden") {
    const cover = behind.length > 0 ? ` behind ${listed(theBalls(terms, behind))}` : "";
    return [`Struck exactly, it ${terms.hook}s the opponent${cover}.`];
  }
  if (leaves) return ["Struck exactly, it leaves the opponent no likely pot."];
  if (!next || !zone) return [];
  const ball = theBall(terms, next.ball);
  const which = nextAt ? `: the one ${placeWords(nextAt, table, units, true)}` : "";
  return [
    `Play for ${nextAt ? ball.replace("the", "a") : ball} next, in ${thePocket(terms, next.pocket)}${which}.`,
    zoneWords(zone, units),
    ...runWords(reasons, terms),
  ];
}
