// All the vector code, each function beside its scalar twin.

import { IS_JAVASCRIPT } from '../build';

/** 32-bit lanes in one cache line. */
export const LANES: u32 = 16;
export const LANE_BITS: u32 = 4;
/** The functions on doubles take this many at a time, and may touch the padding. */
export const DOUBLES_PER_STEP: u32 = 8;

/** One bit for each lane of the line that is at most `limit`. */
export function lanesAtMost(line: usize, limit: i32): u32 {
  if (ASC_FEATURE_SIMD) {
    const limits = i32x4.splat(limit);
    const low = i16x8.narrow_i32x4_s(
      i32x4.gt_s(v128.load(line), limits),
      i32x4.gt_s(v128.load(line, 16), limits),
    );
    const high = i16x8.narrow_i32x4_s(
      i32x4.gt_s(v128.load(line, 32), limits),
      i32x4.gt_s(v128.load(line, 48), limits),
    );
    return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) ^ 0xffff;
  }
  let lanes: u32 = 0;
  for (let lane: u32 = 0; lane < LANES; lane += 4, line += 16) {
    lanes |=
      (u32(load<i32>(line) <= limit) |
        (u32(load<i32>(line, 4) <= limit) << 1) |
        (u32(load<i32>(line, 8) <= limit) << 2) |
        (u32(load<i32>(line, 12) <= limit) << 3)) <<
      lane;
  }
  return lanes;
}

export function lowestLane(line: usize): i32 {
  if (ASC_FEATURE_SIMD) {
    const four = i32x4.min_s(
      i32x4.min_s(v128.load(line), v128.load(line, 16)),
      i32x4.min_s(v128.load(line, 32), v128.load(line, 48)),
    );
    const two = i32x4.min_s(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
    return i32x4.extract_lane(i32x4.min_s(two, i32x4.shuffle(two, two, 1, 0, 3, 2)), 0);
  }
  let lowest = i32.MAX_VALUE;
  for (const end = line + LANES * sizeof<i32>(); line < end; line += 16) {
    lowest = min(min(lowest, load<i32>(line)), load<i32>(line, 4));
    lowest = min(min(lowest, load<i32>(line, 8)), load<i32>(line, 12));
  }
  return lowest;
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
    for (; doubles < end; doubles += 2 * sizeof<f64>()) {
      store<f64>(doubles, load<f64>(doubles) + amount);
      store<f64>(doubles, load<f64>(doubles, 8) + amount, 8);
    }
  }
}

/**
 * Takes a turn for each of `count` timers: `next` gets `elapsed + dt`, or 0 if that is not below
 * the threshold. Lists the indexes of those that reached it, which `NaN` does not, and returns how
 * many. It may write a few words past them.
 */
export function addAndListReached(
  elapsed: usize,
  thresholds: usize,
  next: usize,
  count: u32,
  dt: f64,
  list: usize,
): u32 {
  const end: usize = count << 3;
  let listEnd = list;
  if (ASC_FEATURE_SIMD) {
    // For each mask of four bits, the positions of those that are set.
    const positions = memory.data<u32>(
      [
        0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 2, 0, 0, 0, 1, 2,
        0, 3, 0, 0, 0, 0, 3, 0, 0, 1, 3, 0, 0, 0, 1, 3, 0, 2, 3, 0, 0, 0, 2, 3, 0, 1, 2, 3, 0, 0, 1,
        2, 3,
      ],
      16,
    );
    const dts = f64x2.splat(dt);
    let indexes = i32x4.splat(0);
    for (let at: usize = 0; at < end; at += 32) {
      const low = f64x2.add(v128.load(elapsed + at), dts);
      const high = f64x2.add(v128.load(elapsed + at, 16), dts);
      const lowThresholds = v128.load(thresholds + at);
      const highThresholds = v128.load(thresholds + at, 16);
      v128.store(next + at, v128.and(low, f64x2.lt(low, lowThresholds)));
      v128.store(next + at, v128.and(high, f64x2.lt(high, highThresholds)), 16);
      const mask =
        i64x2.bitmask(f64x2.ge(low, lowThresholds)) |
        (i64x2.bitmask(f64x2.ge(high, highThresholds)) << 2);
      v128.store(listEnd, i32x4.add(indexes, v128.load(positions + (mask << 4))));
      listEnd += popcnt(mask) << 2;
      indexes = i32x4.add(indexes, i32x4.splat(4));
    }
    while (listEnd > list && load<u32>(listEnd - 4) >= count) listEnd -= 4;
  } else {
    for (let at: usize = 0; at !== end; at += 8) {
      const sum = load<f64>(elapsed + at) + dt;
      const threshold = load<f64>(thresholds + at);
      if (!IS_JAVASCRIPT) {
        // Without branches, which would be mispredicted. An interpreter is faster with them.
        store<u64>(next + at, reinterpret<u64>(sum) & -u64(sum < threshold));
        store<u32>(listEnd, at >> 3);
        listEnd += u32(sum >= threshold) << 2;
      } else if (sum < threshold) {
        store<f64>(next + at, sum);
      } else {
        store<f64>(next + at, 0);
        store<u32>(listEnd, at >> 3);
        if (sum >= threshold) listEnd += 4;
      }
    }
  }
  return <u32>(listEnd - list) >> 2;
}
