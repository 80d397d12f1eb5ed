// One frame, as a series of steps. Each posts a run of calls for the facade to make.
//
//   Cocos timing:  handles ─▶ updates ─▶ timers
//   Exact timing:             updates ─▶ timers and handles

import { advanceClock } from '../owners/clock';
import { applyToggled, areAllPaused } from '../owners/pauses';
import { Phase, Scheduler } from '../owners/scheduler';
import { applyWaitingUpdates, postFirstUpdates, postLaterUpdates } from '../owners/updates';
import {
  CALL_COCOS_TIMERS,
  CALL_EXACT_TIMERS,
  CALL_UPDATES,
  CLOCK_OVERFLOW,
  FRAME_DONE,
} from '../protocol';
import * as cocos from '../timing/cocos/agenda';
import * as exact from '../timing/exact/runs';
import { catchUp, finishCall } from './catch-up';

function enter(scheduler: Scheduler, phase: Phase, step: i32): i32 {
  scheduler.phase = phase;
  scheduler.settledTo = scheduler.cursor;
  return step;
}

/** Posts a run, or else closes exact timing's update. */
function postExactRun(scheduler: Scheduler): bool {
  const timing = scheduler.exact;
  if (!exact.isQuiet(timing) && exact.postRun(timing)) return true;
  exact.closeUpdate(timing, timing.end);
  return false;
}

/** Returns whether they have a turn. */
function beginCocosTurns(scheduler: Scheduler): bool {
  if (areAllPaused(scheduler)) return false;
  if (scheduler.toggled.length) applyToggled(scheduler);
  cocos.beginTurns(scheduler.cocos, scheduler.dt);
  return true;
}

/** Begins a frame with this `dt`, or goes on with the one in progress. Returns what it needs next. */
export function stepFrame(scheduler: Scheduler, dt: f64): i32 {
  const phase = scheduler.phase;
  if (phase === Phase.Idle) {
    if (!advanceClock(scheduler, dt)) return CLOCK_OVERFLOW;
    if (scheduler.hasExact) exact.openUpdate(scheduler.exact);
  } else if (phase !== Phase.Updates) {
    catchUp(scheduler);
    finishCall(scheduler);
  }

  const isExact = scheduler.isExact;
  if (phase === Phase.Updates) {
    if (postLaterUpdates(scheduler)) return CALL_UPDATES;
  } else if (phase === Phase.Idle || (phase === Phase.ExactTimers && !isExact)) {
    if (!isExact && scheduler.hasExact && postExactRun(scheduler)) {
      return enter(scheduler, Phase.ExactTimers, CALL_EXACT_TIMERS);
    }
    if (postFirstUpdates(scheduler)) return enter(scheduler, Phase.Updates, CALL_UPDATES);
  }

  if (isExact) {
    if (postExactRun(scheduler)) return enter(scheduler, Phase.ExactTimers, CALL_EXACT_TIMERS);
  } else if (phase === Phase.CocosTimers || beginCocosTurns(scheduler)) {
    if (cocos.postRun(scheduler.cocos)) {
      return enter(scheduler, Phase.CocosTimers, CALL_COCOS_TIMERS);
    }
    cocos.endTurns(scheduler.cocos);
  }

  scheduler.phase = Phase.Idle;
  if (scheduler.hasWaitingUpdate) applyWaitingUpdates(scheduler);
  return FRAME_DONE;
}
