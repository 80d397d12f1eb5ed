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

/** In exact timing, a scope holds its target's timers by stopping their clock. */
export function wantsHold(scheduler: Scheduler, target: Target): bool {
  return target.isPaused || (target.isScopeHeld && !scheduler.isExact);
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
  if (target.isInUse || target.isEmptied) return;
  target.isEmptied = true;
  target.nextEmptied = scheduler.firstEmptied;
  scheduler.firstEmptied = id;
  scheduler.emptiedCount++;
}

export function freeTarget(scheduler: Scheduler, id: u32, target: Target): void {
  if (<i32>target.key !== UNHASHED) scheduler.index.remove(scheduler.targets, id);
  scheduler.targets.remove(id, target);
}

/** 0 if it has none, or needs none. */
export function placeOf(scheduler: Scheduler, target: Target): u32 {
  if (scheduler.isExact || !target.hasPlace) return 0;
  const timing = scheduler.cocos;
  return target.firstTimer ? timing.timer(target.firstTimer).place : timing.reachedPlace;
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
  const place = placeOf(scheduler, target);
  if (!target.hasPlace) {
    target.hasPlace = true;
    target.isPaused = isPaused;
    target.isHeld = wantsHold(scheduler, target);
    scheduler.placedTargets++;
    scheduler.pausedTargets += u32(target.isHeld);
  }
  const id = scheduler.scheduled.add();
  target.firstTimer = scheduler.scheduled.link(id, scheduler.timer(id), target.firstTimer);
  timeline.start(
    scheduler,
    id,
    targetId,
    place,
    target.scope,
    target.isHeld,
    interval,
    repeat,
    delay,
  );
  return id;
}

/** Stops the timer and takes it off its target's list. The caller frees it or ends it. */
export function detachTimer(scheduler: Scheduler, id: u32, timer: Timer): void {
  timeline.stop(scheduler, id);
  if (id === scheduler.endingTimer && timer.state === ENDING) scheduler.endingTimer = 0;
  const target = scheduler.target(timer.owner);
  target.firstTimer = scheduler.scheduled.unlink(timer, target.firstTimer);
}

/** For a timer that the facade lets go of itself. */
export function freeTimer(scheduler: Scheduler, id: u32): void {
  const timer = scheduler.timer(id);
  detachTimer(scheduler, id, timer);
  scheduler.scheduled.free(id, timer);
}

export function unmarkToggled(scheduler: Scheduler, target: Target): void {
  if (!target.toggled) return;
  const toggled = scheduler.toggled;
  const last = toggled.get(--toggled.length);
  toggled.items.set(target.toggled - 1, last);
  scheduler.target(last).toggled = target.toggled;
  target.toggled = 0;
}

/** A target loses its place and its flag with its last timer, but not during its own turn. */
export function vacateIfEmpty(scheduler: Scheduler, id: u32): void {
  const target = scheduler.target(id);
  if (target.firstTimer || !target.hasPlace || id === scheduler.turnTarget) return;
  unmarkToggled(scheduler, target);
  target.hasPlace = false;
  scheduler.placedTargets--;
  scheduler.pausedTargets -= u32(wantsHold(scheduler, target));
  noteIfEmptied(scheduler, id, target);
}
