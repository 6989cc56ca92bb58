/** From a state that anyone may have edited to a row that the rules can trust. */
import * as z from "zod";
import { InputError } from "../../input/error.ts";
import { validate } from "../../input/validate.ts";
import { either, quote } from "../../input/wording.ts";
import { checkMeasures, measuredBallSchema } from "../../scene/balls.ts";
import { parseScene } from "../../scene/parse.ts";
import { DEFAULT_PHYSICS } from "../../scene/physics.ts";
import type { Scene } from "../../scene/scene.ts";
import { sceneSchema } from "../../scene/schema.ts";
import { validateInSi } from "../../scene/units/fields.ts";
import { currentScene } from "../../scene/version-1.ts";
import { createGame, type GameSetup } from "../create.ts";
import { ballAt, clearRow, cueBallOf } from "../flat/balls.ts";
import type { Game, GameRules, StateField } from "../flat/game.ts";
import { isInArea } from "../flat/in-hand.ts";
import { IN_HAND, NOBODY, NOT_IN_HAND, TABLE } from "../flat/layout.ts";
import { findRules } from "../games.ts";
import { stateFromVersion1 } from "./version-1.ts";
import { fieldsOf, GAME_VERSION, type GameState, stateOf } from "./view.ts";

/** A state, checked, in both forms. */
export interface OpenGame {
  game: Game;
  row: Float64Array;
  /** The position, with its balls in the state's order. */
  scene: Scene;
  settings: Pick<GameState, "table" | "physics" | "noise">;
}

export function readState(written: unknown): OpenGame {
  const given = validate(z.looseObject({}), written, "the state");
  const { version, game: name } = given;
  if (name === undefined && "state" in given)
    throw new InputError("the state is a record or a played turn. Pass its state.");
  if (version === 1) return readState(stateFromVersion1(given));
  if (version !== GAME_VERSION) {
    const isLater = typeof version === "number" && version > GAME_VERSION;
    const advice = isLater ? "A later format needs a later release of baize." : "Pass what newGame or playTurn gave.";
    throw new InputError(`the state's version is ${quote(version)}, but must be ${GAME_VERSION}. ${advice}`);
  }
  const rules = findRules(name);
  const state = validate(schemaFor(rules), written, "the state") as GameState;
  const opened = openPosition(state);
  const { game, row } = opened;
  row[TABLE.winner] = state.winner ?? NOBODY;
  row[TABLE.inHand] = IN_HAND.indexOf(state.inHand);
  for (const [key, { slot, length = 1, values, absent = Number.NaN }] of Object.entries(fieldsOf(rules))) {
    const items = (state[key] === undefined ? Array(length).fill(null) : [state[key]].flat()) as (number | null)[];
    for (const [k, item] of items.entries()) row[slot + k] = values ? values.indexOf(item) : (item ?? absent);
  }
  checkRow(game, row);
  return opened;
}

/** The same state, of the present version and with every house rule written out, so that no later default changes it. */
export function spelledOut(written: unknown): GameState {
  const { game, settings, row } = readState(written);
  return stateOf(game, settings, row);
}

/** The table, physics and noise of a game, with the defaults that a scene lacks written out. */
export function settingsOf(
  rules: GameRules,
  { table, physics, noise }: Pick<GameSetup, "table" | "physics"> & { noise?: unknown },
): OpenGame["settings"] {
  // A block's diamonds are those of the game's own table.
  const sized = typeof table === "object" && table && !Array.isArray(table) ? { preset: rules.table, ...table } : table;
  const checked = validateInSi(sceneSchema, currentScene({ table: sized, physics, noise }), "the game");
  const spell = (given: unknown, preset?: string): object =>
    typeof given === "string"
      ? { preset: given }
      : { ...(preset && { preset }), ...JSON.parse(JSON.stringify(given ?? {})) };
  return {
    table: spell(checked.table, rules.table),
    physics: spell(checked.physics, DEFAULT_PHYSICS),
    ...(checked.noise && { noise: spell(checked.noise) }),
  };
}

