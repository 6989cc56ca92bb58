/** Turns the rows of one set of columns into checked shots. What a row does not give is as in the scene. */
import { matrixOf } from "../../formats/column.ts";
import { InputError } from "../../input/error.ts";
import { quote } from "../../input/wording.ts";
import { STROKE_FIELDS, STROKE_SIZE, type Stroke } from "../../kernel/world.ts";
import { resolveAim } from "../../scene/aim/resolve.ts";
import type { Aim } from "../../scene/aim/schema.ts";
import type { Scene } from "../../scene/scene.ts";
import { ballsOfAim, checkShots, type Fault, setDown } from "./check.ts";
import { INDEX_SLOT, type InputNames, LAYOUT_SLOT, STROKE_SLOT } from "./input-names.ts";
import type { Shots } from "./shots.ts";

interface Field {
  /** Its place among the columns as they were given. */
  column: number;
  name: string;
  slot: number;
}

/** For `explainRow`. A thread loads that only when it needs it, since it brings the scene's schema along. */
export interface RowFault {
  /** Names the columns. */
  label: string;
  cause: Fault | string;
}

export class RowForm {
  /** The columns that are inputs. */
  readonly fields: Field[] = [];
  /** The names of the rest. */
  readonly ignored: string[] = [];
  /** [slots] The row being read. Call `begin`, put each field's value in its slot, and call `check`. */
  readonly values: Float64Array;
  /** Views of `values`. */
  readonly shot: Shots;
  readonly scene: Scene;
  readonly #defaults: Float64Array;
  readonly #names: string[];
  readonly #fixedBalls: number[];
  /** The scene's aim, if rows change the stroke for which it was solved and give no angle. */
  readonly #aim?: Aim;

