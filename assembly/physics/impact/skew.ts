/**
 * The part of a rebound's direction that a player misjudges. A ball that leaves a solid is also sent along it, by a share
 * of its parting speed. So no rebound is turned back into the solid. Where that would take more energy than the impact
 * lost, the ball keeps the new direction and is slowed.
 */
import { inner, Planar, plus, scaled, turned } from "../math/planar";
import { greater } from "../math/scalar";
import { Ball } from "../world/ball";
import { energyOf } from "../world/sizes";

@unmanaged
class Skew {
  /** That share, at the end rails and at the side rails. Facing rails have opposite signs, so their errors add up. */
  shares: Planar;
  isOn: bool;
}

export const skew = changetype<Skew>(memory.data(<i32>offsetof<Skew>(), 16));

/** Call after the impact, with the `energyOf` the ball before it. (nx, ny) is the solid's normal, toward the ball. */
export function skewRebound(ball: Ball, nx: f64, ny: f64, arriving: f64): void {
  const normal = f64x2(nx, ny);
  const plain = ball.velocity;
  const most = inner(plain, plain) + greater(arriving - energyOf(ball), 0.0);
  const skewed = plus(plain, turned(normal, inner(skew.shares, normal) * inner(plain, normal)));
  const size = inner(skewed, skewed);
  ball.velocity = size > most ? scaled(skewed, sqrt(most / size)) : skewed;
}
