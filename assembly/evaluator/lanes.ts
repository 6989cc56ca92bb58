/** Four f32 at once. Each operation rounds alone and in a fixed order, so every engine gives the same bits. */
export type Lanes = v128;

export function all(value: f64): Lanes {
  return f32x4.splat(<f32>value);
}

export function plus(a: Lanes, b: Lanes): Lanes {
  return f32x4.add(a, b);
}

export function minus(a: Lanes, b: Lanes): Lanes {
  return f32x4.sub(a, b);
}

export function times(a: Lanes, b: Lanes): Lanes {
  return f32x4.mul(a, b);
}

export function over(a: Lanes, b: Lanes): Lanes {
  return f32x4.div(a, b);
}

export function lesser(a: Lanes, b: Lanes): Lanes {
  return f32x4.pmin(a, b);
}

export function greater(a: Lanes, b: Lanes): Lanes {
  return f32x4.pmax(a, b);
}

export function dot(ax: Lanes, ay: Lanes, bx: Lanes, by: Lanes): Lanes {
  return plus(times(ax, bx), times(ay, by));
}

export function cross(ax: Lanes, ay: Lanes, bx: Lanes, by: Lanes): Lanes {
  return minus(times(ax, by), times(ay, bx));
}

export function lengths(x: Lanes, y: Lanes): Lanes {
  return f32x4.sqrt(dot(x, y, x, y));
}

/** A mask of the lanes that are above 0 and under `limit`. */
export function isWithin(value: Lanes, limit: Lanes): Lanes {
  return v128.and(f32x4.gt(value, all(0.0)), f32x4.lt(value, limit));
}

export function either(condition: Lanes, then: Lanes, otherwise: Lanes): Lanes {
  return v128.bitselect(then, otherwise, condition);
}

/** The four lowest bits as a mask of lanes. */
export function lanesOf(bits: i32): Lanes {
  const each = i32x4(1, 2, 4, 8);
  return i32x4.eq(v128.and(i32x4.splat(bits), each), each);
}

/** Of `b`, only the lanes of the four lowest bits count. The others are made NaN, which `lesser` passes over. */
export function lesserAmong(a: Lanes, b: Lanes, bits: i32): Lanes {
  return lesser(a, v128.or(b, lanesOf(~bits)));
}

export function least(lanes: Lanes): f64 {
  const pairs = lesser(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(lesser(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

export function most(lanes: Lanes): f64 {
  return -least(f32x4.neg(lanes));
}

export function total(lanes: Lanes): f64 {
  const pairs = plus(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(plus(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}
