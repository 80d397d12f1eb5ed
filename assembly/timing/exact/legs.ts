// A leg is an update that has a deadline but no length: its end follows its calls. Timers that run
// once an update stay parked through it.

import { later } from '../../structures/numbers';
import { addToClock, reachOf, toleranceAt } from './clock';
import { releaseParked } from './parked';
import { forgetChains, measureTooShort } from './runaways';
import { isQuiet, postRun } from './runs';
import { ExactTiming, Stage } from './state';

/** A chain of timers is counted through all the legs of a run. */
export function openLeg(timing: ExactTiming, limit: f64, beginsRun: bool): void {
  timing.isInLeg = true;
  timing.stage = Stage.Open;
  timing.end = timing.now;
  timing.deadline = later(limit + toleranceAt(limit), reachOf(timing.now));
  timing.dueEnd = timing.upcoming;
  if (!beginsRun) return;
  forgetChains(timing);
  releaseParked(timing);
}

/** Posts the next calls, or returns false if the leg has none left. */
export function postLegRun(timing: ExactTiming): bool {
  if (isQuiet(timing) || !postRun(timing)) return false;
  timing.end = timing.now;
  measureTooShort(timing);
  return true;
}

export function cutLeg(timing: ExactTiming): void {
  timing.deadline = -Infinity;
  timing.mailbox.interrupt();
}

/** Moves the clock on to `time`, unless that is `Infinity`. The next `dt` is added from there. */
export function closeLeg(timing: ExactTiming, time: f64): void {
  if (time < Infinity) timing.now = later(time, timing.now);
  timing.isInLeg = false;
  timing.stage = Stage.Closed;
  timing.total = timing.now;
  timing.totalError = 0;
  addToClock(timing, 0);
}
