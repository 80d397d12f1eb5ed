// The records of exact timing. A timer is due `steps` waits after its origin: a product, not a
// running sum, so that error does not build up.

import { FOREVER } from '../../protocol';
import { DELAYED, HANDLE, REPEATS, RUNNING, Timer } from '../timer';

/** The ladder has its due time, unless that is never. */
export const QUEUED: u32 = RUNNING;
/** It has an entry in the agenda's sorted list. */
export const LISTED: u32 = RUNNING + 1;
/** It has an entry in the agenda's heap of latecomers. */
export const LATE: u32 = RUNNING + 2;
/** It runs once an update, and is waiting for the next to open. */
export const PARKED: u32 = RUNNING + 3;

@unmanaged
export class ExactTimer extends Timer {
  /** For a timer that `runsEachUpdate`, the number of the update that it may not run in. */
  steps: u32;
  /** While the timer is `HELD`, this is counted from the moment at which it was paused. */
  origin: f64;
  /** Its delay, or else its interval. */
  wait: f64;
  /** Ascends with the order of scheduling. */
  order: f64;

  /** A repeating timer with no interval runs at the end of each update. A delayed handle does so once. */
  get runsEachUpdate(): bool {
    return this.wait === 0 && this.has(REPEATS);
  }

  timeOfStep(step: u32): f64 {
    return this.origin + <f64>(<i32>step) * this.wait;
  }

  /** When the wait for its next call began. */
  get startOfWait(): f64 {
    return this.runsEachUpdate || this.steps === 1 ? this.origin : this.timeOfStep(this.steps - 1);
  }
}

/** From `schedule`, or in a batch. */
@unmanaged
export class ScheduledTimer extends ExactTimer {
  interval: f64;
  /** Calls left after the next one, or `FOREVER`. */
  repeat: u32;
  /** That of its target's scope, or 0. */
  clock: u32;
}

/** From `after`, `at` or `every`. It is no smaller a record. */
@unmanaged
export class HandleTimer extends ExactTimer {
  priority: f64;
  /** No other timer of its scheduler has ever had this one. */
  generation: f64;
}

export function isOneShot(handle: ExactTimer): bool {
  return !handle.has(REPEATS) || handle.has(DELAYED);
}

export function intervalOf(timer: ExactTimer): f64 {
  return timer.has(HANDLE) ? timer.wait : changetype<ScheduledTimer>(timer).interval;
}

/** For a handle, only once it is known to repeat. */
export function repeatOf(timer: ExactTimer): u32 {
  return timer.has(HANDLE) ? <u32>FOREVER : changetype<ScheduledTimer>(timer).repeat;
}
