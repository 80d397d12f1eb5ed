// Cheaper than `min` and `max`, which must care for NaN and the sign of zero.

export function earlier(a: f64, b: f64): f64 {
  return select(a, b, a < b);
}

export function later(a: f64, b: f64): f64 {
  return select(a, b, a > b);
}
