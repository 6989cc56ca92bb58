import { type Command, InvalidArgumentError } from "commander";
import { sourceName } from "../../../formats/read.ts";
import { inSource } from "../../../formats/source.ts";
import { holdsGame } from "../../../games/files/disk.ts";
import { gameOptionsOf } from "../../../games/files/from-scene.ts";
import { knownTurns, recordTurn, rewindRecord, startRecord } from "../../../games/files/history.ts";
import type { GameRecord } from "../../../games/files/record.ts";
import { formatRecord } from "../../../games/files/text.ts";
import { CHOICES } from "../../../games/flat/layout.ts";
import { findRules, GAME_NAMES } from "../../../games/games.ts";
import { type NewGameOptions, newGame, type PlayTurnOptions } from "../../../games/play.ts";
import type { GameAction } from "../../../games/state/action.ts";
import { spelledOut } from "../../../games/state/read.ts";
import { type Standing, withStanding } from "../../../games/state/standing.ts";
import type { GameState } from "../../../games/state/view.ts";
import { InputError } from "../../../input/error.ts";
import { either } from "../../../input/wording.ts";
import { TABLE_PRESET_NAMES } from "../../../scene/table.ts";
import { checkDestinations, checkUnused, prepareAnimation, preparePicture, saveOutput } from "../destinations.ts";
import {
  animationOption,
  examples,
  jsonFlag,
  jsonOption,
  parseIndex,
  parseNumber,
  parseNumberOrUnit,
  pictureOption,
  seedOption,
} from "../flags.ts";
import { formatColumns, print, printJson } from "../output.ts";
import {
  describeGame,
  describePlayedTurn,
  describePosition,
  describeTurn,
  drawPosition,
  drawTurn,
  shotOfTurn,
} from "../reports/game.ts";
import {
  addSceneFlags,
  applyFlags,
  loadRecord,
  loadScene,
  readNoiseFlag,
  type SceneFlags,
  withPhysicsFlag,
} from "../scene-flags.ts";

interface Flags extends SceneFlags {
  seed?: number;
  json?: boolean;
  picture?: string;
  animation?: string;
  out?: string;
  table?: string;
  rules?: string;
  from?: string;
  player?: 0 | 1;
  groups?: string[];
  scores?: number[];
  inHand?: string;
  action?: string;
  place?: (number | string)[];
  call?: string;
  pocket?: string;
  declare?: string;
  turns?: number;
}

const FILE_HELP = "a game's record or state";
const OUT_HELP = "write the game here, and leave the file as it is; - for stdout";

export function define(command: Command): void {
  command
    .description("play a game that is kept in a file")
    .addHelpText(
      "after",
      examples(
        "baize game new 9-ball rack.json --seed 1",
        "baize game turn rack.json --speed 9 --angle 0 --noise advanced",
        "baize game show rack.json --picture rack.png",
      ),
    );
  command
    .command("new")
    .description("start a game")
    .argument("<game>", either(GAME_NAMES))
    .argument("[file]", "where to keep it; - for stdout", "-")
    .addOption(seedOption())
    .option("--table <preset>", either(TABLE_PRESET_NAMES))
    .option("--physics <preset|file>", "a preset, or a JSON file of constants (default: measured)")
    .option("--rules <json>", `house rules, as in '{"target":15}'`)
    .option("--from <scene>", "a game under way, with all that this scene or game says; other flags override it")
    .option("--noise <preset|file>", "both players' skill, for turns and advice that name no other")
    .option("--player <0|1>", "who is at the table first", parseIndex)
    .option(
      "--groups <first,second>",
      "8-ball, blackball: the groups of players 0 and 1, as in solids,stripes",
      parseGroups,
    )
    .option("--scores <first,second>", "the points of players 0 and 1, as in 12,4", parseScores)
    .option("--in-hand <where>", "the cue ball is in hand: anywhere, kitchen, D or baulk")
    .action(start);
  const turn = command
    .command("turn")
    .description("play a stroke, and add it to the file")
    .argument("<file>", FILE_HELP)
    .option("--place <x,y>", "where to put the ball in hand: in metres, or as in 20in,2d", parsePoint)
    .option("--call <ball>", "the called or nominated ball")
    .option("--pocket <name>", "the called pocket")
    .option("--declare <what>", "push-out or safety")
    .option("--action <json>", "the whole action, as playTurn takes it; other flags override its parts")
    .addOption(seedOption())
    .option("--out <file>", OUT_HELP)
    .addOption(pictureOption("the shot"))
    .addOption(animationOption())
    .addOption(jsonOption());
  addSceneFlags(turn, { argument: false, physics: false, goal: false }).action(shoot);
  command
    .command("choose")
    .description("make one of the choices that the rules give in place of a stroke")
    .argument("<file>", FILE_HELP)
    .argument("<choice>", either(CHOICES.slice(1)))
    .option("--out <file>", OUT_HELP)
    .addOption(jsonOption())
    .action((file: string, choice: GameAction["choice"], flags: Flags) =>
      act(file, loadRecord(file), { choice }, {}, flags),
    );
  command
    .command("show")
    .description("print the position, or draw it")
    .argument("<file>", FILE_HELP)
    .addOption(pictureOption("the position"))
    .addOption(jsonOption())
    .action(show);
  command
    .command("replay")
    .description("list the turns as they were played, or take some back")
    .argument("<file>", FILE_HELP)
    .option("--turns <count>", "stop after so many turns", parseIndex)
    .option("--out <file>", "write the game up to there; - for stdout")
    .addOption(jsonOption())
    .action(replay);
}

