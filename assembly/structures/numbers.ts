import { IS_JAVASCRIPT } from '../build';

/** The position of the lowest bit that is set. JavaScript counts only leading zeros. */
export function lowestBit(bits: u32): u32 {
  return IS_JAVASCRIPT ? 31 - clz(bits & -bits) : ctz(bits);
}

// Cheaper than `min` and `max`, which must care for NaN and the sign of zero. V8 makes a branch of
// a choice between doubles, but not of these vector instructions.

export function earlier(a: f64, b: f64): f64 {
  if (!ASC_FEATURE_SIMD) return select(a, b, a < b);
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(b), f64x2.splat(a)), 0);
}

export function later(a: f64, b: f64): f64 {
  if (!ASC_FEATURE_SIMD) return select(a, b, a > b);
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(b), f64x2.splat(a)), 0);
}
