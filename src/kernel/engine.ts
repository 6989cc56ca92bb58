/** Plays shots in one world. This folder is the only code that knows the kernel's memory. */
import type { Batch } from "./batch.ts";
import type { KernelHost } from "./bindings.ts";
import { type Build, Instance, valuesOf } from "./instance.ts";
import { RECORDS } from "./layout.generated.ts";
import { buildFor, loadBalls, loadWorld } from "./load.ts";
import { ModelBridge } from "./model-bridge.ts";
import type { Models } from "./models.ts";
import { allocateOutcomes, COLUMNS, noteBatch, type Outcomes } from "./outcomes.ts";
import { ROW_SIZE } from "./path.ts";
import { Recording } from "./recording.ts";
import { ShotLog } from "./shot-log.ts";
import { meetingAgain } from "./unknowns.ts";
import { sendVaried, stopVarying } from "./varied.ts";
import {
  type ExecutedStroke,
  NO_NOISE,
  type Noise,
  STROKE_FIELDS,
  STROKE_SIZE,
  type TerrainShape,
  type World,
} from "./world.ts";

const DRIVER = valuesOf("Driver");
const DETAIL = valuesOf("Detail");
const ROWS = valuesOf("Rows");

/** Engines on a thread take turns with one instance of each build. A user's model may start a shot of its own, and gets the next. */
const instances: Record<Build, (Instance | undefined)[]> = { equal: [], unequal: [] };
let running = 0;
let inPlace: Outcomes | undefined;

/** Takes rows of the kernel's log, laid out as `ROW` says. They are overwritten once it returns. */
export type LogReader = (rows: Float64Array) => void;

export interface EngineOptions {
  everySubstep?: boolean;
  models?: Models;
  /** For naming a ball when a model fails. Default: its index. */
  ids?: readonly string[];
}

interface RecordOptions extends Pick<Batch, "executed"> {
  paths?: boolean;
  /** A row of a batch's `layouts`. */
  layout?: Float64Array;
}

/** The number of 1 ms substeps that a shot of this many seconds spans. 71 × 0.001 is a rounding error above 0.071. */
export const substepsIn = (duration: number): number => Math.max(0, Math.ceil(duration * 1000 - 1e-9));

const isBareTilt = ({ tilt, grid, patches }: TerrainShape): boolean => Boolean(tilt && !grid && !patches?.length);

export class Engine {
  /** Whether each substep is executed, as it always is under models and on any terrain but a bare tilt. */
  readonly everySubstep: boolean;
  private readonly models: Models;
  private readonly ids: readonly string[] | undefined;
  private readonly driver: number;
  private readonly build: Build;
  private loaded: { instance: Instance; host: KernelHost; ownBalls: boolean } | undefined;
  private readLog: LogReader | undefined;

  constructor(
    private readonly world: World,
    { everySubstep = false, models = {}, ids }: EngineOptions = {},
  ) {
    this.models = models;
    this.ids = ids;
    this.build = buildFor(world);
    const { rollModel, aerodynamics } = world.physics;
    const { terrain } = world;
    const builtIn = rollModel === "coulomb" || aerodynamics === "drag-magnus";
    const modelled = builtIn || Boolean(models.roll ?? models.bounce ?? models.aerodynamics ?? models.terrain);
    const stepped = modelled || (terrain !== undefined && !isBareTilt(terrain));
    this.everySubstep = everySubstep || stepped;
    if (stepped) this.driver = DRIVER.Stepped;
    else if (terrain) this.driver = everySubstep ? DRIVER.InclineEverySubstep : DRIVER.Incline;
    else this.driver = everySubstep ? DRIVER.EverySubstep : DRIVER.Skipping;
  }

  /** `into` may have room for more shots than the batch holds. */
  run(batch: Batch, into: Outcomes = allocateOutcomes(batch.count, this.world.balls.length)): Outcomes {
    return this.play(batch, into, DETAIL.Nothing);
  }

  /** Plays a batch, and shows `reader` every event and segment of it as they come. */
  watch(batch: Batch, reader: LogReader, into?: Outcomes): Outcomes {
    this.readLog = reader;
    return this.play(batch, into ?? allocateOutcomes(batch.count, this.world.balls.length), DETAIL.Segments);
  }

  /** Plays one shot, with no noise. Without a stroke, the balls move as the world gives them. */
  record(stroke?: ExecutedStroke, { paths = false, layout, executed }: RecordOptions = {}): Recording {
    const balls = this.world.balls.length;
    const strokes = stroke && new Float64Array(STROKE_FIELDS.map((field) => stroke[field]));
    const log = new ShotLog();
    this.readLog = (rows) => log.add(rows);
    const outcome = this.play(
      { count: 1, strokes, layouts: layout, executed, ...meetingAgain(stroke?.unknowns) },
      allocateOutcomes(1, balls),
      paths ? DETAIL.Segments : DETAIL.Events,
    );
    this.readLog = undefined;

    log.reserve(balls * ROW_SIZE);
    return new Recording(outcome, log.rows, log.length, paths, log.eventsLeftOut);
  }

