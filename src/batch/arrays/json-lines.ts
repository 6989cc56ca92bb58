/** JSON Lines, as batch files and requests are written: one object on each line. */

import { InputError } from "../../input/error.ts";
import { isPlainObject } from "../../input/options.ts";
import { quote } from "../../input/wording.ts";
import type { Scene } from "../../scene/scene.ts";
import { explainRow } from "./explain.ts";
import { InputNames } from "./input-names.ts";
import { RowForm } from "./row-form.ts";

export type JsonObject = Record<string, unknown>;

/** Python's json module writes NaN where JSON has only null. */
const TEXT_OR_NAN = /"[^"\\]*(?:\\.[^"\\]*)*(?:"|$)|\bNaN\b/g;

export function parseObject(line: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(
      line.includes("NaN") ? line.replace(TEXT_OR_NAN, (match) => (match === "NaN" ? "null" : match)) : line,
    );
  } catch (error) {
    throw new InputError(`the line is not one whole JSON object: ${(error as Error).message}.`);
  }
  if (isPlainObject(value)) return value;
  throw new InputError(`the line is ${quote(value)}, but must be an object, such as {"speed": 2, "angle_deg": 30}.`);
}

const MAX_FORMS = 256;
const MAX_KEYS = 2000;

/** Each object may have keys of its own, but most have those of the one before. */
export class RowForms {
  readonly #scene: Scene;
  readonly #names: InputNames;
  readonly #forms = new Map<string, RowForm>();

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#names = new InputNames(scene.ids);
  }

  get names(): string[] {
    return this.#names.names;
  }

  formFor(keys: string[]): RowForm {
    if (keys.length > MAX_KEYS)
      throw new InputError(`the object has ${keys.length} keys, and the limit is ${MAX_KEYS}.`);
    const id = JSON.stringify(keys);
    const form = this.#forms.get(id) ?? new RowForm(this.#scene, this.#names, keys);
    if (this.#forms.size >= MAX_FORMS) this.#forms.clear();
    this.#forms.set(id, form);
    return form;
  }
}

/** Puts the object's numbers in the form, taking item `item` of any list. Returns what is wrong, as `explainRow` words it. */
export function readObject(form: RowForm, object: JsonObject, index: number, item?: number): string | undefined {
  form.begin(index);
  for (const { name, slot } of form.fields) {
    const given = object[name];
    const value = item !== undefined && Array.isArray(given) ? given[item] : given;
    if (typeof value !== "number" && value !== null) return `column ${quote(name)}: ${quote(value)} is not a number.`;
    form.values[slot] = value ?? Number.NaN;
  }
  const fault = form.check();
  return fault && explainRow(fault, form.scene);
}

/** Cuts pieces of text into lines. A line that is over the limit is dropped as it comes, and given as an error. */
export class LineSplitter {
  readonly #megabytes: number;
  #pending = "";
  #isTooLong = false;

  constructor(maxMegabytes: number) {
    this.#megabytes = maxMegabytes;
  }

  /** The lines that this piece ends. */
  push(piece: string): (string | InputError)[] {
    const parts = piece.split("\n");
    const lines: (string | InputError)[] = [];
    for (const [index, part] of parts.entries()) {
      this.#isTooLong ||= this.#pending.length + part.length > this.#megabytes * 2 ** 20;
      this.#pending = this.#isTooLong ? "" : this.#pending + part;
      if (index < parts.length - 1) lines.push(this.end());
    }
    return lines;
  }

  /** The line that is not yet ended, which may be empty. */
  end(): string | InputError {
    const line = this.#isTooLong
      ? new InputError(`the line is over the limit of ${this.#megabytes} MB.`)
      : this.#pending;
    this.#pending = "";
    this.#isTooLong = false;
    return line;
  }

  get isTooLong(): boolean {
    return this.#isTooLong;
  }
}
