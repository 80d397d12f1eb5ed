// Where a timer's next call stands in the order of calls.

import { Timeline } from '../timeline';
import { REPEATS, Timer } from '../timer';

/** A call due this soon after the end of an update belongs to it. */
export const TOLERANCE: f64 = 1e-9;

/** Cheaper than `max`, which must care for NaN and the sign of zero. */
export function later(a: f64, b: f64): f64 {
  return select(a, b, a > b);
}

/** Exact timing: a repeating timer with no interval runs at the end of each update. */
export function runsEachUpdate(timer: Timer): bool {
  return timer.threshold === 0 && timer.has(REPEATS);
}

/** Exact timing. A product, not a running sum, so that error does not build up. */
export function timeOfStep(timer: Timer, step: u32): f64 {
  return timer.origin + <f64>step * timer.threshold;
}

/** Exact timing. Never in the past, even when a shorter interval has put it there. */
export function dueTime(line: Timeline, timer: Timer): f64 {
  const due = runsEachUpdate(timer) ? line.end : timeOfStep(timer, timer.steps);
  return later(due, line.now);
}

/** Exact timing: what the callback is given. */
export function timePassed(line: Timeline, timer: Timer): f64 {
  if (!runsEachUpdate(timer)) return timer.threshold;
  return abs(timer.origin - line.start) <= TOLERANCE ? line.dt : line.end - timer.origin;
}

/** Calls are made in the order of this, then of `Timer.order`. */
export function orderKey(line: Timeline, timer: Timer): f64 {
  return line.isExact ? dueTime(line, timer) : <f64>timer.place;
}
