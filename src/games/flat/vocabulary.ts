/** What players call things. Files and results name cushions and pockets by where they lie in a picture; people do not. */

export const RAILS = ["left", "right", "bottom", "top"] as const;
export type Rail = (typeof RAILS)[number];

export interface Vocabulary {
  /** A ball's name, without its article: "8", "red". */
  ball(id: string): string;
  /** Each goes before the word "cushion". */
  rails: Record<Rail, string>;
  /** Each goes before the word "pocket". One that is not here keeps the name that it has in files. */
  pockets: Record<string, string>;
  /** The spins. */
  side: string;
  follow: string;
  draw: string;
  /** Verbs: to pot a ball off a cushion, and to send the cue ball off one first. */
  bank: string;
  kick: string;
  /** A position from which no ball on can be hit directly. */
  hook: string;
}

/** The ball `cue` is called the white, since in a carom game it may be the other player's. */
const ownName = (id: string): string => (id === "cue" ? "white" : id);

export const AMERICAN: Vocabulary = {
  ball: ownName,
  rails: { left: "left", right: "right", bottom: "bottom", top: "top" },
  pockets: {},
  side: "english",
  follow: "follow",
  draw: "draw",
  bank: "bank",
  kick: "kick",
  hook: "hook",
};

/** Balls of one colour bear no numbers. Left and right are as seen from the baulk end. */
export const BRITISH: Vocabulary = {
  ball: (id) => ownName(id.replace(/^([a-z]+)[-_ ]?\d+$/, "$1")),
  rails: { left: "baulk", right: "far", bottom: "right side", top: "left side" },
  pockets: {
    "bottom-left": "right baulk",
    "bottom-middle": "right middle",
    "bottom-right": "right corner",
    "top-left": "left baulk",
    "top-middle": "left middle",
    "top-right": "left corner",
  },
  side: "side",
  follow: "top",
  draw: "screw",
  bank: "double",
  kick: "come",
  hook: "snooker",
};

/** "the 8", "the red". A name of the user's that is no plain word is put in quotes. */
export function theBall({ ball }: Vocabulary, id: string): string {
  return `the ${/^[\w-]+$/.test(ball(id)) ? ball(id) : JSON.stringify(ball(id))}`;
}

const MOST_NAMED = 3;

/** Some of the balls on the table: "the 8", "a red", "2 reds". Where that would be a long list, "5 balls". */
export function theBalls(terms: Vocabulary, ids: string[]): string[] {
  const kinds = [...new Set(ids.map(terms.ball))].map((name) => {
    const alike = ids.filter((id) => terms.ball(id) === name);
    if (alike.length > 1) return `${alike.length} ${name}s`;
    return /\d$/.test(alike[0]) && name !== alike[0] ? `a ${name}` : theBall(terms, alike[0]);
  });
  return kinds.length > MOST_NAMED ? [`${ids.length} balls`] : kinds;
}

export const thePocket = ({ pockets }: Vocabulary, name: string): string => `the ${pockets[name] ?? name} pocket`;

/** Either half of a long rail, such as "top-left", may be named. */
export function theCushion({ rails }: Vocabulary, name: string): string {
  const rail = name.split("-")[0] as Rail;
  return `the ${rails[rail] === rail ? name : rails[rail]} cushion`;
}
