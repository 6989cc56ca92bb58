import { type Command, Option } from "commander";
import { sourceName } from "../../../formats/read.ts";
import { inSource } from "../../../formats/source.ts";
import { EXPORT_FORMATS, type ExportFormat, exportScene, withAction } from "../../../games/files/export.ts";
import { InputError } from "../../../input/error.ts";
import { formatScene } from "../../../scene/format.ts";
import { checkDestinations } from "../destinations.ts";
import { examples, jsonFlag } from "../flags.ts";
import { note, writeOutput } from "../output.ts";
import { addSceneFlags, loadScene, type SceneFlags } from "../scene-flags.ts";

interface Flags extends SceneFlags {
  out: string;
  to: "scene" | ExportFormat;
  action?: string;
}

const SHOT_FLAGS = ["speed", "angle", "side", "height", "english", "elevation"];

export function define(command: Command): void {
  command
    .description("convert between scenes, pooltool systems and FastFiz table states")
    .argument("<file>", "the file or game to convert, recognised by its content, or - for stdin")
    .addOption(new Option("--to <format>", "what to write").choices(["scene", ...EXPORT_FORMATS]).default("scene"))
    .addOption(new Option("--action <json>", "the stroke to write, as baize advise prints it").conflicts(SHOT_FLAGS))
    .option("--out <file>", "where to write it; - for stdout", "-");
  addSceneFlags(command, { argument: false })
    .addHelpText(
      "after",
      examples(
        "baize convert system.json --out shot.json",
        "baize convert state.txt --speed 8 --angle 180",
        "baize convert shot.json --to pooltool --out system.json",
      ),
    )
    .action(run);
}

async function run(source: string, flags: Flags): Promise<void> {
  const { to, out } = flags;
  checkDestinations({ "--out": out });
  // pooltool picks its reader by the extension.
  if (to === "pooltool" && /\.msgpack$/i.test(out))
    throw new InputError(`--out is ${out}, but a pooltool system is written as JSON. Name it .json.`);
  const [loaded, action] = [loadScene(source, flags), jsonFlag("--action", flags.action)];
  const { input } = action ? inSource("--action", () => withAction(loaded, action)) : loaded;
  const onNote = (text: string): void => note(`${to}: note: ${text}`);
  const text = inSource(sourceName(source), () =>
    to === "scene" ? formatScene(input) : exportScene(input, to, { onNote }),
  );
  await writeOutput(out, text);
}
