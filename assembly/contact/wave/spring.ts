<<<<<<< Updated upstream
/** Two balls of a cluster as a Hertz spring, with friction. Impulses are per `physics.ballMass`. */
import { ballFriction, onSameSurface } from "../impact/ball-ball";
import { inner, minus, onward, Planar, scaled } from "../math/planar";
import { clamp, lesser, squaredLength } from "../math/scalar";
import { Ball, ballAt } from "../world/ball";
import { massOf } from "../world/masses";
import { derived, physics } from "../world/physics";
import { table } from "../world/table";
import { Contact } from "./cluster";

@unmanaged
export class Spring {
  /** The unit normal, from `a` to `b`. */
  nx: f64;
  ny: f64;
  nz: f64;
  /** Metres by which the balls would overlap by now, had they been let move. Negative for a gap. */
  squeeze: f64;
  /** m/s, at the start of this step. */
  closing: f64;
  /** Half the distance between the centres. Friction acts there, so that it keeps angular momentum across a gap. */
  arm: f64;
  /** The sum of the normal impulses that friction has yet to answer. */
  borne: f64;
  /** The friction impulse on `b`. */
  rubX: f64;
  rubY: f64;
  rubZ: f64;
  /** 1 if the balls take the vertical part of an impulse, 0 if their surface does. */
  lift: f64;
  /** One over each ball's mass, and one over the sum of those. */
  inverseA: f64;
  inverseB: f64;
  reducedMass: f64;
  a: Ball;
  b: Ball;
  staysDown: bool;
  hasPushed: bool;

  get normal(): Planar {
    return v128.load(changetype<usize>(this), offsetof<Spring>("nx"));
  }

  connect(contact: Contact): void {
    this.a = ballAt(contact.other);
    this.b = ballAt(contact.ball);
    this.inverseA = 1.0 / massOf(contact.other);
    this.inverseB = 1.0 / massOf(contact.ball);
    this.reducedMass = 1.0 / (this.inverseA + this.inverseB);
    this.nx = contact.normalX;
    this.ny = contact.normalY;
    this.nz = contact.normalZ;
    // An overlap that the balls were placed with holds no energy.
    this.squeeze = lesser(-contact.gap, 0.0);
    this.arm = 0.5 * sqrt(squaredLength(this.b.x - this.a.x, this.b.y - this.a.y, this.b.z - this.a.z));
    this.borne = 0.0;
    this.staysDown = onSameSurface(this.a, this.b);
    this.lift = this.staysDown && !table.uneven ? 0.0 : 1.0;
    this.hasPushed = false;
  }

  @inline
  get closingSpeed(): f64 {
    return inner(minus(this.a.velocity, this.b.velocity), this.normal) + this.closingFromAbove;
  }

  @inline
  get closingFromAbove(): f64 {
    return (this.a.vz - this.b.vz) * this.nz;
  }

  /**
   * A squeezed spring pushes for `seconds`. The force is k·squeeze^(3/2) while the balls close and e² of that while
   * they part, so a lone pair would part at e of its speed. Returns whether there was any force.
   */
  @inline
  push(seconds: f64, level: bool): bool {
    const full = derived.ballStiffness * this.squeeze * sqrt(this.squeeze) * seconds;
    const kept = physics.ballRestitution * physics.ballRestitution;
    // The full force for as much of the step as it takes to end the closing.
    const push = kept * full + (1.0 - kept) * clamp(this.reducedMass * this.closing, 0.0, full);
    this.borne += push;
    this.exchange(scaled(this.normal, push));
    if (!level) this.exchangeUpward(push * this.nz);
    return push > 0.0;
  }

