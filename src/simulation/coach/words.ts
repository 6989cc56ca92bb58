/** A stroke as a coach would say it. */

import { RAILS, theBall, theCushion, thePocket, type Vocabulary } from "../../games/flat/vocabulary.ts";
import { vocabularyOf } from "../../games/words.ts";
import { oneOf } from "../../input/options.ts";
import { USUAL_ELEVATION_DEG } from "../../kernel/cue.ts";
import type { Stroke, Vec2 } from "../../kernel/world.ts";
import { inQuarters, parseEnglish, showEnglish } from "../../scene/units/english.ts";
import { diamondsOf, INCH } from "../../scene/units/quantity.ts";
import { SHOWN_UNITS, showLength, showSpeed, UNIT_SYSTEMS, type UnitSystem } from "../../scene/units/show.ts";
import type { CoachedHit, StrokeFacts } from "./facts.ts";
import type { RailPoint, SightedTable } from "./rails.ts";

/** By eighths of a ball. */
const FULLNESS = [
  "very thin",
  "an eighth full",
  "a quarter full",
  "three eighths full",
  "half full",
  "five eighths full",
  "three quarters full",
  "seven eighths full",
];
/** Degrees. Less of a cut has no side worth naming. */
const STRAIGHT = 1;
/** Diamonds. A line that passes this near a corner points at it. */
const NEAR_CORNER = 0.05;

export const upperFirst = (words: string): string => words[0].toUpperCase() + words.slice(1);

const cushionWords = (count: number): string => (count === 1 ? "one cushion" : `${count} cushions`);

function railWords({ rail, point, diamond }: RailPoint, terms: Vocabulary, units: UnitSystem): string {
  const isLong = rail === "top" || rail === "bottom";
  const [start, end, last] = isLong ? (["left", "right", 8] as const) : (["bottom", "top", 4] as const);
  if (diamond === undefined)
    return `${theCushion(terms, rail)}, ${showLength(point[isLong ? 0 : 1], units)} from ${theCushion(terms, start)}`;
  if (diamond > NEAR_CORNER && diamond < last - NEAR_CORNER) {
    return `diamond ${Number(diamond.toFixed(1))} of the ${terms.rails[rail]} rail, counted from the ${terms.rails[start]}`;
  }
  const corner = diamond < 1 ? start : end;
  const name = isLong ? `${rail}-${corner}` : `${corner}-${rail}`;
  return name in terms.pockets ? thePocket(terms, name) : `the ${name} corner`;
}

/** To the nearest centimetre or half inch, which is as fine as a player can stop a ball. */
export function roughLength(metres: number, units: UnitSystem): number {
  const step = SHOWN_UNITS[units].length.size === INCH ? INCH / 2 : 0.01;
  return step * Math.round(metres / step);
}

/** Such as "1¼ diamonds from the right cushion and ½ diamond from the top". */
export function placeWords(place: Vec2, table: SightedTable, units: UnitSystem = "si", rough = false): string {
  const [along, across] = [table.length, table.width].map((size, axis) => {
    const isFar = place[axis] > size / 2;
    const gap = Math.max(0, isFar ? size - place[axis] : place[axis]);
    const diamonds = gap / diamondsOf(table)[axis];
    const inDiamonds = table.hasDiamonds && (units === "si" || units === "diamonds") && diamonds >= 1 / 8;
    const rail = vocabularyOf(table.game).rails[RAILS[2 * axis + Number(isFar)]];
    if (rough && diamonds < 1 / 8) return `close to the ${rail}`;
    const length = showLength(rough ? roughLength(gap, units) : gap, units);
    return `${inDiamonds ? inQuarters(diamonds, "diamond") : length} from the ${rail}`;
  });
  // A name with a hyphen, such as "yellow-side", cannot stand without its noun.
  return `${along} cushion and ${across}${/-\w+$/.test(across) ? " cushion" : ""}`;
}

function hitWords({ ball, cutDeg, fullness }: CoachedHit, terms: Vocabulary): string {
  if (Math.abs(cutDeg) < STRAIGHT) return `${theBall(terms, ball)} full`;
  const [side, way] = cutDeg > 0 ? ["right", "left"] : ["left", "right"];
  const how = FULLNESS[Math.round(8 * fullness)] ?? "almost full";
  return `${theBall(terms, ball)} ${how} on its ${side} side, a cut of ${Math.round(Math.abs(cutDeg))}° to the ${way}`;
}

function aimWords({ aim, hit }: StrokeFacts, terms: Vocabulary, units: UnitSystem): string[] {
  const target = `${aim.diamond === undefined ? "at" : "through"} ${railWords(aim, terms, units)}`;
  if (!hit) return [`Aim ${target}.`];
  const bank = hit.bank
    ? [
        `${upperFirst(terms.bank)} ${theBall(terms, hit.ball)} off ${cushionWords(hit.bank.cushions)}: send it towards ${railWords(hit.bank, terms, units)}.`,
      ]
    : [];
  if (hit.cushionsBefore === 0) return [`Hit ${hitWords(hit, terms)}.`, `The cue points ${target}.`, ...bank];
  return [
    `Aim ${target}.`,
    `After ${cushionWords(hit.cushionsBefore)}, the cue ball meets ${hitWords(hit, terms)}.`,
    ...bank,
  ];
}

/** Such as "draw" and "left english". They are named from the rounded spot, so that they agree with the clock. */
export function spinWords(stroke: Stroke, terms: Vocabulary): string[] {
  const said = parseEnglish(showEnglish(stroke), "english");
  return [
    ...(said.height ? [said.height > 0 ? terms.follow : terms.draw] : []),
    ...(said.side ? [`${said.side > 0 ? "right" : "left"} ${terms.side}`] : []),
  ];
}

export const paceOf = (speed: number): string =>
  speed < 1.5 ? "softly" : speed < 3 ? "at medium speed" : speed < 6 ? "firmly" : "hard";

function tipWords(stroke: Stroke, terms: Vocabulary): string {
  const { elevationDeg } = stroke;
  const english = showEnglish(stroke);
  const parts = spinWords(stroke, terms);
  const tip = parts.length > 0 ? `${english} (${parts.join(" with ")})` : english;
  return `Use ${tip}${elevationDeg > USUAL_ELEVATION_DEG ? `, with the cue raised ${Math.round(elevationDeg)}°` : ""}.`;
}

function paceWords({ stroke: { speed }, tableLengths }: StrokeFacts, units: UnitSystem): string {
  return `Play it ${paceOf(speed)}: ${showSpeed(speed, units)}, which would send a lone ball ${inQuarters(tableLengths, "table length")}.`;
}

/** A sentence each for the aim, the tip, the pace, what drops and where the balls stop. */
export function coachWords(facts: StrokeFacts, units: UnitSystem = "si"): string[] {
  oneOf(...UNIT_SYSTEMS)("units", units);
  const { hit, pots, cueBallStops, table } = facts;
  const terms = vocabularyOf(table.game);
  const drops = pots.map(({ ball, pocket }) => `${theBall(terms, ball)} in ${thePocket(terms, pocket)}`);
  return [
    ...aimWords(facts, terms, units),
    tipWords(facts.stroke, terms),
    paceWords(facts, units),
    ...(drops.length > 0 ? [`That puts ${drops.join(" and ")}.`] : []),
    ...(hit?.stops
      ? [`${upperFirst(theBall(terms, hit.ball))} should stop ${placeWords(hit.stops, table, units, true)}.`]
      : []),
    cueBallStops
      ? `The cue ball should stop ${placeWords(cueBallStops, table, units, true)}.`
      : "The cue ball does not stay on the table.",
  ];
}
