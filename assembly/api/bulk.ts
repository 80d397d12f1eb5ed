// Work on many timers or targets in one call. Lists go through the shared one of the protocol.

import { beginChange } from '../frame/catch-up';
import { sharedList } from '../mailbox';
import * as handles from '../owners/handles';
import { setTimersPaused } from '../owners/pauses';
import { freeAllTargets, Phase, Scheduler } from '../owners/scheduler';
import { clearScope, emptyAllScopes } from '../owners/scopes';
import { setTargetPaused } from '../owners/target-flags';
import { freeTarget, freeTimer, vacateIfEmpty } from '../owners/targets';
import { hasUpdate, removeUpdate, setUpdatePaused } from '../owners/updates';
import { IS_HANDLE, TIMERS_ENDED } from '../protocol';
import { Items } from '../structures/items';
import { clearTimeline } from '../timing/timeline';
import { HANDLE, TimerPool } from '../timing/timer';

function freeEnded(pool: TimerPool, list: Items<i32>, count: u32): u32 {
  for (; pool.endedCount; count++) {
    const id = pool.firstEnded;
    const timer = pool.timer(id);
    list.set(2 * count, timer.has(HANDLE) ? id | IS_HANDLE : id);
    list.set(2 * count + 1, timer.owner);
    pool.firstEnded = timer.chain;
    pool.endedCount--;
    pool.free(id, timer);
  }
  return count;
}

/** Frees the timers that have ended. It lists each as its id, under `IS_HANDLE`, and its target. */
export function takeEndedTimers(scheduler: Scheduler): u32 {
  beginChange(scheduler);
  const scheduled = scheduler.scheduled;
  const handlePool = scheduler.hasExact ? scheduler.exact.timers : scheduled;
  const list = sharedList(2 * (scheduled.endedCount + handlePool.endedCount));
  scheduler.news &= ~TIMERS_ENDED;
  return freeEnded(handlePool, list, freeEnded(scheduled, list, 0));
}

/** Frees and lists the targets that have been left with nothing. Their timers must be taken first. */
export function takeEmptiedTargets(scheduler: Scheduler): u32 {
  beginChange(scheduler);
  const list = sharedList(scheduler.emptiedCount);
  let count: u32 = 0;
  for (; scheduler.emptiedCount; scheduler.emptiedCount--) {
    const id = scheduler.firstEmptied;
    const target = scheduler.target(id);
    scheduler.firstEmptied = target.nextEmptied;
    target.isEmptied = false;
    if (target.isInUse) continue;
    freeTarget(scheduler, id, target);
    list.set(count++, id);
  }
  return count;
}

/** Frees the target's timers, which it lists and counts. It removes its update, and clears its scope. */
export function clearTarget(scheduler: Scheduler, id: u32): u32 {
  beginChange(scheduler);
  const target = scheduler.target(id);
  let count: u32 = 0;
  for (let timer = target.firstTimer; timer; timer = scheduler.timer(timer).chain) count++;
  const list = sharedList(count);
  for (let index: u32 = 0; index < count; index++) {
    const first = target.firstTimer;
    list.set(index, first);
    freeTimer(scheduler, first, scheduler.timer(first), target);
  }
  vacateIfEmpty(scheduler, id, target);
  if (target.update) if (hasUpdate(scheduler, target, -Infinity)) removeUpdate(scheduler, target);
  if (target.scope) clearScope(scheduler, target.scope, true);
  return count;
}

/**
 * Frees every timer, and lists the targets whose update it removes: as in Cocos, those that had a
 * timer, and the others at or above this priority. It returns -1 if it has freed every target too.
 */
export function clearAll(scheduler: Scheduler, minPriority: f64): i32 {
  beginChange(scheduler);
  const list = sharedList(scheduler.updateCount);
  const mayFreeTargets = scheduler.phase === Phase.Idle && !scheduler.scopedTargets;
  let count = 0;
  for (let id = mayFreeTargets && !scheduler.updateCount ? 0 : scheduler.targets.top; id; id--) {
    const target = scheduler.target(id);
    if (hasUpdate(scheduler, target, target.hasPlace ? -Infinity : minPriority)) {
      removeUpdate(scheduler, target);
      list.set(count++, id);
    }
    target.firstTimer = 0;
    vacateIfEmpty(scheduler, id, target);
  }
  scheduler.endingTimer = scheduler.toggledHandles.length = 0;
  scheduler.news &= ~TIMERS_ENDED;
  clearTimeline(scheduler);
  emptyAllScopes(scheduler);
  if (!mayFreeTargets || scheduler.updateCount) return count;
  scheduler.placedTargets = scheduler.pausedTargets = scheduler.toggledTargets = 0;
  freeAllTargets(scheduler);
  return -1;
}

/**
 * Pauses every target's timers, and the updates at or above this priority. It lists each target
 * that it reaches as one of its timers, or else as its own id negated.
 */
export function pauseAll(scheduler: Scheduler, minPriority: f64): u32 {
  beginChange(scheduler);
  const list = sharedList(scheduler.targets.count);
  let count: u32 = 0;
  for (let id: u32 = 1, top = scheduler.targets.top; id <= top; id++) {
    const target = scheduler.target(id);
    const reachesUpdate = target.update !== 0 && hasUpdate(scheduler, target, minPriority);
    if (reachesUpdate) setUpdatePaused(scheduler, target, true);
    setTimersPaused(scheduler, id, target, true);
    const first = target.firstTimer;
    if (first) list.set(count++, first);
    else if (reachesUpdate || target.hasPlace) list.set(count++, -id);
  }
  return count;
}

/** Makes room in the shared list for the facade to write in. */
export function reserveList(room: u32): void {
  sharedList(room);
}

/** Resumes the first `count` targets of the shared list, which are written as `pauseAll` does. */
export function resumeListed(scheduler: Scheduler, count: u32): void {
  beginChange(scheduler);
  const list = sharedList(count);
  for (let index: u32 = 0; index < count; index++) {
    const item = list.get(index);
    let id: u32 = -item;
    if (item > 0) {
      const timer = scheduler.timer(item);
      if (timer.has(HANDLE)) continue;
      id = timer.owner;
    }
    setTargetPaused(scheduler, id, scheduler.target(id), false);
  }
}

/** Pauses or resumes in bulk the handles up to this generation, and returns how many there are. */
export function setHandlesPaused(scheduler: Scheduler, isPaused: i32, generation: f64): u32 {
  beginChange(scheduler);
  return handles.setHandlesPaused(scheduler, isPaused !== 0, generation);
}