  /** Works out the friction for what has been borne. `inverseMass` limits it to what ends the slip. */
  findRub(inverseMass: f64): void {
    const a = this.a;
    const b = this.b;
    const closing = this.closingSpeed;
    const rimX = this.arm * (a.spinX + b.spinX);
    const rimY = this.arm * (a.spinY + b.spinY);
    const rimZ = this.arm * (a.spinZ + b.spinZ);
    const slipX = a.vx - b.vx - closing * this.nx + (rimY * this.nz - rimZ * this.ny);
    const slipY = a.vy - b.vy - closing * this.ny + (rimZ * this.nx - rimX * this.nz);
    const slipZ = a.vz - b.vz - closing * this.nz + (rimX * this.ny - rimY * this.nx);
    const slip = sqrt(squaredLength(slipX, slipY, slipZ));
    const share = slip > 0.0 ? lesser((ballFriction(slip) * this.borne) / slip, 1.0 / inverseMass) : 0.0;
    this.rubX = share * slipX;
    this.rubY = share * slipY;
    this.rubZ = share * slipZ;
  }

  applyRub(): void {
    this.exchange(f64x2(this.rubX, this.rubY));
    this.exchangeUpward(this.rubZ);
    const twist = derived.spinPerImpulse * derived.inverseRadius * this.arm;
    const turnX = twist * (this.ny * this.rubZ - this.nz * this.rubY);
    const turnY = twist * (this.nz * this.rubX - this.nx * this.rubZ);
    const turnZ = twist * (this.nx * this.rubY - this.ny * this.rubX);
    const a = this.a;
    const b = this.b;
    a.spin = minus(a.spin, scaled(f64x2(turnX, turnY), this.inverseA));
    a.spinZ -= this.inverseA * turnZ;
    b.spin = minus(b.spin, scaled(f64x2(turnX, turnY), this.inverseB));
    b.spinZ -= this.inverseB * turnZ;
    this.borne = 0.0;
  }

  @inline
  private exchange(impulse: Planar): void {
    const a = this.a;
    const b = this.b;
    a.velocity = minus(a.velocity, scaled(impulse, this.inverseA));
    b.velocity = onward(b.velocity, impulse, this.inverseB);
  }

  @inline
  private exchangeUpward(impulse: f64): void {
    this.a.vz -= this.inverseA * this.lift * impulse;
    this.b.vz += this.inverseB * this.lift * impulse;
  }
}

/**
 * Lets the balls of two springs close for `seconds`, and returns a bit for each that is then squeezed. Most of a wave's
 * work is here, since few of a rack's springs push at any one time. In a `level` cluster no normal has a vertical part.
 * @inline
 */
