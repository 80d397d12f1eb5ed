// Timers, scopes and clocks as plain numbers, for listing, moving and saving them.

import { catchUpBatch, setLag } from '../frame/batch-turn';
import { beginChange, catchUp } from '../frame/catch-up';
import { recordTimedCall, reserveCalls } from '../frame/deliveries';
import { description, sharedList } from '../mailbox';
import { Batch } from '../owners/batch';
import { ensureExactClock } from '../owners/clock';
import { handleAt } from '../owners/handles';
import { Scheduler } from '../owners/scheduler';
import { scopeAt } from '../owners/scope';
import { readingOf, refresh } from '../owners/scopes';
import * as updates from '../owners/updates';
import {
  BATCH_CALLS,
  BATCH_LAG,
  BATCH_NOW,
  CLOCK_IS_EXACT,
  CLOCK_NOW,
  CLOCK_REWOUND,
  CLOCK_TOTAL,
  CLOCK_TOTAL_ERROR,
  SCOPE_ANCHORS,
  SCOPE_CLEARS,
  SCOPE_GENERATION,
  SCOPE_IS_PAUSED,
  SCOPE_IS_TARGET_PAUSED,
  SCOPE_NOW,
  SCOPE_PARENT,
  SCOPE_RATE,
  SCOPE_SCALE,
  SCOPE_TARGET,
  SCOPE_TARGET_RATE,
  TARGET_ARE_TIMERS_PAUSED,
  TARGET_IS_UPDATE_PAUSED,
  TARGET_PRIORITY,
} from '../protocol';
import * as timers from '../timing/descriptions';
import { addToClock } from '../timing/exact/clock';
import { Clock } from '../timing/exact/clocks';
import { destroyExactTiming, ExactTiming } from '../timing/exact/state';
import { Timeline } from '../timing/timeline';

const ANCHOR_BYTES = 4 * sizeof<f64>();

// The next four take a scheduler or a batch that has caught up. `isExact` says which timing.

export function listTimers(line: Timeline, isExact: i32): u32 {
  return timers.listInOrder(line, isExact !== 0);
}

/** Reads ahead the records of a part of that list. */
export function prefetchListed(line: Timeline, from: u32, to: u32, isExact: i32): void {
  timers.prefetchListed(line, from, to, isExact !== 0);
}

export function describeTimer(line: Timeline, id: u32, isExact: i32): void {
  timers.describe(line, id, isExact !== 0);
}

export function loadTimer(line: Timeline, id: u32, isExact: i32): void {
  timers.load(line, id, isExact !== 0);
}

/** Lists the handles of a scope, and returns how many. */
export function listHandles(scheduler: Scheduler, scope: u32): u32 {
  catchUp(scheduler);
  let count: u32 = 0;
  for (let id = scopeAt(scheduler, scope).firstHandle; id; id = handleAt(scheduler, id).chain) {
    sharedList(count + 1).set(count++, id);
  }
  return count;
}

/** Between frames: lists the targets that have an update, in the order of their calls. */
export function listUpdates(scheduler: Scheduler): u32 {
  beginChange(scheduler);
  return updates.listUpdaters(scheduler, sharedList(scheduler.updateCount));
}

export function describeTarget(scheduler: Scheduler, id: u32): void {
  const target = scheduler.target(id);
  description.set(TARGET_ARE_TIMERS_PAUSED, f64(target.hasPlace && target.isPaused));
  if (!target.update) return;
  description.set(TARGET_IS_UPDATE_PAUSED, f64(updates.isUpdatePaused(scheduler, target)));
  description.set(TARGET_PRIORITY, updates.priorityOf(scheduler, target));
}

export function listScopes(scheduler: Scheduler): u32 {
  let count: u32 = 0;
  for (let id = scheduler.hasExact ? scheduler.exact.clocks.top : 0; id; id--) {
    if (scopeAt(scheduler, id).generation) sharedList(count + 1).set(count++, id);
  }
  return count;
}

