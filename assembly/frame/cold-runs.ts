// A timer's last call tends to schedule another, which reads its target's record and key. In a large
// scheduler those are not in the cache, so both sides read them ahead, to overlap the misses.

import { DEBUG, IS_JAVASCRIPT } from '../build';
import { sharedList } from '../mailbox';
import { Scheduler } from '../owners/scheduler';
import { keepTouches, touch } from '../structures/prefetch';

const FEWEST_COLD_TIMERS: u32 = DEBUG ? 32 : 15_000;

export function isRunCold(scheduler: Scheduler): bool {
  const timing = scheduler.cocos;
  return !IS_JAVASCRIPT && timing.hasFusedGuest && timing.timers.top > FEWEST_COLD_TIMERS;
}

/** Lists the target of each call in the run that is posted. */
export function prefetchRun(scheduler: Scheduler): void {
  const timing = scheduler.cocos;
  const first = timing.upcoming;
  const count = <u32>(scheduler.stop - first) >> 2;
  const targets = sharedList(count);
  let touched: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const id = timing.seats.timerAt(load<u32>(first + (index << 2)));
    const target = id ? timing.timer(id).owner : 0;
    targets.set(index, target);
    touched += touch(changetype<usize>(scheduler.target(target)));
  }
  keepTouches(touched);
}
