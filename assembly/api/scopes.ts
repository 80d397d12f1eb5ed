// Scopes. The facade holds each by an id, until it releases it.

import { beginChange } from '../frame/catch-up';
import { Scheduler } from '../owners/scheduler';
import * as tree from '../owners/scope';
import { scopeAt } from '../owners/scope';
import * as scopes from '../owners/scopes';
import { BELOW_ITSELF, MAX_TIMERS, TOO_MANY_TIMERS } from '../protocol';

/** Returns the scope, or a refusal. A `target` must have none. */
export function createScope(scheduler: Scheduler, parent: u32, target: u32, generation: f64): i32 {
  beginChange(scheduler);
  if (scheduler.hasExact && scheduler.exact.clocks.count >= <u32>MAX_TIMERS) return TOO_MANY_TIMERS;
  return scopes.createScope(scheduler, parent, target, generation);
}

export function scopeOfTarget(scheduler: Scheduler, target: u32): u32 {
  return scheduler.target(target).scope;
}

/** Whether this id is still the scope that was given this generation. */
export function isScope(scheduler: Scheduler, id: u32, generation: f64): i32 {
  if (!id || !scheduler.hasExact || id > scheduler.exact.clocks.top) return 0;
  return i32(scopeAt(scheduler, id).generation === generation);
}

export function setScopeHolder(scheduler: Scheduler, id: u32, generation: f64, has: i32): void {
  beginChange(scheduler);
  if (!isScope(scheduler, id, generation)) return;
  scopeAt(scheduler, id).hasHolder = has !== 0;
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

/** The next scope below `root`, parents first, or 0. */
export function nextScope(scheduler: Scheduler, id: u32, root: u32, plainOnly: i32): u32 {
  return tree.nextScope(scheduler, id, root, plainOnly !== 0);
}

/**
 * Parts a scope from its target, which must have no timers or update, and from its holders. While
 * others are below it, it stays, under its generation negated.
 */
export function abandonScope(scheduler: Scheduler, id: u32): void {
  beginChange(scheduler);
  const scope = scopeAt(scheduler, id);
  scope.hasHolder = false;
  scope.generation = -scope.generation;
  if (scope.target) scopes.leaveTarget(scheduler, scope);
  scopes.freeIfUnwanted(scheduler, id);
}
