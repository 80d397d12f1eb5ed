// A timer's last call tends to schedule another, which reads its target's record and key. In a large
// scheduler those are not in the cache, so calls go in short runs, whose misses are made to overlap.

import { DEBUG, IS_JAVASCRIPT } from '../build';
import { sharedList } from '../mailbox';
import { Scheduler } from '../owners/scheduler';
import { keepTouches, touch } from '../structures/prefetch';

const CACHED_TIMERS: u32 = DEBUG ? 32 : 15_000;
const CALLS_PER_RUN: u32 = DEBUG ? 4 : 64;

export function isRunCold(scheduler: Scheduler): bool {
  const timing = scheduler.cocos;
  if (IS_JAVASCRIPT || !timing.hasFusedGuest || timing.timers.top < CACHED_TIMERS) return false;
  return !timing.isLateCall;
}

/** Shortens the run that is posted. Returns false if it was prefetched before an interruption. */
export function prefetchRun(scheduler: Scheduler): bool {
  const timing = scheduler.cocos;
  const first = timing.upcoming;
  const isNew = first >= timing.prefetchedTo;
  const end = min(
    scheduler.stop,
    isNew ? first + CALLS_PER_RUN * sizeof<u32>() : timing.prefetchedTo,
  );
  scheduler.postRun(first, end);
  if (!isNew) return false;
  timing.prefetchedTo = end;
  const targets = sharedList(CALLS_PER_RUN);
  let touched: u32 = 0;
  for (let at = first; at !== end; at += sizeof<u32>()) {
    const id = timing.seats.timerAt(load<u32>(at));
    const target = id ? timing.timer(id).owner : 0;
    targets.set(<u32>(at - first) >> 2, target);
    touched += touch(changetype<usize>(scheduler.target(target)));
  }
  keepTouches(touched);
  return true;
}
