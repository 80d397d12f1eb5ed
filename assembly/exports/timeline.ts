// What a scheduler and a batch have in common.

import { timeToNextCall } from '../next-due';
import { createTimeline, Timeline } from '../timeline';
import { remainingOf } from '../timers';
import { sync } from './sync';

export function sourceHash(): i32 {
  return SOURCE_HASH;
}

export function hasSimd(): i32 {
  return i32(ASC_FEATURE_SIMD);
}

/** `parent` is 0 for a scheduler. */
export function create(isExact: i32, parent: Timeline | null): Timeline {
  return createTimeline(<bool>isExact, parent);
}

/** The word address of the mailbox. */
export function mailbox(line: Timeline): u32 {
  return <u32>changetype<usize>(line.mailbox) >> 2;
}

export function now(line: Timeline): f64 {
  sync(line);
  return line.now;
}

export function size(line: Timeline): u32 {
  sync(line);
  return line.timers.count + line.updateCount;
}

export function nextDueIn(line: Timeline): f64 {
  sync(line);
  return timeToNextCall(line);
}

export function remaining(line: Timeline, timer: u32): f64 {
  sync(line);
  return remainingOf(line, timer);
}
