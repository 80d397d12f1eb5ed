// A batch's part of its scheduler's frame. The core makes the calls itself, into arrays.

import { Batch, removeEntity } from '../owners/batch';
import { Phase } from '../owners/scheduler';
import { CHAIN_CUT, ENDS_RUN, MAX_TIMERS } from '../protocol';
import { checkStack } from '../stack';
import { ENTRY_SIZE, Entry } from '../structures/entry';
import { later } from '../structures/numbers';
import * as cocos from '../timing/cocos/agenda';
import { waitedAt } from '../timing/cocos/timers';
import { refileAll } from '../timing/exact/agenda';
import { reachOf } from '../timing/exact/clock';
import { releaseParked } from '../timing/exact/parked';
import { overrunsDeliveries } from '../timing/exact/runaways';
import * as exact from '../timing/exact/runs';
import { dueTimeOfCall } from '../timing/exact/timers';
import { settleToNextEnding } from '../timing/timeline';
import { catchUp } from './catch-up';
import { recordCall, recordTimedCall, reserveCalls, sortCalls } from './deliveries';
import { cutLeg } from './leg';

/** Entities that made their last call have ended by the time that the handler hears of it. */
function settleRun(batch: Batch, cursor: usize): void {
  batch.cursor = cursor;
  for (;;) {
    const ending = settleToNextEnding(batch, batch.isExact);
    if (!ending) return;
    removeEntity(batch, ending);
  }
}

function recordCocosRun(batch: Batch): void {
  const timing = batch.cocos;
  const stop = batch.stop;
  reserveCalls(batch, <u32>(stop - batch.cursor) >> 2);
  for (let at = batch.cursor; at !== stop; at += sizeof<u32>()) {
    const seat = load<u32>(at);
    const id = timing.seats.timerAt(seat);
    if (id) recordCall(batch, timing.timer(id).key, waitedAt(timing, seat));
  }
  settleRun(batch, stop);
}

function recordExactRun(batch: Batch): void {
  const stop = batch.stop;
  let entry = changetype<Entry>(batch.cursor);
  reserveCalls(batch, <u32>(stop - batch.cursor) / ENTRY_SIZE);
  do {
    if (entry.id) {
      const timer = batch.exact.timer(entry.id);
      recordTimedCall(batch, timer.key, entry.value, dueTimeOfCall(timer, entry.key) + batch.lag);
    }
    entry = entry.plus(1);
  } while (entry.address !== stop && entry.plus(-1).word < ENDS_RUN);
  settleRun(batch, entry.address);
}

/** Whether its scheduler has reached the end of an update that the batch has not. */
function isAtNewEnd(batch: Batch): bool {
  const parent = batch.parent.exact;
  return batch.parentUpdate !== parent.update && parent.now >= parent.end;
}

function deadlineOf(batch: Batch): f64 {
  const parent = batch.parent.exact;
  const reached = batch.parent.phase === Phase.Idle ? parent.deadline : reachOf(parent.now);
  // The batch's clock will move to its parent's, and no call may be left in that instant.
  return later(reached - batch.lag, reachOf(later(parent.now - batch.lag, batch.exact.now)));
}

/** Exact timing: has the batch go on from where it stands, with nothing to catch up on. */
export function setLag(batch: Batch, lag: f64): void {
  batch.lag = lag;
  batch.exact.end = batch.exact.now;
  batch.exact.deadline = deadlineOf(batch);
}

/**
 * Exact timing: records the calls that are due by the scheduler's present. Every change starts
 * with this, so that the calls before it are made however time was sliced. What has been made due
 * since time last moved waits for a turn.
 */
function followParent(batch: Batch, isTurn: bool): void {
  if (batch.isPaused || batch.dueCount >= <u32>MAX_TIMERS) return;
  const timing = batch.exact;
  const parent = batch.parent.exact;
  const deadline = deadlineOf(batch);
  const isAtEnd = isAtNewEnd(batch);
  if (deadline === timing.deadline && !isAtEnd && !batch.isBehind && !isTurn) return;
  timing.dt = parent.dt;
  timing.start = parent.start - batch.lag;
  timing.end = parent.end - batch.lag;
  timing.deadline = deadline;
  // Timers that run once an update stay parked until the end, as a pause may come first.
  if (isAtEnd) {
    batch.parentUpdate = parent.update;
    exact.openUpdate(timing);
    releaseParked(timing);
  }
  batch.isBehind = false;
  while (!batch.isBehind && !exact.isQuiet(timing) && exact.postRun(timing)) {
    recordExactRun(batch);
    batch.isBehind = batch.dueCount >= <u32>MAX_TIMERS;
  }
  exact.closeUpdate(timing, batch.isBehind ? timing.now : parent.now - batch.lag);
}

/** Every export that reads or changes a batch's timers starts here. */
export function catchUpBatch(batch: Batch): void {
  checkStack();
  if (!batch.isExact) return;
  catchUp(batch.parent);
  followParent(batch, false);
  // The leg's limit was the time of the next call of any batch.
  cutLeg(batch.parent);
}

function takeExactTurn(batch: Batch): void {
  followParent(batch, true);
  if (batch.isDueUnsorted) sortCalls(batch);
  // A handler may count from any time that it is given, and from none before the update.
  const start = batch.parent.exact.start;
  for (let index: u32 = 0; index < batch.dueCount && start > batch.dueTimes.get(index); index++) {
    batch.dueTimes.set(index, start);
  }
  if (batch.dueCount && overrunsDeliveries(batch.exact, batch.dueTimes.get(0), batch.dueCount)) {
    batch.dueCount = 0;
    batch.news |= CHAIN_CUT;
  }
}

/** With Cocos timing a frame has one turn. With exact timing they go on while they find calls. */
export function beginBatchTurn(batch: Batch): void {
  if (batch.isExact) {
    takeExactTurn(batch);
  } else if (!batch.isPaused) {
    if (cocos.beginTurns(batch.cocos, batch.parent.dt) && cocos.postRun(batch.cocos))
      recordCocosRun(batch);
    cocos.passAllTurns(batch.cocos);
  }
}

/** Follows the handler. */
export function endBatchTurn(batch: Batch): void {
  if (!batch.isExact && batch.cocos.isCalling) cocos.endTurns(batch.cocos);
}

/** Exact timing: what the scheduler's clock reads more than the batch's. */
export function lagOf(batch: Batch): f64 {
  return batch.isPaused ? batch.parent.exact.now - batch.exact.now : batch.lag;
}

export function setBatchPaused(batch: Batch, isPaused: bool): void {
  if (batch.isExact && isPaused !== batch.isPaused) {
    const timing = batch.exact;
    const parent = batch.parent.exact;
    if (isPaused) {
      // A call that was to come at the end of this update must wait for the end of another.
      if (batch.isBehind) refileAll(timing);
      batch.isBehind = false;
      timing.end = timing.now;
    } else {
      setLag(batch, lagOf(batch));
      if (isAtNewEnd(batch)) batch.parentUpdate = parent.update;
    }
  }
  batch.isPaused = isPaused;
}
