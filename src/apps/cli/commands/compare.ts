import { type Command, InvalidArgumentError } from "commander";
import { compareScenes } from "../../../analysis/compare.ts";
import { strokeField } from "../../../analysis/sweep/axis.ts";
import { sourceName } from "../../../formats/read.ts";
import { inSource } from "../../../formats/source.ts";
import { InputError } from "../../../input/error.ts";
import type { Stroke } from "../../../kernel/world.ts";
import { poolRunner } from "../../../runners/pool.ts";
import { parseScene } from "../../../scene/parse.ts";
import type { Scene } from "../../../scene/scene.ts";
import { parseEnglish } from "../../../scene/units/english.ts";
import { type AnalysisFlags, addAnalysisFlags, loadPlayableScene, precisionOption } from "../analysis-flags.ts";
import { examples, parseCount } from "../flags.ts";
import { print, printJson } from "../output.ts";
import { withProgress } from "../progress.ts";
import { type QueueFlags, queueOption, withQueue } from "../queue-option.ts";
import { describeComparison } from "../reports/comparison.ts";
import { addSceneFlags, parserOf } from "../scene-flags.ts";

interface Change {
  /** As it was typed. */
  text: string;
  fields: Partial<Stroke>;
}

interface Flags extends AnalysisFlags, QueueFlags {
  with?: Change[];
  precision?: number;
}

export function define(command: Command): void {
  addSceneFlags(command.description("which of two shots is better, given the same luck"))
    .argument("[other]", "the second scene (default: the first, changed by --with)")
    .option(
      "--with <field=value>",
      "change the second shot's aim, speed, side, height, english or elevation; repeatable",
      addChange,
    )
    .option("--shots <count>", "how many noisy shots to play of each (default: 100,000)", parseCount)
    .addOption(precisionOption())
    .addOption(queueOption());
  addAnalysisFlags(command)
    .addHelpText(
      "after",
      examples(
        "baize compare soft.json firm.json --noise amateur",
        "baize compare shot.json --with speed=4 --with height=-0.3",
      ),
    )
    .action(async (source: string, other: string | undefined, flags: Flags) => {
      if (other === undefined && !flags.with) {
        throw new InputError("compare needs a second shot. Give another scene, or a change such as --with speed=3.");
      }
      if (source === "-" && other === "-") throw new InputError("only one of the two scenes can come from stdin.");
      const a = loadPlayableScene(source, flags);
      const changes = flags.with ?? [];
      const typed = changes.length > 0 ? ` with ${changes.map(({ text }) => text).join(", ")}` : "";
      const names = [sourceName(source), sourceName(other ?? source) + typed];
      const second = other === undefined ? a : loadPlayableScene(other, flags);
      const b = inSource(names[1], () => withShot(second, Object.assign({}, ...changes.map(({ fields }) => fields))));
      const comparison = await withQueue(flags, (queue) =>
        withProgress("shots", (run) => compareScenes(a, b, { ...flags, ...run }, queue ?? poolRunner(flags))),
      );
      if (flags.json) printJson(comparison);
      else print(describeComparison(comparison, [a, b], names));
    });
}

const addChange = (text: string, changes: Change[] = []): Change[] => [...changes, { text, fields: parseChange(text) }];

function parseChange(text: string): Partial<Stroke> {
  const [name, ...value] = text.split("=");
  if (name === "english") return parseEnglish(value.join("="), "--with english");
  const field = strokeField(name);
  if (!field)
    throw new InvalidArgumentError("Give aim, speed, side, height, english or elevation and a value, as in speed=3.");
  return { [field]: parserOf("shot", field)(value.join("=")) };
}

function withShot({ input }: Scene, changes: Partial<Stroke>): Scene {
  const aim = changes.angleDeg === undefined ? input.shot?.aim : undefined;
  const stickSpeed = changes.speed === undefined ? input.shot?.stickSpeed : undefined;
  return parseScene({ ...input, shot: { ...input.shot, ...changes, aim, stickSpeed } });
}
