// `after`, `at`, `every`, and what a handle can do. One that has ended does nothing.

import { beginChange, catchUp } from '../frame/catch-up';
import * as handles from '../owners/handles';
import { Scheduler } from '../owners/scheduler';
import { HAS_ENDED, IS_PAUSED, IS_RUNNING, TOO_MANY_TIMERS } from '../protocol';
import { remainingOf } from '../timing/exact/timers';
import { PAUSED } from '../timing/timer';

function isCurrent(scheduler: Scheduler, id: u32, generation: f64): bool {
  catchUp(scheduler);
  return handles.isCurrent(scheduler, id, generation);
}

/** Returns the id, or a refusal. Generations must ascend. */
export function addHandle(
  scheduler: Scheduler,
  scope: u32,
  kind: i32,
  seconds: f64,
  priority: f64,
  generation: f64,
): i32 {
  inline.always(beginChange(scheduler));
  if (scheduler.isFull) return TOO_MANY_TIMERS;
  return handles.addHandle(scheduler, scope, kind, seconds, priority, generation);
}

/** Returns whether it ended a timer, which the facade lets go of itself. */
export function cancelHandle(scheduler: Scheduler, id: u32, generation: f64): i32 {
  beginChange(scheduler);
  if (!handles.isCurrent(scheduler, id, generation)) return 0;
  handles.cancelHandle(scheduler, id);
  return 1;
}

export function setHandlePaused(
  scheduler: Scheduler,
  id: u32,
  generation: f64,
  isPaused: i32,
): void {
  if (isCurrent(scheduler, id, generation)) {
    handles.setHandleFlag(scheduler, id, PAUSED, isPaused !== 0);
  }
}

/** With `seconds` `NaN`, it waits as long as before. Returns 0, or a refusal. */
export function restartHandle(scheduler: Scheduler, id: u32, generation: f64, seconds: f64): i32 {
  beginChange(scheduler);
  if (!handles.isCurrent(scheduler, id, generation)) return 0;
  return handles.restartHandle(scheduler, id, seconds);
}

export function handleState(scheduler: Scheduler, id: u32, generation: f64): i32 {
  if (!isCurrent(scheduler, id, generation)) return HAS_ENDED;
  return handles.handleAt(scheduler, id).has(PAUSED) ? IS_PAUSED : IS_RUNNING;
}

export function handleRemaining(scheduler: Scheduler, id: u32, generation: f64): f64 {
  if (!isCurrent(scheduler, id, generation)) return 0;
  return remainingOf(scheduler.exact, handles.handleAt(scheduler, id));
}

export function handleProgress(scheduler: Scheduler, id: u32, generation: f64): f64 {
  return isCurrent(scheduler, id, generation) ? handles.progressOf(scheduler, id) : 1;
}