/** A blank row with these balls in it. */
export function openPosition(given: Omit<GameSetup, "balls"> & { balls: unknown; seed?: number }): OpenGame {
  const settings = settingsOf(findRules(given.game), given);
  const scene = parseScene({ ...settings, balls: given.balls });
  const { balls } = scene.input;
  const { outOfPlay = [] } = given;
  const game = createGame({ game: given.game, rules: given.rules, ...settings, balls, outOfPlay });
  if (outOfPlay.length > 0) checkOutOfPlay(game, balls, outOfPlay);
  const row = new Float64Array(game.rowSize);
  clearRow(game, row, 0, given.seed ?? 0);
  for (const [index, id] of scene.ids.entries()) {
    const { position, velocity, spin } = scene.world.balls[index];
    const name = `balls[${index}] (ball ${quote(id)})`;
    if (!game.ids.includes(id)) {
      throw new InputError(`${name} is no ball of ${game.rules.name}. Use ${either(game.ids.map(quote))}.`);
    }
    if ([...velocity, ...spin].some((value) => value !== 0)) {
      throw new InputError(`${name} has a velocity or spin, but a game's balls are at rest between turns.`);
    }
    row.set(position, ballAt(0, game.ids.indexOf(id)));
  }
  return { game, row, scene, settings };
}

type Measured = NonNullable<GameSetup["balls"]>;

function checkOutOfPlay({ ids, rules, world }: Game, inPlay: Measured, outOfPlay: Measured): void {
  const all = [...inPlay, ...outOfPlay];
  const name = (index: number, key = ""): string => {
    const item = index < inPlay.length ? `balls[${index}]` : `outOfPlay[${index - inPlay.length}]`;
    return `${item}${key} (ball ${quote(all[index].id)})`;
  };
  for (const [index, { id }] of all.entries()) {
    if (index < inPlay.length || (ids.includes(id) && all.findIndex((ball) => ball.id === id) === index)) continue;
    throw new InputError(`${name(index)} is listed twice, or is no ball of ${rules.name}. Leave it out.`);
  }
  checkMeasures(all, world.physics, name);
}

export function checkRow(game: Game, row: Float64Array): void {
  if (game.pocketNames.length === 0 && game.rules.pots) {
    throw new InputError(`table has no pockets, which ${game.rules.name} needs.`);
  }
  const cueBall = cueBallOf(game, row, 0);
  const [x, y] = row.subarray(ballAt(0, cueBall));
  if (Number.isNaN(x)) throw new InputError(`balls has no ball ${quote(game.ids[cueBall])}, which is the cue ball.`);
  const inHand = row[TABLE.inHand];
  if (inHand !== NOT_IN_HAND && !isInArea(game.world.table, inHand, x, y)) {
    throw new InputError(`inHand is ${quote(IN_HAND[inHand])}, but the cue ball lies outside it.`);
  }
  if (row[TABLE.winner] !== NOBODY && row[TABLE.question] !== 0) {
    throw new InputError("question must be null in a game that has a winner.");
  }
  const fault = game.rules.fault(game, row, 0);
  if (fault) throw new InputError(fault);
}

const schemas = new Map<GameRules, z.ZodType>();

function schemaFor(rules: GameRules): z.ZodType {
  const known = schemas.get(rules);
  if (known) return known;
  // The scene's parser and the game's own checks look inside these.
  const settings = z.union([z.string(), z.looseObject({})]);
  const schema = z.strictObject({
    version: z.number(),
    game: z.string(),
    rules: z.looseObject({}),
    table: settings,
    physics: settings,
    noise: settings.optional(),
    balls: z.array(z.unknown()),
    outOfPlay: z.array(measuredBallSchema).optional(),
    winner: z.literal([null, 0, 1]),
    inHand: z.literal([false, ...rules.inHand.map((index) => IN_HAND[index])]),
    ...Object.fromEntries(Object.entries(fieldsOf(rules)).map(([key, field]) => [key, fieldSchema(field)])),
  });
  schemas.set(rules, schema);
  return schema;
}

function fieldSchema({ length, values, min = 0, max, optional }: StateField): z.ZodType {
  const item = values ? z.literal(values) : max === undefined ? z.number().nullable() : z.int().min(min).max(max);
  const whole = length ? z.array(item).length(length) : item;
  return optional ? whole.optional() : whole;
}
