// Scopes. The facade holds each by an id, until it releases it.

import { beginChange, catchUp } from '../frame/catch-up';
import { Scheduler } from '../owners/scheduler';
import { scopeAt } from '../owners/scope';
import * as scopes from '../owners/scopes';
import {
  BELOW_ITSELF,
  MAX_TIMERS,
  SCOPE_IS_PAUSED,
  SCOPE_NOW,
  SCOPE_RATE,
  SCOPE_SCALE,
  TOO_MANY_TIMERS,
} from '../protocol';

/** Returns the scope, or a refusal. A `target` must have none. */
export function createScope(scheduler: Scheduler, parent: u32, target: u32, generation: f64): i32 {
  beginChange(scheduler);
  if (scheduler.hasExact && scheduler.exact.clocks.count >= <u32>MAX_TIMERS) return TOO_MANY_TIMERS;
  return scopes.createScope(
    scheduler,
    parent,
    target,
    scopes.readingOf(scheduler, parent),
    generation,
  );
}

export function scopeOfTarget(scheduler: Scheduler, target: u32): u32 {
  return scheduler.target(target).scope;
}

/** For one more object that stands for it. Returns its generation. */
export function holdScope(scheduler: Scheduler, id: u32): f64 {
  scopeAt(scheduler, id).holders++;
  return scopeAt(scheduler, id).generation;
}

export function releaseScope(scheduler: Scheduler, id: u32, generation: f64): void {
  beginChange(scheduler);
  if (id > scheduler.exact.clocks.top || scopeAt(scheduler, id).generation !== generation) return;
  scopeAt(scheduler, id).holders--;
  scopes.freeIfUnwanted(scheduler, id);
}

/** Returns 0, or a refusal. */
export function moveScope(scheduler: Scheduler, id: u32, parent: u32): i32 {
  beginChange(scheduler);
  return scopes.moveScope(scheduler, id, parent) ? 0 : BELOW_ITSELF;
}

export function setScopeScale(scheduler: Scheduler, id: u32, scale: f64): void {
  beginChange(scheduler);
  scopeAt(scheduler, id).scale = scale;
  scopes.refresh(scheduler, id);
}

export function setScopePaused(scheduler: Scheduler, id: u32, isPaused: i32): void {
  beginChange(scheduler);
  scopeAt(scheduler, id).isPaused = isPaused !== 0;
  scopes.refresh(scheduler, id);
}

export function clearScope(scheduler: Scheduler, id: u32): void {
  beginChange(scheduler);
  scopes.clearScope(scheduler, id, false);
}

export function readScope(scheduler: Scheduler, id: u32, field: i32): f64 {
  catchUp(scheduler);
  const scope = scopeAt(scheduler, id);
  if (field === SCOPE_RATE) return scope.rate;
  if (field === SCOPE_NOW) return scopes.readingOf(scheduler, id);
  if (field === SCOPE_SCALE) return scope.scale;
  return field === SCOPE_IS_PAUSED ? f64(scope.isPaused) : <f64>scope.clears;
}