export function closeBoth(one: Spring, two: Spring, seconds: v128, level: bool): i32 {
  const partsOne = f64x2.mul(minus(one.a.velocity, one.b.velocity), one.normal);
  const partsTwo = f64x2.mul(minus(two.a.velocity, two.b.velocity), two.normal);
  let closing = f64x2.add(v128.shuffle<f64>(partsOne, partsTwo, 0, 2), v128.shuffle<f64>(partsOne, partsTwo, 1, 3));
  if (!level) closing = f64x2.add(closing, f64x2(one.closingFromAbove, two.closingFromAbove));
  const squeeze = f64x2.add(f64x2(one.squeeze, two.squeeze), f64x2.mul(closing, seconds));
  one.closing = f64x2.extract_lane(closing, 0);
  two.closing = f64x2.extract_lane(closing, 1);
  one.squeeze = f64x2.extract_lane(squeeze, 0);
  two.squeeze = f64x2.extract_lane(squeeze, 1);
  return i64x2.bitmask(f64x2.lt(f64x2.splat(0.0), squeeze));
=======
/**
 * Two balls of a cluster as a Hertz spring. Impulses are per `physics.ballMass`. In a `level` cluster no normal has a
 * vertical part, and the wave is compiled a second time without those terms.
 */
import { onSameSurface } from "../../impact/ball-ball";
import { inner, minus, Planar, plus, scaled } from "../../math/planar";
import { greater } from "../../math/scalar";
import { ballAt } from "../../world/ball";
import { MAX_BALLS } from "../../world/limits";
import { table } from "../../world/table";
import { Contact } from "../cluster";
import { Body, bodyAt } from "./body";

@unmanaged
export class Spring {
  /** The unit normal, from `a` to `b`, is this and `normalZ`. */
  normal: Planar;
  /** The normal over each ball's mass. */
  yieldA: Planar;
  yieldB: Planar;
  /** The way that the normal points, seen from above. The tangents are across = ẑ × heading, and up = normal × across. */
  heading: Planar;
  /** The friction impulse on `b`, across and up. */
  rub: v128;
  /** The sum of the pushes that friction has yet to answer, and that of each push times its time. */
  borne: v128;
  normalZ: f64;
  /** Up is (−normalZ·heading, upZ). */
  upZ: f64;
  /** Metres between the balls as the wave begins. */
  gap: f64;
  /** How far they must close for the spring to be near: its gap, or −∞ if it is squeezed already. */
  bar: f64;
  /** Metres by which the balls would overlap by now, had they been let move. Kept up only while the spring is near. */
  squeeze: f64;
  /** The normal impulse of this step. */
  push: f64;
  /** A push above this is the spring's first: 0, and then ∞. */
  firstAbove: f64;
  /** Half the distance between the centres. Friction acts there, so that it keeps angular momentum across a gap. */
  arm: f64;
  /** 1 if the balls take the vertical part of an impulse, 0 if their surface does. */
  lift: f64;
  reducedMass: f64;
  a: Body;
  b: Body;
  staysDown: bool;

  connect(contact: Contact): void {
    const a = ballAt(contact.other);
    const b = ballAt(contact.ball);
    this.a = bodyAt(contact.other);
    this.b = bodyAt(contact.ball);
    this.reducedMass = 1.0 / (this.a.inverseMass + this.b.inverseMass);
    this.normal = this.heading = f64x2(contact.normalX, contact.normalY);
    this.normalZ = contact.normalZ;
    this.upZ = 1.0;
    if (contact.normalZ !== 0.0) {
      this.upZ = sqrt(inner(this.normal, this.normal));
      this.heading = this.upZ > 1e-100 ? scaled(this.normal, 1.0 / this.upZ) : f64x2(1.0, 0.0);
    }
    this.yieldA = scaled(this.normal, this.a.inverseMass);
    this.yieldB = scaled(this.normal, this.b.inverseMass);
    // An overlap that the balls were placed with holds no energy.
    this.gap = this.bar = greater(contact.gap, 0.0);
    this.arm = 0.5 * (inner(minus(b.position, a.position), this.normal) + (b.z - a.z) * contact.normalZ);
    this.borne = f64x2.splat(0.0);
    this.firstAbove = 0.0;
    this.staysDown = onSameSurface(a, b);
    this.lift = this.staysDown && !table.uneven ? 0.0 : 1.0;
  }

  @inline
  closingSpeed(level: bool): f64 {
    const flat = inner(minus(this.a.velocity, this.b.velocity), this.normal);
    return level ? flat : flat + (this.a.vz - this.b.vz) * this.normalZ;
  }
}

/** The sum of each vector's lanes, in a lane of its own. Much of the wave takes two springs at a time. @inline */
export function sumEach(one: v128, two: v128): v128 {
  return plus(v128.shuffle<f64>(one, two, 0, 2), v128.shuffle<f64>(one, two, 1, 3));
}

/** A ball has twelve neighbours at most. */
export const MAX_SPRINGS: i32 = 6 * MAX_BALLS;
const SPRING_SIZE: i32 = 192;
const SPRINGS = memory.data((MAX_SPRINGS + 1) * SPRING_SIZE, 64);

export function springAt(index: i32): Spring {
  return changetype<Spring>(SPRINGS + <usize>(index * SPRING_SIZE));
}

export const LIST_SIZE: i32 = 4 * (MAX_SPRINGS + 2);

/** Some of the springs. */
@unmanaged
export class SpringList {
  length: i32;

  at(index: i32): Spring {
    return load<Spring>(changetype<usize>(this) + <usize>(4 * index), 4);
  }

  put(index: i32, spring: Spring): void {
    store<Spring>(changetype<usize>(this) + <usize>(4 * index), spring, 4);
  }

  /** Ends the list. Its last spring is repeated, as a partner for an odd one. */
  close(length: i32): void {
    this.length = length;
    this.put(length, this.at(length - 1));
  }
>>>>>>> Stashed changes
}
