// Targets: their ids, their timers, and their place in the order of turns.

import { UNHASHED } from '../protocol';
import * as timeline from '../timing/timeline';
import { ENDING, Timer } from '../timing/timer';
import { Phase, Scheduler } from './scheduler';
import { Target } from './target';

/** Gives a rate to every target, and to one more. */
export function coverTargets(scheduler: Scheduler): void {
  scheduler.rates.growTo(scheduler.targets.top + 2);
  // They may have moved.
  if (scheduler.phase === Phase.Updates) scheduler.interrupt();
}

/** It starts on the list of emptied targets, in case it is never given anything. */
export function createTarget(scheduler: Scheduler, hash: i32): u32 {
  const targets = scheduler.targets;
  targets.reserve(1, offsetof<Target>());
  if (hash !== UNHASHED) scheduler.index.reserve(targets);
  if (scheduler.rates.length) coverTargets(scheduler);
  const id = targets.add();
  const target = scheduler.target(id);
  target.key = hash;
  target.reset();
  if (hash !== UNHASHED) scheduler.index.insert(targets, id, hash);
  noteIfEmptied(scheduler, id, target);
  return id;
}

export function noteIfEmptied(scheduler: Scheduler, id: u32, target: Target): void {
  if (target.isEmptied || target.isInUse) return;
  target.isEmptied = true;
  target.nextEmptied = scheduler.firstEmptied;
  scheduler.firstEmptied = id;
  scheduler.emptiedCount++;
}

export function freeTarget(scheduler: Scheduler, id: u32, target: Target): void {
  if (<i32>target.key !== UNHASHED) scheduler.index.remove(scheduler.targets, id);
  scheduler.targets.remove(id, target);
}

/** It must have one. That is 0 in exact timing, which needs none. */
export function placeOf(scheduler: Scheduler, target: Target): u32 {
  if (scheduler.isExact) return 0;
  const timing = scheduler.cocos;
  const first = target.firstTimer;
  return first ? timing.timer(first).place : timing.reachedPlace;
}

/** `isPaused` is read only if the target has no place. */
export function addTimer(
  scheduler: Scheduler,
  targetId: u32,
  isPaused: bool,
  interval: f64,
  repeat: u32,
  delay: f64,
): u32 {
  const target = scheduler.target(targetId);
  let place: u32 = 0;
  let isHeld: bool;
  if (target.hasPlace) {
    place = placeOf(scheduler, target);
    isHeld = target.isHeld;
  } else {
    isHeld = target.takePlace(isPaused);
    scheduler.placedTargets++;
    if (isHeld) scheduler.pausedTargets++;
  }
  const pool = scheduler.scheduled;
  const id = pool.add();
  const timer = pool.timer(id);
  target.firstTimer = pool.link(id, timer, target.firstTimer);
  const clock = target.scope;
  timeline.start(scheduler, id, timer, targetId, place, clock, isHeld, interval, repeat, delay);
  return id;
}

/** Stops the timer and takes it off its target's list. The caller frees it or ends it. */
export function detachTimer(scheduler: Scheduler, id: u32, timer: Timer, target: Target): void {
  timeline.stop(scheduler, id, timer);
  if (id === scheduler.endingTimer) if (timer.state === ENDING) scheduler.endingTimer = 0;
  target.firstTimer = scheduler.scheduled.unlink(timer, target.firstTimer);
}

/** For a timer that the facade lets go of itself. */
export function freeTimer(scheduler: Scheduler, id: u32, timer: Timer, target: Target): void {
  detachTimer(scheduler, id, timer, target);
  scheduler.scheduled.free(id, timer);
}

/** A target loses its place and its flag with its last timer, but not during its own turn. */
export function vacateIfEmpty(scheduler: Scheduler, id: u32, target: Target): void {
  if (target.firstTimer || !target.hasPlace || id === scheduler.turnTarget) return;
  if (target.wantsHold) scheduler.pausedTargets--;
  if (target.isToggled) scheduler.toggledTargets--;
  scheduler.placedTargets--;
  target.leavePlace();
  noteIfEmptied(scheduler, id, target);
}
