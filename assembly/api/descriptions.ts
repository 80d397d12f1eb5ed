// Handles and scopes as plain numbers, for listing them and for carrying them to another scheduler.

import { beginChange, catchUp } from '../frame/catch-up';
import { description, sharedList } from '../mailbox';
import { applyToggledHandles, handleAt, isLive } from '../owners/handles';
import { Scheduler } from '../owners/scheduler';
import { nextScope, scopeAt } from '../owners/scope';
import { createScope, freeIfUnwanted, leaveTarget, readingOf, refresh } from '../owners/scopes';
import {
  HANDLE_ORDER,
  HANDLE_REPEATS,
  HANDLE_WAIT,
  RECORD_GENERATION,
  RECORD_SCOPE,
} from '../protocol';
import { file, prepareChange } from '../timing/exact/agenda';
import { createHandle } from '../timing/exact/timers';
import { HELD, PAUSED, PAUSED_IN_BULK, REPEATS, RUNNING } from '../timing/timer';

const HANDLE_PRIORITY = 5;
const HANDLE_ORIGIN = 6;
/** Its steps, negated and less one if it is paused. */
const HANDLE_STEPS = 7;

const SCOPE_READING = 2;
const SCOPE_SCALE = 3;
const SCOPE_IS_PAUSED = 4;
const SCOPE_HOLDERS = 5;
const SCOPE_CLEARS = 6;

/** Lists the handles of a scope, or with 0 every handle, and returns how many. */
export function listHandles(scheduler: Scheduler, scope: u32): u32 {
  catchUp(scheduler);
  if (!scheduler.hasExact) return 0;
  applyToggledHandles(scheduler);
  let count: u32 = 0;
  let id = scope ? scopeAt(scheduler, scope).firstHandle : scheduler.exact.timers.top;
  for (; id; id = scope ? handleAt(scheduler, id).chain : id - 1) {
    if (isLive(handleAt(scheduler, id))) sharedList(count + 1).set(count++, id);
  }
  return count;
}

/** The next plain scope below `root`, parents first, or 0. */
export function nextPlainScope(scheduler: Scheduler, id: u32, root: u32): u32 {
  return nextScope(scheduler, id, root, true);
}

export function describeHandle(scheduler: Scheduler, id: u32): void {
  const timer = handleAt(scheduler, id);
  description.set(RECORD_GENERATION, timer.generation);
  description.set(RECORD_SCOPE, <f64>timer.owner);
  description.set(HANDLE_ORDER, timer.order);
  description.set(HANDLE_WAIT, timer.wait);
  description.set(HANDLE_REPEATS, f64(timer.has(REPEATS)));
  description.set(HANDLE_PRIORITY, timer.priority);
  // A pause in bulk belongs to this scheduler, and stays behind.
  const isReleased = timer.has(PAUSED_IN_BULK) && !timer.has(PAUSED);
  const now = isReleased ? readingOf(scheduler, timer.owner) : 0;
  description.set(HANDLE_ORIGIN, timer.origin + now);
  const steps = timer.runsEachUpdate ? 0 : <i32>timer.steps;
  description.set(HANDLE_STEPS, <f64>(timer.has(PAUSED) ? ~steps : steps));
}

/** Its scope's clock must read as it did when the handle was described. It goes last among ties. */
export function loadHandle(scheduler: Scheduler, scope: u32): u32 {
  beginChange(scheduler);
  const timing = scheduler.exact;
  prepareChange(timing);
  const steps = <i32>description.get(HANDLE_STEPS);
  const flags =
    (description.get(HANDLE_REPEATS) ? REPEATS : 0) | (steps < 0 ? PAUSED | HELD : RUNNING);
  const priority = description.get(HANDLE_PRIORITY);
  const generation = description.get(RECORD_GENERATION);
  const id = createHandle(timing, scope, flags, description.get(HANDLE_WAIT), priority, generation);
  const timer = timing.timer(id);
  timer.origin = description.get(HANDLE_ORIGIN);
  timer.steps = steps < 0 ? ~steps : steps;
  if (steps >= 0) file(timing, id, timer);
  return id;
}

export function describeScope(scheduler: Scheduler, id: u32): void {
  catchUp(scheduler);
  const scope = scopeAt(scheduler, id);
  description.set(RECORD_GENERATION, scope.generation);
  description.set(RECORD_SCOPE, <f64>scope.parent);
  description.set(SCOPE_READING, readingOf(scheduler, id));
  description.set(SCOPE_SCALE, scope.scale);
  description.set(SCOPE_IS_PAUSED, f64(scope.isPaused));
  description.set(SCOPE_HOLDERS, <f64>scope.holders);
  description.set(SCOPE_CLEARS, <f64>scope.clears);
}

/** A `target` must have no scope. */
export function loadScope(scheduler: Scheduler, parent: u32, target: u32): u32 {
  beginChange(scheduler);
  const reading = description.get(SCOPE_READING);
  const id = createScope(scheduler, parent, target, reading, description.get(RECORD_GENERATION));
  const scope = scopeAt(scheduler, id);
  scope.scale = description.get(SCOPE_SCALE);
  scope.isPaused = description.get(SCOPE_IS_PAUSED) !== 0;
  scope.holders = <i32>description.get(SCOPE_HOLDERS);
  scope.clears = <i32>description.get(SCOPE_CLEARS);
  refresh(scheduler, id);
  return id;
}

/**
 * Parts a scope from its target, which must have no timers or update, and from all its holders.
 * It is freed once no other is below it.
 */
export function abandonScope(scheduler: Scheduler, id: u32): void {
  beginChange(scheduler);
  const scope = scopeAt(scheduler, id);
  scope.holders = 0;
  if (scope.target) leaveTarget(scheduler, scope);
  freeIfUnwanted(scheduler, id);
}