/** Returns one field of the description. */
export function describeScope(scheduler: Scheduler, id: u32, field: i32): f64 {
  catchUp(scheduler);
  const scope = scopeAt(scheduler, id);
  description.set(SCOPE_NOW, readingOf(scheduler, id));
  description.set(SCOPE_SCALE, scope.scale);
  description.set(SCOPE_IS_PAUSED, f64(scope.isPaused));
  description.set(SCOPE_RATE, scope.rate);
  description.set(SCOPE_CLEARS, <f64>(<i32>scope.clears));
  description.set(SCOPE_GENERATION, scope.generation);
  description.set(SCOPE_PARENT, <f64>(<i32>scope.parent));
  description.set(SCOPE_TARGET, <f64>(<i32>scope.target));
  description.set(SCOPE_IS_TARGET_PAUSED, f64(scope.isTargetPaused));
  description.set(SCOPE_TARGET_RATE, scope.target ? scheduler.rates.of(scope.target) : 1);
  description.set(SCOPE_ANCHORS, scope.anchor);
  description.set(SCOPE_ANCHORS + 1, scope.anchoredAt);
  description.set(SCOPE_ANCHORS + 2, scope.mark);
  description.set(SCOPE_ANCHORS + 3, scope.markedAt);
  return description.get(field);
}

/** For a scope with no timers. One that is moving from another scheduler's clock keeps only its reading. */
export function loadScope(scheduler: Scheduler, id: u32, isMoving: i32): void {
  beginChange(scheduler);
  const scope = scopeAt(scheduler, id);
  scope.scale = description.get(SCOPE_SCALE);
  scope.isPaused = description.get(SCOPE_IS_PAUSED) !== 0;
  scope.clears = <i32>description.get(SCOPE_CLEARS);
  if (scope.target && !isMoving) {
    scope.isTargetPaused = description.get(SCOPE_IS_TARGET_PAUSED) !== 0;
    scheduler.rates.set(scope.target, description.get(SCOPE_TARGET_RATE));
  }
  refresh(scheduler, id);
  const anchors = changetype<usize>(scope) + offsetof<Clock>('anchor');
  if (isMoving) scope.set(scheduler.exact.now, description.get(SCOPE_NOW), scope.rate);
  else memory.copy(anchors, description.addressOf(SCOPE_ANCHORS), ANCHOR_BYTES);
}

export function describeClock(scheduler: Scheduler): void {
  const isExact = scheduler.hasExact;
  const timing = scheduler.exact;
  description.set(CLOCK_IS_EXACT, f64(isExact));
  description.set(CLOCK_NOW, isExact ? timing.now : scheduler.plainNow);
  description.set(CLOCK_TOTAL, isExact ? timing.total : scheduler.plainNow);
  description.set(CLOCK_TOTAL_ERROR, isExact ? timing.totalError : 0);
  description.set(CLOCK_REWOUND, scheduler.rewound);
}

/** The scheduler must have been cleared, and its batches paused. Its scopes keep their readings. */
export function loadClock(scheduler: Scheduler): void {
  const now = description.get(CLOCK_NOW);
  scheduler.plainNow = now;
  scheduler.rewound = description.get(CLOCK_REWOUND);
  if (description.get(CLOCK_IS_EXACT)) {
    ensureExactClock(scheduler);
  } else if (!scheduler.hasExact || !scheduler.exact.clocks.count) {
    if (scheduler.hasExact) destroyExactTiming(scheduler.exact);
    scheduler.exact = changetype<ExactTiming>(0);
    return;
  }
  const timing = scheduler.exact;
  for (let id = timing.clocks.top; id; id--) {
    const scope = scopeAt(scheduler, id);
    scope.set(now, scope.readAt(timing.now), scope.rate);
  }
  timing.now = now;
  timing.total = description.get(CLOCK_TOTAL);
  timing.totalError = description.get(CLOCK_TOTAL_ERROR);
  addToClock(timing, 0);
}

// The last three are for exact timing.

export function describeBatch(batch: Batch): void {
  catchUpBatch(batch);
  description.set(BATCH_NOW, batch.exact.now);
  description.set(BATCH_LAG, batch.lag);
  description.set(BATCH_CALLS, <f64>(<i32>batch.dueCount));
}

/** For a new batch. */
export function loadBatch(batch: Batch): void {
  batch.parentUpdate = batch.parent.exact.update;
  batch.exact.now = description.get(BATCH_NOW);
  setLag(batch, description.get(BATCH_LAG));
}

export function loadCall(batch: Batch, entity: u32, elapsed: f64, time: f64): void {
  reserveCalls(batch, 1);
  recordTimedCall(batch, entity, elapsed, time);
}
