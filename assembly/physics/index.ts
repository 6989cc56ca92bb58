/** Everything that the host can reach. Names of records and buffers stand for their addresses. */
export {
  ballsToCushion,
  ballsToRail,
  CAPACITY,
  closeContacts,
  cueCushions,
  cushionsAfterContact,
  cushionsBeforeContact,
  cushionsBeforeSecond,
  doubleHit,
  duration,
  events,
  fates,
  firstContact,
  firstContacts,
  frozenCueCushions,
  INTENDED,
  jumpedBall,
  LAYOUTS,
  pastStrings,
  positions,
  railAfterContact,
  reachBeforeContact,
  secondContact,
  status,
  strokes,
  UNIFORMS,
} from "./batch/columns";
export { noise } from "./batch/noise";
export { beginPlacing, launchBall, placeBall } from "./batch/placement";
export { prepareWorld, runBatch } from "./batch/run";
export { clearing, DOUBTS, screenLayouts } from "./batch/screen";
export { SOBOL_KEYS, scramblePoint } from "./batch/sobol";
export { stopVarying, VARIED, vary } from "./batch/varied";
export { asinDeg, atan2Deg, cosDeg, sinDeg } from "./math/angles";
export { exp, log } from "./math/exponential";
export { gaussian, uniform } from "./math/random";
export { dragAndMagnus } from "./models/air";
export { defaultBounce } from "./models/bounce";
export { stepCloth } from "./models/cloth";
export { stepCoulomb } from "./models/coulomb";
export { choice, ground, step } from "./models/step";
export { HEIGHTS, PATCHES, sampleTerrain, terrain } from "./models/terrain";
export { clearElevationDeg } from "./motion/cue";
export { LOG } from "./record/log";
export { weighBall } from "./world/masses";
export { physics, preparePhysics } from "./world/physics";
export { addSize, beginSizes } from "./world/sizes";
export { addPocket, addSolid, beginTable, FIRST_BLOCK, roundJaws, setCorner } from "./world/table";
