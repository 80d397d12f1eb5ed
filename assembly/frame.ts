// One frame as a series of steps, each of which asks the facade to do something.

import { endTimers, finishRun, postFirstRun, postLaterRun } from './calls';
import {
  CALL_STEADY_TIMERS,
  CALL_TIMERS,
  CALL_UPDATES,
  FORGET_ENDED,
  FRAME_DONE,
} from './protocol';
import { Phase, Timeline } from './timeline';
import * as exact from './timing/exact';
import { applyWaitingUpdates, postNextBand } from './updates';

export function countFrame(line: Timeline, dt: f64): void {
  line.dt = dt;
  // Frame 0 stands for none.
  line.frame = max(line.frame + 1, 1);
}

export function beginFrame(line: Timeline, dt: f64): i32 {
  countFrame(line, dt);
  if (line.isExact) exact.beginFrame(line);
  else line.now += dt;
  line.phase = Phase.Opening;
  return nextStep(line);
}

function stepForRun(line: Timeline): i32 {
  const onlyStanding = line.isSteady && line.listed.length === line.standingCount;
  return onlyStanding ? CALL_STEADY_TIMERS : CALL_TIMERS;
}

export function nextStep(line: Timeline): i32 {
  if (line.phase === Phase.Calling) {
    finishRun(line);
    if (postLaterRun(line)) return stepForRun(line);
  } else if (line.phase !== Phase.Closing) {
    if (line.updateCount && postNextBand(line)) return CALL_UPDATES;
    if (postFirstRun(line)) return stepForRun(line);
  }
  if (line.phase !== Phase.Closing) {
    endTimers(line);
    line.phase = Phase.Closing;
    // The mailbox holds one ended target at a time, and the last call may have filled it.
    if (line.firstWaitingUpdate !== u32.MAX_VALUE) return FORGET_ENDED;
  } else if (applyWaitingUpdates(line)) {
    return FORGET_ENDED;
  }
  line.phase = Phase.Idle;
  return FRAME_DONE;
}
