// How long a timeline can be left alone, in scaled time.

import { Batch } from '../owners/batch';
import { applyToggledHandles } from '../owners/handles';
import { areAllPaused } from '../owners/pauses';
import { Phase, Scheduler } from '../owners/scheduler';
import { hasRunningUpdate } from '../owners/updates';
import { checkStack } from '../stack';
import { earlier } from '../structures/numbers';
import * as cocos from '../timing/cocos/agenda';
import * as exact from '../timing/exact/runs';

export function schedulerDueIn(scheduler: Scheduler): f64 {
  if (scheduler.phase !== Phase.Idle) return 0;
  if (scheduler.updateCount || scheduler.hasExact) {
    checkStack();
    if (scheduler.toggledHandles.length) applyToggledHandles(scheduler);
    if (hasRunningUpdate(scheduler)) return 0;
  }
  const soonest = scheduler.hasExact ? exact.timeToNextCall(scheduler.exact) : Infinity;
  if (scheduler.isExact || areAllPaused(scheduler)) return soonest;
  if (scheduler.toggledTargets | scheduler.rescaled.length) return 0;
  return earlier(cocos.timeToNextCall(scheduler.cocos), soonest);
}

export function batchDueIn(batch: Batch): f64 {
  if (batch.dueCount || batch.isBehind) return 0;
  if (batch.isPaused) return Infinity;
  if (batch.isExact) return exact.timeToNextCall(batch.exact);
  return batch.cocos.isCalling ? 0 : cocos.timeToNextCall(batch.cocos);
}

/** Exact timing: when a run must next stop for the batch, on the scheduler's clock. */
export function batchDueAt(batch: Batch): f64 {
  if (batch.dueCount || batch.isBehind) return batch.parent.exact.now;
  return batch.isPaused ? Infinity : exact.timeOfNextCall(batch.exact) + batch.lag;
}
