/** Lists at fixed places in memory, and sets of balls, in which ball k is bit k. */
import { Lanes } from "./lanes";

@unmanaged
export class List<Item> {
  @operator("[]")
  @inline
  get(index: i32): Item {
    return load<Item>(changetype<usize>(this) + <usize>index * sizeof<Item>());
  }

  @operator("[]=")
  @inline
  set(index: i32, item: Item): void {
    store<Item>(changetype<usize>(this) + <usize>index * sizeof<Item>(), item);
  }

  /** The items from `index` on. */
  @inline
  from(index: i32): List<Item> {
    return changetype<List<Item>>(changetype<usize>(this) + <usize>index * sizeof<Item>());
  }

  /** Of a list of f32 or i32: four items. */
  @inline
  four(index: i32): Lanes {
    return v128.load(changetype<usize>(this) + ((<usize>index) << 2));
  }

  /** One item, in every lane. */
  @inline
  each(index: i32): Lanes {
    return v128.load32_splat(changetype<usize>(this) + ((<usize>index) << 2));
  }

  /** Two items, and two zeros. */
  @inline
  two(index: i32): Lanes {
    return v128.load64_zero(changetype<usize>(this) + ((<usize>index) << 2));
  }

  @inline
  setFour(index: i32, lanes: Lanes): void {
    v128.store(changetype<usize>(this) + ((<usize>index) << 2), lanes);
  }
}

export function lowest(balls: i32): i32 {
  return ctz(balls);
}

/** Renamed, since `lanes.ts` has the same for four numbers. */
export { greater as larger, lesser as smaller } from "../physics/math/scalar";

export function length(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}
