// All the vector code, each function beside its scalar twin.

import { IS_JAVASCRIPT } from '../build';

/** 32-bit lanes in one cache line. */
export const LANES: u32 = 16;
export const LANE_BITS: u32 = 4;
/** The functions on doubles take up to this many at a time, padding included. */
export const DOUBLES_PER_STEP: u32 = 8;

/** One bit for each lane of the line that is at most `limit`. The least of the rest goes to `rest`. */
export function splitLanes(line: usize, limit: i32, rest: usize): u32 {
  if (ASC_FEATURE_SIMD) {
    const limits = i32x4.splat(limit);
    const a = v128.load(line);
    const b = v128.load(line, 16);
    const c = v128.load(line, 32);
    const d = v128.load(line, 48);
    const aAbove = i32x4.gt_s(a, limits);
    const bAbove = i32x4.gt_s(b, limits);
    const cAbove = i32x4.gt_s(c, limits);
    const dAbove = i32x4.gt_s(d, limits);
    const none = i32x4.splat(i32.MAX_VALUE);
    const four = i32x4.min_s(
      i32x4.min_s(v128.bitselect(a, none, aAbove), v128.bitselect(b, none, bAbove)),
      i32x4.min_s(v128.bitselect(c, none, cAbove), v128.bitselect(d, none, dAbove)),
    );
    const two = i32x4.min_s(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
    v128.store32_lane(rest, i32x4.min_s(two, i32x4.shuffle(two, two, 1, 0, 3, 2)), 0);
    const low = i16x8.narrow_i32x4_s(aAbove, bAbove);
    const high = i16x8.narrow_i32x4_s(cAbove, dAbove);
    return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
  }
  let lanes: u32 = 0;
  let least = i32.MAX_VALUE;
  for (let bit: u32 = 1; bit !== 1 << LANES; bit <<= 2, line += 8) {
    const first = load<i32>(line);
    const second = load<i32>(line, 4);
    if (!IS_JAVASCRIPT) {
      lanes |= select(bit, 0, first <= limit) | select(bit << 1, 0, second <= limit);
      least = min(least, select(least, first, first <= limit));
      least = min(least, select(least, second, second <= limit));
      continue;
    }
    // Most lanes fail the first test, as `least` is above the limit.
    if (first < least) {
      if (first > limit) least = first;
      else lanes |= bit;
    }
    if (second < least) {
      if (second > limit) least = second;
      else lanes |= bit << 1;
    }
  }
  store<i32>(rest, least);
  return lanes;
}

export function addToAll(doubles: usize, count: u32, amount: f64): void {
  const end = doubles + count * sizeof<f64>();
  if (ASC_FEATURE_SIMD) {
    const amounts = f64x2.splat(amount);
    for (; doubles < end; doubles += DOUBLES_PER_STEP * sizeof<f64>()) {
      v128.store(doubles, f64x2.add(v128.load(doubles), amounts));
      v128.store(doubles, f64x2.add(v128.load(doubles, 16), amounts), 16);
      v128.store(doubles, f64x2.add(v128.load(doubles, 32), amounts), 32);
      v128.store(doubles, f64x2.add(v128.load(doubles, 48), amounts), 48);
    }
  } else {
    for (; doubles < end; doubles += 4 * sizeof<f64>()) {
      store<f64>(doubles, load<f64>(doubles) + amount);
      store<f64>(doubles, load<f64>(doubles, 8) + amount, 8);
      store<f64>(doubles, load<f64>(doubles, 16) + amount, 16);
      store<f64>(doubles, load<f64>(doubles, 24) + amount, 24);
    }
  }
}

/** Each of `to` gets its like in `from`, plus `dt` times its rate. */
export function addScaled(from: usize, rates: usize, to: usize, count: u32, dt: f64): void {
  for (let at: usize = 0; at < count << 3; at += ASC_FEATURE_SIMD ? 16 : 8) {
    if (ASC_FEATURE_SIMD) {
      const scaled = f64x2.mul(f64x2.splat(dt), v128.load(rates + at));
      v128.store(to + at, f64x2.add(v128.load(from + at), scaled));
    } else {
      store<f64>(to + at, load<f64>(from + at) + dt * load<f64>(rates + at));
    }
  }
}

/** Two turns of `addAndListReached`. Each lane of the result is set if its sum stayed below. */
function addTwo(elapsed: usize, thresholds: usize, next: usize, dts: v128): v128 {
  const sums = f64x2.add(v128.load(elapsed), dts);
  const below = f64x2.lt(sums, v128.load(thresholds));
  v128.store(next, v128.and(sums, below));
  return below;
}

function maskOfFour(low: v128, high: v128): u32 {
  return i32x4.bitmask(i32x4.shuffle(low, high, 0, 2, 4, 6));
}

/** Lists those of four indexes whose bit is clear, and returns the new end of the list. */
function listFour(listEnd: usize, first: u32, mask: u32): usize {
  // For each mask, the positions of its clear bits.
  const positions = memory.data<u32>(
    [
      0, 1, 2, 3, 1, 2, 3, 0, 0, 2, 3, 0, 2, 3, 0, 0, 0, 1, 3, 0, 1, 3, 0, 0, 0, 3, 0, 0, 3, 0, 0,
      0, 0, 1, 2, 0, 1, 2, 0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0,
    ],
    16,
  );
  v128.store(listEnd, i32x4.add(i32x4.splat(first), v128.load(positions + (mask << 4))));
  return listEnd + 16 - (popcnt(mask) << 2);
}

/**
 * Takes a turn for each of `count` timers, at least one. `next` gets `elapsed + dt` if that is below
 * the threshold. Otherwise it gets 0, and the index is listed. Returns how many are, and may write a
 * few words past them. `expectsMany` only chooses the quicker way.
 */
export function addAndListReached(
  elapsed: usize,
  thresholds: usize,
  next: usize,
  count: u32,
  dt: f64,
  list: usize,
  expectsMany: bool,
): u32 {
  const end: usize = count << 3;
  let listEnd = list;
  let at: usize = 0;
  if (ASC_FEATURE_SIMD) {
    const dts = f64x2.splat(dt);
    const skipped: u32 = expectsMany ? 0x100 : 0xff;
    do {
      const from = elapsed + at;
      const limits = thresholds + at;
      const to = next + at;
      const low = maskOfFour(
        addTwo(from, limits, to, dts),
        addTwo(from + 16, limits + 16, to + 16, dts),
      );
      const high = maskOfFour(
        addTwo(from + 32, limits + 32, to + 32, dts),
        addTwo(from + 48, limits + 48, to + 48, dts),
      );
      if ((low | (high << 4)) !== skipped) {
        listEnd = listFour(listFour(listEnd, <u32>at >> 3, low), (<u32>at >> 3) + 4, high);
      }
      at += DOUBLES_PER_STEP * sizeof<f64>();
    } while (at < end);
  } else {
    do {
      const sum = load<f64>(elapsed + at) + dt;
      const isBelow = sum < load<f64>(thresholds + at);
      if (!IS_JAVASCRIPT) {
        // Without branches, which would be mispredicted. An interpreter is faster with them.
        store<u64>(next + at, reinterpret<u64>(sum) & -u64(isBelow));
        store<u32>(listEnd, at >> 3);
        listEnd += u32(!isBelow) << 2;
      } else if (isBelow) {
        store<f64>(next + at, sum);
      } else {
        store<f64>(next + at, 0);
        store<u32>(listEnd, <i32>at >> 3);
        listEnd += 4;
      }
      at += sizeof<f64>();
    } while (at !== end);
  }
  return <u32>(listEnd - list) >> 2;
}