function pairIn(text: string, advice: string): string[] {
  const parts = text.split(",");
  if (parts.length !== 2) throw new InvalidArgumentError(advice);
  return parts.map((part) => part.trim());
}

const parsePoint = (text: string): (number | string)[] =>
  pairIn(text, "Give x and y, as in 0.5,0.6.").map(parseNumberOrUnit);
const parseGroups = (text: string): string[] => pairIn(text.toLowerCase(), "Give both, as in solids,stripes.");
const parseScores = (text: string): number[] => pairIn(text, "Give both, as in 12,4.").map(parseNumber);

async function start(game: string, file: string, flags: Flags): Promise<void> {
  checkUnused(file);
  checkDestinations({ file });
  const state = openingState(findRules(game).name, flags);
  await saveOutput(file, formatRecord(startRecord(state)));
  if (file !== "-") print(describeGame(state));
}

function openingState(game: string, flags: Flags): GameState {
  const { from, groups, scores, inHand } = flags;
  const standing = { groups, scores, inHand } as Standing;
  if (from !== undefined && holdsGame(from)) {
    const { state } = loadRecord(from);
    if (state.game !== game) throw new InputError(`${from} is a game of ${state.game}, not of ${game}.`);
    return withStanding(spelledOut(overridden(state, flags)), standing);
  }
  const scene = from === undefined ? undefined : loadScene(from);
  const options = scene
    ? inSource(sourceName(from as string), () => gameOptionsOf(scene, game, flags.player))
    : { game };
  return newGame({ ...overridden(options, flags), ...given(standing) });
}

const given = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

function overridden(base: NewGameOptions, { seed, player, table, physics, noise, rules }: Flags): NewGameOptions {
  return {
    ...base,
    ...given({ seed, player, table }),
    ...(physics !== undefined && { physics: withPhysicsFlag(base.physics, physics) }),
    ...(noise !== undefined && { noise: readNoiseFlag(noise) }),
    rules: { ...base.rules, ...jsonFlag("--rules", rules) },
  };
}

function shoot(file: string, flags: Flags): Promise<void> {
  const { place, call, pocket, declare, seed } = flags;
  if (pocket !== undefined && call === undefined) throw new InputError("--pocket needs --call <ball>.");
  const fields: Record<string, unknown> = {
    ...jsonFlag("--action", flags.action),
    ...(place && { placement: place }),
    ...(call !== undefined && { call: { ball: call, pocket } }),
    ...(declare !== undefined && { declare }),
  };
  if ("noise" in fields) throw new InputError("--action has noise, which is no part of an action. Use --noise.");
  const before = loadRecord(file);
  fields.noise = before.state.noise;
  applyFlags(fields, flags);
  const { noise, ...action } = fields;
  const isWhole = flags.action !== undefined || ("speed" in flags && "angle" in flags);
  if (!isWhole) throw new InputError("a turn needs a stroke: give --speed and --angle.");
  return act(file, before, action, (noise === undefined ? {} : { noise, seed }) as PlayTurnOptions, flags);
}

async function act(
  file: string,
  before: GameRecord,
  action: GameAction,
  options: PlayTurnOptions,
  flags: Flags,
): Promise<void> {
  const { out = file, json, picture, animation } = flags;
  checkDestinations(
    { "--json": json ? "-" : undefined, "--out": out, "--picture": picture, "--animation": animation },
    { "--out": file },
  );
  const animate = await prepareAnimation(animation);
  const writePicture = await preparePicture(picture);
  const { record, ...played } = inSource(sourceName(file), () => recordTurn(before, action, options));
  // The picture goes first, so that a command which fails has played no turn.
  const stored = record.turns[before.turns.length].action;
  if (writePicture) await writePicture(await drawTurn(before.state, stored, played));
  await animate?.(...shotOfTurn(before.state, stored, played));
  await saveOutput(out, formatRecord(record));
  if (json) printJson(played);
  else if (out !== "-") print(describePlayedTurn(before.state, played));
}

async function show(file: string, { json, picture }: Flags): Promise<void> {
  const writePicture = await preparePicture(picture);
  const { state } = loadRecord(file);
  if (writePicture) await writePicture(await drawPosition(state));
  if (json) printJson(state);
  else print(describePosition(state));
}

async function replay(file: string, { turns, out, json }: Flags): Promise<void> {
  checkDestinations({ "--json": json ? "-" : undefined, "--out": out }, { "--out": file });
  const whole = loadRecord(file);
  if (turns !== undefined && turns > whole.turns.length) {
    throw new InputError(`--turns is ${turns}, but ${sourceName(file)} has only ${whole.turns.length}.`);
  }
  const record = inSource(sourceName(file), () => rewindRecord(whole, turns ?? whole.turns.length));
  const known = inSource(sourceName(file), () => knownTurns(record));
  if (out !== undefined) await saveOutput(out, formatRecord(record));
  const lines = record.turns.map(({ action }, index) => [String(index + 1), "", JSON.stringify(action)]);
  for (const { index, before, played } of known) lines[index].splice(1, 2, `player ${before.player}`, played.words);
  const outcomes = new Map(known.map(({ index, played }) => [index, played]));
  if (json) printJson(record.turns.map((turn, index) => outcomes.get(index) ?? turn));
  else if (out !== "-") print(`${formatColumns(lines, [0])}\n${describeTurn(record.state)}`.replace(/^\n/, ""));
}
