/** From what a user wrote to a validated `Scene`. */
import { InputError } from "../input/error.ts";
import { quote, suggest } from "../input/wording.ts";
import { MAX_BALLS, type World } from "../kernel/world.ts";
import { type BallSettings, placeBalls } from "./balls.ts";
import { freezeBalls } from "./frozen.ts";
import { checkGoal } from "./goals/conditions.ts";
import type { GoalFunction } from "./goals/function.ts";
import { resolveNoise } from "./noise.ts";
import { resolvePhysics } from "./physics.ts";
import { onRackTable, type RackSettings, rackBalls } from "./rack.ts";
import { findScenario, SCENARIO_NAMES } from "./scenarios.ts";
import type { LibraryScene, NormalSceneInput, Scene } from "./scene.ts";
import { sceneSchema } from "./schema.ts";
import { resolveShot } from "./shot.ts";
import { cueBallMeasures, POCKET_NAMES, type ResolvedTable, resolveTable } from "./table.ts";
import { shapeTable } from "./table-shape.ts";
import { validateInSi } from "./units/fields.ts";
import { currentScene } from "./version-1.ts";

/** Takes a `SceneInput` or a scenario's name. Throws an `InputError` that names the field and the cause. */
export function parseScene(written: unknown): Scene {
  const { input, rack } = normalise(typeof written === "string" ? scenario(written) : written);
  const table = resolveTable(input.table ?? {});
  const physics = resolvePhysics(input.physics ?? {}, table.physics, input.table?.preset);
  const shape = shapeTable(table, physics.ballRadius);

  const listed = input.balls.length;
  if (rack) input.balls = withRack(input, rack, table, physics.ballRadius);
  if (input.balls.length === 0) {
    throw new InputError(
      'balls is missing or empty. List some, as in [{ "id": "cue", "x": 1, "y": 0.5 }], or give a rack.',
    );
  }
  const ids = input.balls.map((ball) => ball.id);
  // The table's cue ball stays the one named "cue" when the shot strikes another.
  const white = ids.includes("cue") ? "cue" : cueBallId(input);
  const measured = (ball: BallSettings): BallSettings =>
    ball.id === white ? { ...ball, ...cueBallMeasures(table, ball) } : ball;
  const radii = input.balls.map((ball) => measured(ball).radius ?? physics.ballRadius);
  input.balls = freezeBalls(input.balls, Object(written).balls ?? [], shape, radii);
  const balls = placeBalls(input.balls.map(measured), listed, shape, physics, input.terrain);

  const world: World = { physics, table: shape, balls, cueBall: findCueBall(input, ids) };
  if (input.terrain) world.terrain = input.terrain;
  const context = { world, ids, pocketNames: table.pockets ? [...POCKET_NAMES] : [] };
  const scene: Scene = { ...context, noise: resolveNoise(input.noise ?? {}, world), input };
  if (input.shot) scene.shot = resolveShot(input.shot, context);
  if (input.goal) {
    checkGoal(input.goal, context);
    scene.goal = input.goal;
  }
  return scene;
}

/** A goal that is a function is not data, so it is taken out of the scene before that is parsed. */
export function splitGoalFunction(input: LibraryScene): { written: unknown; judge?: GoalFunction } {
  if (typeof input !== "object" || typeof input?.goal !== "function") return { written: input };
  return { written: { ...input, goal: undefined }, judge: input.goal };
}

function scenario(name: string): unknown {
  const found = findScenario(name);
  if (found) return found;
  if (name.trimStart().startsWith("{")) throw new InputError("the scene is JSON text. Pass it through JSON.parse.");
  const advice = /[./]/.test(name) ? "To open a file, call readScene." : suggest(name, SCENARIO_NAMES);
  throw new InputError(`there is no scenario named ${quote(name)}. ${advice}`);
}

function normalise(written: unknown): { input: NormalSceneInput; rack?: RackSettings } {
  if (written instanceof Promise) throw new InputError("the scene is a promise. Await it first.");
  if (written instanceof Uint8Array) throw new InputError("the scene is bytes. To open a file, call readScene.");
  if (written instanceof Object && "game" in written && "inHand" in written) {
    throw new InputError("the scene is a whole game's state. Pass sceneOf(state), or its table, physics and balls.");
  }
  if (written instanceof Object && "state" in written) {
    throw new InputError("the scene is a game's record or a played turn. Pass its state.");
  }
  const {
    $schema: _,
    version,
    table,
    physics,
    balls = [],
    rack,
    noise,
    ...rest
  } = validateInSi(sceneSchema, onRackTable(currentScene(written)), "the scene");
  const input: NormalSceneInput = {
    version,
    table: typeof table === "string" ? { preset: table } : table,
    physics: typeof physics === "string" ? { preset: physics } : physics,
    balls,
    ...rest,
    noise: typeof noise === "string" ? { preset: noise } : noise,
  };
  // The trip through JSON drops keys set to undefined, which would override a preset, and turns -0 into 0.
  return JSON.parse(JSON.stringify({ input, rack: typeof rack === "string" ? { game: rack } : rack }));
}

export function cueBallId({ shot, cueBall }: NormalSceneInput): string {
  return shot?.ball ?? cueBall ?? "cue";
}

function withRack(
  input: NormalSceneInput,
  rack: RackSettings,
  table: ResolvedTable,
  ballRadius: number,
): BallSettings[] {
  const [cue, ...racked] = rackBalls(rack, table, ballRadius);
  const id = cueBallId(input);
  const hasCueBall = [...input.balls, ...racked].some((ball) => ball.id === id);
  const balls = [...input.balls, ...(hasCueBall ? [] : [{ ...cue, id }]), ...racked];
  if (balls.length > MAX_BALLS) {
    throw new InputError(`balls and rack together have ${balls.length} balls, but must have at most ${MAX_BALLS}.`);
  }
  return balls;
}

/** A scene that only sets balls moving needs no cue ball. The kernel then follows the first ball. */
function findCueBall(input: NormalSceneInput, ids: string[]): number {
  const id = cueBallId(input);
  if (ids.includes(id)) return ids.indexOf(id);
  if (input.shot?.ball !== undefined || input.cueBall !== undefined) {
    const field = input.shot?.ball === undefined ? "cueBall" : "shot.ball";
    throw new InputError(`${field} is ${quote(id)}, but no ball has that id. ${suggest(id, ids)}`);
  }
  if (!input.shot && !input.goal) return 0;
  throw new InputError(
    `${input.shot ? "shot" : "goal"} needs a cue ball, but no ball has the id "cue". ` +
      `Rename one, or name it in ${input.shot ? "shot.ball" : "cueBall"}.`,
  );
}
