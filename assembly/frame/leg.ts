// One leg of a simulation's run: the calls of exact timing up to a limit, with no frame around them.
//
// A leg that makes calls leaves the clock at the last. Only one that finds none moves it to the
// limit, so a run can be cut short after any call, and taken up again.

import { ensureExactClock } from '../owners/clock';
import { applyToggledHandles } from '../owners/handles';
import { Phase, Scheduler } from '../owners/scheduler';
import { CALL_EXACT_TIMERS, FRAME_UNFINISHED, IN_THE_PAST, TIMER_STALLED } from '../protocol';
import { checkStack } from '../stack';
import { isPast } from '../timing/exact/clock';
import * as legs from '../timing/exact/legs';
import { beginChange } from './catch-up';
import { endFrame, enter } from './phases';

function postCalls(scheduler: Scheduler, endsAt: f64): i32 {
  if (!(scheduler.news & TIMER_STALLED) && legs.postLegRun(scheduler.exact)) {
    return enter(scheduler, Phase.ExactTimers, CALL_EXACT_TIMERS);
  }
  legs.closeLeg(scheduler.exact, endsAt);
  return endFrame(scheduler);
}

/** Returns the first step, or a refusal. The limit may be `Infinity`. */
export function beginLeg(scheduler: Scheduler, limit: f64, beginsRun: i32): i32 {
  if (scheduler.phase !== Phase.Idle) return FRAME_UNFINISHED;
  checkStack();
  ensureExactClock(scheduler);
  limit += scheduler.rewound;
  if (beginsRun && isPast(limit, scheduler.exact.now)) return IN_THE_PAST;
  if (scheduler.toggledHandles.length) applyToggledHandles(scheduler);
  legs.openLeg(scheduler.exact, limit, beginsRun !== 0);
  return postCalls(scheduler, limit);
}

export function continueLeg(scheduler: Scheduler): i32 {
  return postCalls(scheduler, Infinity);
}

/** Ends any leg in progress after the call in progress, or after its first. */
export function cutLeg(scheduler: Scheduler): void {
  if (!scheduler.isInLeg) return;
  beginChange(scheduler);
  legs.cutLeg(scheduler.exact);
}
