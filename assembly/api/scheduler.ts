// A scheduler as a whole.

import { catchUp } from '../frame/catch-up';
import { schedulerDueIn } from '../frame/next-due';
import { nowOf } from '../owners/clock';
import * as state from '../owners/scheduler';
import { Phase, Scheduler } from '../owners/scheduler';

export function sourceHash(): i32 {
  return SOURCE_HASH;
}

export function hasSimd(): i32 {
  return i32(ASC_FEATURE_SIMD);
}

export function createScheduler(isExact: i32, now: f64): Scheduler {
  return state.createScheduler(isExact !== 0, now);
}

export function now(scheduler: Scheduler): f64 {
  catchUp(scheduler);
  return nowOf(scheduler);
}

export function isInFrame(scheduler: Scheduler): i32 {
  return i32(scheduler.phase !== Phase.Idle);
}

export function size(scheduler: Scheduler): u32 {
  catchUp(scheduler);
  return scheduler.timerCount + scheduler.updateCount;
}

export function setTimeScale(scheduler: Scheduler, timeScale: f64): void {
  scheduler.timeScale = timeScale;
}

/** The `dt` that reaches the next call, of the scheduler or of a batch that is due in `other`. */
export function nextDueIn(scheduler: Scheduler, other: f64): f64 {
  const soonest = min(schedulerDueIn(scheduler), other);
  return soonest ? soonest / max(scheduler.timeScale, 0) : 0;
}
