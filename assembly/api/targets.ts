// Cocos's methods, one target or timer at a time.

import { beginChange, catchUp } from '../frame/catch-up';
import { Scheduler } from '../owners/scheduler';
import { isTargetPaused } from '../owners/scopes';
import { setTargetPaused } from '../owners/target-flags';
import * as targets from '../owners/targets';
import * as updates from '../owners/updates';
import { ENDLESS_CHAIN, MAX_TIMERS, TOO_MANY_TIMERS } from '../protocol';
import * as timeline from '../timing/timeline';
import { ENDING } from '../timing/timer';

export function findTarget(scheduler: Scheduler, hash: i32): u32 {
  return scheduler.index.find(scheduler.targets, hash);
}

/** Returns the target, or a refusal. */
export function createTarget(scheduler: Scheduler, hash: i32): i32 {
  beginChange(scheduler);
  if (scheduler.targets.count >= <u32>MAX_TIMERS) return TOO_MANY_TIMERS;
  return targets.createTarget(scheduler, hash);
}

/** Files a target that has no hash under one that no target has. */
export function hashTarget(scheduler: Scheduler, target: u32, hash: i32): void {
  beginChange(scheduler);
  scheduler.index.reserve(scheduler.targets);
  scheduler.index.insert(scheduler.targets, target, hash);
}

/** The target of the call in progress, or 0. */
export function turnTarget(scheduler: Scheduler): u32 {
  catchUp(scheduler);
  return scheduler.turnTarget;
}

/** The newest. */
export function firstTimer(scheduler: Scheduler, target: u32): u32 {
  catchUp(scheduler);
  return scheduler.target(target).firstTimer;
}

export function nextTimer(scheduler: Scheduler, timer: u32): u32 {
  return scheduler.timer(timer).chain;
}

/**
 * Returns the new timer, or a refusal. `known` is the target's timer with the same callback, or 0.
 * It only has its interval changed, and 0 is returned, unless it is making its last call: then the
 * new one replaces it.
 */
export function schedule(
  scheduler: Scheduler,
  target: u32,
  known: u32,
  isPaused: i32,
  interval: f64,
  repeat: i32,
  delay: f64,
): i32 {
  beginChange(scheduler);
  timeline.prepareNew(scheduler);
  if (known && scheduler.timer(known).state !== ENDING) {
    timeline.retune(scheduler, known, interval);
    return 0;
  }
  if (!known && scheduler.isFull) return TOO_MANY_TIMERS;
  if (timeline.isEndlessChain(scheduler, delay > 0 ? delay : interval, true)) return ENDLESS_CHAIN;
  if (known) targets.freeTimer(scheduler, known, scheduler.timer(known), scheduler.target(target));
  return targets.addTimer(scheduler, target, isPaused !== 0, interval, repeat, delay);
}

/** The facade lets go of the timer itself. */
export function unschedule(scheduler: Scheduler, id: u32): void {
  beginChange(scheduler);
  const timer = scheduler.timer(id);
  const owner = timer.owner;
  const target = scheduler.target(owner);
  targets.freeTimer(scheduler, id, timer, target);
  targets.vacateIfEmpty(scheduler, owner, target);
}

export function remaining(scheduler: Scheduler, timer: u32): f64 {
  catchUp(scheduler);
  return timeline.remainingOf(scheduler, timer);
}

/** Returns 0, or a refusal. */
export function setElapsed(scheduler: Scheduler, timer: u32, elapsed: f64): i32 {
  beginChange(scheduler);
  timeline.prepareChange(scheduler);
  return timeline.setElapsed(scheduler, timer, elapsed) ? 0 : ENDLESS_CHAIN;
}

export function scheduleUpdate(
  scheduler: Scheduler,
  target: u32,
  isPaused: i32,
  priority: f64,
): void {
  beginChange(scheduler);
  updates.prepareUpdate(scheduler);
  updates.addUpdate(scheduler, target, priority, isPaused !== 0);
}

export function unscheduleUpdate(scheduler: Scheduler, id: u32): void {
  beginChange(scheduler);
  const target = scheduler.target(id);
  if (updates.hasUpdate(scheduler, target, -Infinity)) updates.removeUpdate(scheduler, target);
}

export function setPaused(scheduler: Scheduler, id: u32, isPaused: i32): void {
  const target = scheduler.target(id);
  if (!target.isInUse) return;
  beginChange(scheduler);
  setTargetPaused(scheduler, id, target, isPaused !== 0);
}

export function isPaused(scheduler: Scheduler, id: u32): i32 {
  catchUp(scheduler);
  return i32(isTargetPaused(scheduler, scheduler.target(id)));
}