  /** The kernel's own columns, to run a batch into without a copy. The next batch of any engine overwrites them. */
  outcomesInPlace(): Outcomes {
    const instance = this.freeInstance();
    const balls = this.world.balls.length;
    if (inPlace?.balls !== balls || inPlace.status.buffer !== instance.buffer) {
      const rows = instance.constant("CAPACITY");
      const views = COLUMNS.map(({ name, type, width }) => [
        name,
        new type(instance.buffer, instance.constant(name), rows * width(balls)),
      ]);
      inPlace = { count: 0, balls, ...Object.fromEntries(views) } as Outcomes;
    }
    return inPlace;
  }

  private freeInstance(): Instance {
    const instance = instances[this.build][running] ?? new Instance(this.build);
    instances[this.build][running] = instance;
    return instance;
  }

  private play(batch: Batch, into: Outcomes, detail: number): Outcomes {
    const { count, seed = 0, firstIndex = 0 } = batch;
    const balls = this.world.balls.length;
    if (into.balls !== balls || into.status.length < count) {
      throw new RangeError(`${count} shots of ${balls} balls do not fit ${into.status.length} of ${into.balls}`);
    }
    noteBatch(into, batch);
    const instance = this.freeInstance();
    running++;
    try {
      this.load(instance, !batch.layouts);
      sendNoise(instance, batch.noise ?? NO_NOISE);
      const cueBody = this.world.physics.cueBody && batch.strokes !== undefined && !batch.executed;
      const capacity = instance.constant("CAPACITY");
      for (let first = 0; first < count; first += capacity) {
        const rows = Math.min(capacity, count - first);
        const send = (name: string, input: Float64Array | undefined, width: number): number =>
          input ? sendRows(instance, name, input, width, first, rows, count) : ROWS.None;
        const strokes = send("INTENDED", batch.strokes, STROKE_SIZE);
        const layouts = send("LAYOUTS", batch.layouts, 3 * balls);
        const uniforms = send("UNIFORMS", batch.uniforms, STROKE_SIZE);
        if (batch.varied) sendVaried(instance, batch.varied, first, rows);
        instance.calls.runBatch(
          rows,
          seed,
          firstIndex + first,
          strokes,
          layouts,
          uniforms,
          cueBody,
          this.driver,
          detail,
        );
        if (into.status.buffer !== instance.buffer) receiveRows(instance, into, first, rows);
      }
    } catch (error) {
      // A model that throws leaves the instance in the middle of a shot, so it is not used again.
      instances[this.build][running - 1] = undefined;
      throw error;
    } finally {
      if (batch.varied) stopVarying(instance, this.world.physics);
      running--;
    }
    into.count = count;
    return into;
  }

  private load(instance: Instance, ownBalls: boolean): void {
    if (this.loaded?.instance !== instance || instance.host !== this.loaded.host) {
      this.loaded = { instance, host: this.hostFor(instance), ownBalls: true };
      instance.host = this.loaded.host;
      loadWorld(instance, this.world, this.models);
      loadBalls(instance, this.world.balls);
    }
    if (ownBalls && !this.loaded.ownBalls) loadBalls(instance, this.world.balls);
    this.loaded.ownBalls = ownBalls;
  }

  private hostFor(instance: Instance): KernelHost {
    const bridge = new ModelBridge(instance, this.world, this.models, this.ids);
    const start = instance.indexOf("LOG");
    return {
      drainLog: (rows) => this.readLog?.(instance.floats.subarray(start, start + rows * ROW_SIZE)),
      callModel: (slot) => bridge.callModel(slot),
      callTerrain: (x, y) => bridge.callTerrain(x, y),
      neverStops: (slot) => bridge.neverStops(slot),
    };
  }
}

function sendNoise(instance: Instance, noise: Noise): void {
  const start = instance.indexOf("noise");
  for (let k = 0; k < RECORDS.Noise.length; k++) instance.floats[start + k] = noise[RECORDS.Noise[k]] ?? 0;
}

let last: (EngineOptions & { world: World; engine: Engine }) | undefined;

/** Loading a world costs as much as many shots, so calls that follow one another in the same world share an engine. */
export function engineFor(world: World, options: EngineOptions): Engine {
  const { everySubstep, models } = options;
  if (last?.world !== world || last.everySubstep !== everySubstep || last.models !== models)
    last = { world, everySubstep, models, engine: new Engine(world, options) };
  return last.engine;
}

/** Copies `rows` rows from `first` on, or the single row that all share, and returns which it was. */
function sendRows(
  instance: Instance,
  name: string,
  input: Float64Array,
  width: number,
  first: number,
  rows: number,
  count: number,
): number {
  if (input.length >= count * width) {
    instance.floats.set(input.subarray(first * width, (first + rows) * width), instance.indexOf(name));
    return ROWS.Each;
  }
  if (input.length !== width)
    throw new RangeError(`${name} has ${input.length} numbers, not ${width} or ${count * width}`);
  instance.floats.set(input, instance.indexOf(name));
  return ROWS.Shared;
}

function receiveRows(instance: Instance, into: Outcomes, first: number, rows: number): void {
  for (const { name, type, width } of COLUMNS) {
    const size = width(into.balls);
    into[name].set(new type(instance.buffer, instance.constant(name), rows * size), first * size);
  }
}
