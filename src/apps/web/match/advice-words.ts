/** An advised shot in a few words, with the coach's sentences kept for whoever wants them. */
import type { AdvisedAction } from "../../../browser.ts";
import type { GameChoice } from "../../../games/flat/layout.ts";
import { theBall, thePocket, type Vocabulary } from "../../../games/flat/vocabulary.ts";
import { vocabularyOf } from "../../../games/words.ts";
import type { UnitSystem } from "../../../scene/units/show.ts";
import type { ShotKind } from "../../../search/describe.ts";
import { whyWords } from "../../../search/why/words.ts";
import type { StrokeFacts } from "../../../simulation/coach/facts.ts";
import { coachWords, paceOf, spinWords } from "../../../simulation/coach/words.ts";
import { titled } from "../controls/dom.ts";
import { CHOICE_LABELS } from "./words.ts";

export interface Advised extends Partial<Pick<AdvisedAction, "action" | "target" | "risks" | "why">> {
  kind: AdvisedAction["kind"] | ShotKind;
  description: string;
  coaching?: StrokeFacts;
}

export interface Telling {
  /** "Pot 3" */
  name: string;
  /** What may tell it from another of that name, the most telling first. */
  traits: string[];
  /** "Pot the 3 in the top-left pocket: softly, with draw." */
  lead: string;
  /** A line each for what it is, how it is played, and why. */
  details(units: UnitSystem): string;
}

/** What names a shot, with the verb that leads to its ball, where that differs. Any other kind is a pot. */
function verbsOf(kind: Advised["kind"], { bank, kick }: Vocabulary): [name: string, verb?: string] {
  const verbs: Partial<Record<Advised["kind"], [string, string?]>> = {
    bank: [bank],
    kick: ["kick", `${kick} off a cushion to pot`],
    combination: ["combo", "play a combination to pot"],
    carom: ["carom", "play a carom off or to"],
    jump: ["jump", "jump to reach"],
    masse: ["massé", "curve round to"],
    safety: ["safety", "play safe off"],
    escape: ["escape", "escape by hitting"],
    position: ["hit"],
    point: ["point", "go for the point off"],
    break: ["break", "break off"],
  };
  return verbs[kind] ?? ["pot"];
}

export function tell({ kind, description, coaching, action, target, risks, why }: Advised): Telling {
  if (!coaching) {
    const name = CHOICE_LABELS[action?.choice as GameChoice];
    return { name, traits: [], lead: description, details: () => "It is set up: press the large button to take it." };
  }
  const terms = vocabularyOf(coaching.table.game);
  const pot = action ? target : coaching.pots[0];
  const ball = pot?.ball ?? coaching.hit?.ball;
  const [name, verb = name] = verbsOf(kind, terms);
  const [pace, spin] = [paceOf(coaching.stroke.speed), spinWords(coaching.stroke, terms)];
  const aim = ball && `${verb} ${theBall(terms, ball)}${pot ? ` in ${thePocket(terms, pot.pocket)}` : ""}`;
  // What these hit does not matter.
  const aimless = kind === "push-out" ? "push out" : risks?.foul === 1 ? "take a foul" : undefined;
  const done = [
    action?.declare && `The ${action.declare} is declared for you.`,
    action?.call &&
      `The ${terms.ball(String(action.call.ball))} is ${action.call.pocket ? "called" : "nominated"} for you.`,
    action?.placement && "The cue ball is placed for you.",
  ];
  return {
    name: titled(aimless ?? (pot ? `${name} ${terms.ball(pot.ball)}` : name)),
    traits: [
      pot ? (terms.pockets[pot.pocket] ?? pot.pocket) : ball ? `off ${terms.ball(ball)}` : "",
      spin[0] ?? "plain",
      pace.replace(/^at | speed$/g, ""),
      spin[1] ?? "no side",
    ],
    lead: `${titled(aimless ?? aim ?? "play the cue ball")}: ${pace}${spin.length > 0 ? `, with ${spin.join(" and ")}` : ""}.`,
    details: (units) =>
      [[description, ...done], coachWords(coaching, units), whyWords(why ?? {}, coaching.table, units)]
        .map((sentences) => sentences.filter(Boolean).join(" "))
        .filter(Boolean)
        .join("\n"),
  };
}

/** A name for each that no other has: its own, with the first trait or else the number that tells it apart. */
export function distinctNames(tellings: Telling[]): string[] {
  return tellings.map((telling) => {
    const namesakes = tellings.filter(({ name }) => name === telling.name);
    if (namesakes.length === 1) return telling.name;
    const trait = telling.traits.find(
      (own) => own && namesakes.every((other) => other === telling || !other.traits.includes(own)),
    );
    return `${telling.name}, ${trait ?? `way ${namesakes.indexOf(telling) + 1}`}`;
  });
}
