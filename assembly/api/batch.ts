// A batch's entities, and its turn in a frame.

import { beginBatchTurn, catchUpBatch, lagOf, setBatchPaused } from '../frame/batch-turn';
import { catchUp } from '../frame/catch-up';
import * as dueIn from '../frame/next-due';
import { sharedList } from '../mailbox';
import { addEntity, Batch, removeAllEntities } from '../owners/batch';
import { nowOf } from '../owners/clock';
import { Phase } from '../owners/scheduler';
import { IN_THE_PAST, TOO_MANY_TIMERS } from '../protocol';
import { checkStack } from '../stack';
import { isPast } from '../timing/exact/clock';
import { startAt } from '../timing/exact/timers';
import * as timeline from '../timing/timeline';
import { HELD } from '../timing/timer';

/** An entity's timer, or 0. The functions that take one must follow at once. */
export function findEntity(batch: Batch, entity: u32): u32 {
  catchUpBatch(batch);
  return batch.index.find(batch.scheduled, entity);
}

/** Reads ahead for the `listed` entities of the shared list, and sizes the index for `total`. */
export function expectEntities(batch: Batch, listed: u32, total: u32): void {
  checkStack();
  batch.index.reserveAbove(batch.scheduled, total);
  batch.index.prefetch(batch.scheduled, sharedList(listed), listed);
}

/** Returns a new timer, 0 if the entity had one, or a refusal. */
export function scheduleEntity(
  batch: Batch,
  entity: u32,
  interval: f64,
  repeat: i32,
  delay: f64,
): i32 {
  const timer = findEntity(batch, entity);
  if (timer) {
    timeline.prepareChange(batch);
    timeline.retune(batch, timer, interval);
    return 0;
  }
  if (batch.isFull) return TOO_MANY_TIMERS;
  timeline.prepareNew(batch);
  const added = addEntity(batch, entity);
  timeline.start(batch, added, batch.timer(added), 0, 0, 0, false, interval, repeat, delay);
  return added;
}

/**
 * Replaces any timer that the entity has with a one-shot. Returns 0, or a refusal. While handlers
 * are being called, exact timing takes any time since the update began.
 */
export function scheduleEntityAt(batch: Batch, entity: u32, time: f64, isInFrame: i32): i32 {
  let timer = findEntity(batch, entity);
  const parent = batch.parent;
  catchUp(parent);
  const now = nowOf(parent);
  const isDelivering = isInFrame && batch.isExact && parent.phase === Phase.Idle;
  if (isPast(time, isDelivering ? parent.exact.start : now)) return IN_THE_PAST;
  if (!timer && batch.isFull) return TOO_MANY_TIMERS;
  timeline.prepareNew(batch);
  const isHeld = timer !== 0 && batch.timer(timer).state === HELD;
  if (timer) timeline.stop(batch, timer, batch.timer(timer));
  else timer = addEntity(batch, entity);
  if (batch.isExact) startAt(batch.exact, timer, isHeld, time - lagOf(batch));
  else timeline.start(batch, timer, batch.timer(timer), 0, 0, 0, isHeld, 0, 0, time - now);
  return 0;
}

export function unscheduleEntities(batch: Batch): void {
  catchUpBatch(batch);
  removeAllEntities(batch);
}

export function entityRemaining(batch: Batch, timer: u32): f64 {
  return timeline.remainingOf(batch, timer);
}

/** With `timer` 0, the whole batch. */
export function setEntityPaused(batch: Batch, timer: u32, isPaused: i32): void {
  if (timer) {
    timeline.prepareChange(batch);
    timeline.setHeld(batch, timer, batch.timer(timer), isPaused !== 0);
  } else {
    catchUpBatch(batch);
    setBatchPaused(batch, isPaused !== 0);
  }
}

/** With `timer` 0, the whole batch. */
export function isEntityPaused(batch: Batch, timer: u32): i32 {
  return i32(timer ? batch.timer(timer).state === HELD : batch.isPaused);
}

export function batchSize(batch: Batch): u32 {
  catchUpBatch(batch);
  return batch.timerCount;
}

export function batchDueIn(batch: Batch): f64 {
  catchUpBatch(batch);
  return dueIn.batchDueIn(batch);
}

export function batchDueAt(batch: Batch): f64 {
  catchUpBatch(batch);
  return dueIn.batchDueAt(batch);
}

/** Returns the number of calls in the arrays, which the facade must copy at once. */
export function beginBatch(batch: Batch): u32 {
  beginBatchTurn(batch);
  const count = batch.dueCount;
  batch.dueCount = 0;
  return count;
}

export function dueEntities(batch: Batch): usize {
  return batch.dueEntities.address;
}

export function dueElapsed(batch: Batch): usize {
  return batch.dueElapsed.address;
}

/** Exact timing only. */
export function dueTimes(batch: Batch): usize {
  return batch.dueTimes.address;
}
