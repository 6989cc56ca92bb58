/**
 * A blow that passes through a cluster of balls as a wave. Real balls squeeze by up to a millimetre, for a few tenths
 * of a millisecond, so neighbours push on each other at the same time, even across small gaps. The wave is integrated
 * on a clock of its own, with the balls held in place: to the rest of the shot it is one instant.
 * Cushions take no part, because rubber is far too soft to push back in that time.
 */
<<<<<<< Updated upstream
import { greater, lesser } from "../math/scalar";
import { first, IndexSet, only, withoutFirst } from "../math/set";
import { noteBallContact, tally } from "../record/tally";
import { ballAt, IN_AIR } from "../world/ball";
import { CLOSING, MAX_BALLS, TOUCHING } from "../world/limits";
import { massOf } from "../world/masses";
import { copyMotion } from "../world/motion";
import { Change } from "./change";
import { cluster, contactAt } from "./cluster";
import { contactTime } from "./reach";
import { closeBoth, Spring } from "./spring";
=======
import { greater, lesser } from "../../math/scalar";
import { first, IndexSet, only, withoutFirst } from "../../math/set";
import { noteBallContact, tally } from "../../record/tally";
import { ballAt, IN_AIR } from "../../world/ball";
import { CLOSING, TOUCHING } from "../../world/limits";
import { massOf } from "../../world/masses";
import { copyMotion } from "../../world/motion";
import { Change } from "../change";
import { cluster, contactAt } from "../cluster";
import { bodyAt } from "./body";
import { notePush, pushed } from "./push";
import { CONTACT_TIME, contactTime } from "./reach";
import { MAX_SPRINGS, springAt } from "./spring";
import { stepWave } from "./steps";
>>>>>>> Stashed changes

/** m/s. Slower contacts are pressing, not striking, and are left to the rounds. */
const SLOWEST_BLOW: f64 = 0.02;
const STEPS_PER_CONTACT: f64 = 16.0;
<<<<<<< Updated upstream
const STEPS_PER_RUB: i32 = 4;
/** Enough for a wave to cross the longest chain of balls. What is still closing after them is left to the rounds. */
const MOST_STEPS: i32 = 1000;

/** A ball has twelve neighbours at most. */
const CAPACITY: i32 = 6 * MAX_BALLS;
const SPRING_SIZE: i32 = 128;
const CHANGE_SIZE: i32 = <i32>offsetof<Change>();
const SPRINGS = memory.data(CAPACITY * SPRING_SIZE, 16);
/** A bit for each spring. */
const SQUEEZED = memory.data(CAPACITY / 8, 16);
const PRIORS = memory.data(MAX_BALLS * CHANGE_SIZE, 16);
const change = changetype<Change>(memory.data(CHANGE_SIZE, 16));
/** By ball: at how many contacts it rubs. */
const RUBS = memory.data(MAX_BALLS, 16);

/** Some of the springs, in the order they were added. */
@unmanaged
class SpringList {
  length: i32;

  at(index: i32): Spring {
    return load<Spring>(changetype<usize>(this) + <usize>(4 * index), 4);
  }

  add(spring: Spring): void {
    store<Spring>(changetype<usize>(this) + <usize>(4 * this.length++), spring, 4);
  }
}

const rubbing = changetype<SpringList>(memory.data(4 + 4 * CAPACITY, 16));
const pushed = changetype<SpringList>(memory.data(4 + 4 * CAPACITY, 16));
let springs = 0;

function springAt(index: i32): Spring {
  return changetype<Spring>(SPRINGS + <usize>(index * SPRING_SIZE));
}

function priorOf(ball: i32): Change {
  return changetype<Change>(PRIORS + <usize>(ball * CHANGE_SIZE));
}

=======

const prior = changetype<Change>(memory.data(<i32>offsetof<Change>(), 16));
const change = changetype<Change>(memory.data(<i32>offsetof<Change>(), 16));
let springs = 0;

>>>>>>> Stashed changes
/**
 * Passes a blow through the gathered cluster, and returns the balls that it struck. It does nothing, and returns
 * none, if the blow is too slow or turns out to concern one pair alone.
 */
