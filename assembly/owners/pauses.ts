// How a target's timers follow its flags and its rate. In Cocos timing a flag matters only when the
// target's turn comes, so they follow it then, and a pause that is undone before that costs them nothing.

import { IS_JAVASCRIPT } from '../build';
import { keepTouches, touch } from '../structures/prefetch';
import * as timeline from '../timing/timeline';
import { Scheduler } from './scheduler';
import { Target } from './target';
import { placeOf, unmarkToggled, wantsHold } from './targets';
import { followScopeHold } from './updates';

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

/** Follows a change of either of the target's flags. `toggled` must have room for one more. */
function followFlags(scheduler: Scheduler, id: u32, target: Target, wantedHold: bool): void {
  const isHeld = wantsHold(scheduler, target);
  if (isHeld === wantedHold) return;
  scheduler.pausedTargets += isHeld ? 1 : -1;
  if (target.toggled) {
    unmarkToggled(scheduler, target);
    return;
  }
  scheduler.toggled.push(id);
  target.toggled = scheduler.toggled.length;
  if (mustFollowAtOnce(scheduler, target)) followNow(scheduler, target);
}

function followNow(scheduler: Scheduler, target: Target): void {
  holdTimers(scheduler, target, wantsHold(scheduler, target));
  unmarkToggled(scheduler, target);
}

export function setTimersPaused(
  scheduler: Scheduler,
  id: u32,
  target: Target,
  isPaused: bool,
): void {
  if (!target.hasPlace) return;
  scheduler.toggled.reserve(1);
  const wantedHold = wantsHold(scheduler, target);
  target.isPaused = isPaused;
  followFlags(scheduler, id, target, wantedHold);
}

export function setScopeHeld(scheduler: Scheduler, id: u32, target: Target, isHeld: bool): void {
  scheduler.toggled.reserve(1);
  const wantedHold = wantsHold(scheduler, target);
  target.isScopeHeld = isHeld;
  if (target.hasPlace) followFlags(scheduler, id, target, wantedHold);
  if (target.update) followScopeHold(scheduler, target);
}

/** Only between frames. */
export function setRate(scheduler: Scheduler, id: u32, rate: f64): void {
  if (rate === scheduler.rates.of(id)) return;
  const target = scheduler.target(id);
  const mustLift = !scheduler.isExact && !target.isHeld;
  if (mustLift) holdTimers(scheduler, target, true);
  scheduler.rates.set(id, rate);
  if (mustLift) holdTimers(scheduler, target, false);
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
    followNow(scheduler, scheduler.target(toggled.get(toggled.length - 1)));
  }
}

/** Then no timer has a turn, and none need be told. */
export function areAllPaused(scheduler: Scheduler): bool {
  return scheduler.pausedTargets === scheduler.placedTargets;
}
