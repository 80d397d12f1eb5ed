// One frame, as a series of steps. Each posts a run of calls for the facade to make.
//
//   Cocos timing:  handles ─▶ updates ─▶ timers
//   Exact timing:             updates ─▶ timers and handles

import { advanceExactClock, advancePlainClock } from '../owners/clock';
import { applyToggledHandles } from '../owners/handles';
import { applyToggled, areAllPaused } from '../owners/pauses';
import { Phase, Scheduler } from '../owners/scheduler';
import { applyRescaled } from '../owners/scopes';
import { postFirstUpdates, postLaterUpdates } from '../owners/updates';
import {
  CALL_COCOS_TIMERS,
  CALL_COLD_TIMERS,
  CALL_EXACT_TIMERS,
  CALL_STEADY_TIMERS,
  CALL_UPDATES,
  CLOCK_OVERFLOW,
  FRAME_UNFINISHED,
} from '../protocol';
import { checkStack } from '../stack';
import * as cocos from '../timing/cocos/agenda';
import { holdBackEnd } from '../timing/exact/parked';
import * as exact from '../timing/exact/runs';
import { beginChange, finishCall } from './catch-up';
import { isRunCold, prefetchRun } from './cold-runs';
import { continueLeg } from './leg';
import { endFrame, enter } from './phases';

/** Posts a run, going on to an end that was held back if need be. Or else closes the update. */
function postExactRun(scheduler: Scheduler): bool {
  const timing = scheduler.exact;
  while (exact.isQuiet(timing) || !exact.postRun(timing)) {
    if (!timing.isEndHeldBack) {
      exact.closeUpdate(timing, timing.end);
      return false;
    }
    exact.reachEnd(timing);
  }
  return true;
}

function endCocosTurns(scheduler: Scheduler): i32 {
  cocos.endTurns(scheduler.cocos);
  return endFrame(scheduler);
}

// Each of the next five takes the first step that is left, from its part of the frame on.

function fromCocosRun(scheduler: Scheduler): i32 {
  if (!cocos.postRun(scheduler.cocos)) return endCocosTurns(scheduler);
  const step = scheduler.cocos.isSteady ? CALL_STEADY_TIMERS : CALL_COCOS_TIMERS;
  return enter(scheduler, Phase.CocosTimers, step);
}

function fromCocosTimers(scheduler: Scheduler, dt: f64): i32 {
  if (areAllPaused(scheduler)) return endFrame(scheduler);
  if (scheduler.toggledTargets) applyToggled(scheduler);
  if (!cocos.beginTurns(scheduler.cocos, dt)) return endCocosTurns(scheduler);
  const step = fromCocosRun(scheduler);
  if (step !== CALL_COCOS_TIMERS || !isRunCold(scheduler)) return step;
  prefetchRun(scheduler);
  return CALL_COLD_TIMERS;
}

function fromTimers(scheduler: Scheduler): i32 {
  if (!scheduler.isExact) return fromCocosTimers(scheduler, scheduler.dt);
  if (postExactRun(scheduler)) return enter(scheduler, Phase.ExactTimers, CALL_EXACT_TIMERS);
  return endFrame(scheduler);
}

function fromUpdates(scheduler: Scheduler): i32 {
  if (!scheduler.updateCount) return fromTimers(scheduler);
  postFirstUpdates(scheduler);
  return enter(scheduler, Phase.Updates, CALL_UPDATES);
}

function fromHandles(scheduler: Scheduler): i32 {
  if (scheduler.isExact || !postExactRun(scheduler)) return fromUpdates(scheduler);
  return enter(scheduler, Phase.ExactTimers, CALL_EXACT_TIMERS);
}

function beginExactFrame(scheduler: Scheduler, dt: f64): i32 {
  if (scheduler.toggledHandles.length) applyToggledHandles(scheduler);
  if (!advanceExactClock(scheduler, dt)) return CLOCK_OVERFLOW;
  if (scheduler.rescaled.length) applyRescaled(scheduler);
  exact.openUpdate(scheduler.exact);
  if (scheduler.exact.parked.length) holdBackEnd(scheduler.exact);
  return fromHandles(scheduler);
}

/** Returns the first step, or a refusal. */
export function beginFrame(scheduler: Scheduler, unscaled: f64): i32 {
  if (scheduler.phase !== Phase.Idle) return FRAME_UNFINISHED;
  checkStack();
  const dt = unscaled * scheduler.timeScale;
  if (scheduler.hasExact) return beginExactFrame(scheduler, dt);
  if (!advancePlainClock(scheduler, dt)) return CLOCK_OVERFLOW;
  return scheduler.updateCount ? fromUpdates(scheduler) : fromCocosTimers(scheduler, dt);
}

export function nextStep(scheduler: Scheduler): i32 {
  const phase = scheduler.phase;
  if (
    phase === Phase.CocosTimers &&
    !scheduler.turnTarget &&
    cocos.settlePlainly(scheduler.cocos)
  ) {
    return endCocosTurns(scheduler);
  }
  beginChange(scheduler);
  if (phase === Phase.Updates)
    return postLaterUpdates(scheduler) ? CALL_UPDATES : fromTimers(scheduler);
  finishCall(scheduler);
  if (phase === Phase.CocosTimers) return fromCocosRun(scheduler);
  if (scheduler.exact.isInLeg) return continueLeg(scheduler);
  return scheduler.isExact ? fromTimers(scheduler) : fromHandles(scheduler);
}
