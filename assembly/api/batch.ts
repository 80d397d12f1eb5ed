// A batch's entities, and its turn in a frame.

import { beginBatchTurn, catchUpBatch, setBatchPaused } from '../frame/batch-turn';
import * as dueIn from '../frame/next-due';
import { addEntity, Batch, removeAllEntities } from '../owners/batch';
import { TOO_MANY_TIMERS } from '../protocol';
import * as timeline from '../timing/timeline';
import { HELD } from '../timing/timer';

/** An entity's timer, or 0. The functions that take one must follow at once. */
export function findEntity(batch: Batch, entity: u32): u32 {
  catchUpBatch(batch);
  return batch.index.find(batch.scheduled, entity);
}

/** Returns 0, or a refusal. */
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
  } else if (batch.isFull) {
    return TOO_MANY_TIMERS;
  } else {
    addEntity(batch, entity, interval, repeat, delay);
  }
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
    timeline.setHeld(batch, timer, isPaused !== 0);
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

/** Returns the number of calls in the two arrays, which the facade must copy at once. */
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
