/** Resolves a contact that a driver has found. An isolated contact, by far the commonest, takes the fast path. */
import { withinNoses } from "../detect/obstacles";
import { ballsTouching, separationOf, solidTouching, touchesNoseAlone } from "../detect/touching";
import { collideBalls } from "../impact/ball-ball";
import { collideWithSolid } from "../impact/cushion";
import { Rebound } from "../impact/rebound";
import { skew, skewRebound } from "../impact/skew";
import { IndexSet } from "../math/set";
import { noteBallContact, noteSolidContact } from "../record/tally";
import { countAirContact, countAirContacts, countRound, isPile } from "../settling/index";
import { Ball, IN_AIR } from "../world/ball";
import { TOUCHING } from "../world/limits";
import { ClusterModel, derived, physics } from "../world/physics";
import { energyOf } from "../world/sizes";
import { NOSE } from "../world/solid";
import { solidAt, table } from "../world/table";
import { cluster, gatherCluster, mayBeLive } from "./cluster";
import { playRounds } from "./rounds";
import { passWave } from "./wave/hertz";
import { mayReachOthers } from "./wave/reach";

/** Both balls have been advanced to the contact. Returns the balls that need a new segment. */
export function meetBall(a: Ball, b: Ball): IndexSet {
  const pair = a.alone | b.alone;
  if (!isAlone(a, pair) || !isAlone(b, pair)) return meetCluster(pair, a.start);
  collideBalls(a, b, Rebound.Floored);
  noteBallContact(a, b);
  if (a.support === IN_AIR) countAirContacts(pair);
  return pair;
}

/** The ball has been advanced to the contact. Returns the balls that need a new segment. */
export function meetSolid(ball: Ball, solid: i32): IndexSet {
  const self = ball.alone;
  if (countRound(ball, ball.start) || ballsTouching(ball, TOUCHING, 0)) return meetCluster(self, ball.start);
  if (touchesNoseAlone(ball, solid)) {
    const nose = solidAt(solid).side(NOSE);
    rebound(ball, solid, nose.normalX, nose.normalY, 0.0);
  } else if (solidTouching(ball, TOUCHING, 0, solid) < 0) {
    const apart = separationOf(ball, solid);
    rebound(ball, solid, apart.normalX, apart.normalY, apart.normalZ);
  } else {
    return meetCluster(self, ball.start);
  }
  return self;
}

/** @inline */
function rebound(ball: Ball, solid: i32, nx: f64, ny: f64, nz: f64): void {
  const closing = -(ball.vx * nx + ball.vy * ny + ball.vz * nz);
  const arriving = skew.isOn ? energyOf(ball) : 0.0;
  collideWithSolid(ball, nx, ny, nz, Rebound.Floored);
  if (skew.isOn) skewRebound(ball, nx, ny, arriving);
  noteSolidContact(ball, solid, closing);
  if (ball.support === IN_AIR) countAirContact(ball);
}

/** Whether a ball of a colliding pair is neither pinched nor touching anything else. @inline */
function isAlone(ball: Ball, pair: IndexSet): bool {
  if (countRound(ball, ball.start) || ballsTouching(ball, derived.clusterReach, pair)) return false;
  return (!table.blocks && withinNoses(ball, TOUCHING)) || solidTouching(ball, TOUCHING, 0, -1) < 0;
}

/** The impulse solver in `rounds.ts` resolves whatever a Hertz wave leaves closing, cushions included. */
function meetCluster(seeds: IndexSet, time: f64): IndexSet {
  let reached: IndexSet = 0;
  let struck: IndexSet = 0;
  if (physics.clusterModel === <f64>ClusterModel.Hertz && !isPile() && mayReachOthers(seeds)) {
    gatherCluster(seeds, time, derived.clusterReach);
    reached = cluster.members;
    struck = passWave();
  }
  if (!struck || mayBeLive()) {
    gatherCluster(seeds | struck, time, TOUCHING);
    struck |= playRounds(time);
  }
  countAirContacts(struck);
  return reached | cluster.members;
}
