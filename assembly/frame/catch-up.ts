// The facade makes a run of calls without telling the core. Before anything is read or changed,
// the core settles the calls up to the cursor, so it knows what is behind and what is ahead.

import { Phase, Scheduler } from '../owners/scheduler';
import { detachTimer, vacateIfEmpty } from '../owners/targets';
import { checkStack } from '../stack';
import { settleOneShots } from '../timing/exact/settling';
import { settleToNextEnding } from '../timing/timeline';
import { HANDLE, TimerPool } from '../timing/timer';

function poolBeingCalled(scheduler: Scheduler): TimerPool {
  return scheduler.phase === Phase.ExactTimers ? scheduler.exact.timers : scheduler.scheduled;
}

/** The call that was in progress has returned. Its timer and its target's place may end with it. */
export function finishCall(scheduler: Scheduler): void {
  const id = scheduler.endingTimer;
  const target = scheduler.turnTarget;
  scheduler.turnTarget = 0;
  if (id) {
    const pool = poolBeingCalled(scheduler);
    const timer = pool.timer(id);
    if (!timer.has(HANDLE)) detachTimer(scheduler, id, timer, scheduler.target(timer.owner));
    scheduler.endingTimer = 0;
    pool.end(id, timer, scheduler);
  }
  if (target) vacateIfEmpty(scheduler, target, scheduler.target(target));
}

function settleCalls(scheduler: Scheduler): void {
  const isExactRun = scheduler.phase === Phase.ExactTimers;
  const cursor = scheduler.cursor;
  for (let upcoming: usize = 0; upcoming !== cursor; ) {
    if (scheduler.endingTimer | scheduler.turnTarget) finishCall(scheduler);
    scheduler.endingTimer = settleToNextEnding(scheduler, isExactRun);
    const calling = isExactRun ? scheduler.exact.calling : scheduler.cocos.calling;
    if (calling) scheduler.turnTarget = scheduler.timer(calling).owner;
    upcoming = isExactRun ? scheduler.exact.upcoming.address : scheduler.cocos.upcoming;
  }
  scheduler.settledTo = cursor;
}

/** Every export that reads a scheduler's timers starts here. */
export function catchUp(scheduler: Scheduler): void {
  if (scheduler.phase > Phase.Updates)
    if (scheduler.settledTo !== scheduler.cursor) beginChange(scheduler);
}

/** Every export that changes a scheduler starts here. */
export function beginChange(scheduler: Scheduler): void {
  checkStack();
  if (scheduler.phase <= Phase.Updates) return;
  const cursor = scheduler.cursor;
  if (scheduler.settledTo === cursor) return;
  // A simulation comes here for each event, so its usual case goes the shortest way.
  if (
    i32(scheduler.phase === Phase.ExactTimers) &
    i32(!(scheduler.endingTimer | scheduler.turnTarget))
  ) {
    if (settleOneShots(scheduler.exact, cursor)) {
      scheduler.settledTo = cursor;
      return;
    }
  }
  settleCalls(scheduler);
}
