/** What the name of a column in a batch file or a request stands for. */
import { columnKey, columnUnit } from "../../formats/csv/names.ts";
import { InputError } from "../../input/error.ts";
import { either, quote } from "../../input/wording.ts";
import { STROKE_SIZE } from "../../kernel/world.ts";
import { AXES, ROW_COLUMN, STROKE_COLUMNS, startColumnName } from "../columns/names.ts";

/** A row is read into one vector of slots: its index, its stroke, and then x, y and z of each ball. */
export const INDEX_SLOT = 0;
export const STROKE_SLOT = 1;
export const LAYOUT_SLOT = STROKE_SLOT + STROKE_SIZE;

const DEGREES = ["deg", "degrees", "°"];
const RADII = ["ball radii", "radii", "r"];
const STROKE_UNITS = [["m/s"], DEGREES, RADII, RADII, DEGREES];
const METRES = ["m", "metres", "meters"];

export class InputNames {
  /** By slot. */
  readonly names: string[];
  readonly #ids: string[];
  /** By `columnKey`. Undefined where two ids are so alike that only their exact spelling tells them apart. */
  readonly #slots = new Map<string, number | undefined>();

  constructor(ids: string[]) {
    this.#ids = ids;
    this.names = [ROW_COLUMN, ...STROKE_COLUMNS, ...ids.flatMap((id) => AXES.map((axis) => startColumnName(axis, id)))];
    for (const [slot, name] of this.names.entries()) {
      // Also "angle" for "angle_deg", and "cue_x" for "x_cue".
      const alias = slot < LAYOUT_SLOT ? name.replace("_deg", "") : name.slice(2) + name[0];
      for (const key of new Set([name, alias].map(columnKey))) {
        this.#slots.set(key, this.#slots.has(key) ? undefined : slot);
      }
    }
  }

  /** Whether a `columnKey` is that of a stroke's or a ball's column. */
  knows(key: string): boolean {
    return this.#slots.has(key) && this.#slots.get(key) !== INDEX_SLOT;
  }

  /** Undefined for a column that is no input. `unit` is from a CSV file's row of units. */
  slotOf(name: string, unit?: string): number | undefined {
    const exact = this.names.indexOf(name);
    const slot = exact < 0 ? this.#slots.get(columnKey(name)) : exact;
    if (slot === undefined) {
      if (!/^[xyz]_/i.test(name)) return undefined;
      const balls = either(this.#ids.map(quote));
      throw new InputError(`column ${quote(name)} is for a ball that the scene does not have. Use ${balls}.`);
    }
    const given = unit || (exact < 0 ? columnUnit(name) : "");
    const wanted = slot < LAYOUT_SLOT ? STROKE_UNITS[slot - STROKE_SLOT] : METRES;
    if (given === "" || slot === INDEX_SLOT || wanted.includes(given)) return slot;
    throw new InputError(`column ${quote(name)} is in ${quote(given)}, but must be in ${wanted[0]}.`);
  }
}
