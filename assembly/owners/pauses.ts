// The paused flag of a target's timers. In Cocos timing it matters only when the target's turn
// comes, so the timers follow it then, and a pause that is undone before that costs them nothing.

import { IS_JAVASCRIPT } from '../build';
import { keepTouches, touch } from '../structures/prefetch';
import * as timeline from '../timing/timeline';
import { Scheduler } from './scheduler';
import { Target } from './target';
import { placeOf, unmarkToggled } from './targets';

/** Few enough that they are still in the cache when their turn comes. */
const PREFETCHED_TARGETS: u32 = 64;

/** It can be repeated if it fails, as a timer that has followed is left alone. */
function holdTimers(scheduler: Scheduler, target: Target, isHeld: bool): void {
  for (let id = target.firstTimer; id; id = scheduler.timer(id).chain) {
    timeline.prepareChange(scheduler);
    timeline.setHeld(scheduler, id, isHeld);
  }
  target.isHeld = isHeld;
}

function mustFollowAtOnce(scheduler: Scheduler, target: Target): bool {
  if (scheduler.isExact) return true;
  return scheduler.cocos.isCalling && scheduler.cocos.isAhead(placeOf(scheduler, target), 0);
}

export function setTimersPaused(
  scheduler: Scheduler,
  id: u32,
  target: Target,
  isPaused: bool,
): void {
  if (!target.hasPlace || target.isPaused === isPaused) return;
  if (target.toggled) {
    unmarkToggled(scheduler, target);
  } else if (mustFollowAtOnce(scheduler, target)) {
    holdTimers(scheduler, target, isPaused);
  } else {
    scheduler.toggled.reserve(1);
    scheduler.toggled.push(id);
    target.toggled = scheduler.toggled.length;
  }
  target.isPaused = isPaused;
  scheduler.pausedTargets += isPaused ? 1 : -1;
}

function prefetchToggled(scheduler: Scheduler): void {
  const toggled = scheduler.toggled;
  let touched: u32 = 0;
  for (let index = toggled.length - PREFETCHED_TARGETS; index < toggled.length; index++) {
    const timer = scheduler.timer(scheduler.target(toggled.get(index)).firstTimer);
    const older = changetype<usize>(scheduler.timer(timer.chain));
    touched += touch(changetype<usize>(timer) + 36) + touch(older) + touch(older + 36);
  }
  keepTouches(touched);
}

/** Comes just before the turns of a frame in Cocos timing. */
export function applyToggled(scheduler: Scheduler): void {
  const toggled = scheduler.toggled;
  while (toggled.length) {
    if (!IS_JAVASCRIPT && toggled.length % PREFETCHED_TARGETS === 0) prefetchToggled(scheduler);
    const target = scheduler.target(toggled.get(toggled.length - 1));
    holdTimers(scheduler, target, target.isPaused);
    unmarkToggled(scheduler, target);
  }
}

/** Then no timer has a turn, and none need be told. */
export function areAllPaused(scheduler: Scheduler): bool {
  return scheduler.pausedTargets === scheduler.placedTargets;
}
