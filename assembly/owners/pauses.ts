// How a target's timers follow its flags and its rate. In Cocos timing a flag matters only when the
// target's turn comes, so they follow it then, and a pause that is undone before that costs them nothing.

import { IS_JAVASCRIPT } from '../build';
import { CACHED_RECORDS, keepTouches } from '../structures/prefetch';
import * as timeline from '../timing/timeline';
import { Scheduler } from './scheduler';
import { Target } from './target';
import { placeOf } from './targets';
import { setUpdateScopeHeld } from './updates';

/** Few enough that they are still in the cache when their turn comes. */
const PREFETCHED_TARGETS: u32 = 64;
/** `toggled` lists up to one target in so many. For more, a pass over all of them costs little. */
const TARGETS_PER_LISTED: u32 = 8;
const FEW_LISTED: u32 = 4;

/** It can be repeated if it fails, as a timer that has followed is left alone. */
function holdTimers(scheduler: Scheduler, target: Target, isHeld: bool): void {
  for (let id = target.firstTimer; id; ) {
    timeline.prepareChange(scheduler);
    const timer = scheduler.timer(id);
    timeline.setHeld(scheduler, id, timer, isHeld);
    id = timer.chain;
  }
  target.isHeld = isHeld;
}

function followNow(scheduler: Scheduler, target: Target): void {
  holdTimers(scheduler, target, !target.isHeld);
  scheduler.toggledTargets--;
}

function mustFollowAtOnce(scheduler: Scheduler, target: Target): bool {
  if (scheduler.isExact) return true;
  return scheduler.cocos.isCalling && scheduler.cocos.isAhead(placeOf(scheduler, target), 0);
}

/** Follows a change of `wantsHold`, in a target that has a place. */
function followFlags(scheduler: Scheduler, id: u32, target: Target, wantsHold: bool): void {
  scheduler.pausedTargets += wantsHold ? 1 : -1;
  if (wantsHold === target.isHeld) {
    scheduler.toggledTargets--;
    return;
  }
  const toggled = scheduler.toggled;
  if (!scheduler.toggledTargets++) toggled.length = 0;
  if (mustFollowAtOnce(scheduler, target)) followNow(scheduler, target);
  else if (!toggled.isFull) toggled.push(id);
}

export function setTimersPaused(
  scheduler: Scheduler,
  id: u32,
  target: Target,
  isPaused: bool,
): void {
  if (target.setPaused(isPaused)) followFlags(scheduler, id, target, isPaused);
}

export function setScopeHeld(scheduler: Scheduler, id: u32, target: Target, isHeld: bool): void {
  if (target.update) setUpdateScopeHeld(scheduler, target, isHeld);
  if (scheduler.isExact || target.isScopeHeld === isHeld) return;
  target.isScopeHeld = isHeld;
  if (target.hasPlace && !target.isPaused) followFlags(scheduler, id, target, isHeld);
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

function prefetchToggled(scheduler: Scheduler, first: u32): void {
  const toggled = scheduler.toggled;
  const timers = scheduler.scheduled;
  let touched: u32 = 0;
  for (let index = first; index < min(first + PREFETCHED_TARGETS, toggled.length); index++) {
    const id = scheduler.target(toggled.get(index)).firstTimer;
    touched += timers.touch(id) + timers.touch(id ? timers.timer(id).chain : 0);
  }
  keepTouches(touched);
}

function followIfToggled(scheduler: Scheduler, id: u32): void {
  const target = scheduler.target(id);
  if (target.isToggled) followNow(scheduler, target);
}

/** Comes just before the turns of a frame in Cocos timing, if any target is toggled. */
export function applyToggled(scheduler: Scheduler): void {
  const toggled = scheduler.toggled;
  const top = scheduler.targets.top;
  for (let index: u32 = 0; index < toggled.length; index++) {
    if (!IS_JAVASCRIPT && top > CACHED_RECORDS && index % PREFETCHED_TARGETS === 0) {
      prefetchToggled(scheduler, index);
    }
    followIfToggled(scheduler, toggled.get(index));
  }
  if (!scheduler.toggledTargets) return;
  toggled.length = 0;
  toggled.reserve(top / TARGETS_PER_LISTED + FEW_LISTED);
  for (let id: u32 = 1; scheduler.toggledTargets; id++) followIfToggled(scheduler, id);
}

/** Then no timer has a turn, and none need be told. */
export function areAllPaused(scheduler: Scheduler): bool {
  return scheduler.pausedTargets === scheduler.placedTargets;
}