export function passWave(): IndexSet {
<<<<<<< Updated upstream
  const fastest = connectSprings();
  if (fastest < SLOWEST_BLOW) return 0;
  for (let rest = cluster.members; rest; rest = withoutFirst(rest)) {
    copyMotion(ballAt(first(rest)), priorOf(first(rest)));
  }

  const seconds = contactTime(fastest, lightestPair()) / STEPS_PER_CONTACT;
  const level = isLevel();
  for (let step = 1; step <= MOST_STEPS && (level ? pushAll(seconds, true) : pushAll(seconds, false)); step++) {
    if (step % STEPS_PER_RUB === 0) rubAll();
  }
  rubAll();

  if (pushed.length < 2) {
    for (let rest = cluster.members; rest; rest = withoutFirst(rest)) {
      copyMotion(priorOf(first(rest)), ballAt(first(rest)));
    }
    return 0;
  }
  let struck: IndexSet = 0;
  for (let i = 0; i < pushed.length; i++) struck |= only(pushed.at(i).a.index) | only(pushed.at(i).b.index);
  limitEnergy(struck);
  for (let i = 0; i < pushed.length; i++) {
    const spring = pushed.at(i);
    if (!spring.staysDown) spring.a.support = spring.b.support = IN_AIR;
    tally.events++;
    noteBallContact(spring.b, spring.a);
=======
  for (let rest = cluster.members; rest; rest = withoutFirst(rest)) bodyAt(first(rest)).begin(ballAt(first(rest)));
  const fastest = connectSprings();
  if (fastest < SLOWEST_BLOW) return 0;

  const seconds = contactTime(fastest, lightestPair());
  const depth = (fastest * seconds) / CONTACT_TIME;
  if (isLevel()) stepWave(springs, depth, seconds / STEPS_PER_CONTACT, true);
  else stepWave(springs, depth, seconds / STEPS_PER_CONTACT, false);
  if (pushed.length < 2) return 0;

  let struck: IndexSet = 0;
  for (let i = 0; i < pushed.length; i++) struck |= only(pushed.at(i).a.index) | only(pushed.at(i).b.index);
  const share = shareWithoutGain(struck);
  for (let rest = struck; rest; rest = withoutFirst(rest)) {
    findChange(first(rest));
    prior.add(change, share);
    copyMotion(prior, ballAt(first(rest)));
  }
  for (let i = 0; i < pushed.length; i++) {
    const a = ballAt(pushed.at(i).a.index);
    const b = ballAt(pushed.at(i).b.index);
    if (!pushed.at(i).staysDown) a.support = b.support = IN_AIR;
    tally.events++;
    noteBallContact(b, a);
>>>>>>> Stashed changes
  }
  return struck;
}

/** Returns the fastest closing speed. */
function connectSprings(): f64 {
  let fastest = 0.0;
  springs = pushed.length = 0;
<<<<<<< Updated upstream
  for (let i = 0; i < cluster.contacts && springs < CAPACITY; i++) {
=======
  for (let i = 0; i < cluster.contacts && springs < MAX_SPRINGS; i++) {
>>>>>>> Stashed changes
    const contact = contactAt(i);
    if (contact.other < 0) continue;
    const spring = springAt(springs++);
    spring.connect(contact);
<<<<<<< Updated upstream
    const closing = spring.closingSpeed;
=======
    const closing = spring.closingSpeed(false);
>>>>>>> Stashed changes
    fastest = greater(fastest, closing);
    // The contacts that start the wave come first in the record, as the rules on the first ball hit require.
    if (contact.gap < TOUCHING && closing > CLOSING) notePush(spring);
  }
<<<<<<< Updated upstream
  // Springs close in twos, so an odd one has a partner that is never squeezed.
  if (springs & 1) springAt(springs).squeeze = -Infinity;
=======
  // Springs are searched in twos, so an odd one has a partner that is never near.
  springAt(springs).bar = Infinity;
>>>>>>> Stashed changes
  return fastest;
}

/** The least reduced mass, whose spring is the quickest. */
function lightestPair(): f64 {
  let least = Infinity;
  for (let i = 0; i < springs; i++) least = lesser(least, springAt(i).reducedMass);
  return least;
}

function isLevel(): bool {
<<<<<<< Updated upstream
  for (let i = 0; i < springs; i++) if (springAt(i).nz !== 0.0) return false;
  return true;
}

function notePush(spring: Spring): void {
  spring.hasPushed = true;
  pushed.add(spring);
}

/** One leapfrog step, with every force from the same state. Returns whether any spring pushed. @inline */
function pushAll(seconds: f64, level: bool): bool {
  for (let from = 0; from < springs; from += 64) {
    store<IndexSet>(SQUEEZED + <usize>(from >> 3), closeSome(from, min(from + 64, springs), seconds, level));
  }
  let any = false;
  for (let from = 0; from < springs; from += 64) {
    for (let rest = load<IndexSet>(SQUEEZED + <usize>(from >> 3)); rest; rest = withoutFirst(rest)) {
      const spring = springAt(from + first(rest));
      if (!spring.push(seconds, level)) continue;
      any = true;
      if (!spring.hasPushed) notePush(spring);
    }
  }
  return any;
}

/** Lets up to 64 springs close, and returns those that are then squeezed. @inline */
function closeSome(from: i32, to: i32, seconds: f64, level: bool): IndexSet {
  const bothSeconds = f64x2.splat(seconds);
  let squeezed: IndexSet = 0;
  let i = from;
  do {
    squeezed |= (<u64>closeBoth(springAt(i), springAt(i + 1), bothSeconds, level)) << (<u64>i);
    i += 2;
  } while (i < to);
  return squeezed;
}

/** Friction at every contact, from the same state. Each gets an equal part of a ball's mass, so none overshoots. */
function rubAll(): void {
  rubbing.length = 0;
  for (let offset: usize = 0; offset < <usize>MAX_BALLS; offset += 16) v128.store(RUBS + offset, i8x16.splat(0));
  for (let i = 0; i < pushed.length; i++) {
    const spring = pushed.at(i);
    if (spring.borne === 0.0) continue;
    rubbing.add(spring);
    store<u8>(RUBS + spring.a.index, load<u8>(RUBS + spring.a.index) + 1);
    store<u8>(RUBS + spring.b.index, load<u8>(RUBS + spring.b.index) + 1);
  }
  for (let i = 0; i < rubbing.length; i++) {
    const spring = rubbing.at(i);
    const rubsA = <f64>load<u8>(RUBS + spring.a.index);
    const rubsB = <f64>load<u8>(RUBS + spring.b.index);
    spring.findRub(3.5 * (rubsA * spring.inverseA + rubsB * spring.inverseB));
  }
  for (let i = 0; i < rubbing.length; i++) rubbing.at(i).applyRub();
=======
  for (let i = 0; i < springs; i++) if (springAt(i).normalZ !== 0.0) return false;
  return true;
}

/** Sets `prior` to a ball's motion before the wave, and `change` to what the wave adds. @inline */
function findChange(index: i32): void {
  copyMotion(ballAt(index), prior);
  copyMotion(bodyAt(index), change);
  change.add(prior, -1.0);
>>>>>>> Stashed changes
}

/**
 * The steps keep energy only to about a thousandth, which matters for elastic balls. Taking α of the change Δ from the
 * prior state u adds α·(2u·Δ + α·|Δ|²), so α = −2u·Δ / |Δ|² adds none, and keeps momentum.
 */
<<<<<<< Updated upstream
function limitEnergy(struck: IndexSet): void {
  let gain = 0.0;
  let size = 0.0;
  for (let rest = struck; rest; rest = withoutFirst(rest)) {
    const prior = priorOf(first(rest));
    copyMotion(ballAt(first(rest)), change);
    gain += massOf(first(rest)) * (change.size - prior.size);
    change.add(prior, -1.0);
    size += massOf(first(rest)) * change.size;
  }
  if (gain <= 0.0) return;
  const share = greater(1.0 - gain / size, 0.0);
  for (let rest = struck; rest; rest = withoutFirst(rest)) {
    const prior = priorOf(first(rest));
    copyMotion(ballAt(first(rest)), change);
    change.add(prior, -1.0);
    prior.add(change, share);
    copyMotion(prior, ballAt(first(rest)));
  }
=======
function shareWithoutGain(struck: IndexSet): f64 {
  let gain = 0.0;
  let size = 0.0;
  for (let rest = struck; rest; rest = withoutFirst(rest)) {
    findChange(first(rest));
    const before = prior.size;
    prior.add(change, 1.0);
    gain += massOf(first(rest)) * (prior.size - before);
    size += massOf(first(rest)) * change.size;
  }
  return gain > 0.0 ? greater(1.0 - gain / size, 0.0) : 1.0;
>>>>>>> Stashed changes
}
