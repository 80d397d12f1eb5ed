import { Phase, Scheduler } from '../owners/scheduler';
import { applyWaitingUpdates } from '../owners/updates';
import { FRAME_DONE } from '../protocol';

/** Follows the posting of a run, and returns its step. */
export function enter(scheduler: Scheduler, phase: Phase, step: i32): i32 {
  scheduler.phase = phase;
  scheduler.settledTo = scheduler.cursor;
  return step;
}

export function endFrame(scheduler: Scheduler): i32 {
  scheduler.phase = Phase.Idle;
  if (scheduler.hasWaitingUpdate) applyWaitingUpdates(scheduler);
  return FRAME_DONE;
}