  /** Throws if the columns cannot make a shot. */
  constructor(scene: Scene, known: InputNames, columns: string[], units: string[] = []) {
    this.scene = scene;
    this.#names = [...known.names];
    for (const [column, name] of columns.entries()) {
      const slot = known.slotOf(name, units[column]);
      if (slot === undefined) this.ignored.push(name);
      else this.#addField({ column, name, slot });
    }
    this.#defaults = Float64Array.from([0, ...this.#defaultStroke(), ...this.#defaultLayout()]);
    const hasAngle = this.#hasStroke("angleDeg");
    this.#fixedBalls = hasAngle ? [] : ballsOfAim(scene);
    if (!hasAngle && STROKE_FIELDS.some((field) => this.#hasStroke(field))) this.#aim = scene.input.shot?.aim;
    this.values = this.#defaults.slice();
    const hasLayout = this.fields.some(({ slot }) => slot >= LAYOUT_SLOT);
    this.shot = {
      count: 1,
      strokes: this.values.subarray(STROKE_SLOT, LAYOUT_SLOT),
      layouts: hasLayout ? this.values.subarray(LAYOUT_SLOT) : undefined,
      indexes: this.values.subarray(INDEX_SLOT, STROKE_SLOT),
      areTries: this.fields.length === 1 && this.#has(INDEX_SLOT),
    };
  }

  /** `index` is the row's index unless a column says otherwise. */
  begin(index: number): void {
    this.values.set(this.#defaults);
    this.values[INDEX_SLOT] = index;
  }

  /** What is wrong with the row, or undefined if it is legal. */
  check(): RowFault | undefined {
    const index = this.values[INDEX_SLOT];
    if (!isIndex(index)) {
      const cause = `the shot's index is ${index}, but must be a whole number from 0 up.`;
      return { label: this.#label([INDEX_SLOT]), cause };
    }
    if (this.shot.layouts) setDown(this.shot.layouts, this.scene.world);
    const fault = checkShots(this.shot, this.scene.world, this.#fixedBalls)?.fault;
    if (fault) return { label: this.#label(slotsAtFault(fault)), cause: fault };
    return this.#aim && this.#aimAgain(this.#aim);
  }

  /**
   * Many rows at once, given as a column for each of `fields`, and numbered from `first`. Gives their shots, or the first
   * row that `check` refuses. `room` has as many numbers for each row as `values` has, and the shots are views of it.
   */
  readColumns(columns: Float64Array[], first: number, room: Float64Array): Shots | { row: number; fault: RowFault } {
    const count = columns[0].length;
    const bySlot = Array.from(this.#defaults, (value): Float64Array | number => value);
    for (const [field, { slot }] of this.fields.entries()) bySlot[slot] = columns[field];
    const rowsOfSlots = (from: number, to: number): Float64Array =>
      matrixOf(bySlot.slice(from, to), count, room.subarray(from * count, to * count));
    const indexes = this.#has(INDEX_SLOT) ? rowsOfSlots(INDEX_SLOT, STROKE_SLOT) : first;
    const strokes = rowsOfSlots(STROKE_SLOT, LAYOUT_SLOT);
    const layouts = this.shot.layouts && rowsOfSlots(LAYOUT_SLOT, bySlot.length);
    const shots = { count, strokes, layouts, indexes, areTries: this.shot.areTries };
    const areLegal =
      (typeof indexes === "number" || indexes.every(isIndex)) && !checkShots(shots, this.scene.world, this.#fixedBalls);
    if (areLegal && !this.#aim) return shots;

    // A row at a time, to aim each one or to word the first fault.
    for (let row = 0; row < count; row++) {
      this.begin(first + row);
      for (const [field, { slot }] of this.fields.entries()) this.values[slot] = columns[field][row];
      const fault = this.check();
      if (fault) return { row, fault };
      strokes.set(this.shot.strokes, row * STROKE_SIZE);
    }
    return shots;
  }

  /** Squirt, throw and swerve depend on the stroke. Returns the reason if the aim has no answer for this one. */
  #aimAgain(aim: Aim): RowFault | undefined {
    const { strokes } = this.shot;
    const [speed, , side, height, given] = strokes;
    const elevationDeg = this.#hasStroke("elevationDeg") ? given : (this.scene.input.shot?.elevationDeg ?? 0);
    try {
      const aimed = resolveAim(aim, { speed, side, height, elevationDeg }, this.scene);
      strokes.set(STROKE_FIELDS.map((field) => aimed[field]));
      return undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { label: this.#label(STROKE_FIELDS.map((_, i) => STROKE_SLOT + i)), cause: error.message };
    }
  }

  #hasStroke(field: keyof Stroke): boolean {
    return this.#has(STROKE_SLOT + STROKE_FIELDS.indexOf(field));
  }

  #has(slot: number): boolean {
    return this.fields.some((field) => field.slot === slot);
  }

  #addField(field: Field): void {
    const { slot, name } = field;
    if (this.#has(slot))
      throw new InputError(`columns ${quote(this.#names[slot])} and ${quote(name)} are the same input.`);
    this.#names[slot] = name;
    this.fields.push(field);
  }

  #defaultStroke(): number[] {
    return STROKE_FIELDS.map((field, i) => {
      const isNeeded = field === "speed" || field === "angleDeg";
      if (this.scene.shot || !isNeeded || this.#has(STROKE_SLOT + i)) return this.scene.shot?.[field] ?? 0;
      throw new InputError(`${this.#label([STROKE_SLOT + i])} is missing, and the scene has no shot to take it from.`);
    });
  }

  #defaultLayout(): number[] {
    return this.scene.world.balls.flatMap(({ position }, ball) => {
      const slots = [0, 1, 2].map((axis) => LAYOUT_SLOT + 3 * ball + axis);
      if (!slots.some((slot) => this.#has(slot))) return position;
      const missing = slots.slice(0, 2).find((slot) => !this.#has(slot));
      if (missing !== undefined)
        throw new InputError(`${this.#label([missing])} is missing. A ball needs both x and y.`);
      return [Number.NaN, Number.NaN, Number.NaN];
    });
  }

  /** Of the slots, those that the row gave, if it gave any. */
  #label(slots: number[]): string {
    const given = slots.filter((slot) => this.#has(slot));
    const names = (given.length > 0 ? given : slots).slice(0, 2).map((slot) => quote(this.#names[slot]));
    return `${names.length > 1 ? "columns" : "column"} ${names.join(" and ")}`;
  }
}

const isIndex = (index: number): boolean => Number.isSafeInteger(index) && index >= 0;

function slotsAtFault(fault: Fault): number[] {
  if (fault.kind === "range") return [STROKE_SLOT + fault.field];
  if (fault.kind === "miscue") return [STROKE_SLOT + 2, STROKE_SLOT + 3];
  const slots = (ball: number, ...axes: number[]): number[] => axes.map((axis) => LAYOUT_SLOT + 3 * ball + axis);
  const cause = fault.kind === "obstructed" ? fault.obstruction : fault;
  if ("axis" in cause) return slots(fault.ball, cause.axis);
  if (cause.kind === "cloth") return slots(fault.ball, 2);
  return [...slots(fault.ball, 0, 1), ...(cause.kind === "ball" ? slots(cause.index, 0, 1) : [])];
}
