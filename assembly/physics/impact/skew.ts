/**
 * The part of a rebound's direction that a player misjudges. A ball that leaves a solid is also sent along it, by a share
 * of its parting speed. Only that changes, so no rebound is turned back into the solid.
 */
import { inner, Planar, plus, turned } from "../math/planar";
import { Ball } from "../world/ball";

@unmanaged
class Skew {
  /** That share, at the end rails and at the side rails. Facing rails have opposite signs, so their errors add up. */
  shares: Planar;
  isOn: bool;
}

export const skew = changetype<Skew>(memory.data(<i32>offsetof<Skew>(), 16));

/** Call after the impact. (nx, ny) is the solid's normal, toward the ball. @inline */
export function skewRebound(ball: Ball, nx: f64, ny: f64): void {
  if (!skew.isOn) return;
  const normal = f64x2(nx, ny);
  ball.velocity = plus(ball.velocity, turned(normal, inner(skew.shares, normal) * inner(ball.velocity, normal)));
}
