// A scheduler's `now`. Cocos timing sums `dt` plainly, as a game would, until a handle needs more.

import { later } from '../structures/numbers';
import { addToClock } from '../timing/exact/clock';
import { createExactTiming } from '../timing/exact/state';
import { Scheduler } from './scheduler';

export function nowOf(scheduler: Scheduler): f64 {
  return scheduler.hasExact ? scheduler.exact.now - scheduler.rewound : scheduler.plainNow;
}

export function ensureExactClock(scheduler: Scheduler): void {
  if (!scheduler.hasExact) scheduler.exact = createExactTiming(scheduler, scheduler.plainNow);
}

/** Scales a frame's `dt` and adds it. Returns false, and changes nothing, if that overflows. */
export function advanceClock(scheduler: Scheduler, unscaled: f64): bool {
  const dt = unscaled * scheduler.timeScale;
  const exactTotal = scheduler.hasExact ? scheduler.exact.total : 0;
  if (!(abs(nowOf(scheduler) + dt) < Infinity && exactTotal + dt < Infinity)) return false;
  scheduler.dt = dt;
  if (!scheduler.hasExact) {
    scheduler.plainNow += dt;
  } else {
    if (dt < 0) scheduler.rewound -= dt;
    addToClock(scheduler.exact, later(dt, 0));
  }
  return true;
}
