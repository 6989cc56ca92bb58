/** A dense layer of ReLU units. Its weights are the biases, and then a row for each input. */
import { all, dot, greater, Lanes, plus, times } from "../lanes";
import { List } from "../lists";

/**
 * Over half of the inputs are 0, and their rows are passed over. All the sums stay in registers, so `width` must be a
 * constant, and 32 or 48. `count` is a multiple of 4. @inline
 */
export function runLayer(weights: List<f32>, inputs: List<f32>, count: i32, units: List<f32>, width: i32): void {
  let a = weights.four(0);
  let b = weights.four(4);
  let c = weights.four(8);
  let d = weights.four(12);
  let e = weights.four(16);
  let f = weights.four(20);
  let g = weights.four(24);
  let h = weights.four(28);
  let i = weights.four(32);
  let j = weights.four(36);
  let k = weights.four(40);
  let l = weights.four(44);
  for (let first = 0; first < count; first += 64) {
    for (let rest = nonZero(inputs.from(first), min(64, count - first)); rest; rest &= rest - 1) {
      const input = first + <i32>ctz(rest);
      const x = inputs.each(input);
      const row = changetype<usize>(weights.from((input + 1) * width));
      a = plus(a, times(x, v128.load(row, 0)));
      b = plus(b, times(x, v128.load(row, 16)));
      c = plus(c, times(x, v128.load(row, 32)));
      d = plus(d, times(x, v128.load(row, 48)));
      e = plus(e, times(x, v128.load(row, 64)));
      f = plus(f, times(x, v128.load(row, 80)));
      g = plus(g, times(x, v128.load(row, 96)));
      h = plus(h, times(x, v128.load(row, 112)));
      if (width === 32) continue;
      i = plus(i, times(x, v128.load(row, 128)));
      j = plus(j, times(x, v128.load(row, 144)));
      k = plus(k, times(x, v128.load(row, 160)));
      l = plus(l, times(x, v128.load(row, 176)));
    }
  }
  rectify(units, a, b, c, d);
  rectify(units.from(16), e, f, g, h);
  if (width > 32) rectify(units.from(32), i, j, k, l);
}

/** A layer of 16 units whose inputs are seldom 0, so that looking for those would cost more than it saves. @inline */
export function runDenseLayer(weights: List<f32>, inputs: List<f32>, count: i32, units: List<f32>): void {
  let a = weights.four(0);
  let b = weights.four(4);
  let c = weights.four(8);
  let d = weights.four(12);
  // Two inputs at a time halve the chains of additions.
  for (let input = 0; input < count; input += 2) {
    const x = inputs.each(input);
    const y = inputs.each(input + 1);
    const rows = changetype<usize>(weights.from((input + 1) * 16));
    a = plus(a, dot(x, y, v128.load(rows, 0), v128.load(rows, 64)));
    b = plus(b, dot(x, y, v128.load(rows, 16), v128.load(rows, 80)));
    c = plus(c, dot(x, y, v128.load(rows, 32), v128.load(rows, 96)));
    d = plus(d, dot(x, y, v128.load(rows, 48), v128.load(rows, 112)));
  }
  rectify(units, a, b, c, d);
}

/** A bit for each of up to 64 inputs that is not 0. @inline */
function nonZero(inputs: List<f32>, count: i32): u64 {
  let bits: u64 = 0;
  for (let at = 0; at < count; at += 4) bits |= (<u64>i32x4.bitmask(f32x4.ne(inputs.four(at), all(0.0)))) << at;
  return bits;
}

/** @inline */
function rectify(units: List<f32>, a: Lanes, b: Lanes, c: Lanes, d: Lanes): void {
  units.setFour(0, greater(all(0.0), a));
  units.setFour(4, greater(all(0.0), b));
  units.setFour(8, greater(all(0.0), c));
  units.setFour(12, greater(all(0.0), d));
}
