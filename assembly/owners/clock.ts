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

// The next two add a frame's scaled `dt`. Each returns false, and changes nothing, if that overflows.

export function advancePlainClock(scheduler: Scheduler, dt: f64): bool {
  const now = scheduler.plainNow + dt;
  if (!(abs(now) < Infinity)) return false;
  scheduler.dt = dt;
  scheduler.plainNow = now;
  return true;
}

export function advanceExactClock(scheduler: Scheduler, dt: f64): bool {
  const timing = scheduler.exact;
  if (!(abs(nowOf(scheduler) + dt) < Infinity && timing.total + dt < Infinity)) return false;
  scheduler.dt = dt;
  if (dt < 0) scheduler.rewound -= dt;
  addToClock(timing, later(dt, 0));
  return true;
}
